package server

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"golang.org/x/sync/semaphore"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/ui/api"
)

const (
	socketPath = "/api/socket"
	// socketCalls may be open at once on the socket of anyone but the owner.
	socketCalls = 8
)

// socket carries the long requests of one page. A browser opens only six connections to a
// server for plain requests, so a few tabs that stream would hold up all the others.
func (s *server) socket(w http.ResponseWriter, r *http.Request) error {
	caller := callerOf(r)
	end, err := s.rates.open(r, caller)
	if err != nil {
		return err
	}
	if !s.limits.sockets.TryAcquire(1) {
		end()
		return app.ErrBusy
	}
	admit := s.admission(s.rates.keysOf(r, caller.Visitor), caller)
	s.background.Add(1)                                                                                // while a shutdown still waits for this request
	connection, refusal := websocket.Accept(w, r, &websocket.AcceptOptions{OriginPatterns: s.trusted}) // which refuses another site's page
	// Returning frees the request, and the large stack that served it.
	go func() {
		defer s.background.Done()
		defer s.limits.sockets.Release(1)
		defer end()
		if refusal == nil {
			s.converse(connection, caller, admit)
		}
	}()
	return nil
}

type admission func(api.Route, int64) (done func(), err error)

// admission returns what limits the calls on one socket.
func (s *server) admission(keys rateKeys, caller app.Caller) admission {
	if caller.Role == app.Owner {
		return s.limits.admitCall
	}
	open := semaphore.NewWeighted(socketCalls)
	return func(route api.Route, size int64) (func(), error) {
		if !s.rates.allow(keys, 0) || !open.TryAcquire(1) {
			return nil, errTooFast
		}
		done, err := s.limits.admitCall(route, size)
		if err != nil {
			open.Release(1)
			return nil, err
		}
		return func() {
			done()
			open.Release(1)
		}, nil
	}
}

func (s *server) converse(connection *websocket.Conn, caller app.Caller, admit admission) {
	defer s.metrics.countSocket()()
	defer func() { _ = connection.CloseNow() }() // it may have closed itself
	connection.SetReadLimit(2 * api.MaxBody)
	ctx, cancel := context.WithCancel(s.stopping)
	s.keepAsking(ctx, connection, cancel)
	channel := &api.Channel{
		API: s.api, Caller: caller, Admit: admit,
		Send: func(reply api.Reply) error {
			patient, stop := context.WithTimeout(ctx, s.writeTimeout)
			defer stop()
			return wsjson.Write(patient, connection, reply)
		},
	}
	defer channel.Wait()
	defer cancel()
	for {
		message, err := s.readMessage(ctx, connection)
		if err != nil {
			return
		}
		channel.Take(ctx, message, strings.NewReader(message.Body), int64(len(message.Body)))
	}
}

// keepAsking finds out that a phone has gone without a word, which would leave its player shown as present.
func (s *server) keepAsking(ctx context.Context, connection *websocket.Conn, gone func()) {
	time.AfterFunc(s.pingEvery, func() {
		patient, stop := context.WithTimeout(ctx, s.pingEvery)
		defer stop()
		if connection.Ping(patient) != nil {
			gone()
			return
		}
		s.keepAsking(ctx, connection, gone)
	})
}

func (s *server) readMessage(ctx context.Context, connection *websocket.Conn) (message api.Message, err error) {
	_, reader, err := connection.Reader(ctx)
	if err != nil {
		return message, err
	}
	body := &meteredBody{body: reader, header: http.Header{}, room: s.limits.bodies}
	defer body.release()
	text, err := io.ReadAll(body)
	if err != nil {
		return message, err
	}
	err = json.Unmarshal(text, &message)
	return message, err
}
