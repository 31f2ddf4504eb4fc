package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"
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

// addComparison adds a deeper search of just the best move and the one played. The other moves keep
// their distance from the best, but at least a seed, so that none is recommended on a shallow search.
func (e *positionValues) addComparison(result expert.Result, played mancala.Move) {
	estimates, best := estimatesOf(result), result.Moves[0].Line[0]
	was := slices.MaxFunc(e.candidates, func(a, b candidate) int { return cmp.Compare(a.estimate.unrounded, b.estimate.unrounded) }).estimate
	for _, c := range e.candidates {
		if c.move != best && c.move != played {
			gap := max(was.seeds-c.estimate.seeds, 1)
			estimates[c.move] = estimate{estimates[best].seeds - gap, estimates[best].unrounded - float64(gap), c.estimate.line}
		}
	}
	e.addEstimates(result.Depth, true, estimates)
}
