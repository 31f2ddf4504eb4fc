package bao

import (
	"math/bits"
	"unsafe"

	"github.com/sower/sower/internal/search/mem"
)

// fact is what the prover knows of a position. It holds the whole position, so that no collision
// of hashes can spoil a proof.
type fact struct {
	own, opp uint64 // the low four bits of each pit
	rest     uint32
	numbers
	work uint8 // the logarithm of the nodes spent; 0 in an empty slot
	// ruledOut[1] is the most plies within which the mover is known not to win, and [0] not to lose.
	ruledOut [2]uint8
}

// numbers are the proof and disproof numbers: estimates of the work to prove that the mover wins,
// and that they lose. Once one is 0, the other is the most plies that the game then lasts.
type numbers struct{ win, loss uint32 }

// plies is odd for a proven win, even for a proven loss, and otherwise 0.
func (n numbers) plies() int {
	if n.win == 0 || n.loss == 0 {
		return int(n.win + n.loss)
	}
	return 0
}

func provenIn(plies int) numbers {
	if plies%2 == 1 {
		return numbers{0, uint32(plies)}
	}
	return numbers{uint32(plies), 0}
}

// blankFact packs a position. At most four pits have sixteen seeds, and their number and the
// opponent's reserve follow from the total.
func blankFact(p *position) fact {
	const low = 0x0f * eachPit
	f := fact{own: uint64(p.own.front&low | p.own.back&low<<4), opp: uint64(p.opp.front&low | p.opp.back&low<<4)}
	for i, r := range [...]row{p.own.front, p.own.back, p.opp.front, p.opp.back} {
		for sixteens := r >> 4 & low; sixteens != 0; {
			pit := bits.TrailingZeros64(uint64(sixteens)) / 8
			f.rest, sixteens = f.rest<<5|uint32(i*rowPits+pit), sixteens-1<<(8*pit)
		}
	}
	houses := p.marks&ownsHouse/ownsHouse<<1 | p.marks.swapped()&ownsHouse/ownsHouse
	f.rest = f.rest<<11 | uint32(p.marks.reserve())<<6 | uint32(houses)<<4 | uint32(p.marks.blocked())
	return f
}

func (f *fact) isOf(other *fact) bool {
	return f.own == other.own && f.opp == other.opp && f.rest == other.rest && f.work != 0
}

// proofTable starts small, and grows as it fills.
type proofTable struct {
	block       mem.Block
	buckets     [][4]fact
	filled      int
	mostBuckets int
}

const (
	factBucketBytes  = int(unsafe.Sizeof([4]fact{}))
	firstFactBuckets = 1 << 8
	factGrowth       = 8
)

// reset empties the table, and sets the most memory that it takes, even while it grows.
func (t *proofTable) reset(memory int64) error {
	t.release()
	t.mostBuckets = max(firstFactBuckets, int(memory/int64(factBucketBytes))/(factGrowth+1)*factGrowth)
	count := t.mostBuckets
	for count/factGrowth >= firstFactBuckets {
		count /= factGrowth
	}
	return t.resize(count)
}

func (t *proofTable) release() {
	t.block.Release()
	*t = proofTable{}
}

// growIfFull may move every fact.
func (t *proofTable) growIfFull() error {
	if t.filled < 2*len(t.buckets) || len(t.buckets)*factGrowth > t.mostBuckets {
		return nil
	}
	return t.resize(len(t.buckets) * factGrowth)
}

func (t *proofTable) resize(count int) error {
	block, err := mem.Alloc(count * factBucketBytes)
	if err != nil {
		return err
	}
	old := *t
	defer old.block.Release()
	t.block, t.buckets, t.filled = block, unsafe.Slice((*[4]fact)(unsafe.Pointer(&block.Bytes[0])), count), 0
	for i := range old.buckets {
		for _, f := range &old.buckets[i] {
			if f.work != 0 {
				t.store(&f)
			}
		}
	}
	return nil
}

func (t *proofTable) bucket(f *fact) *[4]fact {
	hash := (f.own ^ f.own>>31 ^ uint64(f.rest)) * 0x9e3779b97f4a7c15
	hash = (hash ^ hash>>32 ^ f.opp) * 0xbf58476d1ce4e5b9
	index, _ := bits.Mul64((hash^hash>>32)*0xd6e8feb86659fd93, uint64(len(t.buckets)))
	return &t.buckets[index]
}

func (t *proofTable) prefetch(f *fact) {
	b := t.bucket(f)
	mem.Prefetch(unsafe.Pointer(&b[0]))
	mem.Prefetch(unsafe.Pointer(&b[2]))
}

// recall fills in a blank fact, if the table has its position.
func (t *proofTable) recall(f *fact) {
	b := t.bucket(f)
	for i := range b {
		if b[i].isOf(f) {
			*f = b[i]
			return
		}
	}
}

// store replaces the position's fact, or else the one in its bucket that took the least work.
func (t *proofTable) store(f *fact) {
	b := t.bucket(f)
	victim := &b[0]
	for i := range b {
		if b[i].isOf(f) {
			victim = &b[i]
			break
		}
		if b[i].work < victim.work {
			victim = &b[i]
		}
	}
	if victim.work == 0 {
		t.filled++
	}
	*victim = *f
}
