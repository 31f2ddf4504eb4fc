package puzzles

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

const (
	// maxProofTime keeps a person from waiting on a proof that needs more memory than their device has.
	maxProofTime = 3 * time.Second
	// maxExpectedMoves is how much of the play that the expert expects is kept.
	maxExpectedMoves = 12
)

// NewTimedProver returns a prover with a time limit on each proof, for use while a person waits for
// the result.
func NewTimedProver(rules mancala.Rules, solver *solve.Solver) *Prover {
	reach, _ := proofLimitsFor(rules, solve.Options{})
	return &Prover{rules: rules, solver: solver, polls: reach.polls, timeLimit: maxProofTime}
}

// At returns the whole puzzle at a position, for any goal, or nil if it finds none. It tries first
// the kind of puzzle that is made with so many seeds, so that a link opens as it was sent.
func (p *Prover) At(ctx context.Context, position mancala.Position) *Puzzle {
	game, err := mancala.NewGameFrom(p.rules, position)
	if err != nil || len(game.Legal()) < 2 {
		return nil
	}
	finder := newTacticFinder()
	defer p.closeFinder(finder)
	if p.rules.FourRows() {
		return finder.fourRowPuzzle(ctx, game)
	}
	inEnding := seedsOnBoard(position) <= maxEndingSeeds(p.rules)
	if inEnding {
		if puzzle := p.endingAt(ctx, position); puzzle != nil {
			return puzzle
		}
	}
	best, estimates := finder.confirmedChoice(ctx, game)
	switch isClear := best != (mancala.Move{}); {
	case isClear && inEnding: // an estimate alone does not overrule the solver
		return finder.tacticFor(ctx, game, best)
	case isClear:
		return finder.tacticOrChoice(ctx, game, estimates)
	case inEnding:
		return nil
	}
	return p.endingAt(ctx, position)
}

// closeFinder closes a finder, and keeps its failure for [Prover.Err].
func (p *Prover) closeFinder(finder *tacticFinder) {
	finder.close()
	p.err = cmp.Or(p.err, finder.err)
}

// endingAt tries harder if it must, since the puzzle may have been made with a larger endgame table.
func (p *Prover) endingAt(ctx context.Context, position mancala.Position) *Puzzle {
	defer func(usual int) { p.polls = usual }(p.polls)
	puzzle := p.completeEnding(ctx, position)
	if puzzle == nil && p.polls < unlimitedPolls {
		p.polls *= 16
		puzzle = p.completeEnding(ctx, position)
	}
	return puzzle
}

func (p *Prover) completeEnding(ctx context.Context, position mancala.Position) *Puzzle {
	puzzle := p.Find(ctx, position, endingGoals(p.rules)...)
	if puzzle == nil || !p.Refute(ctx, puzzle) {
		return nil
	}
	if puzzle.Rate(ctx); control.Err(ctx) != nil {
		return nil
	}
	p.continueEnding(ctx, puzzle) // last, since the puzzle stands without it
	return puzzle
}

// tacticFor returns the tactic that begins with the expert's clear choice, or nil.
func (f *tacticFinder) tacticFor(ctx context.Context, game *mancala.Game, best mancala.Move) *Puzzle {
	if target, found := findTarget(ctx, game, best, maxTacticTurns); found {
		return f.tactic(ctx, game, target)
	}
	return nil
}

// tacticOrChoice returns the tactic that begins with the expert's clear choice or, if there is none,
// a puzzle that only asks for that move.
func (f *tacticFinder) tacticOrChoice(ctx context.Context, game *mancala.Game, estimates []expert.Move) *Puzzle {
	if tactic := f.tacticFor(ctx, game, estimates[0].Line[0]); tactic != nil {
		return tactic
	}
	return expertsChoice(ctx, game, estimates)
}

// expertsChoice returns the puzzle that asks for the first of the estimated moves, or nil.
func expertsChoice(ctx context.Context, game *mancala.Game, estimates []expert.Move) *Puzzle {
	best, legal := estimates[0].Line[0], game.Legal()
	puzzle := &Puzzle{Rules: game.Rules(), Position: game.Position(), Line: best.String(), Goal: Best}
	var options []Option
	for _, m := range estimates {
		lead := int(math.Round(m.Estimate))
		o := Option{m.Line[0], solve.Bounds{Lower: lead, Upper: lead}, mancala.FormatMoves(m.Line[1:min(len(m.Line), maxExpectedMoves)])}
		if o.Move == best {
			puzzle.Continuation, o.Refutation = o.Refutation, ""
		} else if winsGame(game, o) {
			return nil
		}
		options = append(options, o)
	}
	order.Sort(options, func(a, b Option) int { return slices.Index(legal, a.Move) - slices.Index(legal, b.Move) })
	puzzle.Steps = [][]Option{options}
	return puzzle.finish(ctx)
}
