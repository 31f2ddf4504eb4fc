package endgame

import (
	"cmp"
	"context"
	"slices"

	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/search/simd"
)

// fillAcyclic fills a layer of a game whose store is sown. There a move that stays
// in the layer is quiet: it only shifts seeds towards the mover's store. So the splits
// (a, b) and (b, a) depend on each other alone, and each such pair is a job.
func (b *builder) fillAcyclic(ctx context.Context) error {
	splits := b.layers[b.seeds].splits[:b.seeds/2+1]
	jobs := make([]int, len(splits))
	for few := range jobs {
		jobs[few] = few
	}
	size := func(few int) int { return splits[few].lines * splits[few].columns }
	order.Sort(jobs, func(x, y int) int { return cmp.Compare(size(y), size(x)) })

	return b.inParallel(ctx, len(jobs), func(scratch *scratch, job int) error {
		few := jobs[job]
		if b.board.ForbidSlam {
			return b.fillPairCellByCell(ctx, few)
		}
		if err := b.costScoringMoves(ctx, scratch, b.seeds-few); err != nil {
			return err
		}
		return b.finishPair(ctx, scratch, few)
	})
}

// costScoringMoves sets each cell of a split to the least cost of its moves that put a seed in
// the store, and so lead to a smaller layer.
func (b *builder) costScoringMoves(ctx context.Context, scratch *scratch, own int) error {
	c, err := b.newSownStoreKernel(scratch, own)
	if err != nil {
		return err
	}
	c.skipQuiet = true
	return b.byStrips(ctx, scratch, own, true, func(line []byte, rank int) { c.costs(line, c.ownRows[rank]) })
}

// finishPair adds the quiet moves to a pair of splits. It takes the rows with few seeds
// from the highest rank down: a quiet move raises the rank, so it leads to a finished line
// of the other split. That completes the row's own cells, which are in turn the successors
// of the other split's quiet moves.
func (b *builder) finishPair(ctx context.Context, scratch *scratch, few int) error {
	c, err := b.newSownStoreKernel(scratch, few)
	if err != nil {
		return err
	}
	other, total := b.layers[b.seeds].matrix(c.opp), byte(2*b.seeds)
	quiet := b.allShifts.get(c.opp, b.newShifts)
	if b.board.MustReachOpponent(few) || few == 0 && b.board.EndOnEmptyRow {
		quiet = new(shifts)
	}
	// A split with equal rows is its own pair, so only its lines need finishing.
	return b.byStrips(ctx, scratch, few, few != c.opp, func(line []byte, rank int) {
		row, otherLine := c.ownRows[rank], other.Row(rank)
		c.costs(line, row)
		simd.Complement(line, line, total)
		for facing, moves := range quiet {
			if facing == MaxPits || row.At(facing) == 0 {
				lowerByShifts(otherLine, line, moves)
			}
		}
		simd.Complement(otherLine, otherLine, total)
	})
}

func lowerByShifts(costs, cells []byte, moves []shift) {
	for _, move := range moves {
		costs[move.from] = byte(min(uint32(costs[move.from]), uint32(cells[move.to])))
	}
}

func (b *builder) newSownStoreKernel(scratch *scratch, own int) (*costKernel, error) {
	c := b.newCostKernel(own)
	if own == 0 {
		return c, nil
	}
	below := b.layers[b.seeds-1]
	s := below.splits[own-1]
	cells, err := scratch.matrix.atLeast(s.lines * s.columns)
	if err != nil {
		return nil, err
	}
	c.again = simd.Matrix{Bytes: cells, Stride: s.lines}
	simd.Transpose(c.again, below.matrix(own-1), s.lines, s.columns)
	return c, nil
}

// byStrips computes the columns of a split from the last to the first. Each is computed as
// a contiguous line; if keep is set, they are transposed into the layer one cache-sized
// strip at a time.
func (b *builder) byStrips(ctx context.Context, scratch *scratch, own int, keep bool, fill func(line []byte, rank int)) error {
	l := b.layers[b.seeds]
	s := l.splits[own]
	strip, err := scratch.stripFor(s)
	if err != nil {
		return err
	}
	for end := s.columns; end > 0 && control.Err(ctx) == nil; end -= stripLines {
		first := max(0, end-stripLines)
		for rank := end - 1; rank >= first; rank-- {
			fill(strip.Row(rank-first), rank)
		}
		if keep {
			simd.Transpose(l.matrix(own).From(0, first), strip, end-first, s.lines)
			b.addProgress((end - first) * s.lines)
		}
	}
	return control.Err(ctx)
}

// fillPairCellByCell is the slow path, for rules under which a move's legality
// depends on the other row.
func (b *builder) fillPairCellByCell(ctx context.Context, few int) error {
	fewRows, manyRows := b.rows(few), b.rows(b.seeds-few)
	for _, x := range slices.Backward(fewRows) {
		for _, y := range slices.Backward(manyRows) {
			for _, p := range [...]packed.NarrowPosition{{Own: x, Opp: y}, {Own: y, Opp: x}} {
				*b.Cell(p, b.seeds) = byte(2*b.seeds) - b.cost(p)
			}
		}
		if b.addProgress(2 * len(manyRows)); control.Err(ctx) != nil {
			break
		}
	}
	return control.Err(ctx)
}
