package api

import (
	"context"
	"errors"
	"maps"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

// The statuses of HTTP, which every transport uses.
const (
	statusOK          = 200
	statusCreated     = 201
	statusNoContent   = 204
	statusBadRequest  = 400
	statusForbidden   = 403
	statusNotFound    = 404
	statusBadMethod   = 405
	statusConflict    = 409
	statusTooLarge    = 413
	statusTooMany     = 429
	statusFailed      = 500
	statusUnavailable = 503
)

// statuses has the codes that are neither bad input nor a fault of the store.
var statuses = map[string]int{
	"forbidden":            statusForbidden,
	"foreign-host":         statusForbidden,
	"cross-origin":         statusForbidden,
	"secret-needed":        statusForbidden,
	"other-host":           statusForbidden,
	"not-your-turn":        statusForbidden,
	"bad-invitation":       statusForbidden,
	"bad-code":             statusForbidden,
	"game-is-live":         statusForbidden,
	"account-needed":       statusForbidden,
	"account-closed":       statusForbidden,
	"bad-recovery-code":    statusForbidden,
	"bad-passkey":          statusForbidden,
	"player-unavailable":   statusForbidden,
	"pupil-account":        statusForbidden,
	"position-is-homework": statusForbidden,
	"game-has-homework":    statusForbidden,
	"bad-club-invitation":  statusForbidden,
	"event-not-invited":    statusForbidden,
	"no-such-event":        statusNotFound,
	"no-such-club":         statusNotFound,
	"no-such-member":       statusNotFound,
	"no-such-homework":     statusNotFound,
	"stale-event":          statusConflict,
	"pair-changed":         statusConflict,
	"result-changed":       statusConflict,
	"last-coach":           statusConflict,
	"name-taken":           statusConflict,
	"has-account":          statusConflict,
	"own-seek":             statusConflict,
	"too-many-seeks":       statusTooMany,
	"too-many-tries":       statusTooMany,
	"too-many-accounts":    statusTooMany,
	"no-such-user":         statusNotFound,
	"no-such-seek":         statusNotFound,
	"library-unreachable":  statusUnavailable,
	"own-invitation":       statusConflict,
	"invitation-used":      statusConflict,
	"not-joined":           statusConflict,
	"resign-first":         statusConflict,
	"too-fast":             statusTooMany,
	"over-quota":           statusTooMany,
	"too-many-friends":     statusTooMany,
	"host-failed":          statusFailed,
	"no-such-game":         statusNotFound,
	"no-such-player":       statusNotFound,
	"unclear-player":       statusNotFound,
	"no-such-session":      statusNotFound,
	"no-such-route":        statusNotFound,
	"bad-method":           statusBadMethod,
	"stale-game":           statusConflict,
	"too-large":            statusTooLarge,
	"server-failed":        statusFailed,
	"library-busy":         statusUnavailable,
	"too-many-searches":    statusUnavailable,
	"server-busy":          statusUnavailable,
	"server-stopping":      statusUnavailable,
}

// ErrNoRoute refuses a path.
var ErrNoRoute error = i18n.NewError("no-such-route", nil)

var errHostFailed = i18n.NewError("host-failed", nil)

// Failed words a fault that nobody foresaw.
func Failed(cause error) error {
	return i18n.NewError("server-failed", i18n.Values{"cause": cause.Error()})
}

// Fault is an error as a client gets it.
type Fault struct {
	Type    string            `json:"type,omitempty" enum:"error"` // only in a stream
	Code    string            `json:"code"`
	Values  map[string]string `json:"values"`
	Message string            `json:"message"`
	Game    *game.Snapshot    `json:"game,omitempty"`
}

// Refuse answers with an error.
func (a *API) Refuse(caller model.Caller, err error, out Response) {
	status, body := a.explain(caller, err)
	send(out, status, map[string]string{}, body)
}

// explain words an error for the client, and warns of one that is not the client's doing.
func (a *API) explain(caller model.Caller, err error) (int, Fault) {
	coded, ok := errors.AsType[i18n.Coded](err)
	if !ok {
		return a.explain(caller, Failed(err))
	}
	status, listed := statuses[coded.Code()]
	switch {
	case listed:
	case model.IsStoreFault(err):
		status = statusFailed
	default:
		status = statusBadRequest
	}
	if status == statusFailed || model.IsStoreFault(err) && a.isTimeToWarn() {
		a.Warn(err)
	}
	if caller.Role != model.Owner && (status == statusFailed || model.IsStoreFault(err)) {
		coded = errHostFailed // the cause may name the operator's files
	}
	body := Fault{Code: coded.Code(), Values: map[string]string{}, Message: caller.Lang.Explain(coded)}
	maps.Copy(body.Values, coded.Values())
	if stale, ok := errors.AsType[*game.StaleError](err); ok {
		body.Game = stale.Current
	}
	return status, body
}

// isTimeToWarn keeps a passing fault of the store, which every page retries, from flooding the log.
func (a *API) isTimeToWarn() bool {
	const interval = 10 // seconds
	last, now := a.warnedAt.Load(), time.Now().Unix()
	return now-last >= interval && a.warnedAt.CompareAndSwap(last, now)
}

// causeOf returns what to tell the client of an error, or nil if the client has left.
func (c *call) causeOf(err error) error {
	if c.ctx.Err() == nil {
		return err
	}
	if cause, ok := errors.AsType[i18n.Coded](context.Cause(c.ctx)); ok {
		return cause
	}
	return nil
}
