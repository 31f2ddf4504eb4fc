package server

import (
	"context"
	"net/http"

	"github.com/sower/sower/internal/text/i18n"
)

const streamType = "application/x-ndjson"

var errStopping = i18n.NewError("server-stopping", nil)

// searchContext ends when a request's page goes away, or the server stops.
func (s *server) searchContext(r *http.Request) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(r.Context())
	forget := context.AfterFunc(s.stopping, cancel)
	return ctx, func() { forget(); cancel() }
}

// streamed answers with the lines that work sends, and then the one that it returns.
// That one goes out when the work has left its queue, so that the client's next search
// need not wait for it.
func (s *server) streamed(w http.ResponseWriter, r *http.Request, work func(context.Context, *stream) (last any, err error)) error {
	ctx, stop := s.searchContext(r)
	defer stop()
	out := &stream{server: s, w: w, broken: stop}
	var last any
	err := recovering(func() (err error) {
		last, err = work(ctx, out)
		return err
	})
	if err != nil && s.stopping.Err() != nil {
		err = errStopping
	}
	switch {
	case err == nil:
		out.send(last)
	case !out.begun:
		return err
	case ctx.Err() == nil || s.stopping.Err() != nil: // or else no one is listening
		_, fault := s.fault(language(r), err)
		fault.Type = "error"
		out.send(fault)
	}
	return nil
}

// stream is an answer of one JSON object a line.
type stream struct {
	server *server
	w      http.ResponseWriter
	broken func() // called when a line cannot be sent
	begun  bool   // the status is 200, so an error can only be a line
}

func (o *stream) send(line any) {
	o.w.Header().Set("Content-Type", streamType)
	o.begun = true
	if o.server.write(o.w, line) != nil || http.NewResponseController(o.w).Flush() != nil {
		o.broken()
	}
}

func (o *stream) waiting() { o.send(object{"type": "waiting"}) }

func (o *stream) progress(fraction float64) { o.send(object{"type": "progress", "fraction": fraction}) }
