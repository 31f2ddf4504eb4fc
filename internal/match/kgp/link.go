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

// link carries commands over either transport. Any goroutine may send on it or close it.
type link struct {
	lines   chan outside.Line // closed when the other end hangs up
	close   func()            // frees a send that is blocked
	conn    io.Writer
	sending sync.Mutex
}

func newLink(conn io.ReadWriteCloser) *link {
	closed := make(chan struct{})
	l := &link{lines: make(chan outside.Line, 16), conn: conn, close: sync.OnceFunc(func() {
		close(closed)
		conn.Close()
	})}
	go outside.ReadLines(conn, MaxLine, l.lines, closed)
	return l
}

// send ignores a failure, which the lines will show by ending.
func (l *link) send(commands ...command) {
	var text []byte
	for _, c := range commands {
		text = append(append(text, c.String()...), "\r\n"...)
	}
	l.sending.Lock()
	defer l.sending.Unlock()
	_, _ = l.conn.Write(text)
}

// socket makes a stream of lines of a WebSocket. Clients take each message for one
// command, and some leave out its line ending.
type socket struct {
	conn    *websocket.Conn
	message io.Reader // being read
	midLine bool
}

func newSocket(conn *websocket.Conn) *socket {
	conn.SetReadLimit(-1) // no message is held whole, and lines have their own limit
	return &socket{conn: conn}
}

func (s *socket) Read(into []byte) (n int, err error) {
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

func (s *socket) Write(text []byte) (int, error) {
	for line := range bytes.Lines(text) {
		if err := s.conn.Write(context.Background(), websocket.MessageText, line); err != nil {
			return 0, err
		}
	}
	return len(text), nil
}

func (s *socket) Close() error { return s.conn.CloseNow() }
