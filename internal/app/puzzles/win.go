package puzzles

import (
	"context"
	"reflect"
	"slices"

	"github.com/sower/sower/internal/search/bao"
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// A four-row game has no margin, so its endings are wins in so many turns.

const (
	maxWinTurns = 5
	proofMemory = 1 << 20
)

// quickWins returns the verdict on each legal move, as far as a search of some turns a side proves
// it. It returns none if the search was cut short.
func quickWins(ctx context.Context, game *mancala.Game, turns int) []bao.MoveVerdict {
	prover := bao.NewProver(proofMemory)
	defer prover.Close()
	proof, err := prover.Prove(ctx, game, bao.Goal{Each: true, Within: turns})
	if err != nil || control.Err(ctx) != nil {
		return nil
	}
	return proof.Moves
}

func winners(verdicts []bao.MoveVerdict) []bao.MoveVerdict {
	return slices.DeleteFunc(slices.Clone(verdicts), func(v bao.MoveVerdict) bool { return v.WinIn <= 0 })
}

// findWin returns the puzzle of a game with no moves, if just one move wins within [maxWinTurns].
// It has no themes or rating yet.
func findWin(ctx context.Context, start *mancala.Game) *Puzzle {
	wins := winners(quickWins(ctx, start, maxWinTurns))
	if len(wins) != 1 || len(start.Legal()) < 2 {
		return nil
	}
	puzzle := &Puzzle{Rules: start.Rules(), Position: start.Position(), Goal: Win, Target: Target{Turns: wins[0].WinIn}}
	line := winningLine(ctx, start, puzzle.Turns)
	if line == nil {
		return nil
	}
	game, asked := start.Clone(), 0 // moves, up to the last that is a choice
	for i := 0; i < len(line); i += 2 {
		options := winOptions(ctx, game, puzzle.Turns-i/2)
		if _, only := onlyBest(options, Win); !only {
			break
		}
		if puzzle.Steps = append(puzzle.Steps, options); len(options) > 1 {
			asked = i + 1
		}
		playAll(game, line[i:min(i+2, len(line))])
	}
	puzzle.Steps = puzzle.Steps[:(asked+1)/2]
	puzzle.Line, puzzle.Continuation = mancala.FormatMoves(line[:asked]), mancala.FormatMoves(line[asked:])
	return puzzle
}

// winningLine returns the quickest win for the side to move against the longest defence, or nil if
// there is none within some turns.
func winningLine(ctx context.Context, start *mancala.Game, turns int) (line []mancala.Move) {
	for game := start.Clone(); ; turns-- {
		wins := winners(quickWins(ctx, game, turns))
		if len(wins) == 0 {
			return nil
		}
		quickest := slices.MinFunc(wins, func(a, b bao.MoveVerdict) int { return a.WinIn - b.WinIn })
		if _ = game.Play(quickest.Move); game.Over() { // it is legal
			return append(line, quickest.Move)
		}
		turns = quickest.WinIn
		reply, found := longestDefence(ctx, game, turns-1)
		if !found {
			return nil
		}
		line = append(line, quickest.Move, reply)
		_ = game.Play(reply) // it is legal
	}
}

// longestDefence returns a reply after which the winner needs all their turns. It prefers one that
// leaves them only one good move.
func longestDefence(ctx context.Context, game *mancala.Game, turns int) (reply mancala.Move, found bool) {
	for _, v := range quickWins(ctx, game, turns) {
		if v.WinIn != -turns {
			continue
		}
		_ = game.Play(v.Move) // it is legal
		only := len(winners(quickWins(ctx, game, turns))) == 1
		if game.Undo(); only {
			return v.Move, true
		} else if !found {
			reply, found = v.Move, true
		}
	}
	return reply, found
}

// winOptions returns each legal move with its value and refutation, as [Option] describes them.
func winOptions(ctx context.Context, game *mancala.Game, turns int) (options []Option) {
	for _, v := range quickWins(ctx, game, turns) {
		_ = game.Play(v.Move) // it is legal
		var refutation []mancala.Move
		switch {
		case v.WinIn < 0:
			refutation = winningLine(ctx, game, -v.WinIn)
		case v.WinIn == 0 && !game.Over():
			refutation = replyThatHolds(ctx, game, turns-1)
		}
		game.Undo()
		value := max(-1, min(v.WinIn, 1))
		options = append(options, Option{v.Move, solve.Bounds{Lower: value, Upper: value}, mancala.FormatMoves(refutation)})
	}
	return options
}

// replyThatHolds returns the reply that takes the most among those that do not lose within some
// turns. It prefers one that lasts a little longer, since a reply that loses at once explains nothing.
func replyThatHolds(ctx context.Context, game *mancala.Game, turns int) []mancala.Move {
	for _, within := range []int{max(turns, 1) + 1, turns} {
		var verdicts []bao.MoveVerdict
		if within > 0 {
			verdicts = quickWins(ctx, game, within)
		}
		for _, reply := range greediestFirst(game) {
			if !slices.ContainsFunc(verdicts, func(v bao.MoveVerdict) bool { return v.Move == reply && v.WinIn < 0 }) {
				return []mancala.Move{reply}
			}
		}
	}
	return nil
}

// winHolds finds a win again. Its searches are exhaustive, so the result must be the same.
func winHolds(ctx context.Context, puzzle *Puzzle) bool {
	again := findWin(ctx, puzzle.Start())
	if again == nil {
		return false
	}
	again.Themes, again.Rating = puzzle.Themes, puzzle.Rating
	return reflect.DeepEqual(again, puzzle)
}
