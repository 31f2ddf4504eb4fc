package api

import (
	"context"
	"encoding/json"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/study"
)

// StreamType is the content type of an answer with one JSON object a line.
const StreamType = "application/x-ndjson"

// ProgressInterval is the least time between two lines of progress.
const ProgressInterval = 100 * time.Millisecond

// The lines of the streams.
type (
	// WaitingLine says that a search has to wait for others to end.
	WaitingLine struct {
		Type string `json:"type" enum:"waiting"`
	}
	// ProgressLine says how far a search has got.
	ProgressLine struct {
		Type     string  `json:"type" enum:"progress"`
		Fraction float64 `json:"fraction"`
	}
	// MoveLine is the computer's choice.
	MoveLine struct {
		Type string `json:"type" enum:"move"`
		study.Choice
	}
	// AnalysisLine is the values so far.
	AnalysisLine struct {
		Type string `json:"type" enum:"analysis"`
		analysis.Evaluation
	}
	// ReviewLine is a finished review.
	ReviewLine struct {
		Type string `json:"type" enum:"review"`
		library.Review
	}
)

// stream answers with what a search tells its observer, and then the line that it
// returns. By then the search has left its queue, so the client's next need not wait for it.
func (c *call) stream(search func(context.Context, study.Observer) (last any, err error)) error {
	return c.lines(func(ctx context.Context, send func(any)) (any, error) { return search(ctx, observe(send)) })
}

// lines answers with each line that some work sends. The work's context ends if one cannot be delivered.
func (c *call) lines(work func(ctx context.Context, send func(line any)) (last any, err error)) error {
	ctx, stop := context.WithCancel(c.ctx)
	defer stop()
	var begun, broken bool // once it has begun, the status is 200, and an error can only be a line
	send := func(line any) {
		if !begun {
			begun = true
			c.out.Begin(statusOK, map[string]string{"Content-Type": StreamType})
		}
		if json.NewEncoder(c.out).Encode(line) != nil || c.out.Flush() != nil {
			broken = true
			stop()
		}
	}
	var last any
	err := recovering(func() (err error) {
		last, err = work(ctx, send)
		return err
	})
	switch {
	case err == nil:
		send(last)
	case !begun:
		return err
	case !broken && c.causeOf(err) != nil:
		_, body := c.explain(c.Caller, c.causeOf(err))
		body.Type = "error"
		send(body)
	}
	return nil
}

func observe(send func(line any)) study.Observer {
	last := time.Now()
	return study.Observer{
		Waiting:  func() { send(WaitingLine{"waiting"}) },
		Analysis: func(sofar analysis.Evaluation) { send(AnalysisLine{"analysis", sofar}) },
		Progress: func(p engine.Progress) {
			if time.Since(last) >= ProgressInterval {
				last = time.Now()
				send(ProgressLine{"progress", p.Fraction})
			}
		},
	}
}
