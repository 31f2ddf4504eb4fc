package server

import (
	"context"
	"net/http"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/i18n"
	"github.com/sower/sower/internal/library"
	"github.com/sower/sower/mancala"
)

const (
	streamType       = "application/x-ndjson"
	progressInterval = 100 * time.Millisecond
)

// chooser is the type of [engine.Choose].
type chooser func(context.Context, *mancala.Game, engine.Level, engine.Options) (engine.Choice, error)

func (s *server) think(w http.ResponseWriter, r *http.Request) error {
	game, err := s.gameToThinkAbout(r)
	if err != nil {
		return err
	}
	level, err := engine.ParseLevel(game.ToMove().Player)
	if err != nil {
		return err
	}
	// The request's context ends when its page goes away.
	ctx, stop := context.WithCancel(r.Context())
	defer stop()
	defer context.AfterFunc(s.stopping, stop)()

	out := &stream{server: s, w: w, broken: stop}
	var choice engine.Choice
	err = s.queue.run(ctx, func() { out.send(object{"type": "waiting"}) }, func() error {
		out.begin()
		return recovering(func() (err error) {
			choice, err = s.choose(ctx, game.State(), level, engine.Options{Progress: out.progress()})
			return err
		})
	})
	switch {
	case err == nil:
		out.send(choiceLine(language(r), choice))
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

func (s *server) gameToThinkAbout(r *http.Request) (*library.Game, error) {
	var request revised
	if err := decodeRevised(r, &request); err != nil {
		return nil, err
	}
	game, err := s.library.Get(r.Context(), r.PathValue("id"))
	switch {
	case err != nil:
		return nil, err
	case game.Revision != request.Revision:
		return nil, staleError{game}
	case game.State().Over():
		return nil, i18n.NewError("already-over", nil)
	case game.ToMove().IsHuman():
		return nil, i18n.NewError("person-to-move", nil)
	}
	return game, nil
}

func choiceLine(lang i18n.Language, choice engine.Choice) object {
	text := ""
	if choice.TimedOut && choice.Depth == 0 {
		text = lang.Text("server.timed-out.unfinished")
	} else if choice.TimedOut {
		text = lang.Count("server.timed-out", choice.Depth)
	}
	return object{
		"type": "move", "move": choice.Move.String(), "depth": choice.Depth, "nodes": choice.Nodes,
		"timedOut": choice.TimedOut, "text": text,
	}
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

// progress returns a function that passes on a search's reports, thinned out.
func (o *stream) progress() func(engine.Progress) {
	last := time.Now()
	return func(p engine.Progress) {
		if time.Since(last) >= progressInterval {
			last = time.Now()
			o.send(object{"type": "progress", "fraction": p.Fraction, "depth": p.Depth, "nodes": p.Nodes})
		}
	}
}
