package app

import (
	"cmp"
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/mancala"
)

// RandomFirst is the First of a game in which either side may start.
const RandomFirst = "random"

// StartRequest is the choices that start a game. Any of them may be left out.
type StartRequest struct {
	Rules    string         `json:"rules"`
	Seeds    *Typed         `json:"seeds"`
	Position string         `json:"position"`
	Layout   mancala.Layout `json:"layout"`
	Shuffled bool           `json:"shuffled"`
	First    string         `json:"first"` // a side or RandomFirst
	South    Seat           `json:"south"`
	North    Seat           `json:"north"`
	Clock    *Control       `json:"clock"` // only with a Friend
	// Rematch is a game whose rules and start are used again, with its sides swapped unless they are given.
	Rematch string `json:"rematch"`
	// Key, if set, makes a repeat of the request answer with the game that the first one made.
	Key string `json:"key"`
}

// Typed is a number as it was typed, which the rules then judge.
type Typed string

// UnmarshalJSON takes the text of a string, or any other value as it is written.
func (t *Typed) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(t))
	}
	*t = Typed(data)
	return nil
}

// Start saves a new game.
func (a *App) Start(ctx context.Context, caller Caller, request StartRequest) (*Game, error) {
	if request.Rematch != "" {
		return a.rematch(ctx, caller, request)
	}
	rules, err := parseRules(request.Rules)
	if err == nil && request.Seeds != nil {
		rules, err = rules.With("seeds", string(*request.Seeds))
	}
	if err != nil {
		return nil, err
	}
	var start mancala.Position
	if a.draw(func(random *rand.Rand) { start, err = request.start(rules, random) }); err != nil {
		return nil, err
	}
	play, err := mancala.NewGameFrom(rules, start)
	if err != nil {
		return nil, err
	}
	return a.begin(ctx, caller, play, request, request.Position != "" && !isUsualStart(play))
}

func (a *App) rematch(ctx context.Context, caller Caller, request StartRequest) (*Game, error) {
	if request.Rules+request.Position+request.First != "" || request.Shuffled || request.Seeds != nil {
		return nil, BadField("rematch")
	}
	old, err := a.loadToRead(ctx, caller, request.Rematch)
	if err != nil {
		return nil, err
	}
	play, err := mancala.NewGameFrom(old.play.Rules(), old.play.Start())
	if err != nil {
		return nil, err
	}
	request.South, request.North = cmp.Or(request.South, old.Seats[mancala.North]), cmp.Or(request.North, old.Seats[mancala.South])
	return a.begin(ctx, caller, play, request, old.unrated && !isUsualStart(play))
}

// StartFrom saves a game that was set up, perhaps with moves, to be played on.
func (a *App) StartFrom(ctx context.Context, caller Caller, play *mancala.Game, south, north Seat) (*Game, error) {
	return a.begin(ctx, caller, play, StartRequest{South: south, North: north}, !isUsualStart(play) || len(play.Moves()) > 0)
}

func (a *App) begin(ctx context.Context, caller Caller, play *mancala.Game, request StartRequest, unrated bool) (*Game, error) {
	if err := caller.mayUseLibrary(); err != nil {
		return nil, err
	}
	seats := [2]Seat{request.South.or(Human), request.North.or(engine.Easy().String())}
	friend := slices.IndexFunc(seats[:], func(seat Seat) bool { return seat.Player == Friend })
	if friend >= 0 {
		seats = [2]Seat{request.South.or(Human), request.North.or(Human)}
		seats[friend].Player = Human
	}
	g, err := newSavedGame(play, seats)
	if err == nil && friend >= 0 {
		err = a.referee.invite(ctx, caller, g, sides[friend], request.Clock)
	} else if err == nil && request.Clock != nil {
		err = BadField("clock")
	}
	if err != nil {
		return nil, err
	}
	g.ID, g.unrated = caller.idFor(request.Key), unrated
	return a.add(ctx, caller, g)
}

func (r StartRequest) start(rules mancala.Rules, random *rand.Rand) (mancala.Position, error) {
	start, err := parseStart(rules, r.Position, r.Layout)
	if err != nil {
		return start, err
	}
	if r.Shuffled {
		if r.Position != "" {
			return start, BadField("shuffled")
		}
		start = rules.ShuffledStart(random)
	}
	switch r.First {
	case "":
		return start, nil
	case RandomFirst:
		return start.WithTurn(sides[random.IntN(len(sides))]), nil
	}
	side, err := parseSide("first", r.First)
	return start.WithTurn(side), err
}
