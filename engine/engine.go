// Package engine chooses moves for any game of package mancala.
package engine

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/sower/sower/internal/i18n"
	"github.com/sower/sower/internal/lookahead"
	"github.com/sower/sower/mancala"
)

// The time limits of a search that is given none.
const (
	DefaultTime = 10 * time.Second // seldom reached, as a numbered level stops at its depth
	ExpertTime  = time.Second
)

// Options adjust a search. The zero value is ready to use.
type Options struct {
	// Time limits the search. Zero means DefaultTime, or ExpertTime for an expert that
	// has no limit of Nodes or Depth.
	Time time.Duration
	// Usual, unless zero, is the time that the expert aims to take when it plays on a
	// clock. It takes less for a plain move, and up to Time for a hard one.
	Usual time.Duration
	// Nodes, unless zero, stops the search after about so many moves, as Time would.
	Nodes uint64
	// Depth, unless zero, is the most turns to look ahead, whatever the level.
	Depth int
	// Random breaks ties. With a seeded source, a search that does not run out of
	// time repeats exactly. Nil means an unpredictable source.
	Random *rand.Rand
	// Progress, if set, is called from the search about twenty times a second.
	Progress func(Progress)
	// Report, if set, is called from the search with the outcome of each look that
	// it finishes, so that a caller who cancels it still has a move.
	Report func(Choice)
	// Workspace is what the expert works with. Nil means one made for this move alone.
	Workspace *Workspace
}

// Progress tells how far a search has come.
type Progress struct {
	Fraction float64 // of the work or of the time, whichever is further on; never goes back
	Depth    int     // turns of the look under way
	Nodes    uint64  // moves made
}

// Choice is a move and the grounds for it.
type Choice struct {
	Move mancala.Move
	// Score is the mover's store minus the opponent's at the end of Line. It is an
	// estimate of the position's value, not a proof.
	Score int
	// Estimate is Score before rounding. The expert's is of the end of the game.
	Estimate float64
	// Proven says that Score is the position's value, and that Move keeps it.
	Proven bool
	Line   []mancala.Move // the play expected, starting with Move
	Depth  int            // turns of the deepest look that was finished
	Nodes  uint64         // moves made
	// TimedOut says that the level's full look did not fit in the time or the
	// nodes. Move is then the best at Depth or, if that is 0, the best that was found.
	TimedOut bool
}

// Choose picks a move for the side to move, and leaves the game as it is. It
// fails if the game is over, or with the context's error once that is done.
func Choose(ctx context.Context, game *mancala.Game, level Level, options Options) (Choice, error) {
	if game.Over() {
		return Choice{}, i18n.NewError("nothing-to-choose", nil)
	}
	if err := ctx.Err(); err != nil {
		return Choice{}, err
	}
	if options.Time <= 0 {
		options.Time = DefaultTime
		if level.expert && options.Nodes == 0 && options.Depth == 0 {
			options.Time = ExpertTime
		}
	}
	if options.Random == nil {
		options.Random = rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	}
	if level.expert {
		return chooseAsExpert(ctx, game, options)
	}
	turns := level.turns
	if level.easy {
		turns = easyTurns(options.Random)
	}
	if turns == 0 {
		return chooseAtRandom(game, options.Random)
	}
	if options.Depth > 0 {
		turns = min(turns, options.Depth)
	}
	request := lookahead.Request{Turns: turns, Time: options.Time, Nodes: options.Nodes}
	if options.Report != nil {
		request.Report = func(result lookahead.Result) { options.Report(choiceOf(result, 0)) }
	}
	if options.Progress != nil {
		request.Progress = func(fraction float64, turns int, nodes uint64) {
			options.Progress(Progress{fraction, turns, nodes})
		}
	}
	result, err := lookahead.Search(ctx, game, request)
	if err != nil {
		return Choice{}, err
	}
	return choiceOf(result, options.Random.IntN(len(result.Lines))), nil
}

func choiceOf(result lookahead.Result, index int) Choice {
	line := result.Lines[index]
	return Choice{
		Move: line[0], Score: result.Score, Estimate: float64(result.Score), Line: line,
		Depth: result.Turns, Nodes: result.Nodes, TimedOut: result.TimedOut,
	}
}

// easyTurns is how far the easy level looks at one move. Like a beginner, it
// mostly sees what it can take, sometimes the reply, and sometimes nothing.
func easyTurns(random *rand.Rand) int {
	return [...]int{0, 1, 1, 2, 2}[random.IntN(5)]
}

func chooseAtRandom(game *mancala.Game, random *rand.Rand) (Choice, error) {
	legal := game.Legal()
	move := legal[random.IntN(len(legal))]
	after := game.Clone()
	if err := after.Play(move); err != nil {
		return Choice{}, err
	}
	score := after.Position().Lead(move.Side())
	return Choice{Move: move, Score: score, Estimate: float64(score), Line: []mancala.Move{move}, Nodes: 1}, nil
}
