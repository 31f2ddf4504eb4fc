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

// door takes one agent's connection, on a loopback port of its own.
type door struct {
	env     []string // tells the agent where
	arrived chan io.ReadWriteCloser
	closed  chan struct{}
	server  io.Closer
}

func openDoor(webSocket bool) (*door, error) {
	const loopback = "127.0.0.1"
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.ParseIP(loopback)})
	if err != nil {
		return nil, err
	}
	d := &door{arrived: make(chan io.ReadWriteCloser), closed: make(chan struct{}), server: listener}
	host := loopback
	if webSocket {
		host = "ws://" + listener.Addr().String() + "/socket" // the protocol's Python client takes a URL there
		server := &http.Server{Handler: d, ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
		d.server = server
		go func() { _ = server.Serve(listener) }() // until the door closes
	} else {
		go func() {
			if conn, err := listener.AcceptTCP(); err == nil {
				d.admit(promptConn{conn})
			}
		}()
	}
	d.env = []string{"KGP_HOST=" + host, "KGP_PORT=" + strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)}
	return d, nil
}

func (d *door) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if conn, err := websocket.Accept(w, r, nil); err == nil {
		d.admit(newSocket(conn))
	}
}

func (d *door) admit(conn io.ReadWriteCloser) {
	select {
	case d.arrived <- conn:
	case <-d.closed:
		conn.Close()
	}
}

// close leaves the connection that was taken open.
func (d *door) close() {
	close(d.closed)
	d.server.Close()
}

// promptConn acknowledges what it reads at once. An agent that writes "move" and then "yield"
// would otherwise wait 40 ms between them, by Nagle's algorithm, and on its own clock.
type promptConn struct{ *net.TCPConn }

func (c promptConn) Read(into []byte) (int, error) {
	acknowledge(c.TCPConn)
	return c.TCPConn.Read(into)
}
