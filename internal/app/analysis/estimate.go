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

// rememberedMoves is how far back an estimate looks for positions that could recur. With
// all of them, each estimate in a game of thousands of moves would be slow to start.
const rememberedMoves = 60

// recentPlay returns the end of the game that leads to a position: its last few moves, of
// which history has the positions.
func recentPlay(e *evidence, history []mancala.Position, moves []mancala.Move) (*mancala.Game, error) {
	if len(moves) == 0 {
		return mancala.NewGameFrom(e.rules, e.position)
	}
	since := max(len(moves)-rememberedMoves, 0)
	return gameAfter(e.rules, history[since], moves[since:])
}

// runExpert adds the expert's estimates of every move after each iteration. It finishes
// one, however near the deadline.
func (a *Analyst) runExpert(ctx context.Context, e *evidence, recent *mancala.Game, deadline time.Time, tick func()) error {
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
