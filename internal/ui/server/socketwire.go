package server

import (
	"bufio"
	"bytes"
	"net"
	"net/http"
	"sync"
	"time"
)

// socketWire is the connection under a socket. Most sockets are idle, so it has small buffers in
// place of the 8 KiB that package http would lend, and borrows a large one only to send a message.
type socketWire struct {
	net.Conn
	timeout time.Duration // of each write

	sending sync.Mutex // held for a whole message

	mutex    sync.Mutex    // guards gathered, and keeps the writes in order
	gathered *bytes.Buffer // or nil
}

var messageBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (w *socketWire) Write(part []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.gathered != nil {
		return w.gathered.Write(part)
	}
	return w.writeNow(part)
}

// writeNow closes the connection if it fails, since part of a frame may have gone.
func (w *socketWire) writeNow(data []byte) (count int, err error) {
	if err = w.SetWriteDeadline(time.Now().Add(w.timeout)); err == nil {
		count, err = w.Conn.Write(data)
	}
	if err != nil {
		_ = w.Close() // the write's fault is the one to report
	}
	return count, err
}

// inOneWrite sends all that is written during a call with one system call.
func (w *socketWire) inOneWrite(write func() error) error {
	w.sending.Lock()
	defer w.sending.Unlock()
	buffer := messageBuffers.Get().(*bytes.Buffer)
	defer messageBuffers.Put(buffer)
	buffer.Reset()

	w.mutex.Lock()
	w.gathered = buffer
	w.mutex.Unlock()
	err := write()
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.gathered = nil; err == nil {
		_, err = w.writeNow(buffer.Bytes())
	}
	return err
}

// hijacker puts a socketWire under the socket that is made from its request.
type hijacker struct {
	http.ResponseWriter
	wire *socketWire
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	const size = 256
	connection, lent, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.wire.Conn = connection
	reader := lent.Reader
	if reader.Buffered() == 0 { // or else the client has already begun to send
		reader = bufio.NewReaderSize(connection, size)
	}
	return h.wire, bufio.NewReadWriter(reader, bufio.NewWriterSize(h.wire, size)), nil
}
