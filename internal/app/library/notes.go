package library

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/record"
)

// Notes are a saved game's tags, comments and variations, at one revision.
type Notes struct {
	analysis.Notes
	Revision int64 `json:"revision"`
	Own      bool  `json:"own"` // the caller may change them
}

// Notes returns what is written about a saved game.
func (l *Service) Notes(ctx context.Context, caller model.Caller, id string) (Notes, error) {
	saved, found, err := l.loadRecord(ctx, caller, id)
	if err != nil {
		return Notes{}, err
	}
	notes := analysis.NotesOf(found)
	if review := saved.Review(caller.Lang); review != nil {
		review.Reword(caller.Lang, notes.Line)
	}
	notes.Tags = slices.DeleteFunc(notes.Tags, func(tag analysis.Tag) bool { // the game itself says these
		return tag.Name == idTag && tag.Value == id || tag.Name == sourceTag || tag.Name == kindTag && saved.Kind == model.Analysis
	})
	return Notes{notes, saved.notesRevision(), saved.takesNotes()}, nil
}

// takesNotes reports whether the game is the caller's, and no friend is still playing it.
func (s Saved) takesNotes() bool { return s.hasEntry() && (!s.IsShared() || s.Board.Over()) }

// refusalOfNotes says why a game takes no notes.
func (s Saved) refusalOfNotes() error {
	if s.hasEntry() {
		return i18n.NewError("game-is-live", nil)
	}
	return model.ErrForbidden
}

// notesRevision is the revision that a change of notes names. Between friends it is the entry's,
// so that one player's notes do not make the other's stale.
func (s Saved) notesRevision() int64 {
	if s.IsShared() && s.takesNotes() {
		return s.Entry.Revision
	}
	return s.Revision
}

// notesSnapshot returns the game at the revision of its notes.
func (s Saved) notesSnapshot(caller model.Caller) *game.Snapshot {
	snapshot := s.Snapshot(caller)
	snapshot.Revision = s.notesRevision()
	return snapshot
}

// RecordOf returns the saved game with an ID or, if there is no ID, the one that is spelled out.
func (l *Service) RecordOf(ctx context.Context, caller model.Caller, id string, spec game.Spec) (*record.Record, error) {
	if id != "" {
		if spec != (game.Spec{}) {
			return nil, model.BadField("game")
		}
		return l.Record(ctx, caller, id)
	}
	board, err := spec.Play()
	if err != nil {
		return nil, err
	}
	return record.New(board), nil
}

// TreeRequest is a tree of variations, from the start of a saved game or from a position.
type TreeRequest struct {
	Game     string        `json:"game"`
	Rules    string        `json:"rules"`
	Position string        `json:"position"`
	Line     analysis.Line `json:"line"`
	// These replace the saved game's, if they are given.
	Title string `json:"title"`
	South string `json:"south"`
	North string `json:"north"`
	Key   string `json:"key"` // an idempotency key
}

// RecordOfTree returns a tree of variations as a record, and saves nothing. It is marked as an
// analysis, unless its main line has the moves of the saved game that it is about.
func (l *Service) RecordOfTree(ctx context.Context, caller model.Caller, request TreeRequest) (*record.Record, error) {
	source, err := l.RecordOf(ctx, caller, request.Game, game.Spec{Rules: request.Rules, Position: request.Position})
	if err != nil {
		return nil, err
	}
	made, err := withLine(source, request.Line)
	if err != nil {
		return nil, err
	}
	if request.Game == "" || kindOf(source) == model.Played && !slices.Equal(source.MainLine().Moves(), made.MainLine().Moves()) {
		err = tagIdentity(made, &model.Header{Kind: model.Analysis, Source: request.Game})
	}
	if request.Title != "" {
		made.SetTitle(request.Title)
	}
	for side, name := range []string{request.South, request.North} {
		if name != "" {
			err = errors.Join(err, made.SetTag(nameTags[side], name))
		}
	}
	return made, err
}

// withLine returns a record with another tree. The clock times of the moves that stay are kept.
func withLine(source *record.Record, line analysis.Line) (*record.Record, error) {
	made, err := line.Record(source)
	if err != nil {
		return nil, err
	}
	was, is := source.MainLine(), made.MainLine()
	before, after := was.Moves(), is.Moves()
	if !slices.Equal(before, after) {
		dropReview(made)
	}
	for n := 1; n <= min(len(before), len(after)) && before[n-1] == after[n-1]; n++ {
		if left, ok := was.Clock(n); ok {
			is.SetClock(n, left)
		}
	}
	return made, nil
}

// SaveTree saves a tree of variations as a new analysis.
func (l *Service) SaveTree(ctx context.Context, caller model.Caller, request TreeRequest) (*game.Snapshot, error) {
	made, err := l.RecordOfTree(ctx, caller, request)
	if err != nil {
		return nil, err
	}
	state, err := stateOf(made, caller.Person(), model.Now())
	if err != nil {
		return nil, err
	}
	state.ID = request.Game // which the analysis takes as its source
	saved, err := l.AddAnalysis(ctx, caller, Saved{state, model.Entry{Notes: textOf(made)}}, request.Key)
	if err != nil {
		return nil, err
	}
	return saved.Snapshot(caller), nil
}

// NotesRequest replaces a game's comments and variations.
type NotesRequest struct {
	game.Ref
	Line  analysis.Line `json:"line"`
	Title *string       `json:"title"`
}

// SaveNotes saves a tree with its game. The moves of a game that was played stay as they
// were: a tree that goes on past them is kept as a variation, and one whose main line leaves
// them is saved as a new analysis, under the request's Copy.
func (l *Service) SaveNotes(ctx context.Context, caller model.Caller, request NotesRequest) (answer *game.Snapshot, err error) {
	var stale error
	err = model.RetryIfStale(func() error {
		saved, old, err := l.loadRecord(ctx, caller, request.ID)
		if err != nil {
			return err
		} else if !saved.takesNotes() {
			return saved.refusalOfNotes()
		}
		if err := request.CheckRevision(saved.notesRevision()); errors.Is(err, model.ErrStale) {
			stale = &game.StaleError{Current: saved.notesSnapshot(caller)}
			return nil
		} else if err != nil {
			return err
		}
		if saved, err = l.saveNotes(ctx, caller, saved, old, request); err == nil {
			answer = saved.notesSnapshot(caller)
		}
		return err
	})
	return answer, cmp.Or(stale, err)
}

func (l *Service) saveNotes(ctx context.Context, caller model.Caller, saved Saved, old *record.Record, request NotesRequest) (Saved, error) {
	line, fits := request.Line, saved.Kind == model.Analysis
	if !fits {
		line, fits = endingWith(line, saved.Board.Moves())
	}
	made, err := withLine(old, line)
	if err != nil {
		return saved, err
	}
	if request.Title != nil {
		made.SetTitle(*request.Title)
	}
	next := saved.State
	if !fits || !saved.IsShared() {
		next = next.Next(model.Now())
	}
	if board := made.Game(); !slices.Equal(board.Moves(), next.Board.Moves()) {
		next.Board, next.Undone = board, nil
	}
	saved = saved.With(next)
	if saved.Entry.Notes = textOf(made); !fits {
		return l.AddAnalysis(ctx, caller, saved, request.Copy)
	}
	err = l.save(ctx, caller, &saved, 0)
	return saved, err
}
