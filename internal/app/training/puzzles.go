package training

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// MaxPuzzleSet is the most puzzles that one request may name.
const MaxPuzzleSet = 36

// PuzzlesRequest chooses among the puzzles of some rules. Every field may be left out.
type PuzzlesRequest struct {
	Rules      string
	Positions  []string // those that have no puzzle are left out of the answer
	Theme      analysis.Theme
	Difficulty puzzles.Difficulty
	Kind       Kind
}

// Kind tells tactics from endings.
type Kind string

// The kinds.
const (
	Tactic Kind = "tactic"
	Ending Kind = "ending"
)

func (r PuzzlesRequest) check() error {
	return cmp.Or(
		model.CheckChoice("theme", r.Theme, puzzles.Themes()),
		model.CheckChoice("difficulty", r.Difficulty, puzzles.Difficulties()),
		model.CheckChoice("kind", r.Kind, []Kind{Tactic, Ending}),
	)
}

func (r PuzzlesRequest) matches(p *puzzles.Puzzle) bool {
	return (r.Theme == "" || slices.Contains(p.Themes, r.Theme)) &&
		(r.Difficulty == "" || p.Difficulty() == r.Difficulty) &&
		(r.Kind == "" || (r.Kind == Ending) == (p.Proof() == puzzles.BySolver))
}

// Puzzles are some puzzles of one set of rules.
type Puzzles struct {
	Puzzles []puzzles.Sheet `json:"puzzles"`
	Warning string          `json:"warning"` // names a file that could not be used
}

// Puzzles returns the puzzles at some positions, whole, the caller's own included, or else a
// list without their explanations, the easiest first. It leaves out their unsolved homework.
func (s *Service) Puzzles(ctx context.Context, caller model.Caller, request PuzzlesRequest) (Puzzles, error) {
	rules, err := game.ParseRules(request.Rules)
	if err = cmp.Or(err, request.check()); err != nil {
		return Puzzles{}, err
	} else if len(request.Positions) > MaxPuzzleSet {
		return Puzzles{}, i18n.NewError("puzzles-too-many", i18n.Values{"max": MaxPuzzleSet})
	}
	pack := s.packs.Open(rules)
	answer := Puzzles{[]puzzles.Sheet{}, study.FileWarning(caller, pack.Err)}
	progress := sync.OnceValue(func() *puzzles.Progress {
		own, _ := s.Progress(ctx, caller) // without it, such a puzzle can still be proven
		return cmp.Or(own, puzzles.NewProgress())
	})
	isHomework, err := s.play.Homework(ctx, caller)
	if err != nil {
		return Puzzles{}, err
	}
	for _, text := range request.Positions {
		position, err := rules.ParsePosition(text)
		if err != nil {
			return Puzzles{}, err
		}
		if isHomework(rules, position) {
			continue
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
		if request.matches(&p) && !isHomework(rules, p.Position) {
			answer.Puzzles = append(answer.Puzzles, p.Card(caller.Lang))
		}
	}
	order.Stable(answer.Puzzles, func(a, b puzzles.Sheet) int { return a.Rating - b.Rating })
	return answer, nil
}

// Find returns the puzzle that Sower or the caller has at a position.
func (s *Service) Find(ctx context.Context, caller model.Caller, rules mancala.Rules, position mancala.Position) (*puzzles.Puzzle, error) {
	if found := s.packs.Open(rules).Find(position); found != nil {
		return found, nil
	}
	progress, err := s.Progress(ctx, caller)
	if err != nil {
		return nil, err
	} else if own := progress.Mistake(puzzles.Ref{Rules: rules, Position: position}); own != nil {
		return &own.Puzzle, nil
	}
	return nil, i18n.NewError("not-a-puzzle", nil)
}

// ProvePuzzle returns the puzzle at any position, which it proves if none is known there.
func (s *Service) ProvePuzzle(ctx context.Context, caller model.Caller, spec game.Spec) (puzzles.Sheet, error) {
	board, err := spec.Play()
	if err == nil {
		err = s.play.CheckNotPlaying(ctx, caller, board)
	}
	if err != nil {
		return puzzles.Sheet{}, err
	}
	found := s.packs.Open(board.Rules()).Find(board.Position())
	if found == nil && !board.Over() {
		err = s.withProver(ctx, board, func(ctx context.Context, prover *puzzles.Prover) { found = prover.At(ctx, board.Position()) })
	}
	if err != nil {
		return puzzles.Sheet{}, err
	} else if found == nil {
		return puzzles.Sheet{}, i18n.NewError("not-a-puzzle", nil)
	}
	return found.Sheet(caller.Lang), nil
}

// withProver lends a prover for some work on a game, for as long as a review takes.
func (s *Service) withProver(ctx context.Context, board *mancala.Game, work func(context.Context, *puzzles.Prover)) error {
	return s.study.WithSolver(ctx, board, func(ctx context.Context, solver *solve.Solver) error {
		prover := puzzles.NewTimedProver(board.Rules(), solver)
		work(ctx, prover)
		return prover.Err()
	})
}
