package analysis

import (
	"context"
	"math"
	"time"

	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/mancala"
)

// estimate is the expert's score of a move, for the player who makes it.
type estimate struct {
	seeds     int
	unrounded float64
	line      []mancala.Move // the play expected, starting with the move
}

// runExpert adds the expert's estimates of every move after each iteration. It finishes
// one, however near the deadline.
func (a *Analyst) runExpert(ctx context.Context, e *positionValues, recent *mancala.Game, deadline time.Time, tick func()) error {
	_, err := a.expert.Search(ctx, recent, expert.Request{
		Time: max(time.Until(deadline), time.Nanosecond), Each: true,
		Progress: func(float64, int, uint64) { tick() },
		Report: func(result expert.Result) {
			e.addEstimates(result.Depth, result.Final, estimatesOf(result))
			tick()
		},
	})
	return err
}

// estimatesOf rounds each move's gap to the best, so that a tiny difference is never shown
// as a seed lost.
func estimatesOf(result expert.Result) map[mancala.Move]estimate {
	estimates, best := map[mancala.Move]estimate{}, result.Moves[0].Estimate
	for _, move := range result.Moves {
		estimates[move.Line[0]] = estimate{int(math.Round(best) - math.Round(best-move.Estimate)), move.Estimate, move.Line}
	}
	return estimates
}
