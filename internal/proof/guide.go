package proof

import (
	"github.com/sower/sower/internal/eval"
	"github.com/sower/sower/internal/packed"
)

var T = struct{ Risk, Near, Cells, Refund, Fuel, Split, Outer, Lazy, Hash, A, B int }{Risk: 20, Near: 64, Cells: 50, Refund: 3, Fuel: 8, Split: 5, Outer: 32, Hash: 16}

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
		// A failure counts for more than its chance: it costs a whole disproof.
		return eval.LogChance(odds)*T.Risk/8 - nodes
	}
	const perSeedGained, perReply = 5 * eval.Seed / 2, eval.Seed / 4
	value := g.values.Value(child.Position)
	if child.Again {
		return int(child.Gain)*perSeedGained + value + eval.Seed
	}
	return int(child.Gain)*perSeedGained - value - child.Position.Own.Occupied()*perReply
}
