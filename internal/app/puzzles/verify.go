package puzzles

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// Verify proves a sound puzzle again, with no limit on effort: every stored value, that each
// reply is a best defence, and that each refutation refutes. It works out the themes and the
// rating again too.
func Verify(ctx context.Context, solver *solve.Solver, puzzle *Puzzle) error {
	v := verifier{ctx: ctx, solver: solver}
	game, steps, holds := puzzle.Start(), puzzle.Steps, true
	for _, move := range puzzle.moves() {
		if move.Side() == puzzle.Position.Turn() {
			holds, steps = holds && v.stepHolds(game, steps[0], move), steps[1:]
		} else {
			holds = holds && v.isBest(game, move)
		}
		_ = game.Play(move) // it is legal
	}
	again := *puzzle
	again.Rate(ctx)
	if err := cmp.Or(v.err, ctx.Err()); err != nil {
		return err
	}
	if !holds || again.Rating != puzzle.Rating || !slices.Equal(analysis.ThemesOf(puzzle.Start(), puzzle.moves()), puzzle.Themes) {
		return i18n.NewError("puzzles-wrong", i18n.Values{"rules": puzzle.Rules, "position": puzzle.Position})
	}
	return nil
}

type verifier struct {
	ctx    context.Context
	solver *solve.Solver
	err    error
}

// prove asks about every move until judge has a verdict: whether it is worth at least so much
// or, with no threshold, what it is worth. Under repetition=owner some moves may never be
// settled, so it must not wait for them all.
func (v *verifier) prove(position mancala.Position, atLeast *int, judge func([]solve.MoveValue) (holds, settled bool)) (holds bool) {
	ctx, stop := context.WithCancel(v.ctx)
	defer stop()
	result, err := v.solver.Solve(ctx, position, solve.Request{Each: true, SkipLine: true, AtLeast: atLeast, Progress: func(sofar solve.Result) {
		if _, settled := judge(sofar.Moves); settled {
			stop()
		}
	}})
	if v.err = cmp.Or(v.err, err); err == nil {
		holds, _ = judge(result.Moves)
	}
	return holds
}

// stepHolds proves that each move reaches its lower bound, and does not pass its upper.
func (v *verifier) stepHolds(game *mancala.Game, options []Option, solution mancala.Move) bool {
	claims := map[int]map[int]bool{} // by threshold and move: whether it is reached
	for i, o := range options {
		for threshold, reached := range map[int]bool{o.Lower: true, o.Upper + 1: false} {
			if claims[threshold] == nil {
				claims[threshold] = map[int]bool{}
			}
			claims[threshold][i] = reached
		}
	}
	for _, threshold := range slices.Sorted(maps.Keys(claims)) {
		if !v.prove(game.Position(), &threshold, func(moves []solve.MoveValue) (holds, settled bool) {
			holds = len(moves) == len(options)
			for i, move := range moves {
				want, claimed := claims[threshold][i]
				reached, known := move.Reaches(threshold)
				if claimed && known && reached != want {
					return false, true
				}
				holds = holds && (known || !claimed)
			}
			return holds, holds
		}) {
			return false
		}
	}
	return !slices.ContainsFunc(options, func(o Option) bool { return o.Move != solution && !v.refutes(game.Clone(), o) })
}

// refutes reports whether a wrong move's line is legal, and leaves the solver no better an outcome.
func (v *verifier) refutes(game *mancala.Game, wrong Option) bool {
	if game.Play(wrong.Move) != nil || game.PlayMoves(wrong.Refutation) != nil || wrong.Refutation == "" && !game.Over() {
		return false
	}
	side := wrong.Move.Side()
	least := game.Position().Lead(side)
	if !game.Over() {
		result, err := v.solver.Solve(v.ctx, game.Position(), solve.Request{OutcomeOnly: true})
		if v.err, least = cmp.Or(v.err, err), result.Lower; game.Position().Turn() != side {
			least = -result.Upper
		}
	}
	return cmp.Compare(least, 0) <= cmp.Compare(wrong.Upper, 0)
}

func (v *verifier) isBest(game *mancala.Game, reply mancala.Move) bool {
	at := slices.Index(game.Legal(), reply)
	return len(game.Legal()) == 1 || v.prove(game.Position(), nil, func(moves []solve.MoveValue) (holds, settled bool) {
		holds = len(moves) > 0
		for i, rival := range moves {
			if i != at && rival.Lower > moves[at].Upper {
				return false, true
			}
			holds = holds && (i == at || rival.Upper <= moves[at].Lower)
		}
		return holds, holds
	})
}
