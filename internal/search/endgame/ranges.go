package endgame

import (
	"context"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// Ranges is a table of two bounds, for rules under which a repeated position gives each side
// its own row. What a circle of moves yields then depends on where it was entered, so the
// lower bound takes each circle at its worst position for the mover, and the upper at its best.
//
// Each bound is backed by a strategy that needs no history. It holds for a game that has not
// yet met a position of this layer from which the same side had such a strategy and left it.
type Ranges struct {
	board  *packed.Narrow
	index  *Index
	layers []rangeLayer
}

type rangeLayer struct {
	splits []split
	cells  []Range
}

// Range is what is proven of the mover's net gain from a position on.
type Range struct {
	Lower, Upper int8
	Pit          uint8 // the strategy's move, which is worth Lower
}

// graphBytes is about what a cell takes while its layer is being built.
const graphBytes = 72

// NewRanges returns a table with no layers, for rules that pass [Covers].
func NewRanges(rules mancala.Rules) *Ranges {
	return &Ranges{board: packed.NewNarrow(rules), index: NewIndex(rules.Pits())}
}

// Seeds returns the seeds of the last layer, or -1 if there is none. The table may be nil.
func (r *Ranges) Seeds() int {
	if r == nil {
		return -1
	}
	return len(r.layers) - 1
}

// RangesMemory returns the bytes of a table of so many seeds, and what more it takes to build.
func RangesMemory(pits, seeds int) (kept, scratch int64) {
	return 3 * Size(pits, seeds), graphBytes * LayerSize(pits, max(0, seeds))
}

// Of returns the range of a position with so many seeds, which the table must reach.
func (r *Ranges) Of(p packed.NarrowPosition, seeds int) Range {
	l := &r.layers[seeds]
	return l.cells[r.index.offset(l.splits, p)]
}

// Grow adds layers until the table reaches so many seeds. Whatever stops it, the table
// keeps its whole layers.
func (r *Ranges) Grow(ctx context.Context, seeds int) error {
	for r.Seeds() < seeds {
		l := rangeLayer{splitsOf(r.board.Pits, len(r.layers)), make([]Range, LayerSize(r.board.Pits, len(r.layers)))}
		g, err := r.graphOf(ctx, l)
		if err == nil {
			err = g.solve(ctx, len(r.layers))
		}
		if err != nil {
			return err
		}
		for i := range l.cells {
			l.cells[i] = Range{g.value[2*i+moving], -g.value[2*i+waiting], g.pit[i]}
		}
		r.layers = append(r.layers, l)
	}
	return nil
}

// graphOf lists the moves of a layer that capture nothing, and sums up the rest.
func (r *Ranges) graphOf(ctx context.Context, l rangeLayer) (*quietGraph, error) {
	seeds, g := len(r.layers), newQuietGraph(len(l.cells))
	var children packed.Children[packed.NarrowPosition]
	for own := range seeds + 1 {
		ownRows := r.index.rows(own)
		for _, opp := range r.index.rows(seeds - own) {
			if err := control.Err(ctx); err != nil {
				return nil, err
			}
			for _, row := range ownRows {
				p, v := packed.NarrowPosition{Own: row, Opp: opp}, vertex{repeated: int8(2*own - seeds), exit: Range{-maxSeeds, -maxSeeds, 0}}
				count := 0
				if r.board.Over(p) {
					sweep := int8(r.board.Sweep(own, seeds-own))
					v.exit = Range{sweep, sweep, 0}
				} else {
					count = r.board.Expand(p, &children)
				}
				for _, child := range children[:count] {
					if child.Gain == 0 {
						g.addMove(r.index.offset(l.splits, child.Position), child.Pit)
						continue
					}
					after, gain := r.Of(child.Position, seeds-int(child.Gain)), int8(child.Gain)
					if v.exit.Upper = max(v.exit.Upper, gain-after.Lower); gain-after.Upper > v.exit.Lower {
						v.exit.Lower, v.exit.Pit = gain-after.Upper, child.Pit
					}
				}
				g.addVertex(v)
			}
		}
	}
	g.reverse()
	return g, nil
}
