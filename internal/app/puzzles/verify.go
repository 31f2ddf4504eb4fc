package puzzles

import (
	"cmp"
	"context"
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

// prove values every move until judge has a verdict. Under repetition=owner the values may
// never be exact, so it must not wait for that.
func (v *verifier) prove(position mancala.Position, outcomes bool, judge func([]solve.MoveValue) (holds, settled bool)) (holds bool) {
	ctx, stop := context.WithCancel(v.ctx)
	defer stop()
	result, err := v.solver.Solve(ctx, position, solve.Request{Each: true, SkipLine: true, OutcomeOnly: outcomes, Progress: func(sofar solve.Result) {
		if _, settled := judge(sofar.Moves); settled {
			stop()
		}
	}})
	if v.err = cmp.Or(v.err, err); err == nil {
		holds, _ = judge(result.Moves)
	}
	return holds
}

func (v *verifier) stepHolds(game *mancala.Game, options []Option, solution mancala.Move) bool {
	proven := make([]solve.Bounds, len(options))
	for i := range proven {
		proven[i] = solve.Bounds{Lower: -mancala.MaxTotalSeeds, Upper: mancala.MaxTotalSeeds}
	}
	judge := func(moves []solve.MoveValue) (holds, settled bool) {
		holds = true
		for i, move := range moves {
			b, stored := &proven[i], options[i]
			if b.Lower, b.Upper = max(b.Lower, move.Lower), min(b.Upper, move.Upper); b.Lower > stored.Upper || b.Upper < stored.Lower {
				return false, true
			}
			holds = holds && b.Lower >= stored.Lower && b.Upper <= stored.Upper
		}
		return holds, holds
	}
	// A puzzle for the most seeds may have outcomes that nothing can prove.
	byOutcome := !slices.ContainsFunc(options, func(o Option) bool { return o.Lower <= 0 && o.Upper > 0 })
	if holds := byOutcome && v.prove(game.Position(), true, judge); !holds && !v.prove(game.Position(), false, judge) {
		return false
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
	return len(game.Legal()) == 1 || v.prove(game.Position(), false, func(moves []solve.MoveValue) (holds, settled bool) {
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
