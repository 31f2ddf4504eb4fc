package kgp

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync"

	"github.com/coder/websocket"

	"github.com/sower/sower/internal/match/outside"
)

// connection carries commands over TCP or WebSocket. Any goroutine may send on it or close it.
type connection struct {
	lines   chan outside.Line // closed when the other end hangs up
	close   func()            // also unblocks a send
	conn    io.Writer
	sending sync.Mutex
}

func newConnection(conn io.ReadWriteCloser) *connection {
	closed := make(chan struct{})
	l := &connection{lines: make(chan outside.Line, 16), conn: conn, close: sync.OnceFunc(func() {
		close(closed)
		conn.Close()
	})}
	go outside.ReadLines(conn, MaxLine, l.lines, closed)
	return l
}

// send ignores write errors, since a broken connection also closes the lines channel.
func (l *connection) send(commands ...command) {
	var text []byte
	for _, c := range commands {
		text = append(append(text, c.String()...), "\r\n"...)
	}
	l.sending.Lock()
	defer l.sending.Unlock()
	_, _ = l.conn.Write(text)
}

// webSocketStream adapts a WebSocket to a stream of lines. It sends each line as one message, and adds
// the line ending that some clients leave out.
type webSocketStream struct {
	conn    *websocket.Conn
	message io.Reader // being read
	midLine bool
}

func newWebSocketStream(conn *websocket.Conn) *webSocketStream {
	conn.SetReadLimit(-1) // no message is held whole, and lines have their own limit
	return &webSocketStream{conn: conn}
}

func (s *webSocketStream) Read(into []byte) (n int, err error) {
	for n == 0 && err == nil && len(into) > 0 {
		switch {
		case s.message != nil:
			if n, err = s.message.Read(into); n > 0 {
				s.midLine = into[n-1] != '\n'
			}
			if errors.Is(err, io.EOF) {
				s.message, err = nil, nil
			}
		case s.midLine:
			n, s.midLine = copy(into, "\n"), false
		default:
			_, s.message, err = s.conn.Reader(context.Background())
		}
	}
	return n, err
}

func (s *webSocketStream) Write(text []byte) (int, error) {
	for line := range bytes.Lines(text) {
		if err := s.conn.Write(context.Background(), websocket.MessageText, line); err != nil {
			return 0, err
		}
	}
	return len(text), nil
}

func (s *webSocketStream) Close() error { return s.conn.CloseNow() }
