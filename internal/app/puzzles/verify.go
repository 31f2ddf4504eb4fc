package puzzles

import (
	"cmp"
	"context"
	"slices"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// VerifierOptions returns the options for the solver that [Verifier.Verify] is given. Under
// repetition=owner they are those that puzzles are made with, since the cost of a proof there
// depends on the size of the table.
func VerifierOptions(rules mancala.Rules, options solve.Options) solve.Options {
	if !rules.FourRows() && packed.TraitsOf(rules).PathDependent {
		_, options = proofLimitsFor(rules, options)
	}
	return options
}

// Verifier proves puzzles again, one at a time. It keeps the expert's tables from one to the next.
type Verifier struct{ finder *tacticFinder }

// NewVerifier returns a verifier, which must be closed.
func NewVerifier() Verifier { return Verifier{newTacticFinder()} }

// Close releases the memory.
func (v Verifier) Close() { v.finder.close() }

// Verify proves a well-formed puzzle again: every stored value, that each reply is a best defence,
// that each refutation refutes, and that the continuation keeps the goal. It works out the themes
// and the rating again too. Only an ending on two rows uses the solver, with no limit on effort.
func (v Verifier) Verify(ctx context.Context, solver *solve.Solver, puzzle *Puzzle) (err error) {
	var holds bool
	switch {
	case puzzle.Proof() != BySolver:
		holds = v.finder.holds(ctx, puzzle)
	case puzzle.Rules.FourRows():
		holds = winHolds(ctx, puzzle)
	default:
		holds, err = endingHolds(ctx, solver, puzzle)
	}
	again := *puzzle
	again.Rate(ctx)
	if err := cmp.Or(err, v.finder.err, ctx.Err()); err != nil {
		return err
	}
	if !holds || again.Rating != puzzle.Rating || !slices.Equal(puzzle.findThemes(), puzzle.Themes) {
		return i18n.NewError("puzzles-wrong", i18n.Values{"rules": puzzle.Rules, "position": puzzle.Position})
	}
	return nil
}

func endingHolds(ctx context.Context, solver *solve.Solver, puzzle *Puzzle) (bool, error) {
	v := endingVerifier{ctx: ctx, solvers: []*solve.Solver{solver}}
	if packed.TraitsOf(puzzle.Rules).PathDependent {
		plain, err := solve.New(puzzle.Rules, solve.Options{Threads: 1, Memory: 64 << 20, TableUpTo: solve.NoTable})
		if err != nil {
			return false, err
		}
		defer plain.Close()
		v.solvers = append(v.solvers, plain)
	}
	game, steps, holds := puzzle.Start(), puzzle.Steps, true
	for _, move := range puzzle.moves() {
		if move.Side() == puzzle.Position.Turn() {
			holds, steps = holds && v.stepHolds(game, steps[0], move), steps[1:]
		} else {
			holds = holds && v.isBest(game, move)
		}
		_ = game.Play(move) // it is legal
	}
	holds = holds && v.continuationKeepsGoal(puzzle)
	return holds, v.err
}

type endingVerifier struct {
	ctx     context.Context
	solvers []*solve.Solver
	err     error
}

// runSolver runs the solver with growing limits until judge has a verdict. Under repetition=owner
// part of a request may never be settled, and a proof that is quick with no endgame table can be
// slow with one, so it alternates between solvers with and without a table. After a
// quick try with each, the table is built whole, so that the work does not depend on how far
// earlier proofs have grown it.
func (v *endingVerifier) runSolver(position mancala.Position, request solve.Request, judge func(solve.Result) (holds, settled bool)) bool {
	const firstPolls = 250
	for turn := 0; v.err == nil && v.ctx.Err() == nil; turn++ {
		p := Prover{solver: v.solvers[turn%len(v.solvers)], polls: firstPolls << min(turn, 40)}
		request.TableFirst = len(v.solvers) > 1 && turn >= len(v.solvers)
		result, finished := p.runSolver(v.ctx, position, request)
		if v.err = p.err; v.err != nil {
			break
		} else if holds, settled := judge(result); settled || finished {
			return holds
		}
	}
	return false
}

// stepHolds proves that each move reaches its lower bound, and does not pass its upper.
func (v *endingVerifier) stepHolds(game *mancala.Game, options []Option, solution mancala.Move) bool {
	for i, o := range options {
		if !v.moveReaches(game, i, o.Lower, true) || !v.moveReaches(game, i, o.Upper+1, false) || o.Move != solution && !v.refutes(game.Clone(), o) {
			return false
		}
	}
	return true
}

// moveReaches proves that the i-th legal move reaches a threshold, or that it does not. No other
// move is searched, since the same threshold may be far harder for it.
func (v *endingVerifier) moveReaches(game *mancala.Game, i, threshold int, want bool) bool {
	request := solve.Request{Each: true, Only: game.Legal()[i : i+1], AtLeast: &threshold}
	return v.runSolver(game.Position(), request, func(result solve.Result) (holds, settled bool) {
		if i >= len(result.Moves) {
			return false, false
		}
		reached, known := result.Moves[i].Reaches(threshold)
		return known && reached == want, known
	})
}

// refutes reports whether a wrong move's line is legal, and gives the player no better outcome
// than claimed.
func (v *endingVerifier) refutes(game *mancala.Game, wrong Option) bool {
	if game.Play(wrong.Move) != nil || game.PlayMoves(wrong.Refutation) != nil || wrong.Refutation == "" && !game.Over() {
		return false
	}
	side, better := wrong.Move.Side(), max(min(wrong.Upper+1, 1), 0) // the least value of a better outcome
	if game.Over() || wrong.Upper > 0 {
		return wrong.Upper > 0 || game.Position().Lead(side) < better
	}
	return v.sideReaches(game.Position(), side, better, false)
}

func (v *endingVerifier) isBest(game *mancala.Game, reply mancala.Move) bool {
	at := slices.Index(game.Legal(), reply)
	return len(game.Legal()) == 1 || v.runSolver(game.Position(), solve.Request{Each: true, SkipLine: true}, func(result solve.Result) (holds, settled bool) {
		moves := result.Moves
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

// continuationKeepsGoal proves that the player still wins at the end of the continuation, or does
// not lose if the goal is a draw.
func (v *endingVerifier) continuationKeepsGoal(puzzle *Puzzle) bool {
	game := puzzle.Start()
	if playAll(game, puzzle.WholeLine()); puzzle.Continuation == "" || puzzle.Goal == Most {
		return true
	} else if isSettled(game, puzzle.Goal) {
		return puzzle.Goal.isMetBy(game)
	}
	least := 0
	if puzzle.Goal == Win {
		least = 1
	}
	return v.sideReaches(game.Position(), puzzle.Position.Turn(), least, true)
}

// sideReaches proves that a position is worth at least a threshold to one side, or that it is not.
func (v *endingVerifier) sideReaches(position mancala.Position, side mancala.Side, threshold int, want bool) bool {
	if position.Turn() != side {
		threshold, want = 1-threshold, !want
	}
	return v.runSolver(position, solve.Request{AtLeast: &threshold}, func(result solve.Result) (holds, settled bool) {
		reached, known := result.Reaches(threshold)
		return known && reached == want, known
	})
}
