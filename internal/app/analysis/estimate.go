package analysis

import (
	"context"
	"math"
	"time"

	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/mancala"
)

// guess is an estimate of a move, for the player who makes it.
type guess struct {
	seeds     int
	unrounded float64
	line      []mancala.Move // the play expected, starting with the move
}

// rememberedMoves is how far back an estimate looks for positions that could recur. With
// all of them, each estimate in a game of thousands of moves would be slow to start.
const rememberedMoves = 60

// recentPlay returns a study's game from a little way back. moves lead to its position,
// and history has where each was played.
func recentPlay(s *study, history []mancala.Position, moves []mancala.Move) (*mancala.Game, error) {
	if len(moves) == 0 {
		return mancala.NewGameFrom(s.rules, s.position)
	}
	since := max(len(moves)-rememberedMoves, 0)
	return gameAfter(s.rules, history[since], moves[since:])
}

// estimate has the expert guess at every move of a study's recent play, and again
// each time it has looked further. It guesses at least once, however near the deadline.
func (a *Analyst) estimate(ctx context.Context, s *study, recent *mancala.Game, deadline time.Time) error {
	_, err := a.expert.Search(ctx, recent, expert.Request{
		Time: max(time.Until(deadline), time.Nanosecond), Each: true,
		Report: func(result expert.Result) { s.takeGuesses(result.Depth, result.Final, guessesOf(result)) },
	})
	return err
}

// guessesOf rounds each move's gap to the best, so that a hair's difference never
// becomes a seed lost.
func guessesOf(result expert.Result) map[mancala.Move]guess {
	guesses, best := map[mancala.Move]guess{}, result.Moves[0].Estimate
	for _, move := range result.Moves {
		guesses[move.Line[0]] = guess{int(math.Round(best) - math.Round(best-move.Estimate)), move.Estimate, move.Line}
	}
	return guesses
}
