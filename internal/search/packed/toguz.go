package packed

import (
	"math/bits"
	"sync"

	"github.com/sower/sower/mancala"
)

// ToguzPits is the most pits a side of a [Toguz] board.
const ToguzPits = NarrowPits + 1

// ToguzPosition is a position of a [Toguz] board. Nine pits are one too many for a word,
// so the last pit of a row, which no one can claim, lies apart with the row's claim.
// Slots count from the store, as in a [Row]:
//
//	       Row                       End
//	byte   7  6  5  4  3  2  1  0    1      0
//	slot   8  7  6  5  4  3  2  1    claim  0
//	pit    A  B  C  D  E  F  G  H           I   store
type ToguzPosition struct {
	Own, Opp       Row
	OwnEnd, OppEnd RowEnd
}

// RowEnd is the last pit of a row, and the row's claim.
type RowEnd uint32

// Seeds returns the seeds in the last pit.
func (e RowEnd) Seeds() int { return int(uint8(e)) }

// Claim returns the slot that the other side has claimed in this row, or 0.
func (e RowEnd) Claim() int { return int(e >> 8) }

// claimMask covers the claimed pit in the Row. With no claim the shift is too large, and
// gives 0.
func (e RowEnd) claimMask() Row { return 0xff << (uint(e>>8-1) * 8) }

// Toguz is the board for even captures and claims, with an unsown store and no duty to
// cross. A sowing is one look-up and four additions.
type Toguz struct {
	Traits
	sowings *toguzSowings
}

// toguzSowing is the effect of lifting a pit and scattering its seeds.
type toguzSowing struct {
	add ToguzPosition // the lifted seeds are subtracted already
	// The mask of the opponent's pit where the last seed falls, in the Row or in the RowEnd.
	// Both are 0 if it falls in the mover's row.
	lastInRow Row
	lastInEnd RowEnd
	lastSlot  uint8 // 0 unless it is in the Row
}

// toguzSowings has every sowing, by the number of seeds and the slot lifted.
type toguzSowings [NarrowSeeds + 1][ToguzPits]toguzSowing

var toguzTables sync.Map // of *toguzSowings, by routeRules

// NewToguz returns the board for rules of which [KindFor] can say [ToguzKind].
func NewToguz(rules mancala.Rules) *Toguz {
	b := &Toguz{Traits: TraitsOf(rules)}
	b.sowings = cached(&toguzTables, b.routeRules(), newToguzSowings)
	return b
}

func newToguzSowings(r routeRules) *toguzSowings {
	all := new(toguzSowings)
	for slot := range r.Pits {
		for seeds := 1; seeds <= NarrowSeeds; seeds++ {
			s, start := &all[seeds][slot], r.Pits-1-slot
			dropped, last := r.scatter(start, seeds)
			dropped[start] -= seeds
			s.add.Own, s.add.OwnEnd = packToguz(dropped[:r.Pits])
			s.add.Opp, s.add.OppEnd = packToguz(dropped[r.Pits : 2*r.Pits])
			if lastSlot := 2*r.Pits - 1 - last; lastSlot == 0 {
				s.lastInEnd = 0xff
			} else if lastSlot < r.Pits {
				s.lastInRow, s.lastSlot = 0xff*Seed(lastSlot-1), uint8(lastSlot)
			}
		}
	}
	return all
}

// packToguz packs counts in sowing order. They may be negative, in a change to be added.
func packToguz(counts []int) (row Row, end RowEnd) {
	last := len(counts) - 1
	for _, count := range counts[:last] {
		row = row<<8 + Row(count)
	}
	return row, RowEnd(counts[last])
}

// Load implements [Board].
func (b *Toguz) Load(position mancala.Position) (p ToguzPosition) {
	load := func(side mancala.Side) (Row, RowEnd) {
		var counts [ToguzPits]int
		var claim RowEnd
		for pit := range b.Pits {
			if counts[pit] = position.Seeds(side, pit); position.Claimed(side, pit) {
				claim = RowEnd(b.Pits-1-pit) << 8
			}
		}
		row, end := packToguz(counts[:b.Pits])
		return row, end | claim
	}
	p.Own, p.OwnEnd = load(position.Turn())
	p.Opp, p.OppEnd = load(position.Turn().Other())
	return p
}

// RowSums implements [Board].
func (b *Toguz) RowSums(p ToguzPosition) (own, opp int) { return p.RowSums() }

// RowSums returns the seeds in the mover's row and in the opponent's.
func (p ToguzPosition) RowSums() (own, opp int) {
	return p.Own.Sum() + p.OwnEnd.Seeds(), p.Opp.Sum() + p.OppEnd.Seeds()
}

// Expand implements [Board].
func (b *Toguz) Expand(p ToguzPosition, children *Children[ToguzPosition]) int {
	ownClaim, oppClaim := p.OwnEnd.claimMask(), p.OppEnd.claimMask()
	mayClaim := b.Claims && oppClaim == 0
	count, slot, seeds := 0, 0, p.OwnEnd.Seeds()
	for occupied := p.Own.slotsAtLeast(everySlot); ; occupied &= occupied - 1 {
		if seeds > 0 { // only the last pit can be empty here
			s := &b.sowings[uint8(seeds)][slot]
			own, opp, ownEnd, oppEnd := p.Own+s.add.Own, p.Opp+s.add.Opp, p.OwnEnd+s.add.OwnEnd, p.OppEnd+s.add.OppEnd
			given, gain := (own & ownClaim).Sum(), (opp & oppClaim).Sum()
			own, opp = own&^ownClaim, opp&^oppClaim

			// Whether a move captures cannot be predicted, so it is done without a branch.
			inRow, inEnd := opp&s.lastInRow, oppEnd&s.lastInEnd
			landed := inRow.Sum() + int(inEnd)
			takes := landed&1 - 1 // all ones if even
			if mayClaim && landed == 3 && s.lastSlot != 0 && int(s.lastSlot) != ownEnd.Claim() {
				takes, oppEnd = -1, oppEnd|RowEnd(s.lastSlot)<<8
			}
			opp, oppEnd, gain = opp-inRow&Row(takes), oppEnd-inEnd&RowEnd(takes), gain+landed&takes

			child := &children[count]
			child.Position = ToguzPosition{opp, own, oppEnd, ownEnd}
			child.Gain, child.Banked, child.Sweep = int16(gain-given), int16(gain+given), 0
			child.Pit, child.Again, child.Over = uint8(b.Pits-1-slot), false, false
			if opp|Row(uint8(oppEnd)) == 0 || b.EndOnEmptyRow && own|Row(uint8(ownEnd)) == 0 {
				next, waiting := child.Position.RowSums()
				markOver(child, &b.Traits, next, waiting)
			}
			count++
		}
		if occupied == 0 {
			return count
		}
		at := bits.TrailingZeros64(uint64(occupied)) >> 3
		slot, seeds = at+1, p.Own.At(at)
	}
}
