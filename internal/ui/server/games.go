package server

import (
	"errors"
	"math"
	"net/http"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/store/library"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const timeLayout = "2006-01-02T15:04:05.000Z"

type seatBody struct {
	Player string `json:"player"`
	Name   string `json:"name"`
}

// newSeatBody leaves another program's side to a person, since the server runs none.
func newSeatBody(seat library.Seat) seatBody {
	if seat.Player == library.Outside {
		seat.Player = library.Human
	}
	return seatBody(seat)
}

type headerBody struct {
	ID       string   `json:"id"`
	Revision int64    `json:"revision"`
	Updated  string   `json:"updated"`
	Rules    string   `json:"rules"`
	South    seatBody `json:"south"`
	North    seatBody `json:"north"`
}

func newHeaderBody(header library.Header, rules mancala.Rules) headerBody {
	return headerBody{
		ID:       header.ID,
		Revision: header.Revision,
		Updated:  header.Updated.UTC().Format(timeLayout),
		Rules:    rules.String(),
		South:    newSeatBody(header.Seats[mancala.South]),
		North:    newSeatBody(header.Seats[mancala.North]),
	}
}

type gameBody struct {
	headerBody
	Start   string        `json:"start"`
	Moves   string        `json:"moves"`
	CanUndo bool          `json:"canUndo"`
	CanRedo bool          `json:"canRedo"`
	View    analysis.View `json:"view"`
}

func newGameBody(lang i18n.Language, game *library.Game) *gameBody {
	state := game.State()
	return &gameBody{
		headerBody: newHeaderBody(game.Header, state.Rules()),
		Start:      state.Start().String(),
		Moves:      mancala.FormatMoves(state.Moves()),
		CanUndo:    game.CanUndo(),
		CanRedo:    game.CanRedo(),
		View:       analysis.ViewOf(lang, state),
	}
}

func (s *server) readGame(r *http.Request) (any, error) {
	game, err := s.library.Get(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return newGameBody(language(r), game), nil
}

func (s *server) deleteGame(w http.ResponseWriter, r *http.Request) error {
	revision, err := queryNumber(r, "revision", library.AnyRevision, math.MaxInt64)
	if err != nil {
		return err
	}
	err = s.library.Delete(r.Context(), r.PathValue("id"), revision)
	if errors.Is(err, library.ErrStale) {
		var current *library.Game
		if current, err = s.library.Get(r.Context(), r.PathValue("id")); err == nil {
			return staleError{current}
		}
	}
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}
