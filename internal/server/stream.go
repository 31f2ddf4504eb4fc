package server

import (
	"context"
	"net/http"

	"github.com/sower/sower/internal/i18n"
)

const streamType = "application/x-ndjson"

// searchContext ends when a request's page goes away, or the server stops.
func (s *server) searchContext(r *http.Request) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(r.Context())
	forget := context.AfterFunc(s.stopping, cancel)
	return ctx, func() { forget(); cancel() }
}

// A search sends its lines as it goes, but returns the last one: that is sent once its
// place in the queue is free, so that the client's next search need not wait for it.
type search func(ctx context.Context, out *stream) (last any, err error)

// streamSearch answers with the lines of a search, which runs when the queue lets it.
func (s *server) streamSearch(w http.ResponseWriter, r *http.Request, queue *searchQueue, run search) error {
	ctx, stop := s.searchContext(r)
	defer stop()
	out := &stream{server: s, w: w, broken: stop}
	var last any
	err := queue.run(ctx, func() { out.send(object{"type": "waiting"}) }, func() error {
		out.begin()
		return recovering(func() (err error) {
			last, err = run(ctx, out)
			return err
		})
	})
	switch {
	case err == nil:
		out.send(last)
		return nil
	case !out.begun:
		return err
	case s.stopping.Err() != nil:
		err = i18n.NewError("server-stopping", nil)
	case ctx.Err() != nil:
		return nil // no one is listening
	}
	_, fault := s.fault(language(r), err)
	fault.Type = "error"
	out.send(fault)
	return nil
}

// stream is an answer of one JSON object a line.
type stream struct {
	server *server
	w      http.ResponseWriter
	broken func() // called when a line cannot be sent
	begun  bool
}

// begin commits to a 200, after which an error can only be a line.
func (o *stream) begin() {
	o.w.Header().Set("Content-Type", streamType)
	o.begun = true
}

func (o *stream) send(line any) {
	o.begin()
	if o.server.write(o.w, line) != nil || http.NewResponseController(o.w).Flush() != nil {
		o.broken()
	}
}
