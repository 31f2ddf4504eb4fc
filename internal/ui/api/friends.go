package api

import (
	"context"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/play"
)

func (c *call) join() error { return forward(c, play.JoinRequest{ID: c.ID}, c.Referee.Join) }

// EventLine has the whole game, so whoever has missed some needs only the latest.
type EventLine struct {
	Type  string         `json:"type" enum:"game,pulse"`
	Event int64          `json:"event,omitempty"`
	Game  *game.Snapshot `json:"game,omitempty"`
}

func (c *call) events() error {
	return c.lines(func(ctx context.Context, send func(any)) (any, error) {
		return nil, c.Referee.Follow(ctx, c.Caller, c.ID, func(latest *game.Snapshot) error {
			if latest == nil {
				send(EventLine{Type: "pulse"})
			} else {
				send(EventLine{"game", latest.Revision, latest})
			}
			return ctx.Err()
		})
	})
}

// GuestPort is the second port of a server at home, which lets guests in.
type GuestPort interface {
	// URL returns where guests find it, or "" while it is closed.
	URL() string
	Open() error
	Close()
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
