package endgame

import (
	"slices"
	"sync"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/search/simd"
	"github.com/sower/sower/mancala"
)

// effect is what a move does to the opponent's row, whatever that row holds.
type effect struct {
	sum     int        // of the opponent's row before
	sown    packed.Row // added to it
	capture uint8      // where the last seed falls, or packed.Store if it can take nothing
}

// gatherPlan maps the rank of each of the opponent's rows to its rank after an effect. A
// run's source is the number of seeds taken, and its offset a rank after the move.
type gatherPlan struct {
	runs         []simd.Run
	captureSizes []int // the sources that occur, but for blankSource
	inOrder      bool  // nothing is taken and every rank stays the same
	// Of a relay: the rows from which it comes back, by the slot of the mover's that it reaches,
	// and those from which one sowing goes on to the store.
	returning [MaxPits][]relayed
	lapping   []uint32
}

const (
	blankSource  = maxSeeds + 1    // stands for the rows against which a move is not gathered, such as a forbidden slam
	returnSource = blankSource + 1 // plus the slot at which a relay comes back
)

// memo makes each value once, however many threads ask for it.
type memo[K comparable, V any] struct{ entries sync.Map }

func (m *memo[K, V]) get(key K, create func(K) V) V {
	entry, found := m.entries.Load(key)
	if !found {
		entry, _ = m.entries.LoadOrStore(key, sync.OnceValue(func() V { return create(key) }))
	}
	value, _ := entry.(func() V)
	return value()
}

func (b *builder) rows(sum int) []packed.Row { return b.rowLists.get(sum, b.index.rows) }

func (b *builder) newPlan(e effect) *gatherPlan {
	p := &gatherPlan{inOrder: true}
	for rank, row := range b.rows(e.sum) {
		row += e.sown
		if b.board.Relay && e.capture >= packed.OppSlots && e.capture != packed.Store {
			b.addRelay(p, rank, row, int(e.capture-packed.OppSlots))
			continue
		}
		taken := 0
		if e.capture < packed.OppSlots {
			facing := b.board.Pits - 1 - int(e.capture)
			row, taken = row.Without(facing), row.At(facing)
		} else if e.capture != packed.Store {
			row, taken = b.board.CaptureInOpponentRow(row, int(e.capture-packed.OppSlots))
		}
		offset := b.index.Rank(row)
		if b.board.ForbidSlam && row == 0 && taken > 0 {
			taken = blankSource
		}
		p.inOrder = p.inOrder && taken == 0 && offset == rank
		p.add(offset, taken)
	}
	return p
}

func (p *gatherPlan) add(offset, source int) {
	if len(p.runs) > 0 {
		last := &p.runs[len(p.runs)-1]
		if int(last.Source) == source && int(last.Offset)+int(last.Length) == offset && last.Length < simd.Slack {
			last.Length++
			return
		}
	}
	p.runs = append(p.runs, simd.Run{Offset: uint32(offset), Length: 1, Source: uint16(source)})
	if source < blankSource && !slices.Contains(p.captureSizes, source) {
		p.captureSizes = append(p.captureSizes, source)
	}
}

// shift is a move that only shifts seeds within the mover's row, as two ranks.
type shift struct{ from, to uint32 }

// shifts has the moves of all the rows with some sum that stay within the row. Those
// that end in an empty slot and capture if they can are under the facing slot, and
// the rest under MaxPits.
type shifts [MaxPits + 1][]shift

func (b *builder) newShifts(sum int) *shifts {
	all, rows := new(shifts), b.rows(sum)
	for slot := 1; slot < b.board.Pits; slot++ { // by slot, so that neighbours touch different cells
		for rank, row := range rows {
			if row.At(slot) == 0 {
				continue
			}
			row, last := b.relayInOwnRow(row, slot)
			s := b.board.Sowing(last, row.At(last))
			if s.Banked > 0 {
				continue
			}
			group := MaxPits
			if b.facingCaptures() && row.At(int(s.Last)) == 0 {
				if b.board.Facing == mancala.FacingAlways {
					continue
				}
				group = b.board.Pits - 1 - int(s.Last)
			}
			all[group] = append(all[group], shift{uint32(rank), uint32(b.index.Rank(row + s.Own))})
		}
	}
	return all
}

func (b *builder) facingCaptures() bool { return b.board.Facing != mancala.FacingNone }
