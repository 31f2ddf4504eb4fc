package server

import (
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"net/http"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/store/library"
	"github.com/sower/sower/mancala"
)

type createRequest struct {
	Rules    string           `json:"rules"`
	Seeds    *json.RawMessage `json:"seeds"`
	Position string           `json:"position"`
	Shuffled bool             `json:"shuffled"`
	First    string           `json:"first"`
	South    seatBody         `json:"south"`
	North    seatBody         `json:"north"`
}

func (s *server) createGame(w http.ResponseWriter, r *http.Request) error {
	var request createRequest
	if err := decode(r, &request); err != nil {
		return err
	}
	rules, err := request.rules()
	if err != nil {
		return err
	}
	start, err := request.start(rules)
	if err != nil {
		return err
	}
	play, err := mancala.NewGameFrom(rules, start)
	if err != nil {
		return err
	}
	game, err := s.library.Create(r.Context(), play, request.South.seat(library.Human), request.North.seat(engine.Easy().String()))
	if err != nil {
		return err
	}
	w.Header().Set("Location", "/api/games/"+game.ID)
	s.send(w, http.StatusCreated, newGameBody(language(r), game))
	return nil
}

func (b seatBody) seat(defaultPlayer string) library.Seat {
	return library.Seat{Player: cmp.Or(b.Player, defaultPlayer), Name: b.Name}
}

func (c createRequest) rules() (mancala.Rules, error) {
	rules, err := parseRules(c.Rules)
	if err != nil || c.Seeds == nil {
		return rules, err
	}
	var typed string
	if json.Unmarshal(*c.Seeds, &typed) != nil {
		typed = string(*c.Seeds) // a number, or something for the rules to refuse
	}
	return rules.With("seeds", typed)
}

func (c createRequest) start(rules mancala.Rules) (mancala.Position, error) {
	start, err := parseStart(rules, c.Position)
	if err != nil {
		return start, err
	}
	if c.Shuffled {
		if c.Position != "" {
			return start, badField("shuffled")
		}
		start = rules.ShuffledStart(rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
	}
	switch c.First {
	case "":
		return start, nil
	case "random":
		return start.WithTurn([]mancala.Side{mancala.South, mancala.North}[rand.IntN(2)]), nil
	}
	side, err := parseSide("first", c.First)
	return start.WithTurn(side), err
}
