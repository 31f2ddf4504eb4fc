package server

import (
	"context"
	"net/http"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/store/library"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const (
	progressInterval = 100 * time.Millisecond
	// glanceNodes are enough for the lower levels, which so never queue behind long searches.
	glanceNodes = 20_000
	// glanceTime is reached only in long relays.
	glanceTime = 500 * time.Millisecond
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
	return s.streamed(w, r, func(ctx context.Context, out *stream) (any, error) {
		choice, err := s.chooseMove(ctx, out, game.State(), level)
		return object{"type": "move", "move": choice.Move.String(), "text": shortfall(language(r), level, choice)}, err
	})
}

func (s *server) chooseMove(ctx context.Context, out *stream, game *mancala.Game, level engine.Level) (choice engine.Choice, err error) {
	search := func(options engine.Options) func() error {
		return func() (err error) {
			choice, err = s.choose(ctx, game, level, options)
			return err
		}
	}
	threads := expertThreads(s.moveThreads)
	if level != engine.Expert() {
		threads = 1
		err = s.searches.glances.run(ctx, threads, func() {}, search(engine.Options{Nodes: glanceNodes, Time: glanceTime}))
		if err != nil || !choice.TimedOut {
			return choice, err
		}
	}
	err = s.searches.moves.run(ctx, threads, out.waiting, search(engine.Options{Progress: thinned(out), Workspace: s.searches.expert}))
	return choice, err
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

// shortfall says how far a level looked if it ran out of time. The expert always uses all of its.
func shortfall(lang i18n.Language, level engine.Level, choice engine.Choice) string {
	switch {
	case !choice.TimedOut || level == engine.Expert():
		return ""
	case choice.Depth == 0:
		return lang.Text("server.timed-out.unfinished")
	}
	return lang.Count("server.timed-out", choice.Depth)
}

// thinned returns a function that passes on some of a search's reports.
func thinned(out *stream) func(engine.Progress) {
	last := time.Now()
	return func(p engine.Progress) {
		if time.Since(last) >= progressInterval {
			last = time.Now()
			out.progress(p.Fraction)
		}
	}
}
