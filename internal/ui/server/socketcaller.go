package server

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/sower/sower/internal/app/account"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/ui/api"
)

// sessionTrusted is how long a socket's moves go without a look at its session, unless its person
// is notified, as they are when a session is revoked.
const sessionTrusted = time.Minute

// sessionCheck keeps a socket from outlasting the revoking of its session.
type sessionCheck struct {
	server       *server
	notices      atomic.Int64
	lastVerified atomic.Pointer[verified]
}

// verified is a look that found the session as the socket began with it.
type verified struct {
	at      time.Time
	notices int64
}

func (c *sessionCheck) notify() { c.notices.Add(1) }

// identify brings a call's caller up to date.
func (c *sessionCheck) identify(route api.Route, caller *model.Caller) error {
	notices, last := c.notices.Load(), c.lastVerified.Load()
	if caller.Session == "" || route.Limits.Reserved && last != nil && last.notices == notices && time.Since(last.at) < sessionTrusted {
		caller.Newcomer = false
		return nil
	}
	now, err := c.server.api.Sessions.Identify(c.server.stopping, *caller)
	switch {
	case errors.Is(err, account.ErrRevoked):
		return model.ErrForbidden
	case err == nil && now.Visitor == caller.Visitor && !now.Newcomer:
		c.lastVerified.Store(&verified{time.Now(), notices})
	}
	*caller = now
	return err
}
