package app

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

// MaxPuzzleSet is the most puzzles that one request may name.
const MaxPuzzleSet = 36

// PuzzlesRequest chooses among the puzzles of some rules. Every field may be left out.
type PuzzlesRequest struct {
	Rules      string
	Positions  []string // those that have no puzzle are left out of the answer
	Theme      analysis.Theme
	Difficulty puzzles.Difficulty
}

// Puzzles are some puzzles of one set of rules.
type Puzzles struct {
	Puzzles []puzzles.Sheet `json:"puzzles"`
	Warning string          `json:"warning"` // names a file that could not be used
}

// Puzzles returns the puzzles at some positions, whole, the caller's own included, or else a
// list without their wrong moves, the easiest first.
func (a *App) Puzzles(ctx context.Context, caller Caller, request PuzzlesRequest) (Puzzles, error) {
	rules, err := parseRules(request.Rules)
	if err = cmp.Or(err, checkChoice("theme", request.Theme, analysis.Themes()), checkChoice("difficulty", request.Difficulty, puzzles.Difficulties())); err != nil {
		return Puzzles{}, err
	} else if len(request.Positions) > MaxPuzzleSet {
		return Puzzles{}, i18n.NewError("puzzles-too-many", i18n.Values{"max": MaxPuzzleSet})
	}
	pack := a.packs.Open(rules)
	answer := Puzzles{[]puzzles.Sheet{}, warningFor(caller, pack.Fault)}
	progress := sync.OnceValue(func() *puzzles.Progress {
		own, _ := a.Progress(ctx, caller) // without it, such a puzzle can still be proven
		return cmp.Or(own, puzzles.NewProgress())
	})
	for _, text := range request.Positions {
		position, err := rules.ParsePosition(text)
		if err != nil {
			return Puzzles{}, err
		}
		if found := pack.Find(position); found != nil {
			answer.Puzzles = append(answer.Puzzles, found.Sheet(caller.Lang))
		} else if own := progress().Mistake(puzzles.Ref{Rules: rules, Position: position}); own != nil {
			answer.Puzzles = append(answer.Puzzles, own.Sheet(caller.Lang))
		}
	}
	if len(request.Positions) > 0 {
		return answer, nil
	}
	for _, p := range pack.Puzzles {
		if (request.Theme == "" || slices.Contains(p.Themes, request.Theme)) && (request.Difficulty == "" || p.Difficulty() == request.Difficulty) {
			answer.Puzzles = append(answer.Puzzles, p.Card())
		}
	}
	slices.SortStableFunc(answer.Puzzles, func(a, b puzzles.Sheet) int { return a.Rating - b.Rating })
	return answer, nil
}

// warningFor words the fault of a file, but tells nobody else where the keeper's files are.
func warningFor(caller Caller, fault error) string {
	coded, ok := errors.AsType[i18n.Coded](fault)
	if !ok {
		return ""
	} else if caller.Role != Owner {
		coded = i18n.NewError(coded.Code(), i18n.Values{"path": filepath.Base(coded.Values()["path"])})
	}
	return describe.Error(caller.Lang, coded)
}

// ProvePuzzle returns the puzzle at any position, which it proves if none is known there.
func (a *App) ProvePuzzle(ctx context.Context, caller Caller, play Play) (puzzles.Sheet, error) {
	game, err := play.game()
	if err == nil {
		err = a.referee.checkStudy(ctx, caller, game)
	}
	if err != nil {
		return puzzles.Sheet{}, err
	}
	found := a.packs.Open(game.Rules()).Find(game.Position())
	if found == nil && !game.Over() {
		err = a.withProver(ctx, game, func(ctx context.Context, prover *puzzles.Prover) { found = prover.At(ctx, game.Position()) })
	}
	if err != nil {
		return puzzles.Sheet{}, err
	} else if found == nil {
		return puzzles.Sheet{}, i18n.NewError("not-a-puzzle", nil)
	}
	return found.Sheet(caller.Lang), nil
}

// withProver lends a prover for some work on a game, for as long as a review takes.
func (a *App) withProver(ctx context.Context, game *mancala.Game, work func(context.Context, *puzzles.Prover)) error {
	return a.searches.withAnalyst(ctx, Study{Record: record.New(game)}, a.searches.studies, 1, nil, func(analyst *analysis.Analyst) error {
		solver, err := analyst.Solver(game.Rules())
		if err != nil {
			return err
		}
		timed, stop := context.WithTimeout(ctx, analysis.ReviewTime)
		defer stop()
		prover := puzzles.WhileWaiting(game.Rules(), solver)
		work(timed, prover)
		return cmp.Or(prover.Err(), control.Err(ctx))
	})
}
