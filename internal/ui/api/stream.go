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
// The search is stopped if a line cannot be delivered.
func (c *call) stream(search func(context.Context, study.Observer) (last any, err error)) error {
	ctx, stop := context.WithCancel(c.ctx)
	defer stop()
	lines := lineWriter{call: c}
	send := func(line any) {
		if lines.send(line) != nil {
			stop()
		}
	}
	var last any
	if err := recovering(func() (err error) {
		last, err = search(ctx, observe(send))
		return err
	}); err != nil {
		return lines.fail(err)
	}
	send(last)
	return nil
}

// lineWriter sends an answer of one JSON object a line.
type lineWriter struct {
	call          *call
	begun, broken bool
}

func (w *lineWriter) send(line any) error {
	out := w.call.out
	if !w.begun {
		w.begun = true
		out.Begin(statusOK, map[string]string{"Content-Type": StreamType})
	}
	if json.NewEncoder(out).Encode(line) != nil || out.Flush() != nil {
		w.broken = true
		return ErrBroken
	}
	return nil
}

// fail returns an error if the answer has not begun. After that the status is 200, and an error can only be a line.
func (w *lineWriter) fail(err error) error {
	if !w.begun {
		return err
	}
	if cause := w.call.causeOf(err); cause != nil && !w.broken {
		_, body := w.call.explain(w.call.Caller, cause)
		body.Type = "error"
		_ = w.send(body) // the client may have gone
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
