package analysis

import (
	"cmp"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// rankedMove is a legal move with its value under the rules in force. The searches play every
// game out, so this is where majority=yes is taken into account.
type rankedMove struct {
	candidate
	value    Value
	endsGame bool
}

// rankMove plays a move in the game, and undoes it again. seeds is the move's estimate.
func rankMove(game *mancala.Game, c candidate, seeds int) rankedMove {
	ranked := rankedMove{c, newValue(seeds, c.proven, c.trivial), c.trivial.Exact()}
	if rules := game.Rules(); rules.Options().Majority {
		_ = game.Play(c.move) // it is legal
		if game.Ending() == mancala.Majority {
			ranked.value, ranked.endsGame = finalValue(game, c.move.Side()), true
		}
		game.Undo()
		ranked.value = ranked.value.under(rules)
	}
	return ranked
}

// compareMoves orders moves from the worst to the best.
func compareMoves(a, b rankedMove) int {
	return cmp.Or(a.outcomeRank()-b.outcomeRank(), a.value.Seeds-b.value.Seeds, a.value.Lower-b.value.Lower,
		cmp.Compare(a.estimate.unrounded, b.estimate.unrounded))
}

// outcomeRank puts a win at once first, then the other proven wins, and a loss at once last. It is
// 0 unless the rules stop at a majority.
func (m rankedMove) outcomeRank() (rank int) {
	switch m.value.Outcome {
	case solve.Win:
		rank = 1
	case solve.Loss:
		rank = -1
	case solve.Draw, solve.Unknown:
	}
	if m.endsGame {
		rank *= 2
	}
	return rank
}
