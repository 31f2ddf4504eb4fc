package analysis

import (
	"math"
	"slices"

	"github.com/sower/sower/internal/app/chances"
	"github.com/sower/sower/mancala"
)

// turningPoint returns the last mistake or blunder that changed who is ahead, or else
// the costliest one, counted from 1.
func turningPoint(moves []Judgement) int {
	costliest := 0
	for i, j := range slices.Backward(moves) {
		switch {
		case !j.IsMistake():
		case j.outcomeDrop() > 0:
			return i + 1
		case costliest == 0 || j.ChanceLost >= moves[costliest-1].ChanceLost:
			costliest = i + 1
		}
	}
	return costliest
}

// Performance sums up the moves in which one player had a choice.
type Performance struct {
	Accuracy     int `json:"accuracy"` // from 0 to 100
	Choices      int `json:"choices"`
	Loss         int `json:"loss"` // the sum of the moves' losses
	Best         int `json:"best"`
	Inaccuracies int `json:"inaccuracies"`
	Mistakes     int `json:"mistakes"`
	Blunders     int `json:"blunders"`
}

func performance(moves []Judgement, side mancala.Side, step float64) Performance {
	p, credit := Performance{Accuracy: 100}, 0.0
	counts := map[Verdict]*int{Best: &p.Best, Inaccuracy: &p.Inaccuracies, Mistake: &p.Mistakes, Blunder: &p.Blunders}
	for _, j := range moves {
		if j.Side == side.String() && !j.Forced {
			p.Choices++
			p.Loss += j.Loss
			*counts[j.Verdict]++
			credit += chances.Exp(-math.Ln2 * (float64(j.Loss) / step))
		}
	}
	if p.Loss > 0 {
		p.Accuracy = min(99, int(math.Round(100*credit/float64(p.Choices)))) // 100 is for flawless play
	}
	return p
}

// accuracyStep returns the loss that halves a move's credit: 4 seeds in a game of 48, or in a
// four-row game the points of a mistake. It grows with the square root of the seeds, since a
// capture takes only a few pits however many seeds there are.
func accuracyStep(start mancala.Position) float64 {
	if start.FourRows() {
		return mistakeFrom
	}
	return math.Sqrt(float64(start.Total()) / 3)
}
