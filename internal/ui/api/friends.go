//go:build !js

package api

import (
	"context"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/play"
)

func (c *call) join() error { return forward(c, play.JoinRequest{ID: c.ID}, c.Referee.Join) }

func (c *call) claim() error {
	return forward(c, play.ClaimRequest{Ref: game.Ref{ID: c.ID}}, c.Referee.Claim)
}

// SayRequest sends the opponent a phrase.
type SayRequest struct {
	Phrase game.Phrase `json:"phrase" required:"true"`
}

func (c *call) say() error {
	var body SayRequest
	return c.act(&body, &game.Ref{}, func() game.Action { return game.Say(body.Phrase) })
}

// checkNotPlaying lets a page ask before it gives a position to the engine in the browser.
func (c *call) checkNotPlaying() error {
	var spec game.Spec
	if err := c.decode(&spec); err != nil {
		return err
	}
	board, err := spec.Play()
	if err == nil {
		err = c.App.Play.CheckNotPlaying(c.ctx, c.Caller, board)
	}
	return c.answer(struct{}{}, err)
}

// EventLine has the whole game, so whoever has missed some needs only the latest.
type EventLine struct {
	Type  string         `json:"type" enum:"game,pulse"`
	Event int64          `json:"event,omitempty"`
	Game  *game.Snapshot `json:"game,omitempty"`
}

func (c *call) events() error {
	feed := c.newFeed()
	follower := c.Referee.Follow(c.Caller, c.ID, feed.wake)
	return feed.serve(follower, func(ctx context.Context) (any, error) {
		latest, err := follower.News(ctx)
		if latest == nil {
			return nil, err
		}
		return EventLine{"game", latest.Revision, latest}, nil
	})
}

// Network says where guests are let in.
type Network struct {
	URL string `json:"url"`
}

func (c *call) network() error { return c.answer(Network{c.GuestPort.URL()}, nil) }

func (c *call) openNetwork() error {
	if err := c.GuestPort.Open(); err != nil {
		return err
	}
	return c.network()
}

func (c *call) closeNetwork() error {
	c.GuestPort.Close()
	return c.network()
}

// EngineAddress is where a browser finds the worker that searches for it, or "" while the host has to search.
type EngineAddress struct {
	Worker string `json:"worker"`
}

func (c *call) engine() error { return c.answer(EngineAddress{c.EngineAddress()}, nil) }
