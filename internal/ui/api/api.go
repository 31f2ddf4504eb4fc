// Package api turns the requests of docs/reference/http-api.md into calls of package app, and
// its answers into JSON. It leaves the carrying of them to others, and so builds
// without net/http.
package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"sync/atomic"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/account"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
)

// API answers requests.
type API struct {
	App *app.App
	// A server has a Referee. At home it may have a GuestPort, and a host has the last two.
	Referee   *play.Referee
	GuestPort GuestPort
	Sessions  *account.Sessions
	// EngineAddress returns that of the worker that searches in a browser, or "".
	EngineAddress func() string
	Shared

	// Warn is told of faults that are not the client's doing.
	Warn     func(error)
	warnedAt atomic.Int64 // the Unix time of the last warning of a passing fault
}

// GuestPort is the second port of a server at home, which lets guests in.
type GuestPort interface {
	// URL returns where guests find it, or "" while it is closed.
	URL() string
	Open() error
	Close()
}

// Request is what a client sent to a route.
type Request struct {
	Caller model.Caller
	ID     string // what stood for {id} in the route's path
	Key    string // stands for the "key" of a body that has none
	Query  url.Values
	Body   io.Reader
	Size   int64 // of Body, or -1 if it is unknown
	// SetCookie gives the browser another session's secret. Only a host needs it.
	SetCookie func(secret string)
}

// Response carries an answer back.
type Response interface {
	// Begin is called once, before the first write.
	Begin(status int, headers map[string]string)
	io.Writer
	// Flush delivers what has been written.
	Flush() error
}

// ErrBroken means that a client has part of an answer, which must not pass for the whole.
var ErrBroken = errors.New("the answer was broken off")

// call is one request on its way.
type call struct {
	*API
	Request
	ctx context.Context
	out Response
}

// Serve answers a request, with its error if it fails or panics. It returns an error only
// if the transport must break off the answer. A search that ends because its context was
// cancelled with a translatable cause is answered with that cause.
func (a *API) Serve(ctx context.Context, route Route, request Request, out Response) error {
	c := &call{a, request, ctx, out}
	err := recovering(func() error {
		switch limit := route.Limits.BodyLimit(c.Caller); {
		case (route.Access == WithAccount || route.Access == WithOwnAccount) && c.Caller.Account == "":
			return model.ErrAccountNeeded
		case route.Access == WithOwnAccount && c.Caller.Pupil.Club != "":
			return model.ErrPupil
		case !route.Access.allows(c.Caller):
			return model.ErrForbidden
		case c.Size > limit:
			return TooLarge(limit)
		}
		return route.handle(c)
	})
	if err == nil || errors.Is(err, ErrBroken) {
		return err
	}
	if err = c.causeOf(err); err == nil {
		return ErrBroken
	}
	a.Refuse(request.Caller, err, out)
	return nil
}

// recovering makes an error of a panic: a page would take a dropped connection for a
// server that is away, and ask again for ever.
func recovering(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return work()
}

// answer sends the outcome of a call of the app.
func (c *call) answer(body any, err error) error {
	if err == nil {
		send(c.out, statusOK, map[string]string{}, body)
	}
	return err
}

// noContent is answer for a call that has nothing to say.
func (c *call) noContent(err error) error {
	if err == nil {
		c.out.Begin(statusNoContent, nil)
	}
	return err
}

// forward fills in a request from the body, and answers with what a method of the app makes of it.
func forward[Body, Answer any](c *call, body Body, method func(context.Context, model.Caller, Body) (Answer, error)) error {
	if err := c.decode(&body); err != nil {
		return err
	}
	return c.answer(method(c.ctx, c.Caller, body))
}

func send(out Response, status int, headers map[string]string, body any) {
	headers["Content-Type"] = "application/json"
	out.Begin(status, headers)
	_ = json.NewEncoder(out).Encode(body) // the client has gone, so there is no one to tell
}
