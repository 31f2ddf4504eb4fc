// Package engine chooses moves for any game of package mancala. [Choose] plays at a
// [Level], from random moves up to the [Expert], which does best with a [Workspace]
// that lasts from move to move.
//
// A numbered level is a fixed-depth alpha-beta search. The expert adds selective search,
// an NNUE-style evaluation, a transposition table, threads and endgame tables. The [Bots]
// search a little, and err as people do.
package engine

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/sower/sower/internal/search/bot"
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/lookahead"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// DefaultTime is the time limit of a search that is given none. It is seldom reached,
// as a numbered level stops at its depth.
const DefaultTime = 10 * time.Second

// ExpertTime is the time limit of an expert that is given no limit at all.
const ExpertTime = time.Second

// Options adjust a search. The zero value is ready to use.
type Options struct {
	// Time limits the search. Zero means DefaultTime, or ExpertTime for an expert that has
	// no other limit. The expert uses all of it, unless its move is forced or proven
	// or the search has reached the end of the game. In a game with long chains, such as
	// Avalanche, it may take some 200,000 nodes whatever its limits, to find a whole turn.
	// A bot ignores it.
	Time time.Duration
	// UsualTime, unless zero, is what the expert aims to take when it plays on a clock.
	// It takes less for an obvious move, and up to Time for a hard one.
	UsualTime time.Duration
	// Nodes, unless zero, stops the search after about this many moves, as Time would.
	Nodes uint64
	// Depth, unless zero, is the most turns to search, whatever the level. The expert
	// reduces poor lines, and counts moves unless the game has long chains.
	Depth int
	// Random breaks ties. With a seeded source, a search that does not run out of time
	// repeats exactly; the expert also needs one thread, a limit of Nodes or Depth, and
	// a Workspace in the same state. Nil means an unpredictable source.
	Random *rand.Rand
	// Progress, if set, is called about twenty times a second. Calls do not overlap.
	Progress func(Progress)
	// Report, if set, is called from the search with the result of each iteration that
	// it finishes, so that a caller who cancels it still has a move.
	Report func(Choice)
	// Workspace holds the expert's tables between moves. If it is nil, a temporary one is made
	// for this move.
	Workspace *Workspace
}

// Progress tells how far a search has come.
type Progress struct {
	Fraction float64 // of the work or of the time, whichever is greater; it never decreases
	Depth    int     // of the iteration under way
	Nodes    uint64  // moves made
}

// Choice is a move, with its score and principal variation.
type Choice struct {
	Move mancala.Move
	// Score is the mover's store minus the opponent's: at the end of Line for a numbered
	// level, and at the end of the game for the expert. It is an estimate unless Proven.
	// A bot's is what it believes, miscounts included. A four-row game has no stores: there it
	// is the lead in seeds, reserves included, and the expert gives a Chance in its place.
	Score int
	// Estimate is Score before rounding.
	Estimate float64
	// Proven says that Score is the position's value, as package solve defines it, and
	// that Move keeps it. In a four-row game it says that WinIn is not 0.
	Proven bool
	// Chance is how likely the mover is to win, from 0 to 1, if HasChance is set. Only the
	// expert gives one, and only in a four-row game.
	Chance    float64
	HasChance bool
	// WinIn is a forced win in a four-row game, in at most so many of the winner's moves: 1 if
	// Move wins, and -2 if the opponent wins with their second. It is 0 if none was found.
	WinIn int
	Line  []mancala.Move // the play expected, starting with Move
	Depth int            // of the deepest iteration that was finished
	Nodes uint64         // moves made
	// TimedOut says that a numbered level's full search did not fit in the time or the
	// nodes. Move is then the best at Depth or, if that is 0, the best that was found.
	TimedOut bool
}

// Choose picks a move for the side to move, and leaves the game as it is. It
// fails if the game is over, or with the context's error once that is done. The
// expert also fails if the system refuses memory.
func Choose(ctx context.Context, game *mancala.Game, level Level, options Options) (Choice, error) {
	if game.Over() {
		return Choice{}, i18n.NewError("nothing-to-choose", nil)
	}
	if err := control.Err(ctx); err != nil {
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
	if level.rung > 0 {
		return chooseAsBot(ctx, game, level.rung, options)
	}
	turns := level.turns
	if turns == 0 {
		return chooseAtRandom(game, options.Random)
	}
	if options.Depth > 0 {
		turns = min(turns, options.Depth)
	}
	if game.Rules().FourRows() {
		return chooseByCount(ctx, game, turns, options)
	}
	request := lookahead.Request{Turns: turns, Time: options.Time, Nodes: options.Nodes, Progress: options.progress()}
	if options.Report != nil {
		request.Report = func(result lookahead.Result) { options.Report(choiceOf(result, 0)) }
	}
	result, err := lookahead.Search(ctx, game, request)
	if err != nil {
		return Choice{}, err
	}
	return choiceOf(result, options.Random.IntN(len(result.Lines))), nil
}

func (o Options) progress() func(fraction float64, depth int, nodes uint64) {
	if o.Progress == nil {
		return nil
	}
	return func(fraction float64, depth int, nodes uint64) {
		o.Progress(Progress{Fraction: fraction, Depth: depth, Nodes: nodes})
	}
}

func choiceOf(result lookahead.Result, index int) Choice {
	line := result.Lines[index]
	return Choice{
		Move: line[0], Score: result.Score, Estimate: float64(result.Score), Line: line,
		Depth: result.Turns, Nodes: result.Nodes, TimedOut: result.TimedOut,
	}
}

func chooseAsBot(ctx context.Context, game *mancala.Game, rung int, options Options) (Choice, error) {
	result, err := bot.For(game.Rules(), rung).Choose(ctx, game, bot.Request{Random: options.Random, Nodes: options.Nodes, Turns: options.Depth})
	if err != nil {
		return Choice{}, err
	}
	choice := Choice{
		Move: result.Move, Score: int(math.Round(result.Estimate)), Estimate: result.Estimate,
		Line: []mancala.Move{result.Move}, Depth: result.Turns, Nodes: result.Nodes,
	}
	if options.Report != nil {
		options.Report(choice)
	}
	return choice, nil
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
