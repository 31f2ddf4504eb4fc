package play

import (
	"cmp"
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
)

// RandomFirst is the First of a game in which either side may start.
const RandomFirst = "random"

// StartRequest is the choices that start a game. Any of them may be left out.
type StartRequest struct {
	Rules    string             `json:"rules"`
	Seeds    *NumberOrString    `json:"seeds"`
	Position string             `json:"position"`
	Layout   mancala.Layout     `json:"layout"`
	Shuffled bool               `json:"shuffled"`
	First    string             `json:"first" enum:"south,north,random"` // a side or RandomFirst
	South    model.Seat         `json:"south"`
	North    model.Seat         `json:"north"`
	Clock    *model.TimeControl `json:"clock"` // only with a friend
	// Match makes the game the first of a match.
	Match *game.MatchTerms `json:"match"`
	// Swap lets the second player take over the first one's side after the first turn.
	Swap bool `json:"swap"`
	// Rematch is a game whose rules, start, match and swap are used again, with its sides exchanged unless they are given.
	Rematch string `json:"rematch"`
	// Key is an idempotency key: a repeat of the request answers with the game that the first one made.
	Key string `json:"key"`
}

// NumberOrString is a number as it was typed, which the rules then judge.
type NumberOrString string

// UnmarshalJSON takes the text of a string, or any other value as it is written.
func (n *NumberOrString) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(n))
	}
	*n = NumberOrString(data)
	return nil
}

// Start saves a new game.
func (s *Service) Start(ctx context.Context, caller model.Caller, request StartRequest) (*game.Snapshot, error) {
	if request.Rematch != "" {
		return s.rematch(ctx, caller, request)
	}
	rules, err := game.ParseRulesFor(request.Rules, request.Position)
	if err == nil && request.Seeds != nil {
		rules, err = rules.With("seeds", string(*request.Seeds))
	}
	if err != nil {
		return nil, err
	}
	var start mancala.Position
	if s.random.With(func(random *rand.Rand) { start, err = request.start(rules, random) }); err != nil {
		return nil, err
	}
	request.fillSeats()
	if request.First == "" && request.Position == "" && game.PersonBegins(rules, request.South, request.North) {
		start = start.WithTurn(mancala.North)
	}
	if _, err := rules.ParsePosition(start.String()); err != nil { // Bao's reserves fix whose turn it is, so the players change places
		start, request.South, request.North = start.WithTurn(start.Turn().Other()), request.North, request.South
	}
	board, err := mancala.NewGameFrom(rules, start)
	if err != nil {
		return nil, err
	}
	return s.begin(ctx, caller, board, request, request.Position != "" && !game.HasUsualStart(board))
}

func (s *Service) rematch(ctx context.Context, caller model.Caller, request StartRequest) (*game.Snapshot, error) {
	if request.Rules+request.Position+request.First != "" || request.Shuffled || request.Seeds != nil || request.Match != nil || request.Swap {
		return nil, model.BadField("rematch")
	}
	old, err := s.library.Load(ctx, caller, request.Rematch)
	if err != nil {
		return nil, err
	}
	board, err := mancala.NewGameFrom(old.Board.Rules(), old.RematchStart())
	if err != nil {
		return nil, err
	}
	seats, first := old.Seats, board.Start().Turn()
	if old.RematchChangesSides() {
		seats[0], seats[1] = seats[1], seats[0]
	}
	if game.PersonBegins(board.Rules(), seats[first], seats[first.Other()]) {
		seats[0], seats[1] = seats[1], seats[0]
	}
	request.Match, request.Swap = old.MatchTerms(), old.Swap != ""
	request.South, request.North = cmp.Or(request.South, seats[mancala.South].Public()), cmp.Or(request.North, seats[mancala.North].Public())
	return s.begin(ctx, caller, board, request, old.Unrated && !game.HasUsualStart(board))
}

// StartFrom saves a game that was set up, perhaps with moves, to be played on.
func (s *Service) StartFrom(ctx context.Context, caller model.Caller, board *mancala.Game, south, north model.Seat) (*game.Snapshot, error) {
	return s.begin(ctx, caller, board, StartRequest{South: south, North: north}, !game.HasUsualStart(board) || len(board.Moves()) > 0)
}

func (s *Service) begin(ctx context.Context, caller model.Caller, board *mancala.Game, request StartRequest, unrated bool) (*game.Snapshot, error) {
	request.fillSeats()
	seats := [2]model.Seat{request.South, request.North}
	friend := slices.IndexFunc(seats[:], func(seat model.Seat) bool { return seat.Player == model.Friend })
	if friend >= 0 {
		seats[friend].Player = model.Human
	}
	state, err := game.New(caller.Person(), board, seats, model.Now())
	if err != nil {
		return nil, err
	}
	if err := withTerms(state, request, caller.Lang); err != nil {
		return nil, err
	}
	state.Unrated = unrated
	for side, seat := range state.Seats {
		if seat.IsHuman() {
			state.Seats[side].Person = caller.Person()
		}
	}
	saved := library.Saved{State: state}
	switch {
	case friend < 0 && request.Clock != nil:
		err = model.BadField("clock")
	case friend >= 0 && s.referee == nil:
		err = errNoReferee
	case friend >= 0:
		saved.Entry.Origin = model.WithFriend
		saved.State, err = s.referee.invite(ctx, caller, state, game.Sides[friend], request.Clock)
	}
	if err == nil {
		saved, err = s.library.Add(ctx, caller, saved, request.Key)
	}
	if err != nil {
		return nil, err
	}
	if friend >= 0 {
		s.referee.Notify(caller.Person())
	}
	return s.snapshot(ctx, caller, saved)
}

// fillSeats gives a player to each seat that has none.
func (r *StartRequest) fillSeats() {
	north := engine.Easy().String()
	if r.South.Player == model.Friend {
		north = model.Human
	}
	r.South, r.North = game.WithPlayer(r.South, model.Human), game.WithPlayer(r.North, north)
}

func (r StartRequest) start(rules mancala.Rules, random *rand.Rand) (mancala.Position, error) {
	start, err := game.ParseStart(rules, r.Position, r.Layout)
	if err != nil {
		return start, err
	}
	if r.Shuffled {
		if r.Position != "" {
			return start, model.BadField("shuffled")
		}
		start = rules.ShuffledStart(random)
	}
	switch r.First {
	case "":
		return start, nil
	case RandomFirst:
		return start.WithTurn(game.Sides[random.IntN(len(game.Sides))]), nil
	}
	side, err := game.ParseSide("first", r.First)
	return start.WithTurn(side), err
}
