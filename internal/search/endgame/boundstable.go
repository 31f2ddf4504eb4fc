package endgame

import (
	"context"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// BoundsTable is an endgame table with a lower and an upper bound for each position, for rules
// under which a repetition gives each side its own row. What a cycle of moves yields then depends
// on where it was entered, so the lower bound takes each cycle at its worst position for the
// mover, and the upper at its best.
//
// Each bound is backed by a strategy that needs no history. The bound holds unless, earlier in
// this layer, the same side had such a strategy and deviated from it.
type BoundsTable struct {
	board  *packed.Narrow
	index  *Index
	layers []boundsLayer
}

type boundsLayer struct {
	splits []split
	cells  []GainBounds
}

// GainBounds are the proven bounds on the mover's net gain from a position on.
type GainBounds struct {
	Lower, Upper int8
	Pit          uint8 // the strategy's move, which is worth Lower
}

// graphBytes is about what a cell takes while its layer is being built.
const graphBytes = 72

// NewBoundsTable returns a table with no layers, for rules that pass [Covers].
func NewBoundsTable(rules mancala.Rules) *BoundsTable {
	return &BoundsTable{board: packed.NewNarrow(rules), index: NewIndex(rules.Pits())}
}

// Seeds returns the seeds of the last layer, or -1 if there is none. The table may be nil.
func (r *BoundsTable) Seeds() int {
	if r == nil {
		return -1
	}
	return len(r.layers) - 1
}

// BoundsTableMemory returns the bytes of a table of the given number of seeds, and what more it
// takes to build.
func BoundsTableMemory(pits, seeds int) (kept, scratch int64) {
	return 3 * Size(pits, seeds), graphBytes * LayerSize(pits, max(0, seeds))
}

// Of returns the bounds of a position with the given number of seeds, which the table must reach.
func (r *BoundsTable) Of(p packed.NarrowPosition, seeds int) GainBounds {
	l := &r.layers[seeds]
	return l.cells[r.index.offset(l.splits, p)]
}

// Grow adds layers until the table reaches the given number of seeds. Whatever stops it, the
// table keeps its whole layers.
func (r *BoundsTable) Grow(ctx context.Context, seeds int) error {
	for r.Seeds() < seeds {
		l := boundsLayer{splitsOf(r.board.Pits, len(r.layers)), make([]GainBounds, LayerSize(r.board.Pits, len(r.layers)))}
		g, err := r.graphOf(ctx, l)
		if err == nil {
			err = g.solve(ctx, len(r.layers))
		}
		if err != nil {
			return err
		}
		for i := range l.cells {
			l.cells[i] = GainBounds{g.value[2*i+moving], -g.value[2*i+waiting], g.pit[i]}
		}
		r.layers = append(r.layers, l)
	}
	return nil
}

// graphOf lists the moves of a layer that capture nothing, and sums up the rest.
func (r *BoundsTable) graphOf(ctx context.Context, l boundsLayer) (*quietGraph, error) {
	seeds, g := len(r.layers), newQuietGraph(len(l.cells))
	var children packed.Children[packed.NarrowPosition]
	for own := range seeds + 1 {
		ownRows := r.index.rows(own)
		for _, opp := range r.index.rows(seeds - own) {
			if err := control.Err(ctx); err != nil {
				return nil, err
			}
			for _, row := range ownRows {
				p, v := packed.NarrowPosition{Own: row, Opp: opp}, vertex{repetitionGain: int8(2*own - seeds), exit: GainBounds{-maxSeeds, -maxSeeds, 0}}
				count := 0
				if r.board.Over(p) {
					sweep := int8(r.board.Sweep(own, seeds-own))
					v.exit = GainBounds{sweep, sweep, 0}
				} else {
					count = r.board.Expand(p, &children)
				}
				for _, child := range children[:count] {
					if child.Banked == 0 {
						g.addMove(r.index.offset(l.splits, child.Position), child.Pit)
						continue
					}
					after, gain := r.Of(child.Position, seeds-int(child.Banked)), int8(child.Gain)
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
