package endgame

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/sower/sower/internal/search/simd"
)

// fillCyclic fills a layer in which positions can recur, by retrograde analysis.
//
// Every cell starts at the value of endless play, 0, and is recomputed from its successors
// until nothing changes. A cell leaves 0 only when one side can force a capture or the end
// in a finite number of moves, and then only moves further from 0. From any other start,
// the cells of a cycle could agree on a wrong value.
func (b *builder) fillCyclic(ctx context.Context) error {
	l := b.layers[b.seeds]
	simd.Fill(l.cells, byte(b.seeds))
	r := retrograde{builder: b, changedAt: make([][]atomic.Int32, b.seeds+1), revisedAt: make([]int32, b.seeds+1)}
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
			changed, err := r.recomputeSplit(ctx, own)
			if err != nil {
				return err
			}
			if settled++; changed {
				settled = 0
			}
			if settled == len(l.splits) {
				return nil
			}
			b.addProgress(int(sweepShare(sweep) * float64(l.splits[own].lines*l.splits[own].columns)))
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
	revisedAt []int32          // by split
}

// recomputeSplit recomputes a split, and reports whether any cell changed. All threads read, and
// then all write, as a split may depend on itself.
func (r *retrograde) recomputeSplit(ctx context.Context, own int) (bool, error) {
	s := r.layers[r.seeds].splits[own]
	buffer, err := r.scratches[0].matrix.atLeast(s.lines * s.columns)
	if err != nil {
		return false, err
	}
	since := r.revisedAt[own]
	r.now++
	r.revisedAt[own] = r.now
	fresh, stale := simd.Matrix{Bytes: buffer, Stride: s.lines}, make([]bool, s.columns)
	strips := (s.columns + stripLines - 1) / stripLines
	for _, scratch := range r.scratches {
		scratch.costKernel = nil
	}

	err = r.inParallel(ctx, strips, func(scratch *scratch, strip int) error {
		if scratch.costKernel == nil {
			scratch.costKernel = r.newCostKernel(own)
		}
		for rank := strip * stripLines; rank < min(s.columns, (strip+1)*stripLines); rank++ {
			if stale[rank] = since == 0 || r.dependsOnChange(scratch.costKernel, rank, since); stale[rank] {
				scratch.costKernel.costs(fresh.Row(rank), scratch.costKernel.ownRows[rank])
				simd.Complement(fresh.Row(rank), fresh.Row(rank), byte(2*r.seeds))
			}
		}
		return nil
	})
	if err != nil {
		return false, err
	}

	var changed atomic.Bool
	err = r.inParallel(ctx, strips, func(scratch *scratch, strip int) error {
		first := strip * stripLines
		wrote, err := r.store(scratch, own, first, fresh.From(first, 0), stale[first:min(s.columns, first+stripLines)])
		if wrote {
			changed.Store(true)
		}
		return err
	})
	return changed.Load(), err
}

// dependsOnChange reports whether a move of a row leads, without a capture, to a line
// that has changed.
func (r *retrograde) dependsOnChange(c *costKernel, rank int, since int32) bool {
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

// store writes the recomputed lines of fresh into a split, as its columns from first on.
func (r *retrograde) store(scratch *scratch, own, first int, fresh simd.Matrix, stale []bool) (changed bool, err error) {
	if !slices.Contains(stale, true) {
		return false, nil
	}
	l := r.layers[r.seeds]
	s, stored := l.splits[own], l.matrix(own).From(0, first)
	turned, err := scratch.stripFor(s)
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
