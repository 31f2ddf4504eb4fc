package study

import (
	"cmp"
	"context"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
	"github.com/sower/sower/solve"
)

const (
	longestSearch = 10 * time.Minute
	// maxReviewNodes takes about as long as longestSearch, in a game of usual length.
	maxReviewNodes = 10_000_000
)

// Request names a saved game, or spells one out.
type Request struct {
	game.Spec
	Game         string `json:"game"`
	Milliseconds *int64 `json:"milliseconds"`
	// Nodes is a review's effort for each position.
	Nodes *int64 `json:"nodes"`
	// Save keeps a review with its saved game. It answers with one that was kept, unless a time, nodes or Again is given.
	Save  bool `json:"save"`
	Again bool `json:"again"`
}

// Subject is a game to get a hint for, to analyse or to review.
type Subject struct {
	Record *record.Record
	Time   time.Duration // zero for the usual time of the job
	Nodes  uint64        // for each position of a review; zero for the default

	again  bool   // a review that was kept is replaced
	saveIn string // the ID of the game that is to keep its review
}

// Subject finds the game that a request is about. An unfinished saved game can no longer raise a rating.
func (s *Service) Subject(ctx context.Context, caller model.Caller, request Request) (subject Subject, err error) {
	if given := request.Milliseconds; given != nil {
		if *given < 1 || *given > longestSearch.Milliseconds() {
			return subject, model.BadField("milliseconds")
		}
		subject.Time = time.Duration(*given) * time.Millisecond
	}
	if given := request.Nodes; given != nil {
		if *given < 1 || *given > maxReviewNodes {
			return subject, model.BadField("nodes")
		}
		subject.Nodes = uint64(*given)
	}
	if request.Save && request.Game == "" {
		return subject, model.BadField("save")
	}
	if subject.Record, err = s.library.RecordOf(ctx, caller, request.Game, request.Spec); err != nil {
		return subject, err
	}
	if request.Save {
		subject.saveIn, subject.again = request.Game, request.Again
	}
	if err = s.play.CheckNotPlaying(ctx, caller, subject.Record.Game()); err == nil && request.Game != "" {
		err = s.library.NoteHelp(ctx, caller, request.Game)
	}
	return subject, err
}

// Analyse finds what each move is worth, until all are proven or the time is up.
func (s *Service) Analyse(ctx context.Context, subject Subject, observer Observer) (last analysis.Evaluation, err error) {
	report := func(sofar analysis.Evaluation) {
		if observer.Analysis != nil {
			observer.Analysis(sofar)
		}
	}
	board := subject.Record.Game()
	err = s.searches.withAnalyst(ctx, board, s.searches.analyses, 1, observer.Waiting, func(analyst *analysis.Analyst) (err error) {
		last, err = analyst.Analyse(ctx, board, s.searches.timeFor(subject, analysis.AnalysisTime), report)
		return err
	})
	return last, err
}

// Hint finds the best move, and says why.
func (s *Service) Hint(ctx context.Context, caller model.Caller, subject Subject) (hint analysis.Hint, err error) {
	board := subject.Record.Game()
	err = s.searches.withAnalyst(ctx, board, s.searches.hints, 1, nil, func(analyst *analysis.Analyst) (err error) {
		hint, err = analyst.Hint(ctx, caller.Lang, board, s.searches.timeFor(subject, analysis.HintTime))
		return err
	})
	return hint, err
}

// AcceptsStop is the computer's answer to an offer to stop, for the side that it plays. It is the
// same at every level, and queues with the hints.
func (s *Service) AcceptsStop(ctx context.Context, board *mancala.Game, side mancala.Side) (accepts bool, err error) {
	err = s.searches.withAnalyst(ctx, board, s.searches.hints, 1, nil, func(analyst *analysis.Analyst) (err error) {
		accepts, err = analyst.AcceptsStop(ctx, board, side, analysis.StopTime)
		return err
	})
	return accepts, err
}

// WithSolver lends a solver for some work on a game, for as long as a review takes.
func (s *Service) WithSolver(ctx context.Context, board *mancala.Game, work func(context.Context, *solve.Solver) error) error {
	return s.searches.withAnalyst(ctx, board, s.searches.analyses, 1, nil, func(analyst *analysis.Analyst) error {
		solver, err := analyst.Solver(board.Rules())
		if err != nil {
			return err
		}
		timed, stop := context.WithTimeout(ctx, analysis.ReviewTime)
		defer stop()
		return cmp.Or(work(timed, solver), control.Err(ctx))
	})
}
