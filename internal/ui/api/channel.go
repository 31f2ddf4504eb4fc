package api

import (
	"bytes"
	"context"
	"io"
	"net/url"
	"strings"
	"sync"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

// Channel carries many requests at once over one stream of messages, such as a WebSocket.
type Channel struct {
	API    *API
	Caller model.Caller
	// Send delivers a part of an answer. It may be called from several goroutines.
	Send func(Reply) error
	// Admit, if set, may refuse a request, and returns what to call at its end.
	Admit func(route Route, request *Request) (done func(), err error)
	// Identify, if set, brings a request's Caller up to date. Unlike Admit, it runs in the request's own goroutine.
	Identify func(Route, *model.Caller) error

	calls   sync.Map // the cancel function of each open call, by its number
	running sync.WaitGroup
}

// Message is a request, or the cancelling of one.
type Message struct {
	Call   int64  `json:"call"` // a number of the client's choosing
	Method string `json:"method"`
	URL    string `json:"url"` // a path and a query
	Body   string `json:"body"`
	Cancel bool   `json:"cancel"`
}

// Reply is the next part of the answer to a call: first its status, then data, then its end.
type Reply struct {
	Call   int64  `json:"call"`
	Status int    `json:"status,omitempty"`
	Data   string `json:"data,omitempty"`
	End    bool   `json:"end,omitempty"`
	Broken bool   `json:"broken,omitempty"` // what came must not pass for the whole
}

// Take acts on a message, without waiting for its answer. The body stands for the message's own.
func (c *Channel) Take(ctx context.Context, message Message, body io.Reader, size int64) {
	if earlier, ok := c.calls.Load(message.Call); ok || message.Cancel {
		if cancel, ok := earlier.(context.CancelFunc); ok {
			cancel()
		}
		return
	}
	out, request := &replies{channel: c, call: message.Call}, Request{Caller: c.Caller, Body: body, Size: size}
	route, done, err := c.admit(message, &request)
	if err != nil {
		c.API.Refuse(request.Caller, err, out)
		out.end(nil)
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	c.calls.Store(message.Call, cancel)
	c.running.Add(1)
	out.finish = func(fault error) {
		defer c.running.Done()
		defer cancel()
		c.calls.Delete(out.call)
		done()
		out.end(fault)
	}
	go c.serve(ctx, route, request, out)
}

func (c *Channel) serve(ctx context.Context, route Route, request Request, out *replies) {
	if c.Identify != nil {
		if err := c.Identify(route, &request.Caller); err != nil {
			c.API.Refuse(request.Caller, err, out)
			out.finish(nil)
			return
		}
	}
	if fault := c.API.Serve(ctx, route, request, out); !out.detached {
		out.finish(fault)
	}
}

func (c *Channel) admit(message Message, request *Request) (route Route, done func(), err error) {
	address, err := url.Parse(message.URL)
	if err != nil {
		return route, nil, ErrNoRoute
	}
	request.Query = address.Query()
	if lang, ok := i18n.Match(request.Query.Get("lang")); ok {
		request.Caller.Lang = lang
	}
	var found bool
	if route, request.ID, found = Find(message.Method, address.Path); !found || !c.API.Serves(route) {
		return route, nil, ErrNoRoute
	}
	if c.Admit == nil {
		return route, func() {}, nil
	}
	done, err = c.Admit(route, request)
	return route, done, err
}

// Wait returns once every call has ended.
func (c *Channel) Wait() { c.running.Wait() }

// replies is a [Response] that sends its status with its first data, and its last data with its end.
type replies struct {
	channel *Channel
	call    int64
	status  int
	data    strings.Builder

	finish   func(fault error)
	detached bool // its handler has returned, and will finish it later
}

func (r *replies) Begin(status int, _ map[string]string) { r.status = status }

func (r *replies) Write(part []byte) (int, error) {
	const largest = 256 << 10
	// Only whole lines are sent, so that no character is cut in two.
	if r.data.Write(part); r.data.Len() > largest && bytes.HasSuffix(part, []byte{'\n'}) {
		return len(part), r.Flush()
	}
	return len(part), nil
}

func (r *replies) Flush() error { return r.send(Reply{}) }

func (r *replies) end(fault error) { _ = r.send(Reply{End: true, Broken: fault != nil}) } // the client may have gone

func (r *replies) send(reply Reply) error {
	reply.Call, reply.Status, reply.Data = r.call, r.status, r.data.String()
	r.status, r.data = 0, strings.Builder{}
	return r.channel.Send(reply)
}
