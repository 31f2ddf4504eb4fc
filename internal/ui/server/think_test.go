package server

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/ui/api"
	"github.com/sower/sower/mancala"
)

const computerToMove = `{"south": {"player": "5"}}`

// heldSearch is a search that lasts until the test ends it.
type heldSearch struct {
	ctx     context.Context
	level   engine.Level
	options engine.Options
	finish  chan engine.Choice
}

// holding starts a server with room for one search and one more waiting.
func holding(t *testing.T, adjustments ...adjustment) (*site, chan heldSearch) {
	t.Helper()
	searches := make(chan heldSearch, 10)
	hold := inApp(func(config *app.Config) {
		config.Budget.Waiting = 1
		config.Choose = func(ctx context.Context, game *mancala.Game, level engine.Level, options engine.Options) (engine.Choice, error) {
			if options.Nodes > 0 {
				return engine.Choose(ctx, game, level, engine.Options{Nodes: 100})
			}
			search := heldSearch{ctx, level, options, make(chan engine.Choice)}
			searches <- search
			time.Sleep(api.ProgressInterval)
			options.Progress(engine.Progress{Fraction: 0.25})
			select {
			case choice := <-search.finish:
				return choice, nil
			case <-ctx.Done():
				return engine.Choice{}, ctx.Err()
			}
		}
	})
	return start(t, append([]adjustment{func(_ *Config, tune *tuning) { tune.moveThreads = 1 }, hold}, adjustments...)...), searches
}

// thought is an open stream of the computer's thinking.
type thought struct {
	t     testing.TB
	lines *bufio.Scanner
	leave func()
}

func (s *site) think(game string) thought {
	s.t.Helper()
	return s.stream("POST "+game+"/think", `{"revision": 1}`)
}

func (s *site) stream(route, body string) thought {
	s.t.Helper()
	response, err := s.client.Do(s.request(s.t.Context(), route, body))
	check(s.t, err)
	leave := func() { response.Body.Close() }
	s.t.Cleanup(leave)
	if got := response.Header.Get("Content-Type"); got != api.StreamType {
		s.t.Fatalf("got %s, %s", response.Status, got)
	}
	return thought{s.t, bufio.NewScanner(response.Body), leave}
}

func (th thought) next(fields string) thought {
	th.t.Helper()
	if !th.lines.Scan() || !includes(parse(th.t, th.lines.Text()), parse(th.t, fields)) {
		th.t.Fatalf("got the line %q (%v), want %s", th.lines.Text(), th.lines.Err(), fields)
	}
	return th
}

const (
	progressLine = `{"type": "progress", "fraction": 0.25}`
	waitingLine  = `{"type": "waiting"}`
)

func TestThinkingStreamsAChoiceAndDoesNotPlayIt(t *testing.T) {
	s, searches := holding(t)
	game, move := s.newGame(computerToMove), mancala.NewMove(mancala.South, 3)
	for text, choice := range map[string]engine.Choice{
		"": {Move: move, Depth: 5},
		"Time ran out, so this move looks only 4 turns ahead.":                 {Move: move, Depth: 4, TimedOut: true},
		"Time ran out within one turn, so this is the best move found so far.": {Move: move, TimedOut: true},
	} {
		stream := s.think(game).next(progressLine)
		search := <-searches
		if search.level.String() != "5" {
			t.Errorf("the search is at level %s", search.level)
		}
		search.finish <- choice
		stream.next(fmt.Sprintf(`{"type": "move", "move": "D", "text": %q}`, text))
	}
	s.do("GET "+game, "").ok(`{"revision": 1, "moves": ""}`)
}

func TestTheExpertKeepsOneWorkspace(t *testing.T) {
	s, searches := holding(t)
	workspaces := map[*engine.Workspace]bool{}
	for _, rules := range []string{"awari", "oware"} {
		stream := s.think(s.newGame(`{"rules": "` + rules + `", "south": {"player": "expert"}}`)).next(progressLine)
		search := <-searches
		workspaces[search.options.Workspace] = true
		search.finish <- engine.Choice{Move: mancala.NewMove(mancala.South, 3), Depth: 20}
		stream.next(`{"type": "move", "move": "D", "text": ""}`)
	}
	if len(workspaces) != 1 || workspaces[nil] {
		t.Errorf("the workspaces were %v", workspaces)
	}
}

func TestTheExpertTakesAPlaceForEachOfItsThreads(t *testing.T) {
	s, _ := holding(t, func(_ *Config, tune *tuning) { tune.moveThreads = 6 })
	game := s.newGame(`{"south": {"player": "expert"}}`)
	for _, first := range []string{progressLine, progressLine, waitingLine} {
		s.think(game).next(first)
	}
}

func TestSearchesAreCappedAndNothingElseWaitsForThem(t *testing.T) {
	s, searches := holding(t)
	game := s.newGame(computerToMove)
	s.think(game).next(progressLine)
	first := <-searches
	second := s.think(game).next(waitingLine)
	s.do("POST "+game+"/think", `{"revision": 1}`).refused(http.StatusServiceUnavailable, "too-many-searches")

	s.do("POST "+s.newGame(`{}`)+"/move", `{"revision": 1, "move": "A"}`).ok(`{"moves": "A"}`)
	s.do("POST "+game+"/agree", `{"revision": 1}`).ok("")
	s.think(s.newGame(`{"south": {"player": "1"}}`)).next(`{"type": "move"}`)
	s.do("POST /api/hint", `{"milliseconds": 10}`).ok("")
	if len(searches) > 0 {
		t.Fatal("a second search ran beside the first")
	}
	first.finish <- engine.Choice{}
	second.next(progressLine)
}

func TestASearchStopsWhenItsPageGoesAway(t *testing.T) {
	s, searches := holding(t)
	game := s.newGame(computerToMove)
	running := s.think(game).next(progressLine)
	search := <-searches
	waiting := s.think(game).next(waitingLine)
	running.leave()
	<-search.ctx.Done()
	waiting.next(progressLine)
	if len(s.warnings) > 0 {
		t.Errorf("leaving drew the warning %v", <-s.warnings)
	}
}

func TestShutdownTellsTheSearchesWhy(t *testing.T) {
	s, _ := holding(t)
	game := s.newGame(computerToMove)
	streams := []thought{s.think(game).next(progressLine), s.think(game).next(waitingLine)}
	s.stop()
	for _, stream := range streams {
		// The one that waits may get its turn, and report progress, before it is stopped.
		var last string
		for stream.lines.Scan() {
			last = stream.lines.Text()
		}
		if !includes(parse(t, last), parse(t, `{"type": "error", "code": "server-stopping", "values": {}}`)) {
			t.Errorf("the last line is %q", last)
		}
	}
}

func TestALongSearchOutlastsTheTimeoutsAndItsProgressIsThinned(t *testing.T) {
	const timeout, reports = 500 * time.Millisecond, 1200
	s := start(t, func(_ *Config, tune *tuning) {
		tune.bodyTimeout, tune.writeTimeout = timeout, timeout
	}, inApp(func(config *app.Config) {
		config.Choose = func(ctx context.Context, game *mancala.Game, _ engine.Level, options engine.Options) (engine.Choice, error) {
			if options.Nodes > 0 {
				return engine.Choice{TimedOut: true}, nil
			}
			for range reports {
				time.Sleep(time.Millisecond)
				options.Progress(engine.Progress{})
			}
			return engine.Choice{Move: game.Legal()[0]}, ctx.Err()
		}
	}))
	game := s.newGame(computerToMove)
	began := time.Now()
	body := s.do("POST "+game+"/think", `{"revision": 1}`).ok("").body
	if lines := strings.Count(body, "progress"); !strings.Contains(body, `"move":"A"`) || lines > int(time.Since(began)/api.ProgressInterval) {
		t.Errorf("got %s", body)
	}
}

func TestAPanicInASearchIsAnsweredAndFreesItsPlace(t *testing.T) {
	s := start(t, inApp(func(config *app.Config) {
		config.Budget.Waiting = -1
		config.Choose = func(context.Context, *mancala.Game, engine.Level, engine.Options) (engine.Choice, error) {
			panic("broken")
		}
	}))
	game := s.newGame(computerToMove)
	for range 2 {
		s.do("POST "+game+"/think", `{"revision": 1}`).is(http.StatusInternalServerError, `{"values": {"cause": "panic: broken"}}`)
	}
}
