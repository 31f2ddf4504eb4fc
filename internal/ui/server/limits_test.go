package server

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/study"
)

func withLittleMemory(c *Config, _ *tuning) { c.Memory = 30 << 20 }

// stall sends the start of a body, and the status of any answer to a channel.
func (s *site) stall(size int, statuses chan<- int) {
	connection, err := new(net.Dialer).DialContext(s.t.Context(), "tcp", strings.TrimPrefix(s.base, "http://"))
	check(s.t, err)
	s.t.Cleanup(func() { _ = connection.Close() })
	go fmt.Fprintf(connection, "POST /api/view HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", 1<<20, strings.Repeat(" ", size))
	go func() {
		if response, err := http.ReadResponse(bufio.NewReader(connection), nil); err == nil {
			statuses <- response.StatusCode
			_ = response.Body.Close()
		}
	}()
}

func TestLargeBodiesThatStallAreRefusedAndHoldUpNoMove(t *testing.T) {
	s, statuses := start(t, withLittleMemory), make(chan int, 40)
	for range cap(statuses) {
		s.stall(100<<10, statuses)
	}
	if status := <-statuses; status != http.StatusServiceUnavailable {
		t.Errorf("got %d", status)
	}
	s.do("POST "+s.newGame("{}")+"/move", `{"revision": 1, "move": "C"}`).ok(`{"moves": "C"}`)
}

func TestRequestsPastTheLimitAreRefused(t *testing.T) {
	s, statuses := start(t, withLittleMemory), make(chan int, leastRequests+1)
	for range cap(statuses) {
		s.stall(1, statuses)
	}
	if status := <-statuses; status != http.StatusServiceUnavailable {
		t.Errorf("got %d", status)
	}
	s.do("GET /api/catalogue", "").refused(http.StatusServiceUnavailable, "server-busy")
}

func TestAHugeCommentIsRefusedByName(t *testing.T) {
	s := start(t, withLittleMemory)
	limit := study.SharedBudget(1, 30<<20, "", nil).GameLimit()
	file := `[Event "1"] F {` + strings.Repeat("word\n", limit/4) + `} * [Event "2"] E *`
	if got := s.do("POST /api/import", file).ok(`{"imported": 1, "failed": 1}`); !strings.Contains(got.body, "larger than 128 KiB") {
		t.Error(got.body)
	}
}

func TestReadingsOfABoardAndOfMoves(t *testing.T) {
	s := start(t)
	s.do("POST /api/readings", `{"rules": "kalah:pits=2", "position": "1 2 3 4 5 6"}`).ok(`{"readings": [
		{"layout": "pits-first", "start": "1-2-3-4-5-6-S"}, {"layout": "ring", "start": "1-2-4-5-3-6-S"},
		{"layout": "store-first", "start": "2-3-5-6-4-1-S"}, {"layout": "picture", "start": "3-4-2-1-5-6-S"}]}`)
	s.do("POST /api/readings", `{"rules": "kalah", "moves": "3 6 9"}`).ok(`{"readings": [{"moves": "CFc"}, {"numbering": "ring", "moves": "CFb"}]}`)
	s.do("POST /api/readings", `{"position": "1,,2"}`).refused(http.StatusBadRequest, "empty-cell")
	s.do("POST /api/view", `{"moves": "1", "numbering": "roman"}`).refused(http.StatusBadRequest, "bad-field")
	lap := `{"rules": "oware", "position": "0-0-0-0-0-0-1-0-0-0-0-1-23-23-N", "moves": "fAaBbCcDdEeF"`
	s.do("POST /api/view", lap+`}`).ok(`{"ending": "repetition"}`)
	s.do("POST /api/view", lap+`, "playedOn": true}`).ok(`{"ending": "", "legal": "f", "last": {"events": [{"kind": "lift"}]}}`)
}
