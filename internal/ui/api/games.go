package api

import (
	"context"
	"math"

	"github.com/sower/sower/internal/app"
)

func (c *call) start() error {
	request := app.StartRequest{Key: c.Key}
	if err := c.decode(&request); err != nil {
		return err
	}
	game, err := c.App.Start(c.ctx, c.Caller, request)
	if err == nil {
		send(c.out, statusCreated, map[string]string{"Location": "/api/games/" + game.ID}, game)
	}
	return err
}

func (c *call) game() error { return c.answer(c.App.Game(c.ctx, c.Caller, c.ID)) }

func (c *call) delete() error {
	revision, err := c.number("revision", app.AnyRevision, math.MaxInt64)
	if err == nil {
		err = c.App.Delete(c.ctx, c.Caller, app.Ref{ID: c.ID, Revision: revision})
	}
	if err == nil {
		c.out.Begin(statusNoContent, nil)
	}
	return err
}

func (c *call) ref() app.Ref { return app.Ref{ID: c.ID} }

func (c *call) move() error    { return relay(c, app.MoveRequest{Ref: c.ref()}, c.App.Move) }
func (c *call) undo() error    { return relay(c, c.ref(), c.App.Undo) }
func (c *call) redo() error    { return relay(c, c.ref(), c.App.Redo) }
func (c *call) agree() error   { return relay(c, c.ref(), c.App.Agree) }
func (c *call) resign() error  { return relay(c, app.ResignRequest{Ref: c.ref()}, c.App.Resign) }
func (c *call) players() error { return relay(c, app.SeatsRequest{Ref: c.ref()}, c.App.SetSeats) }

// relay fills in a request from the body, and answers with what the app makes of it.
func relay[Request, Answer any](c *call, request Request, act func(context.Context, app.Caller, Request) (Answer, error)) error {
	if err := c.decode(&request); err != nil {
		return err
	}
	return c.answer(act(c.ctx, c.Caller, request))
}

func (c *call) think() error {
	ref := c.ref()
	if err := c.decode(&ref); err != nil {
		return err
	}
	return c.stream(func(ctx context.Context, observer app.Observer) (any, error) {
		choice, err := c.App.Think(ctx, c.Caller, app.ThinkRequest{Ref: ref}, observer)
		return moveLine{"move", choice}, err
	})
}
