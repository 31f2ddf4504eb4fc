package proof

import (
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
)

// guide ranks the moves of a narrow board. The move to try first is not the strongest
// but the one with the smallest proof: strong enough, and quick to clear the board.
type guide struct {
	values   eval.Evaluator
	effort   eval.Effort
	foresees bool // there are weights for effort
}

func (g *guide) promise(child *packed.Child[packed.Rows], need, tableSeeds int) int {
	if g.foresees {
		odds, nodes := g.effort.Foresee(child.Position, needAfter(child, need), tableSeeds)
		if !child.Again {
			odds = -odds
		}
		return promiseOf(eval.LogChance(odds), nodes)
	}
	const perSeedGained, perReply = 5 * eval.Seed / 2, eval.Seed / 4
	value := g.values.Value(child.Position)
	if child.Again {
		return int(child.Gain)*perSeedGained + value + eval.Seed
	}
	return int(child.Gain)*perSeedGained - value - child.Position.Own.Occupied()*perReply
}

// promiseOf weighs the logarithms of a move's chance and of its nodes. The chance
// counts for more, since a failure costs a whole disproof.
func promiseOf(chance, nodes int) int { return 5*chance/2 - nodes }

// Where the proof ahead is large, a wrong choice costs more than a look. These are
// logarithms, so a look grows more slowly than the proof that it serves.
const (
	lookFrom    = 3 * eval.Nat     // of the nodes foreseen
	deeperEvery = 7 * eval.Nat / 4 // likewise
	closeEnough = 3 * eval.Nat     // to the greatest promise
	hopeless    = -eval.Nat        // odds at which every move will have to be tried anyway
)

// deepestLook keeps a look brief, since it cannot be interrupted.
const deepestLook = 8

// reconsider ranks the most promising moves again, by looking ahead.
func (s *narrowSpace) reconsider(f *frame[packed.Rows]) {
	open, rivals := f.open, 1
	for rivals < f.count && open[0].promise()-open[rivals].promise() < closeEnough {
		rivals++
	}
	if rivals == 1 {
		return
	}
	odds, size := s.effort.Foresee(f.position, f.need, s.table.Seeds())
	if size < lookFrom || odds < hopeless {
		return
	}
	count, depth := f.count, min(1+(size-lookFrom)/deeperEvery, deepestLook)
	f.count = 0
	for _, c := range open[:rivals] {
		chance, nodes, expanded := s.effort.Ahead(s.Narrow, s.table, &f.children[c.child()], f.need, depth)
		f.offer(newChoice(c.child(), promiseOf(chance, nodes)))
		f.looked += expanded
	}
	f.count = count // the rest are still in their places
}
