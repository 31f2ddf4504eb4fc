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

const progressInterval = 100 * time.Millisecond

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
	return s.streamSearch(w, r, s.queue, func(ctx context.Context, out *stream) (any, error) {
		choice, err := s.choose(ctx, game.State(), level, engine.Options{Progress: out.progress()})
		return choiceLine(language(r), choice), err
	})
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
	case newSeatBody(game.ToMove()).Player == library.Human:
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
