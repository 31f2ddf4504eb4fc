package server

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/record"
)

const longestStudy = 10 * time.Minute

// studyRequest names a saved game, or spells one out.
type studyRequest struct {
	playRequest
	Game         string `json:"game"`
	Milliseconds *int64 `json:"milliseconds"`
}

// subject reads the game that a request is about, and the time for it.
func (s *server) subject(r *http.Request, limit time.Duration) (*record.Record, time.Duration, error) {
	var request studyRequest
	if err := decode(r, &request); err != nil {
		return nil, 0, err
	}
	if given := request.Milliseconds; given != nil {
		if *given < 1 || *given > longestStudy.Milliseconds() {
			return nil, 0, badField("milliseconds")
		}
		limit = time.Duration(*given) * time.Millisecond
	}
	found, err := s.recordOf(r.Context(), request.Game, request.playRequest)
	return found, limit, err
}

// streamStudy answers with the lines of an analysis or a review, when its turn comes.
func (s *server) streamStudy(w http.ResponseWriter, r *http.Request, study func(context.Context, *stream, *analysis.Analyst) (any, error)) error {
	return s.streamed(w, r, func(ctx context.Context, out *stream) (last any, err error) {
		err = s.searches.studies.run(ctx, 1, out.waiting, func() error {
			return s.searches.analysts.lend(func(analyst *analysis.Analyst) (err error) {
				last, err = study(ctx, out, analyst)
				return err
			})
		})
		return last, err
	})
}

func (s *server) analyse(w http.ResponseWriter, r *http.Request) error {
	found, limit, err := s.subject(r, analysis.AnalysisTime)
	if err != nil {
		return err
	}
	type line struct {
		Type string `json:"type"`
		analysis.Appraisal
	}
	return s.streamStudy(w, r, func(ctx context.Context, out *stream, analyst *analysis.Analyst) (any, error) {
		last, err := analyst.Analyse(ctx, found.Game(), limit, func(a analysis.Appraisal) { out.send(line{"analysis", a}) })
		return line{"analysis", last}, err
	})
}

func (s *server) hint(r *http.Request) (any, error) {
	found, limit, err := s.subject(r, analysis.HintTime)
	if err != nil {
		return nil, err
	}
	ctx, stop := s.searchContext(r)
	defer stop()
	var hint analysis.Hint
	err = s.searches.hints.run(ctx, 1, func() {}, func() error {
		return s.searches.analysts.lend(func(analyst *analysis.Analyst) (err error) {
			hint, err = analyst.Hint(ctx, language(r), found.Game(), limit)
			return err
		})
	})
	if err != nil && s.stopping.Err() != nil {
		err = errStopping
	}
	return hint, err
}

func (s *server) review(w http.ResponseWriter, r *http.Request) error {
	found, limit, err := s.subject(r, analysis.ReviewTime)
	if err != nil {
		return err
	}
	if err := analysis.CheckReviewable(found.Game()); err != nil {
		return err
	}
	type line struct {
		Type string `json:"type"`
		*analysis.Review
		OGN string `json:"ogn"`
	}
	return s.streamStudy(w, r, func(ctx context.Context, out *stream, analyst *analysis.Analyst) (any, error) {
		review, err := analyst.Review(ctx, language(r), found.Game(), limit, out.progress)
		if err != nil {
			return nil, err
		}
		if err := review.Annotate(language(r), found); err != nil {
			return nil, err
		}
		var text strings.Builder
		err = record.Write(&text, found)
		return line{"review", review, text.String()}, err
	})
}
