package library

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/record"
)

// Review is a game's review, and the game as a file with the review's notes added to its own.
type Review struct {
	*analysis.Review
	OGN string `json:"ogn"`
}

// NewReview pairs a review with the record that it has annotated.
func NewReview(review *analysis.Review, annotated *record.Record) Review {
	return Review{review, textOf(annotated)}
}

// SavedReview returns the review that a saved game has, or nil.
func (l *Service) SavedReview(ctx context.Context, caller model.Caller, id string) (*Review, error) {
	saved, found, err := l.loadRecord(ctx, caller, id)
	if err != nil {
		return nil, err
	}
	if review := saved.Review(caller.Lang); review != nil {
		return new(NewReview(review, found)), nil
	}
	return nil, nil
}

// Review returns the game's stored review in a language, or nil if it has none that is valid.
func (s Saved) Review(lang i18n.Language) (review *analysis.Review) {
	if json.Unmarshal([]byte(s.Entry.Review), &review) != nil || review == nil || !review.Restore(lang, s.Board) {
		return nil
	}
	return review
}

// AcceptReview saves with a game a review that the caller's own device has worked out.
func (l *Service) AcceptReview(ctx context.Context, caller model.Caller, id string, review *analysis.Review) (*Review, error) {
	saved, err := l.Load(ctx, caller, id)
	switch {
	case err != nil:
		return nil, err
	case !saved.takesNotes():
		return nil, saved.refusalOfNotes()
	case review == nil || !review.Restore(caller.Lang, saved.Board):
		return nil, model.BadField("review")
	}
	if err := l.SaveReview(ctx, caller, id, review); err != nil {
		return nil, err
	}
	return l.SavedReview(ctx, caller, id)
}

// SaveReview saves a review with its game, unless the game is another's, has gone or has other
// moves by now. Its sentences replace those of an earlier review.
func (l *Service) SaveReview(ctx context.Context, caller model.Caller, id string, review *analysis.Review) error {
	text, err := json.Marshal(review)
	if err != nil {
		return err
	}
	err = model.RetryIfStale(func() error {
		saved, found, err := l.loadRecord(ctx, caller, id)
		if err != nil || !saved.takesNotes() || !review.Matches(saved.Board) {
			return err
		}
		if err := review.Annotate(caller.Lang, found); err != nil {
			return err
		}
		saved.Entry.Review, saved.Entry.Notes = string(text), textOf(found)
		if !saved.IsShared() {
			saved.State = saved.Next(saved.Updated) // it keeps its place in the list
		}
		return l.save(ctx, caller, &saved, 0)
	})
	if errors.Is(err, model.ErrNotFound) {
		return nil
	}
	return err
}
