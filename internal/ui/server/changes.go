package server

import (
	"errors"
	"net/http"

	"github.com/sower/sower/internal/store/library"
	"github.com/sower/sower/mancala"
)

// revised is the part that all requests about one revision of a game share.
type revised struct {
	Revision int64 `json:"revision"`
}

func (b *revised) revision() int64 { return b.Revision }

type revisedRequest interface{ revision() int64 }

func decodeRevised(r *http.Request, request revisedRequest) error {
	err := decode(r, request)
	if err == nil && request.revision() < 1 {
		return badField("revision")
	}
	return err
}

// change decodes the request, then applies and saves a change that may refer to it.
func (s *server) change(r *http.Request, request revisedRequest, apply func(*library.Game) error) (any, error) {
	if err := decodeRevised(r, request); err != nil {
		return nil, err
	}
	game, err := s.library.Update(r.Context(), r.PathValue("id"), request.revision(), apply)
	if errors.Is(err, library.ErrStale) {
		return nil, staleError{game}
	} else if err != nil {
		return nil, err
	}
	return newGameBody(language(r), game), nil
}

func (s *server) undo(r *http.Request) (any, error) {
	return s.change(r, &revised{}, (*library.Game).Undo)
}

func (s *server) redo(r *http.Request) (any, error) {
	return s.change(r, &revised{}, (*library.Game).Redo)
}

func (s *server) agree(r *http.Request) (any, error) {
	return s.change(r, &revised{}, (*library.Game).Agree)
}

func (s *server) move(r *http.Request) (any, error) {
	var request struct {
		revised
		Move string `json:"move"`
	}
	return s.change(r, &request, func(game *library.Game) error {
		move, err := game.State().ParseMove(request.Move)
		if err != nil {
			return err
		}
		return game.Play(move)
	})
}

func (s *server) resign(r *http.Request) (any, error) {
	var request struct {
		revised
		Side string `json:"side"`
	}
	return s.change(r, &request, func(game *library.Game) error {
		side, err := parseSide("side", request.Side)
		if err != nil {
			return err
		}
		return game.Resign(side)
	})
}

func (s *server) players(r *http.Request) (any, error) {
	var request struct {
		revised
		South *seatBody `json:"south"`
		North *seatBody `json:"north"`
	}
	return s.change(r, &request, func(game *library.Game) error {
		if request.South == nil && request.North == nil {
			return badField("south, north")
		}
		for side, body := range map[mancala.Side]*seatBody{mancala.South: request.South, mancala.North: request.North} {
			if body == nil {
				continue
			}
			if err := game.SetSeat(side, body.seat(game.Seats[side].Player)); err != nil {
				return err
			}
		}
		return nil
	})
}
