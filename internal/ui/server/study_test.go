package server

import (
	"net/http"
	"path"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app"
)

const (
	// trap is a position of kalah in which A wins by 10, and C by only 2.
	trap = `"rules": "kalah", "position": "1-0-1-0-0-0-0-0-0-0-9-1-0-0-S"`
	// endless is an analysis that outlasts any test.
	endless = `{"rules": "awele:seeds=5", "milliseconds": 600000}`
)

// lastLine returns the end of a stream as an answer of its own.
func (r reply) lastLine() reply {
	lines := strings.Split(strings.TrimSpace(r.body), "\n")
	r.body = lines[len(lines)-1]
	return r
}

func TestAnalysisEndsInExactValues(t *testing.T) {
	s := start(t)
	s.do("POST /api/analysis", `{`+trap+`}`).lastLine().ok(`{"type": "analysis", "done": true, "turn": "south", "best": "A", "chain": "A",
		"value": {"seeds": 10, "certainty": "exact", "lower": 10, "upper": 10},
		"moves": [{"move": "A", "value": {"seeds": 10}}, {"move": "C", "value": {"certainty": "exact"}}]}`)
	s.do("POST /api/hint?lang=es", `{`+trap+`, "milliseconds": 60000}`).ok(`{"move": "A", "chain": "A",
		"text": "Al jugar el hoyo A capturas 9 semillas (y la última sembrada) del hoyo e del rival. Con el mejor juego, ganas por 10 semillas."}`)
}

func TestAnalysesAreCappedStopWhenLeftAndNeverHoldUpAGame(t *testing.T) {
	s := start(t)
	const figures = `{"type": "analysis", "done": false, "moves": [{"move": "B"}, {}, {}, {}, {}]}`
	first := s.stream("POST /api/analysis", endless).next(figures)
	s.stream("POST /api/analysis", endless).next(figures)
	third := s.stream("POST /api/analysis", endless).next(waitingLine)

	game := s.newGame(`{"south": {"player": "1"}}`)
	s.think(game).next(`{"type": "move"}`)
	s.do("POST /api/hint", `{"game": "`+path.Base(game)+`", "milliseconds": 10}`).ok("")

	first.leave()
	third.next(figures)
	s.stop()
	last := ""
	for third.lines.Scan() {
		last = third.lines.Text()
	}
	if !strings.Contains(last, `"code":"server-stopping"`) {
		t.Errorf("the analysis ended with %s", last)
	}
}

func TestHintsTakeTurnsSoThatTheirSolversStayWithinTheMemory(t *testing.T) {
	s := start(t, inApp(func(config *app.Config) { config.Budget.Waiting = -1 }))
	statuses := make(chan int, 2)
	for range cap(statuses) {
		request := s.request(t.Context(), "POST /api/hint", endless)
		go func() {
			if response, err := s.client.Do(request); err == nil {
				response.Body.Close()
				statuses <- response.StatusCode
			}
		}()
	}
	if status := <-statuses; status != http.StatusServiceUnavailable {
		t.Errorf("a second hint at once got the status %d", status)
	}
}

func TestReviewOfASavedGame(t *testing.T) {
	s := start(t)
	game := s.newGame(`{"rules": "kalah", "position": "1-0-1-0-0-0-0-0-0-0-9-1-0-5-S", "south": {"name": "Ada"}}`)
	request := `{"game": "` + path.Base(game) + `"}`
	s.do("POST /api/review", request).refused(http.StatusBadRequest, "nothing-to-review")
	s.do("POST "+game+"/move", `{"revision": 1, "move": "C"}`).ok("")
	s.do("POST "+game+"/resign", `{"revision": 2, "side": "south"}`).ok("")
	file := s.do("POST /api/review?lang=fr", request).lastLine().ok(`{"type": "review", "rules": "kalah", "exact": true, "turningPoint": 1,
		"advantage": [{"seeds": 5}, {"certainty": "exact"}], "chances": [100, 0], "south": {"blunders": 1, "choices": 1}, "north": {"accuracy": 100},
		"moves": [{"move": "C", "side": "south", "verdict": "blunder", "chanceLost": 100, "reason": {"kind": "misses-capture"},
		"exact": true, "forced": false, "best": "A", "losses": {"A": 0}}]}`).text("ogn")
	for _, part := range []string{`[South "Ada"]`, `[Termination "South resigned"]`, "{ Gaffe", "A+10"} {
		if !strings.Contains(file, part) {
			t.Errorf("no %s in\n%s", part, file)
		}
	}
	s.do("POST /api/hint", request).refused(http.StatusBadRequest, "already-over")
}

func TestStudiesRefuseBadInput(t *testing.T) {
	s := start(t)
	for _, route := range []string{"POST /api/analysis", "POST /api/hint", "POST /api/review"} {
		for body, code := range map[string]string{
			`{"rules": "chess"}`:               "unknown-game",
			`{"position": "1-2-3"}`:            "position-length",
			`{"rules": "awele", "moves": "A"}`: "must-cross",
			`{"milliseconds": 0}`:              "bad-field",
			`{"milliseconds": 600001}`:         "bad-field",
			`{"game": "x", "moves": "A"}`:      "bad-field",
		} {
			s.do(route, body).refused(http.StatusBadRequest, code)
		}
		s.do(route, `{"game": "x"}`).refused(http.StatusNotFound, "no-such-game")
	}
}
