package app

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/text/i18n"
)

// Review is a game's review, and the game as a file with the review's notes added to its own.
type Review struct {
	*analysis.Review
	OGN string `json:"ogn"`
}

// Review judges every move of a game, and adds its notes to the study's record.
func (a *App) Review(ctx context.Context, caller Caller, study Study, observer Observer) (Review, error) {
	game := study.Record.Game()
	if err := analysis.CheckReviewable(game); err != nil {
		return Review{}, err
	}
	if study.keepIn != "" && study.Time == 0 {
		if kept, err := a.KeptReview(ctx, caller, study.keepIn); err != nil || kept != nil {
			return *cmp.Or(kept, &Review{}), err
		}
	}
	progress := func(fraction float64) {
		if observer.Progress != nil {
			observer.Progress(engine.Progress{Fraction: fraction})
		}
	}
	var review *analysis.Review
	err := a.searches.withAnalyst(ctx, study, a.searches.studies, a.searches.placesForReview(len(game.Moves())), observer.Waiting, func(analyst *analysis.Analyst) (err error) {
		if review, err = analyst.Review(ctx, caller.Lang, game, a.searches.timeFor(study, analysis.ReviewTime), progress); err != nil {
			return err
		}
		return review.Annotate(caller.Lang, study.Record)
	})
	if err == nil && study.keepIn != "" {
		// The work is done, so it is kept even if the caller has just left.
		err = a.keepReview(context.WithoutCancel(ctx), caller, study.keepIn, review)
	}
	if err != nil {
		return Review{}, err
	}
	return Review{review, textOf(study.Record)}, nil
}

// KeptReview returns the review that a saved game has, or nil.
func (a *App) KeptReview(ctx context.Context, caller Caller, id string) (*Review, error) {
	g, err := a.loadToStudy(ctx, caller, id)
	var review *analysis.Review
	if err != nil || json.Unmarshal([]byte(g.review), &review) != nil || review == nil {
		return nil, err
	}
	found, err := g.record()
	if err != nil {
		return nil, a.damaged()
	}
	review.Reword(caller.Lang)
	return &Review{review, textOf(found)}, nil
}

// KeepReview saves with a game a review that the caller's own device has worked out.
func (a *App) KeepReview(ctx context.Context, caller Caller, id string, review *analysis.Review) (*Review, error) {
	g, err := a.loadToStudy(ctx, caller, id)
	switch {
	case err != nil:
		return nil, err
	case g.live != nil:
		return nil, ErrForbidden
	case review == nil || !review.Adopt(caller.Lang, g.play):
		return nil, BadField("review")
	}
	if err := a.keepReview(ctx, caller, id, review); err != nil {
		return nil, err
	}
	return a.KeptReview(ctx, caller, id)
}

// keepReview saves a review with its game, unless the game is another's, has gone or has other
// moves by now. The notes of an earlier review stay, since a person may have edited them.
func (a *App) keepReview(ctx context.Context, caller Caller, id string, review *analysis.Review) error {
	text, err := json.Marshal(review)
	for again := err == nil; again; again = errors.Is(err, ErrStale) {
		var g *savedGame
		if g, err = a.loadToStudy(ctx, caller, id); err != nil || g.live != nil || !review.Judges(g.play) {
			break
		}
		if err = g.takeReview(caller.Lang, review, string(text)); err == nil {
			_, err = a.replace(ctx, caller, g)
		}
	}
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

func (g *savedGame) takeReview(lang i18n.Language, review *analysis.Review, asJSON string) error {
	old, err := g.record()
	if err != nil {
		return err
	}
	if g.review = asJSON; old.Tag(analysis.SlipsTag) != "" {
		return nil
	}
	made, err := g.record()
	if err == nil {
		err = review.Annotate(lang, made)
		g.annotate(old, made)
	}
	return err
}
