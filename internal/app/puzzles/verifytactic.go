package puzzles

import (
	"context"
	"slices"

	"github.com/sower/sower/mancala"
)

// holds checks a puzzle that is not an ending.
func (f *tacticFinder) holds(ctx context.Context, puzzle *Puzzle) bool {
	if puzzle.Goal == Best && puzzle.Rules.FourRows() {
		best, _ := clearChoice(f.chanceEstimates(ctx, puzzle.Start(), confirmNodes), clearChances)
		return puzzle.Line == best.String()
	} else if puzzle.Goal == Best {
		best, _ := f.confirmedChoice(ctx, puzzle.Start())
		return puzzle.Line == best.String()
	}
	return f.tacticHolds(ctx, puzzle)
}

// tacticHolds searches a tactic again: the value and the refutation of each move that is offered,
// that both sides play best to the end of the continuation, and that the expert agrees with each
// move that is asked for.
func (f *tacticFinder) tacticHolds(ctx context.Context, puzzle *Puzzle) bool {
	game, steps, search := puzzle.Start(), puzzle.Steps, forcingSearch{ctx, puzzle.Turns, puzzle.Claim}
	nodes := uint64(confirmNodes)
	for _, move := range puzzle.WholeLine() {
		if search.isFinished(game) {
			return false
		}
		options, isPlayer := search.options(game), move.Side() == puzzle.Position.Turn()
		isBetter := func(o Option) bool {
			return isPlayer && o.Lower > puzzle.value() || !isPlayer && o.Lower < puzzle.value()
		}
		if !slices.Contains(optionsWorth(game, options, puzzle.value()), move) || slices.ContainsFunc(options, isBetter) {
			return false
		}
		if isPlayer && len(steps) > 0 {
			holds := func(stored, found Option) bool {
				return stored.Bounds == found.Bounds && (stored.Move == move || search.refutes(game.Clone(), stored))
			}
			if !slices.EqualFunc(steps[0], options, holds) || !f.agrees(ctx, game, move, nodes) {
				return false
			}
			steps, nodes = steps[1:], laterStepNodes
		}
		_ = game.Play(move) // it is legal
	}
	return search.isFinished(game)
}

// refutes reports whether a wrong move's line is legal, and leaves the player with its value.
func (s forcingSearch) refutes(game *mancala.Game, wrong Option) bool {
	line, err := mancala.ParseMoves(mancala.JoinMoves(wrong.Move.String(), wrong.Refutation))
	if err != nil || !playAll(game, line) || !s.isFinished(game) && (!s.claim || wrong.Refutation == "") {
		return false
	}
	value, _, complete := s.value(game)
	return complete && value == wrong.Upper
}
