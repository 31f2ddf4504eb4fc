package study

import (
	"cmp"
	"context"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
)

// Review judges every move of a game, and adds its notes to the subject's record.
func (s *Service) Review(ctx context.Context, caller model.Caller, subject Subject, observer Observer) (library.Review, error) {
	board := subject.Record.Game()
	if err := cmp.Or(analysis.CheckReviewable(board), s.play.CheckNoHomeworkIn(ctx, caller, board)); err != nil {
		return library.Review{}, err
	}
	if subject.saveIn != "" && subject.Time == 0 && subject.Nodes == 0 && !subject.again {
		if saved, err := s.library.SavedReview(ctx, caller, subject.saveIn); err != nil || saved != nil {
			return *cmp.Or(saved, &library.Review{}), err
		}
	}
	progress := func(fraction float64) {
		if observer.Progress != nil {
			observer.Progress(engine.Progress{Fraction: fraction})
		}
	}
	var review *analysis.Review
	slots := s.searches.slotsForReview(len(board.Moves()))
	err := s.searches.withAnalyst(ctx, board, s.searches.analyses, slots, observer.Waiting, func(analyst *analysis.Analyst) (err error) {
		if review, err = analyst.Review(ctx, caller.Lang, board, s.searches.effortFor(subject), progress); err != nil {
			return err
		}
		return review.Annotate(caller.Lang, subject.Record)
	})
	if err == nil && subject.saveIn != "" {
		// The work is done, so it is saved even if the caller has just left.
		err = s.library.SaveReview(context.WithoutCancel(ctx), caller, subject.saveIn, review)
	}
	if err != nil {
		return library.Review{}, err
	}
	return library.NewReview(review, subject.Record), nil
}
