package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/browserkit"
	"github.com/sower/sower/internal/ui/server"
	"github.com/sower/sower/mancala"
)

// site is a server on a data folder of its own.
type site struct {
	t           *testing.T
	dir, url    string
	stop        func()
	showArtwork bool                                       // see browserkit.HideArtwork
	run         func(context.Context, server.Config) error // nil for server.Run
}

const (
	instant   = `{"speed": "instant", "sound": false}`
	slow      = `{"speed": "slow", "sound": false}`
	twoPeople = `"north": {"player": "human"}`
)

// serve starts a server whose page has the given settings.
func serve(t *testing.T, settings string) *site {
	t.Helper()
	browserFor(t)
	s := &site{t: t, dir: t.TempDir(), url: "http://127.0.0.1:0"}
	s.start()
	s.setSettings(settings)
	return s
}

// withArtwork makes the site's tabs draw the wood and the seeds, as a player's would.
func (s *site) withArtwork() *site {
	s.showArtwork = true
	return s
}

// start serves, at the same address as before if it was stopped.
func (s *site) start() {
	s.t.Helper()
	if s.run == nil {
		s.run = server.Run
	}
	s.url, s.stop = browserkit.Serve(s.t, s.run, strings.TrimPrefix(s.url, "http://"), s.dir)
}

// call decodes the answer to a route such as "GET games".
func (s *site) call(route, body string, answer any) {
	s.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+"/api/"+path, strings.NewReader(body))
	check(s.t, err)
	response, err := http.DefaultClient.Do(request)
	check(s.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	check(s.t, err)
	if response.StatusCode >= http.StatusMultipleChoices {
		s.t.Fatalf("%s: %s", route, text)
	}
	check(s.t, json.Unmarshal(text, answer))
}

func (s *site) setSettings(settings string) {
	s.t.Helper()
	s.call("PATCH settings", settings, new(any))
}

type seat struct{ Player, Name string }

type savedGame struct {
	ID, Rules, Start, Moves string
	Revision                int
	South, North            seat
	View                    struct{ Position, Turn, Legal, Ending, Winner string }
}

func (g savedGame) path() string { return "/game/" + g.ID }

// newGame saves a game, from the fields of its request, with some moves played.
func (s *site) newGame(fields, moves string) (g savedGame) {
	s.t.Helper()
	s.call("POST games", "{"+fields+"}", &g)
	for _, move := range moves {
		s.call("POST games/"+g.ID+"/move", fmt.Sprintf(`{"revision": %d, "move": "%c"}`, g.Revision, move), &g)
	}
	return g
}

// replay plays moves by the rules themselves, to give the position that the page must show.
func replay(t *testing.T, rules, start, moves string) *mancala.Game {
	t.Helper()
	parsed, err := mancala.ParseRules(rules)
	check(t, err)
	position := parsed.Start()
	if start != "" {
		position, err = parsed.ParsePosition(start)
		check(t, err)
	}
	game, err := mancala.NewGameFrom(parsed, position)
	check(t, err)
	check(t, game.PlayMoves(moves))
	return game
}

// countsOf is a position without its side to move.
func countsOf(game *mancala.Game) string {
	return strings.TrimRight(game.Position().String(), "-SN")
}
