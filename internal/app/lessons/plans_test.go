package lessons

import (
	"math"
	"slices"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// plan is a task of several turns, which South must do against every defence.
type plan struct {
	// score returns what South achieves from a game with best play. It is done if no move is left to find.
	score func(t *testing.T, game *mancala.Game) (score int, done bool)
	need  int // the least score that does the task
}

// chooser picks North's reply from the best defences.
type chooser func(game *mancala.Game, best []mancala.Move) mancala.Move

// solutions returns every attempt that does the task, against the chosen replies.
func (c claim) solutions(t *testing.T, start *mancala.Game, choose chooser) (found []attempt) {
	t.Helper()
	if c.plan == nil {
		attempts(t, start, func(a attempt) {
			if c.goal(a) {
				found = append(found, a)
			}
		})
		return found
	}
	game := start.Clone()
	var extend func()
	extend = func() {
		score, done := c.plan.score(t, game)
		if score < c.plan.need {
			return
		} else if done {
			found = append(found, attemptOf(t, start, game.Moves()))
			return
		}
		moves := game.Legal()
		if game.Position().Turn() == north {
			moves = []mancala.Move{choose(game, slices.DeleteFunc(moves, func(reply mancala.Move) bool {
				testkit.Play(t, game, reply)
				defer game.Undo()
				after, _ := c.plan.score(t, game)
				return after > score
			}))}
		}
		for _, move := range moves {
			testkit.Play(t, game, move)
			extend()
			game.Undo()
		}
	}
	extend()
	return found
}

// searching returns a plan that tries all moves until result has a score for the game.
func searching(need int, result func(*mancala.Game) (int, bool)) *plan {
	p := &plan{need: need}
	p.score = func(t *testing.T, game *mancala.Game) (int, bool) {
		t.Helper()
		if score, done := result(game); done || game.Over() {
			return score, true
		}
		var scores []int
		for _, move := range game.Legal() {
			_ = game.Play(move) // it is legal
			score, _ := p.score(t, game)
			scores = append(scores, score)
			game.Undo()
		}
		if game.Position().Turn() == south {
			return slices.Max(scores), false
		}
		return slices.Min(scores), false
	}
	return p
}

// lastTaken returns what the last move captured.
func lastTaken(game *mancala.Game) int {
	moves := game.Moves()
	last := moves[len(moves)-1]
	game.Undo()
	defer func() { _ = game.Play(last) }()
	return taken(game, last)
}

// turnsPlayed counts the turns of both sides that are over.
func turnsPlayed(game *mancala.Game) (turns int) {
	side := game.Position().Turn()
	for _, move := range slices.Backward(game.Moves()) {
		if move.Side() != side {
			turns, side = turns+1, move.Side()
		}
	}
	return turns
}

// capturesNextTurn is to capture at least so many seeds in South's second turn.
func capturesNextTurn(seeds int) *plan {
	return searching(seeds, func(game *mancala.Game) (int, bool) {
		if turnsPlayed(game) < 3 {
			return 0, false
		}
		return lastTaken(game), true
	})
}

// recaptures is to let North capture, and to answer any capture with a larger one.
var recaptures = searching(1, func(game *mancala.Game) (int, bool) {
	switch turnsPlayed(game) {
	case 0:
		return 0, false
	case 1:
		return 0, mostTaken(game) == 0
	case 2:
		if moves := game.Moves(); moves[len(moves)-1].Side() == north && lastTaken(game) == 0 {
			return math.MaxInt, true // the task is only about the replies that take the bait
		}
		return 0, false
	}
	earlier := game.Clone()
	for earlier.Position().Turn() == north || turnsPlayed(earlier) == 2 && earlier.Moves()[len(earlier.Moves())-1].Side() == south {
		earlier.Undo()
	}
	return lastTaken(game) - lastTaken(earlier), true
})

// wins is to win the game. Its score is 1, 0 or -1, as the solver proves a win, a draw or a loss.
var wins = &plan{need: 1, score: func(t *testing.T, game *mancala.Game) (int, bool) {
	t.Helper()
	if game.Over() {
		return sign(game.Position().Lead(south)), true
	}
	solver, err := solve.New(game.Rules(), solve.Options{Threads: 1, Memory: 16 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer solver.Close()
	result, err := solver.Solve(t.Context(), game.Position(), solve.Request{OutcomeOnly: true})
	if err != nil || result.Outcome() == solve.Unknown {
		t.Fatalf("%s is not solved: %v", game.Position(), err)
	}
	score := map[solve.Outcome]int{solve.Win: 1, solve.Loss: -1}[result.Outcome()]
	if game.Position().Turn() == north {
		score = -score
	}
	return score, false
}}

func sign(number int) int { return max(-1, min(number, 1)) }

// northRunsOut reports whether the game ended because North had nothing to play.
func (a attempt) northRunsOut() bool {
	return a.after.Ending() == mancala.NoMove && a.after.Position().Turn() == north || a.after.Ending() == mancala.EmptyRow && !a.southRunsOut()
}

// southRunsOut reports whether the game ended because South emptied their row.
func (a attempt) southRunsOut() bool {
	return a.after.Ending() == mancala.EmptyRow && !slices.ContainsFunc(a.events(), func(e mancala.Event) bool { return e.Kind == mancala.Sweep && e.Side == south })
}

// hangsOnTempo reports whether South's other moves fail for want of quiet moves, and not to a
// capture: each sows into North's row, or allows no capture in North's next two turns.
func (a attempt) hangsOnTempo() bool {
	for i, played := range a.after.Moves() {
		for _, other := range a.upTo(i).after.Legal() {
			if other == played || other.Side() == north {
				continue
			}
			wrong := attemptOf(a.t, a.before, append(a.after.Moves()[:i:i], other))
			if !wrong.crosses() && northForcesACapture(wrong.after, 3) {
				return false
			}
		}
	}
	return true
}

// northForcesACapture reports whether North can force a capture within so many moves of both sides.
func northForcesACapture(game *mancala.Game, moves int) bool {
	if moves == 0 || game.Over() {
		return false
	}
	isNorth := game.Position().Turn() == north
	for _, move := range game.Legal() {
		captured := isNorth && taken(game, move) > 0
		_ = game.Play(move) // it is legal
		captured = captured || northForcesACapture(game, moves-1)
		game.Undo()
		if captured == isNorth {
			return captured
		}
	}
	return !isNorth
}
