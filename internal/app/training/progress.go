package training

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// progressDocument has what a person has done with puzzles.
const progressDocument = "progress"

// Progress returns all that the caller has done with puzzles. A guest has done nothing.
func (s *Service) Progress(ctx context.Context, caller model.Caller) (*puzzles.Progress, error) {
	if !caller.HasLibrary() {
		return puzzles.NewProgress(), nil
	}
	_, progress, err := s.readProgress(ctx, caller)
	return progress, err
}

func (s *Service) readProgress(ctx context.Context, caller model.Caller) (model.Document, *puzzles.Progress, error) {
	stored, err := s.store.Document(ctx, caller.Person(), progressDocument)
	if err != nil || stored.Revision == 0 {
		return stored, puzzles.NewProgress(), err
	}
	progress, err := puzzles.ReadProgress([]byte(stored.JSON))
	return stored, progress, err
}

// changeProgress may call change more than once.
func (s *Service) changeProgress(ctx context.Context, caller model.Caller, change func(*puzzles.Progress)) error {
	return model.RetryIfStale(func() error {
		stored, progress, err := s.readProgress(ctx, caller)
		if err != nil {
			return err
		}
		change(progress)
		text, err := json.Marshal(progress)
		if err != nil {
			return err
		} else if len(text) > puzzles.MaxProgressBytes {
			return errProgressTooLarge
		}
		grows := len(text) > len(stored.JSON)
		stored.Revision, stored.JSON = stored.Revision+1, string(text)
		return s.store.Save(ctx, model.Change{By: caller, Documents: []model.Document{stored}, CheckQuota: grows})
	})
}

var errProgressTooLarge = i18n.NewError("progress-too-large", i18n.Values{"max": puzzles.MaxProgressBytes >> 20})

// PracticeRequest asks how a person is doing in one game, or for their next puzzle.
type PracticeRequest struct {
	Rules string
	Date  string // the person's, as 2026-12-31; today's in UTC if it is left out
	Mode  puzzles.Mode
	Theme analysis.Theme
	After string // the position of the puzzle that is being left
}

// Practice is how a person is doing in one game.
type Practice struct {
	puzzles.Standing
	// Next is the puzzle that the request's mode chooses, if it has one and there is any.
	Next *NextPuzzle `json:"next"`
	// Warning says why some puzzles, or the person's progress, cannot be had.
	Warning string `json:"warning"`
}

// NextPuzzle names a puzzle. Played and Game are set if it is from one of the person's games.
type NextPuzzle struct {
	puzzles.Ref
	Played mancala.Move `json:"played"`
	Game   string       `json:"game"`
}

// Practice serves a guest too, as someone who has tried nothing.
func (s *Service) Practice(ctx context.Context, caller model.Caller, request PracticeRequest) (answer Practice, err error) {
	p := puzzles.Practice{Now: model.Now()}
	if p.Rules, err = game.ParseRules(request.Rules); err != nil {
		return answer, err
	}
	if p.Day, err = time.Parse(time.DateOnly, cmp.Or(request.Date, p.Now.UTC().Format(time.DateOnly))); err != nil {
		return answer, model.BadField("date")
	}
	var left mancala.Position
	if request.After != "" && left.UnmarshalText([]byte(request.After)) != nil {
		return answer, model.BadField("after")
	} else if request.Mode == puzzles.ByTheme && request.Theme == "" {
		return answer, model.BadField("theme")
	} else if err := cmp.Or(model.CheckChoice("mode", request.Mode, puzzles.Modes()), model.CheckChoice("theme", request.Theme, puzzles.Themes())); err != nil {
		return answer, err
	}
	if p.IsHomework, err = s.play.Homework(ctx, caller); err != nil {
		return answer, err
	}
	p.Pack, p.Progress = s.packs.Open(p.Rules), puzzles.NewProgress()
	answer.Warning = study.FileWarning(caller, p.Pack.Err)
	switch progress, err := s.Progress(ctx, caller); {
	case err == nil:
		p.Progress = progress
	case model.IsStoreFault(err):
		return answer, err
	default:
		answer.Warning = describe.Error(caller.Lang, err)
	}
	answer.Standing = p.Standing()
	if ref, found := p.Next(request.Mode, request.Theme, left); found {
		answer.Next = &NextPuzzle{Ref: ref}
		if own := p.Progress.Mistake(ref); own != nil {
			answer.Next.Played, answer.Next.Game = own.Played, own.Game
		}
	}
	return answer, nil
}

// AttemptRequest says how a puzzle went. A wrong move, a hint or giving up fails it.
type AttemptRequest struct {
	Rules    string `json:"rules"`
	Position string `json:"position" required:"true"`
	Solved   *bool  `json:"solved" required:"true"`
}

// Rated is a person's rating in a game, and how much a puzzle has just changed it.
type Rated struct {
	Rating    int  `json:"rating"`
	Change    int  `json:"change"`
	ComesBack bool `json:"comesBack"` // the puzzle will be offered again
}

// RecordAttempt saves a try at a puzzle. Repeating it changes nothing.
func (s *Service) RecordAttempt(ctx context.Context, caller model.Caller, request AttemptRequest) (rated Rated, err error) {
	if request.Position == "" {
		return rated, model.BadField("position")
	} else if request.Solved == nil {
		return rated, model.BadField("solved")
	}
	board, err := game.Spec{Rules: request.Rules, Position: request.Position}.Play()
	if err != nil {
		return rated, err
	}
	ref, rating := puzzles.Ref{Rules: board.Rules(), Position: board.Start()}, 0
	if known := s.packs.Open(ref.Rules).Find(ref.Position); known != nil {
		rating = known.Rating
	}
	err = s.changeProgress(ctx, caller, func(p *puzzles.Progress) {
		before := p.Rating(ref.Rules.Simplified().Name())
		rated.ComesBack = p.Record(ref, rating, *request.Solved, model.Now())
		rated.Rating = p.Rating(ref.Rules.Simplified().Name())
		rated.Change = rated.Rating - before
	})
	return rated, err
}

// MaxProgressFile is the most bytes of a file of progress, which an editor may have indented.
const MaxProgressFile = 4 * puzzles.MaxProgressBytes

// MergeProgress takes in progress that was made elsewhere, and returns how many puzzles that changed.
func (s *Service) MergeProgress(ctx context.Context, caller model.Caller, text []byte) (changed int, err error) {
	if len(text) > MaxProgressFile {
		return 0, errProgressTooLarge
	}
	theirs, err := puzzles.ReadProgress(text)
	if err != nil || len(theirs.Attempts)+len(theirs.Mistakes) == 0 {
		return 0, err
	}
	err = s.changeProgress(ctx, caller, func(p *puzzles.Progress) { changed = p.Merge(theirs) })
	return changed, err
}
