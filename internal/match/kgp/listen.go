package kgp

import (
	"io"
	"log"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/coder/websocket"
)

// agentListener accepts one agent's connection, on a loopback port of its own.
type agentListener struct {
	env         []string // KGP_HOST and KGP_PORT, for the agent
	connections chan io.ReadWriteCloser
	closed      chan struct{}
	server      io.Closer
}

func listenForAgent(webSocket bool) (*agentListener, error) {
	const loopback = "127.0.0.1"
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.ParseIP(loopback)})
	if err != nil {
		return nil, err
	}
	l := &agentListener{connections: make(chan io.ReadWriteCloser), closed: make(chan struct{}), server: listener}
	host := loopback
	if webSocket {
		host = "ws://" + listener.Addr().String() + "/socket" // the protocol's Python client takes a URL there
		server := &http.Server{Handler: l, ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
		l.server = server
		go func() { _ = server.Serve(listener) }() // returns when the listener is closed
	} else {
		go func() {
			if conn, err := listener.AcceptTCP(); err == nil {
				l.deliver(quickAckConn{conn})
			}
		}()
	}
	l.env = []string{"KGP_HOST=" + host, "KGP_PORT=" + strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)}
	return l, nil
}

func (l *agentListener) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if conn, err := websocket.Accept(w, r, nil); err == nil {
		l.deliver(newWebSocketStream(conn))
	}
}

func (l *agentListener) deliver(conn io.ReadWriteCloser) {
	select {
	case l.connections <- conn:
	case <-l.closed:
		conn.Close()
	}
}

// close stops listening. A connection that was already accepted stays open.
func (l *agentListener) close() {
	close(l.closed)
	l.server.Close()
}

// quickAckConn acknowledges what it reads at once. An agent that writes "move" and then "yield"
// would otherwise wait 40 ms between them, by Nagle's algorithm, and on its own clock.
type quickAckConn struct{ *net.TCPConn }

func (c quickAckConn) Read(into []byte) (int, error) {
	enableQuickAck(c.TCPConn)
	return c.TCPConn.Read(into)
}
