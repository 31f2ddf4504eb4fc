//go:build !js

package api

import (
	"context"
	"errors"

	"github.com/sower/sower/internal/app/account"
	"github.com/sower/sower/internal/app/lobby"
	"github.com/sower/sower/internal/app/model"
)

func (c *call) seeks() error      { return c.answer(c.Lobby.List(c.ctx, c.Caller)) }
func (c *call) seek() error       { return forward(c, lobby.SeekRequest{Key: c.Key}, c.Lobby.Seek) }
func (c *call) renewSeek() error  { return c.answer(c.Lobby.Renew(c.ctx, c.Caller, c.ID)) }
func (c *call) acceptSeek() error { return c.answer(c.Lobby.Accept(c.ctx, c.Caller, c.ID)) }
func (c *call) removeSeek() error { return c.noContent(c.Lobby.Remove(c.ctx, c.Caller, c.ID)) }
func (c *call) inbox() error      { return c.answer(c.Lobby.Inbox(c.ctx, c.Caller)) }

// InboxLine has the whole inbox, so whoever has missed some needs only the latest.
type InboxLine struct {
	Type  string       `json:"type" enum:"inbox,pulse"`
	Inbox *lobby.Inbox `json:"inbox,omitempty"`
}

func (c *call) inboxEvents() error {
	feed := c.newFeed()
	follower := c.Lobby.Follow(c.Caller, feed.wake)
	return feed.serve(follower, func(ctx context.Context) (any, error) {
		if err := c.checkStillSignedIn(); err != nil {
			return nil, err
		}
		latest, err := follower.News(ctx)
		if latest == nil {
			return nil, err
		}
		return InboxLine{"inbox", latest}, nil
	})
}

// checkStillSignedIn keeps a stream from outlasting its session.
func (c *call) checkStillSignedIn() error {
	if c.Caller.Session == "" {
		return nil
	}
	now, err := c.Sessions.Identify(c.ctx, c.Caller)
	if errors.Is(err, account.ErrRevoked) || err == nil && now.Visitor != c.Caller.Visitor {
		return model.ErrForbidden
	}
	return err
}
