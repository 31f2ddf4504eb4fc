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

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/ui/api"
)

const (
	socketPath = "/api/socket"
	// socketCalls may be open at once on the socket of anyone but the owner.
	socketCalls = 8
)

// socket carries the long requests of one page, and its moves. A browser opens only six connections to a
// server for plain requests, so a few tabs that stream would hold up all the others.
func (s *server) socket(w http.ResponseWriter, r *http.Request) error {
	caller := callerOf(r)
	caller.Socket = s.socketsOpened.Add(1)
	keys := s.keysOf(r, caller)
	end, err := s.rates.open(keys, streams)
	if err != nil {
		return err
	}
	if !s.limits.sockets.TryAcquire(1) {
		end()
		return model.ErrBusy
	}
	admit, wire := s.admission(keys, caller), &socketWire{timeout: s.writeTimeout}
	s.background.Add(1)                                                                                                // while a shutdown still waits for this request
	connection, refusal := websocket.Accept(hijacker{w, wire}, r, &websocket.AcceptOptions{OriginPatterns: s.trusted}) // which refuses another site's page
	// Returning frees the request, and the large stack that served it.
	go func() {
		defer s.background.Done()
		defer s.limits.sockets.Release(1)
		defer end()
		if refusal == nil {
			s.serveSocket(connection, wire, caller, admit)
		}
	}()
	return nil
}

type admission func(api.Route, *api.Request) (done func(), err error)

// admission returns what limits the calls on one socket.
func (s *server) admission(keys rateKeys, caller model.Caller) admission {
	if caller.Role == model.Owner {
		return func(route api.Route, request *api.Request) (func(), error) {
			return s.limits.admitCall(route, request.Size)
		}
	}
	open := semaphore.NewWeighted(socketCalls)
	return func(route api.Route, request *api.Request) (func(), error) {
		if err := s.rates.charge(keys, 0); err != nil {
			return nil, err
		}
		if !open.TryAcquire(1) {
			return nil, errTooFast
		}
		done, err := s.limits.admitCall(route, request.Size)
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

func (s *server) serveSocket(connection *websocket.Conn, wire *socketWire, caller model.Caller, admit admission) {
	defer s.metrics.countSocket()()
	connection.SetReadLimit(2 * api.MaxBody)
	ctx, cancel := context.WithCancel(s.stopping)
	s.pingLoop(ctx, connection, cancel)
	session := &sessionCheck{server: s}
	defer s.api.Referee.Watch(caller.Person(), session.notify)()
	channel := &api.Channel{
		API: s.api, Caller: caller, Admit: admit, Identify: session.identify,
		Send: func(reply api.Reply) error {
			// The wire has the timeout, and the reader closes the connection when ctx ends.
			return wire.inOneWrite(func() error { return wsjson.Write(context.Background(), connection, reply) })
		},
	}
	defer channel.Wait()
	defer func() { _ = connection.CloseNow() }() // which ends any write; it may have closed itself
	defer cancel()
	for {
		message, err := s.readMessage(ctx, connection)
		if err != nil {
			return
		}
		channel.Take(ctx, message, strings.NewReader(message.Body), int64(len(message.Body)))
	}
}

// pingLoop finds out that a phone has gone without a word, which would leave its player shown as present.
func (s *server) pingLoop(ctx context.Context, connection *websocket.Conn, gone func()) {
	time.AfterFunc(s.pingEvery, func() {
		patient, stop := context.WithTimeout(ctx, s.pingEvery)
		defer stop()
		if connection.Ping(patient) != nil {
			gone()
			return
		}
		s.pingLoop(ctx, connection, gone)
	})
}

func (s *server) readMessage(ctx context.Context, connection *websocket.Conn) (message api.Message, err error) {
	_, reader, err := connection.Reader(ctx)
	if err != nil {
		return message, err
	}
	body := &meteredBody{body: reader, header: http.Header{}, memory: s.limits.bodies}
	defer body.release()
	text, err := io.ReadAll(body)
	if err != nil {
		return message, err
	}
	err = json.Unmarshal(text, &message)
	return message, err
}
