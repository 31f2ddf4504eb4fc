package puzzles

import (
	"context"
	"slices"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// shortContinuation is the most moves that are shown to reach the end of a game when a capture
// makes the point sooner.
const shortContinuation = 24

// continueEnding finds the play that shows the point of an ending: perfect play until the game is
// decided or, if that takes long, until the player has captured.
func (p *Prover) continueEnding(ctx context.Context, puzzle *Puzzle) {
	game, player := puzzle.Start(), puzzle.Position.Turn()
	playAll(game, puzzle.moves())
	from := len(game.Moves())
	untilCapture := 0 // moves up to the player's first capture in the continuation
	var perfect []mancala.Move
	for !isSettled(game, puzzle.Goal) && len(game.Moves())-from < maxLineLength && (untilCapture == 0 || len(game.Moves())-from < shortContinuation) {
		if len(perfect) == 0 {
			if perfect = p.perfectPlay(ctx, game.Position()); len(perfect) == 0 {
				break
			}
		}
		move := perfect[0]
		takes := move.Side() == player && captures(game, move)
		if perfect = perfect[1:]; game.Play(move) != nil {
			break
		} else if game.Over() && !puzzle.Goal.isMetBy(game) { // a repetition that the solver did not see
			game.Undo()
			break
		}
		if takes && untilCapture == 0 {
			untilCapture = len(game.Moves()) - from
		}
	}
	continuation := game.Moves()[from:]
	if !isSettled(game, puzzle.Goal) {
		continuation = continuation[:untilCapture]
	}
	puzzle.Continuation = mancala.FormatMoves(continuation)
}

// perfectPlay returns best play to the end of the game or, where the value is not known, one move
// that keeps the outcome. It returns no move if it can prove neither.
func (p *Prover) perfectPlay(ctx context.Context, position mancala.Position) []mancala.Move {
	if result, _ := p.runSolver(ctx, position, solve.Request{}); len(result.Line) > 0 {
		return result.Line
	} else if result, finished := p.runSolver(ctx, position, solve.Request{OutcomeOnly: true}); finished {
		return []mancala.Move{result.Move}
	}
	return nil
}

// isSettled reports whether an ending is over, or has been won by taking more than half of the
// seeds.
func isSettled(game *mancala.Game, goal Goal) bool {
	position := game.Position()
	return game.Over() || goal == Win && 2*position.Store(game.Start().Turn()) > position.Total()
}

// isMetBy reports whether a finished game has the outcome that its first player was asked for.
func (g Goal) isMetBy(game *mancala.Game) bool {
	lead := game.Position().Lead(game.Start().Turn())
	return g == Most || g == Win && lead > 0 || g == Draw && lead == 0
}

// captures reports whether a move captures or claims.
func captures(game *mancala.Game, move mancala.Move) bool {
	events, _ := game.Events(move)
	return slices.ContainsFunc(events, func(e mancala.Event) bool { return e.Kind == mancala.Capture || e.Kind == mancala.Claim })
}
