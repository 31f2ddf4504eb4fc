package proof

import (
	"math/bits"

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

// prioritize lists the moves whose bits are set, with their priorities and in no order.
func (s *narrowBackend) prioritize(
	children *packed.Children[packed.NarrowPosition], moves uint, seeds, threshold int, reachedBy orderedMove, batch *eval.Batch, list *[packed.NarrowPits]orderedMove,
) (count int) {
	const last = packed.NarrowPits - 1
	several := moves&(moves-1) != 0
	if !s.hasEffort || moves == 0 || reachedBy&smallSubtree != 0 && (reachedBy&likelyToFail != 0 || !several) {
		for ; moves != 0; moves, count = moves&(moves-1), count+1 {
			i := bits.TrailingZeros(moves) & last
			c := newOrderedMove(i, 0) | reachedBy&(smallSubtree|tinySubtree)
			if s.hasEffort && reachedBy&likelyToFail != 0 == children[i].Again {
				c |= likelyToFail
			} else if !s.hasEffort && several {
				c = c.withPriority(s.priorityByValue(&children[i]))
			}
			list[count&last] = c
		}
		return count
	}
	batch.Reset()
	tableSeeds := s.tableSeeds()
	for rest := moves; rest != 0; rest &= rest - 1 {
		child := &children[bits.TrailingZeros(rest)&last]
		batch.Add(child.Position, seeds-int(child.Gain), child.Threshold(threshold), tableSeeds)
	}
	s.effort.PredictAll(batch)
	for ; moves != 0; moves, count = moves&(moves-1), count+1 {
		i := bits.TrailingZeros(moves) & last
		odds, nodes := batch.Answer(count)
		var flags orderedMove
		if odds < likelyFailOdds {
			flags = likelyToFail
		}
		if nodes < leafSize && !s.PathDependent {
			flags |= smallSubtree
		}
		if nodes < hashedFrom {
			flags |= tinySubtree
		}
		if !children[i].Again {
			odds = -odds
		}
		list[count&last] = newOrderedMove(i, priorityOf(eval.LogChance(odds), nodes)) | flags
	}
	return count
}

func (g *moveOrdering) priorityByValue(child *packed.Child[packed.NarrowPosition]) int {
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
	reorderFrom  = 4 * eval.Nat     // of the predicted nodes
	deeperEvery  = 9 * eval.Nat / 4 // likewise
	closeEnough  = 3 * eval.Nat     // to the highest priority
	hopelessOdds = -eval.Nat        // odds at which every move will have to be tried anyway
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
	if size < reorderFrom || odds < hopelessOdds {
		return
	}
	count, depth, search := f.count, depthFor(size), s.forecaster()
	f.count = 0
	for _, c := range open[:rivals] {
		f.addOpen(c.withPriority(priorityOf(search.Move(&f.children[c.child()], f.threshold, depth))))
	}
	f.orderingNodes += int(search.Nodes)
	f.count = count // the rest are still in their places
}

func depthFor(size int) int { return min(1+max(0, size-reorderFrom)/deeperEvery, maxReorderDepth) }

func (s *narrowBackend) forecaster() eval.Forecaster {
	return eval.Forecaster{
		Effort: s.effort, Board: s.Narrow, Sure: s.classifier.Guaranteed, Table: s.endgames, TableSeeds: s.endgames.Seeds(), NodeCounter: eval.NodeCounter{Context: s.ctx},
	}
}

func (s *narrowBackend) forecast(n node[packed.NarrowPosition], threshold int) (chance, nodes float64) {
	if !s.hasEffort {
		return forecastByValue(s, n, threshold, n.seeds-s.tableSeeds())
	}
	_, size := s.effort.Predict(n.position, threshold, s.endgames.Seeds())
	search := s.forecaster()
	return search.Position(n.position, threshold, depthFor(size))
}
