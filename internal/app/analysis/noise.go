package analysis

import (
	"slices"

	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/mancala"
)

// lossAt is the seeds that a move seemed to lose, after an iteration that ended at some nodes.
type lossAt struct {
	Nodes uint64
	Seeds float64
	Best  float64
}

func lossIn(result expert.Result, move mancala.Move) lossAt {
	played := result.Moves[slices.IndexFunc(result.Moves, func(m expert.Move) bool { return m.Line[0] == move })]
	return lossAt{result.Nodes, result.Moves[0].Estimate - played.Estimate, result.Moves[0].Estimate}
}

// noiseOf returns the seeds by which the last loss of a search may be too high.
func noiseOf(losses []lossAt, final bool) float64 {
	if final {
		return 0
	}
	last := losses[len(losses)-1]
	least := last.Seeds
	for _, loss := range losses {
		if loss.Nodes >= last.Nodes/4 {
			least = min(least, loss.Seeds)
		}
	}
	return last.Seeds - least
}
