package api

import (
	"context"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/analysis"
)

func (c *call) join() error    { return relay(c, app.JoinRequest{ID: c.ID}, c.App.Join) }
func (c *call) decline() error { return relay(c, c.ref(), c.App.Decline) }

func proposing(kind app.Proposal) func(*call) error {
	return func(c *call) error {
		return relay(c, c.ref(), func(ctx context.Context, caller app.Caller, ref app.Ref) (*app.Game, error) {
			return c.App.Propose(ctx, caller, ref, kind)
		})
	}
}

// eventLine has the whole game, so whoever has missed some needs only the latest.
type eventLine struct {
	Type  string    `json:"type"`
	Event int64     `json:"event,omitempty"`
	Game  *app.Game `json:"game,omitempty"`
}

func (c *call) events() error {
	return c.lines(func(ctx context.Context, send func(any)) (any, error) {
		return nil, c.App.Follow(ctx, c.Caller, c.ID, func(game *app.Game) error {
			if game == nil {
				send(eventLine{Type: "pulse"})
			} else {
				send(eventLine{"game", game.Revision, game})
			}
			return ctx.Err()
		})
	})
}

func (c *call) keptReview() error { return c.answer(c.App.KeptReview(c.ctx, c.Caller, c.ID)) }

func (c *call) keepReview() error {
	var review analysis.Review
	if err := c.decode(&review); err != nil {
		return err
	}
	return c.answer(c.App.KeepReview(c.ctx, c.Caller, c.ID, &review))
}
