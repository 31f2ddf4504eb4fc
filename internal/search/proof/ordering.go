package proof

import (
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
)

// moveOrdering orders the moves of a narrow board. The best move to try first is the one
// with the smallest proof, which need not be the strongest.
type moveOrdering struct {
	values    eval.Evaluator
	effort    eval.Effort
	hasEffort bool // there are weights for effort
}

func (g *moveOrdering) priority(child *packed.Child[packed.NarrowPosition], threshold, tableSeeds int) int {
	if g.hasEffort {
		odds, nodes := g.effort.Predict(child.Position, childThreshold(child, threshold), tableSeeds)
		if !child.Again {
			odds = -odds
		}
		return priorityOf(eval.LogChance(odds), nodes)
	}
	const perSeedGained, perReply = 5 * eval.Seed / 2, eval.Seed / 4
	value := g.values.Value(child.Position)
	if child.Again {
		return int(child.Gain)*perSeedGained + value + eval.Seed
	}
	return int(child.Gain)*perSeedGained - value - child.Position.Own.Occupied()*perReply
}

// priorityOf combines the logarithms of a move's chance and of its nodes. The chance
// counts for more, since a move that fails costs a whole refutation.
func priorityOf(chance, nodes int) int { return 5*chance/2 - nodes }

// Where the predicted proof is large, a wrong first move costs more than a shallow search.
// The limits are logarithms, so that search grows more slowly than the proof.
const (
	reorderFrom = 3 * eval.Nat     // of the predicted nodes
	deeperEvery = 7 * eval.Nat / 4 // likewise
	closeEnough = 3 * eval.Nat     // to the highest priority
	hopeless    = -eval.Nat        // odds at which every move will have to be tried anyway
)

// maxReorderDepth keeps that search brief, since a slice of work cannot end during it.
const maxReorderDepth = 8

// reorderBySearch orders the leading moves again, by a shallow search of each.
func (s *narrowBackend) reorderBySearch(f *frame[packed.NarrowPosition]) {
	open, rivals := f.open, 1
	for rivals < f.count && open[0].priority()-open[rivals].priority() < closeEnough {
		rivals++
	}
	if rivals == 1 {
		return
	}
	odds, size := s.effort.Predict(f.position, f.threshold, s.endgames.Seeds())
	if size < reorderFrom || odds < hopeless {
		return
	}
	count, depth := f.count, min(1+(size-reorderFrom)/deeperEvery, maxReorderDepth)
	search := eval.Forecaster{
		Effort: s.effort, Board: s.Narrow, Table: s.endgames, TableSeeds: s.endgames.Seeds(), Counter: eval.Counter{Context: s.ctx},
	}
	f.count = 0
	for _, c := range open[:rivals] {
		f.addOpen(newOrderedMove(c.child(), priorityOf(search.Move(&f.children[c.child()], f.threshold, depth))))
	}
	f.orderingNodes += int(search.Nodes)
	f.count = count // the rest are still in their places
}
