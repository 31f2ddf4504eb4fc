package app

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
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
	if kept := a.keptReview(ctx, study); kept != nil {
		kept.Reword(caller.Lang)
		return Review{kept, textOf(study.Record)}, nil
	}
	progress := func(fraction float64) {
		if observer.Progress != nil {
			observer.Progress(engine.Progress{Fraction: fraction})
		}
	}
	var review *analysis.Review
	err := a.searches.withAnalyst(ctx, study, a.searches.studies, a.searches.placesForReview(len(game.Moves())), observer.Waiting, func(analyst *analysis.Analyst) (err error) {
		if review, err = analyst.Review(ctx, caller.Lang, game, cmp.Or(study.Time, analysis.ReviewTime), progress); err != nil {
			return err
		}
		return review.Annotate(caller.Lang, study.Record)
	})
	if err == nil && study.keepIn != "" {
		// The work is done, so it is kept even if the caller has just left.
		err = a.keepReview(context.WithoutCancel(ctx), caller, study, review)
	}
	if err != nil {
		return Review{}, err
	}
	return Review{review, textOf(study.Record)}, nil
}

func (a *App) keptReview(ctx context.Context, study Study) (review *analysis.Review) {
	if study.keepIn == "" || study.Time != 0 {
		return nil
	}
	stored, err := a.store.Get(ctx, study.keepIn)
	if err != nil || stored.Moves != mancala.FormatMoves(study.Record.MainLine().Moves()) || json.Unmarshal([]byte(stored.Review), &review) != nil {
		return nil // it is worked out again
	}
	return review
}

// keepReview saves a review with its game, unless the game has gone or has other moves by now.
// The notes of an earlier review stay, since a person may have edited them.
func (a *App) keepReview(ctx context.Context, caller Caller, study Study, review *analysis.Review) error {
	text, err := json.Marshal(review)
	for again := err == nil; again; again = errors.Is(err, ErrStale) {
		var g *savedGame
		if g, err = a.load(ctx, study.keepIn); err != nil || !slices.Equal(g.play.Moves(), study.Record.MainLine().Moves()) {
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
