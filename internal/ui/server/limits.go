package server

import (
	"bytes"
	"io"
	"net/http"

	"golang.org/x/sync/semaphore"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/api"
)

const (
	// requestBytes is what an open request takes: its buffers, its headers and its stack.
	requestBytes = 64 << 10
	// freeBody is the start of a body that is always read, so that large ones cannot hold up a move.
	freeBody = 4 << 10
	// bodyCopies is how many times over a body is in memory while it is decoded.
	bodyCopies = 4

	leastRequests, leastBodies = 128, 2 << 20
)

// limits keeps what clients can make the server hold to its share of the memory.
type limits struct {
	requests, bodies, sockets *semaphore.Weighted
	moveSlots                 *semaphore.Weighted // see admit
	connections               *connectionLimit
}

func newLimits(memory, sockets int64) *limits {
	requests := max(memory/requestBytes, leastRequests)
	return &limits{
		requests: semaphore.NewWeighted(requests), bodies: semaphore.NewWeighted(max(memory/bodyCopies, leastBodies)),
		moveSlots:   semaphore.NewWeighted(requests),
		sockets:     semaphore.NewWeighted(max(sockets, requests)),
		connections: newConnectionLimit(int(2 * (requests + max(sockets, requests)))), // the rest can be told why they are refused
	}
}

// admit refuses a request while too many are open. Among strangers, some request slots are
// reserved for the small requests of a game, which take one only once their body has arrived. So
// stalled uploads and downloads keep no move out while there are connections to spare.
func (l *limits) admit(route api.Route, next handlerFunc) handlerFunc {
	return func(w http.ResponseWriter, r *http.Request) error {
		slots := l.requests
		if route.Limits.Reserved && callerOf(r).Role != model.Owner && r.ContentLength >= 0 && r.ContentLength <= freeBody {
			body, err := io.ReadAll(r.Body)
			if err != nil {
				return i18n.NewError("bad-request", nil)
			}
			slots, r.Body = l.moveSlots, io.NopCloser(bytes.NewReader(body))
		}
		if !slots.TryAcquire(1) {
			w.Header().Set("Connection", "close") // or its body would be waited for
			return model.ErrBusy
		}
		defer slots.Release(1)
		return next(w, r)
	}
}

// admitCall is admit for a request that has come whole, through a socket.
func (l *limits) admitCall(route api.Route, size int64) (done func(), err error) {
	size = max(size-freeBody, 0)
	switch {
	case route.Kind == api.Watch && size == 0:
		return func() {}, nil // the memory for its socket covers it
	case route.Limits.Reserved && !route.Limits.TakesSeat && size == 0:
		if !l.moveSlots.TryAcquire(1) {
			return nil, model.ErrBusy
		}
		return func() { l.moveSlots.Release(1) }, nil
	case route.Kind != api.Search:
		return nil, api.ErrNoRoute
	}
	if !l.requests.TryAcquire(1) {
		return nil, model.ErrBusy
	}
	if !l.bodies.TryAcquire(size) {
		l.requests.Release(1)
		return nil, model.ErrBusy
	}
	return func() {
		l.requests.Release(1)
		l.bodies.Release(size)
	}, nil
}

// meteredBody reserves memory for a body as it arrives.
type meteredBody struct {
	body       io.Reader
	header     http.Header // of the answer
	memory     *semaphore.Weighted
	read, held int64
}

func (m *meteredBody) Read(buffer []byte) (int, error) {
	count, err := m.body.Read(buffer)
	m.read += int64(count)
	if more := m.read - freeBody - m.held; more > 0 {
		if !m.memory.TryAcquire(more) {
			m.header.Set("Connection", "close")
			return 0, model.ErrBusy
		}
		m.held += more
	}
	return count, err
}

func (m *meteredBody) release() { m.memory.Release(m.held) }
