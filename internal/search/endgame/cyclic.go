package endgame

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/sower/sower/internal/search/simd"
)

// fillCyclic fills a layer in which positions can recur, by retrograde analysis.
//
// Every cell starts at the value of endless play, 0, and is worked out again from
// its successors until nothing changes. A cell leaves 0 only when one side can force
// a capture or the end in a finite number of moves, and then only moves further from
// 0. So a cycle cannot vouch for itself, as it could from any other start.
func (b *builder) fillCyclic(ctx context.Context) error {
	l := b.layers[b.seeds]
	simd.Fill(l.cells, byte(b.seeds))
	r := retrograde{builder: b, changedAt: make([][]atomic.Int32, b.seeds+1), costedAt: make([]int32, b.seeds+1)}
	for own, s := range l.splits {
		r.changedAt[own] = make([]atomic.Int32, s.lines)
	}
	for sweep, settled := 0, 0; ; sweep++ {
		for turn := range l.splits {
			// Seeds cross from the mover's row, so (a, b) depends on (b, a) and its neighbours.
			own := turn / 2
			if turn%2 == 1 {
				own = b.seeds - own
			}
			changed, err := r.revise(ctx, own)
			if err != nil {
				return err
			}
			if settled++; changed {
				settled = 0
			}
			if settled == len(l.splits) {
				return nil
			}
			b.advance(int(sweepShare(sweep) * float64(l.splits[own].lines*l.splits[own].columns)))
		}
	}
}

// sweepShare guesses the part of a layer's work that a sweep is. The shares add up
// to 1, since the number of sweeps is not known beforehand.
func sweepShare(sweep int) float64 {
	const halfway = 10.0
	return halfway/(halfway+float64(sweep)) - halfway/(halfway+float64(sweep+1))
}

type retrograde struct {
	*builder
	now       int32            // counts revisions
	changedAt [][]atomic.Int32 // by split and line
	costedAt  []int32          // by split
}

// revise works out a split again, and reports whether any cell changed. All threads
// read, and then all write, as a split may depend on itself.
func (r *retrograde) revise(ctx context.Context, own int) (bool, error) {
	s := r.layers[r.seeds].splits[own]
	buffer, err := r.spaces[0].matrix.atLeast(s.lines * s.columns)
	if err != nil {
		return false, err
	}
	since := r.costedAt[own]
	r.now++
	r.costedAt[own] = r.now
	fresh, stale := simd.Matrix{Bytes: buffer, Stride: s.lines}, make([]bool, s.columns)
	strips := (s.columns + stripLines - 1) / stripLines
	for _, space := range r.spaces {
		space.coster = nil
	}

	err = r.share(ctx, strips, func(space *workspace, strip int) error {
		if space.coster == nil {
			space.coster = r.newCoster(own)
		}
		for rank := strip * stripLines; rank < min(s.columns, (strip+1)*stripLines); rank++ {
			if stale[rank] = since == 0 || r.dependsOnChange(space.coster, rank, since); stale[rank] {
				space.coster.costs(fresh.Row(rank), space.coster.ownRows[rank])
				simd.Complement(fresh.Row(rank), fresh.Row(rank), byte(2*r.seeds))
			}
		}
		return nil
	})
	if err != nil {
		return false, err
	}

	var changed atomic.Bool
	err = r.share(ctx, strips, func(space *workspace, strip int) error {
		first := strip * stripLines
		wrote, err := r.store(space, own, first, fresh.From(first, 0), stale[first:min(s.columns, first+stripLines)])
		if wrote {
			changed.Store(true)
		}
		return err
	})
	return changed.Load(), err
}

// dependsOnChange reports whether a move of a row leads, without a capture, to a line
// that has changed.
func (r *retrograde) dependsOnChange(c *coster, rank int, since int32) bool {
	row := c.ownRows[rank]
	for slot := range r.board.Pits {
		if seeds := row.At(slot); seeds > 0 {
			after := row + r.board.Sowing(slot, seeds).Own
			if r.changedAt[r.seeds-after.Sum()][r.index.Rank(after)].Load() >= since {
				return true
			}
		}
	}
	return false
}

// store makes the stale lines of fresh the columns of a split from first on.
func (r *retrograde) store(space *workspace, own, first int, fresh simd.Matrix, stale []bool) (changed bool, err error) {
	if !slices.Contains(stale, true) {
		return false, nil
	}
	l := r.layers[r.seeds]
	s, stored := l.splits[own], l.matrix(own).From(0, first)
	turned, err := space.stripFor(s)
	if err != nil {
		return false, err
	}
	width := len(stale)
	turned.Stride = width
	simd.Transpose(turned, fresh, width, s.lines)
	// The columns that were not worked out again keep their cells.
	var keep [stripLines]byte
	for i, isStale := range stale {
		if !isStale {
			keep[i] = 0xff
		}
	}
	for line := range s.lines {
		if simd.Merge(stored.From(line, 0).Bytes[:width], turned.Row(line), keep[:]) {
			changed = true
			if at := &r.changedAt[own][line]; at.Load() != r.now {
				at.Store(r.now)
			}
		}
	}
	return changed, nil
}
