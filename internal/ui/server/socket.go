package server

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/ui/api"
)

const socketPath = "/api/socket"

// socket carries the long requests of one page. A browser opens only six connections to a
// server for plain requests, so a few tabs that stream would hold up all the others.
func (s *server) socket(w http.ResponseWriter, r *http.Request) error {
	connection, err := websocket.Accept(w, r, nil) // which refuses another site's page
	if err != nil {
		return nil //nolint:nilerr // Accept has answered
	}
	defer func() { _ = connection.CloseNow() }() // it may have closed itself
	connection.SetReadLimit(2 * api.MaxBody)
	ctx, cancel := context.WithCancel(r.Context())
	defer context.AfterFunc(s.stopping, cancel)()
	channel := &api.Channel{
		API: s.api, Caller: app.Caller{Role: app.Owner, Lang: language(r)}, Admit: s.limits.admitCall,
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
			return nil //nolint:nilerr // the connection is no longer one of HTTP
		}
		channel.Take(ctx, message, strings.NewReader(message.Body), int64(len(message.Body)))
	}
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
