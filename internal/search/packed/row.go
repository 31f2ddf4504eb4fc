package packed

// Row is one side's pits, a byte each. A pit's slot is its byte, counted from the
// store, so that sowing runs towards slot 0:
//
//	slot   7  6  5  4  3  2  1  0
//	pit    -  -  A  B  C  D  E  F   store
type Row uint64

// The limits of a [Narrow] board. No pit and no sum of pits can overflow its byte.
const (
	NarrowPits  = 8
	NarrowSeeds = 255
)

const (
	everySlot = 0x0101010101010101
	highBits  = 0x80 * everySlot
)

// Seed returns a row with one seed, in a slot.
func Seed(slot int) Row { return 1 << shift(slot) }

// At returns the seeds in a slot.
func (r Row) At(slot int) int { return int(uint8(r >> shift(slot))) }

// Without returns the row with a slot emptied.
func (r Row) Without(slot int) Row { return r &^ (0xff << shift(slot)) }

// PrefixSums returns a row in which each slot holds the sum of the slots up to it.
func (r Row) PrefixSums() Row { return r * everySlot }

// Sum returns the seeds in the row.
func (r Row) Sum() int { return int(r.PrefixSums() >> 56) }

// Occupied returns the number of slots that are not empty.
func (r Row) Occupied() int { return (r.slotsAtLeast(everySlot) >> 7).Sum() }

// slotsAtLeast sets the high bit of each slot that holds at least as many seeds as that
// slot of least, which must be from 1 to 128 in every slot.
func (r Row) slotsAtLeast(least Row) Row { return (r&^highBits + (highBits - least) | r) & highBits }

// shift is masked so that the compiler needs no check for an oversized shift.
func shift(slot int) uint { return uint(slot) * 8 & 63 }
