package app

import (
	"cmp"
	"context"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/record"
)

const longestStudy = 10 * time.Minute

// StudyRequest names a saved game, or spells one out.
type StudyRequest struct {
	Play
	Game         string `json:"game"`
	Milliseconds *int64 `json:"milliseconds"`
}

// Study is a game to get a hint for, to analyse or to review.
type Study struct {
	Record *record.Record
	Time   time.Duration // zero for the usual time of the job
}

// Study finds the game that a request is about.
func (a *App) Study(ctx context.Context, caller Caller, request StudyRequest) (study Study, err error) {
	if given := request.Milliseconds; given != nil {
		if *given < 1 || *given > longestStudy.Milliseconds() {
			return study, BadField("milliseconds")
		}
		study.Time = time.Duration(*given) * time.Millisecond
	}
	study.Record, err = a.recordOf(ctx, caller, request.Game, request.Play)
	return study, err
}

// Analyse finds what each move is worth, until all are proven or the time is up.
func (a *App) Analyse(ctx context.Context, _ Caller, study Study, observer Observer) (last analysis.Appraisal, err error) {
	report := func(sofar analysis.Appraisal) {
		if observer.Analysis != nil {
			observer.Analysis(sofar)
		}
	}
	err = a.searches.withAnalyst(ctx, study, a.searches.studies, observer.Waiting, func(analyst *analysis.Analyst) (err error) {
		last, err = analyst.Analyse(ctx, study.Record.Game(), cmp.Or(study.Time, analysis.AnalysisTime), report)
		return err
	})
	return last, err
}

// Hint finds the best move, and says why.
func (a *App) Hint(ctx context.Context, caller Caller, study Study) (hint analysis.Hint, err error) {
	err = a.searches.withAnalyst(ctx, study, a.searches.hints, nil, func(analyst *analysis.Analyst) (err error) {
		hint, err = analyst.Hint(ctx, caller.Lang, study.Record.Game(), cmp.Or(study.Time, analysis.HintTime))
		return err
	})
	return hint, err
}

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
	progress := func(fraction float64) {
		if observer.Progress != nil {
			observer.Progress(engine.Progress{Fraction: fraction})
		}
	}
	var review *analysis.Review
	err := a.searches.withAnalyst(ctx, study, a.searches.studies, observer.Waiting, func(analyst *analysis.Analyst) (err error) {
		if review, err = analyst.Review(ctx, caller.Lang, game, cmp.Or(study.Time, analysis.ReviewTime), progress); err != nil {
			return err
		}
		return review.Annotate(caller.Lang, study.Record)
	})
	if err != nil {
		return Review{}, err
	}
	return Review{review, textOf(study.Record)}, nil
}
