package analysis

import (
	"math"

	"github.com/sower/sower/internal/app/chances"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// odds gives the winning chances of the values in one position.
type odds struct {
	model chances.Model
	left  int // seeds on the board
}

func oddsIn(rules mancala.Rules, position mancala.Position) odds {
	return odds{chances.For(rules), seedsInPlay(position)}
}

// percent returns the chances of a value's owner. Only a proof gives 0 or 100.
func (o odds) percent(v Value) int {
	if v.Chance != nil {
		return *v.Chance
	}
	switch v.provenOutcome() {
	case solve.Win:
		return 100
	case solve.Draw:
		return 50
	case solve.Loss:
		return 0
	case solve.Unknown:
	}
	return min(max(inPercent(o.model.Of(float64(v.Seeds), o.left)), 1), 99)
}

// lost returns the percentage points between two leads, or 0 if the second is no worse.
func (o odds) lost(best, played float64) int {
	return max(0, inPercent(o.model.Of(best, o.left)-o.model.Of(played, o.left)))
}

func inPercent(share float64) int { return int(math.Round(100 * share)) }

// southsChances returns South's winning chances for each of a review's values.
func southsChances(game *mancala.Game, advantage []Value) []int {
	positions := append(game.History(), game.Position())
	percents := make([]int, len(advantage))
	for i, value := range advantage {
		percents[i] = oddsIn(game.Rules(), positions[i]).percent(value)
	}
	return percents
}
