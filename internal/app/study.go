package app

import (
	"context"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

const longestStudy = 10 * time.Minute

// StudyRequest names a saved game, or spells one out.
type StudyRequest struct {
	Play
	Game         string `json:"game"`
	Milliseconds *int64 `json:"milliseconds"`
	// Save keeps a review with its saved game, and answers with one that was kept unless a time is given.
	Save bool `json:"save"`
}

// Study is a game to get a hint for, to analyse or to review.
type Study struct {
	Record *record.Record
	Time   time.Duration // zero for the usual time of the job

	names  analysis.Names
	keepIn string // the ID of the game that is to keep its review
}

// Study finds the game that a request is about.
func (a *App) Study(ctx context.Context, caller Caller, request StudyRequest) (study Study, err error) {
	if given := request.Milliseconds; given != nil {
		if *given < 1 || *given > longestStudy.Milliseconds() {
			return study, BadField("milliseconds")
		}
		study.Time = time.Duration(*given) * time.Millisecond
	}
	if request.Save && request.Game == "" {
		return study, BadField("save")
	}
	if study.Record, err = a.recordOf(ctx, caller, request.Game, request.Play); err != nil {
		return study, err
	}
	if study.names = request.names(); request.Game != "" {
		study.names = namesOf(caller.Lang, [2]Seat{seatOf(study.Record, mancala.South), seatOf(study.Record, mancala.North)})
	}
	if request.Save {
		study.keepIn = request.Game
	}
	return study, a.referee.checkStudy(ctx, caller, study.Record.Game())
}

// Analyse finds what each move is worth, until all are proven or the time is up.
func (a *App) Analyse(ctx context.Context, _ Caller, study Study, observer Observer) (last analysis.Appraisal, err error) {
	report := func(sofar analysis.Appraisal) {
		if observer.Analysis != nil {
			observer.Analysis(sofar)
		}
	}
	err = a.searches.withAnalyst(ctx, study, a.searches.studies, 1, observer.Waiting, func(analyst *analysis.Analyst) (err error) {
		last, err = analyst.Analyse(ctx, study.Record.Game(), a.searches.timeFor(study, analysis.AnalysisTime), report)
		return err
	})
	return last, err
}

// Hint finds the best move, and says why.
func (a *App) Hint(ctx context.Context, caller Caller, study Study) (hint analysis.Hint, err error) {
	err = a.searches.withAnalyst(ctx, study, a.searches.hints, 1, nil, func(analyst *analysis.Analyst) (err error) {
		hint, err = analyst.Hint(ctx, caller.Lang, study.Record.Game(), a.searches.timeFor(study, analysis.HintTime))
		return err
	})
	return hint.Named(caller.Lang, study.names), err
}
