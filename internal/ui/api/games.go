package api

import (
	"context"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/app/study"
)

// MoveRequest is a move for the side to move, person or computer.
type MoveRequest struct {
	game.Ref
	Move string `json:"move" required:"true"`
	// Thought is the milliseconds from seeing the position to choosing the move, with which a clock allows for lag.
	Thought *int64 `json:"thought"`
}

// ResignRequest gives up for a side, which is usually the game's resigner.
type ResignRequest struct {
	game.Ref
	Side string `json:"side" enum:"south,north"`
}

// SwapRequest answers the swap for the side to move. The computer gives its own answer.
type SwapRequest struct {
	game.Ref
	Take bool `json:"take"`
}

// SeatsRequest replaces either seat or both.
type SeatsRequest struct {
	game.Ref
	South *model.Seat `json:"south"`
	North *model.Seat `json:"north"`
}

func (c *call) start() error {
	request := play.StartRequest{Key: c.Key}
	if err := c.decode(&request); err != nil {
		return err
	}
	started, err := c.App.Play.Start(c.ctx, c.Caller, request)
	if err == nil {
		send(c.out, statusCreated, map[string]string{"Location": "/api/games/" + started.ID}, started)
	}
	return err
}

func (c *call) game() error { return c.answer(c.App.Play.Game(c.ctx, c.Caller, c.ID)) }

// act decodes a body that has a Ref, and then applies the action that it asks for.
func (c *call) act(body any, ref *game.Ref, action func() game.Action) error {
	if err := c.decode(body); err != nil {
		return err
	}
	ref.ID = c.ID
	return c.answer(c.App.Play.Apply(c.ctx, c.Caller, *ref, action()))
}

// acting returns the handler of an action that needs nothing but a revision.
func acting(action game.Action) func(*call) error {
	return func(c *call) error {
		var ref game.Ref
		return c.act(&ref, &ref, func() game.Action { return action })
	}
}

func (c *call) move() error {
	var body MoveRequest
	return c.act(&body, &body.Ref, func() game.Action {
		if body.Thought != nil {
			return game.TimedMove(body.Move, *body.Thought)
		}
		return game.Move(body.Move)
	})
}

func (c *call) resign() error {
	var body ResignRequest
	return c.act(&body, &body.Ref, func() game.Action { return game.Resign(body.Side) })
}

func (c *call) swap() error {
	var body SwapRequest
	return c.act(&body, &body.Ref, func() game.Action { return game.AnswerSwap(body.Take) })
}

func (c *call) setSeats() error {
	var body SeatsRequest
	return c.act(&body, &body.Ref, func() game.Action { return game.SetSeats([2]*model.Seat{body.South, body.North}) })
}

func (c *call) think() error {
	ref := game.Ref{ID: c.ID}
	if err := c.decode(&ref); err != nil {
		return err
	}
	return c.stream(func(ctx context.Context, observer study.Observer) (any, error) {
		choice, err := c.App.Study.Think(ctx, c.Caller, study.ThinkRequest{Ref: ref}, observer)
		return MoveLine{"move", choice}, err
	})
}
