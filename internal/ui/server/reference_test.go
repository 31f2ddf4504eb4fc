package server

import (
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/sower/sower/mancala"
)

func manual(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("../../../docs/reference/http-api.md")
	check(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// examples returns the JSON under one heading of the manual, without what it leaves out.
func examples(t *testing.T, heading string) []string {
	t.Helper()
	_, section, _ := strings.Cut(manual(t), "\n## "+heading+"\n")
	elided := regexp.MustCompile(`,\s*"(…|text)": "…"|"…": "…"`)
	var found []string
	for _, match := range regexp.MustCompile("(?s)```json\n(.*?)```").FindAllStringSubmatch(section, -1) {
		found = append(found, elided.ReplaceAllString(match[1], ""))
	}
	return found
}

func TestTheManualsExamplesAreTrue(t *testing.T) {
	s := start(t)
	view := examples(t, "View")
	s.do("POST /api/view", view[0]).ok(view[1])
	s.do("POST /api/games", `{"seeds": 999}`).is(http.StatusBadRequest, examples(t, "Errors")[0])

	games := examples(t, "Saved games")
	game := s.newGame(games[0])
	s.do("POST "+game+"/move", `{"revision": 1, "move": "C"}`).ok("")
	s.do("POST "+game+"/move", `{"revision": 2, "move": "f"}`).ok("")
	particular := regexp.MustCompile(`"(id|updated)": "[^"]*",`)
	s.do("POST "+game+"/players", `{"revision": 3, "north": {}}`).ok(particular.ReplaceAllString(games[1], ""))
}

func TestReferenceRoutes(t *testing.T) {
	s := start(t)
	catalogue := s.do("GET /api/catalogue", "").ok(`{"version": "v-test", "language": "en", "languages": ["en", "es", "fr", "ru", "kk", "tr", "sw", "id"],
		"games": [{"name": "awele", "options": {"store": "unsown"}}` + strings.Repeat(", {}", len(mancala.Games())-1) + `],
		"limits": {"totalSeeds": 1000, "name": 40}}`)
	for _, part := range []string{`"levels":["0","easy","1","2",`, `"12","expert"]`, `{"name":"store","values":["sown","unsown"]}`} {
		if !strings.Contains(catalogue.body, part) {
			t.Errorf("the catalogue lacks %s", part)
		}
	}
	rules := s.do("GET /api/rules?rules=Kalah:seeds%3D6", "").ok(`{"rules": "kalah:seeds=6"}`)
	if !strings.Contains(rules.body, "6 seeds") {
		t.Errorf("the summary ignores the options: %s", rules.body)
	}
	s.do("GET /api/rules?rules=wari", "").refused(http.StatusBadRequest, "ambiguous-game")
	s.do("GET /api/lessons/avalanche?lang=fr", "").ok(`{"game": "avalanche", "rules": "avalanche",
		"steps": [{"title": "Semer encore", "answers": ["C"]}, {}, {}, {}], "tips": [{"title": "Garder la main"}, {}, {}]}`)
	s.do("POST /api/view", `{}`).ok(`{"rules": "awari", "last": null}`)
	s.do("POST /api/view", `{"position": "1-2-3"}`).refused(http.StatusBadRequest, "position-length")
	s.do("POST /api/view", `{"rules": "awele", "moves": "A"}`).refused(http.StatusBadRequest, "must-cross")
	s.do("GET /api/games", "").ok(`{"total": 0, "next": "", "games": []}`)
}

func TestLanguage(t *testing.T) {
	s := start(t)
	for _, c := range []struct{ query, header, south string }{
		{"", "", "South"},
		{"", "de, fr-CA;q=0.8, en;q=0.5", "Sud"},
		{"?lang=es", "fr", "Sur"},
		{"?lang=de", "fr", "Sud"},
	} {
		s.do("GET /api/messages"+c.query, "", "Accept-Language", c.header).ok(`{"side.south": "` + c.south + `"}`)
	}
	all, fewer := s.do("GET /api/messages", "").body, s.do("GET /api/messages?omit=error,terminal", "").ok(`{"side.south": "South"}`).body
	for _, key := range []string{`"error.unknown-game"`, `"terminal.played"`} {
		if !strings.Contains(all, key) || strings.Contains(fewer, key) {
			t.Errorf("%s is not left out exactly when that is asked for", key)
		}
	}
	message := s.do("POST /api/games?lang=es", `{"rules": "chess"}`).refused(http.StatusBadRequest, "unknown-game").text("message")
	if !strings.HasPrefix(message, `juego desconocido "chess"`) {
		t.Errorf("the message is %q", message)
	}
}

func TestUnknownRoutesAndMethods(t *testing.T) {
	s := start(t)
	for _, route := range []string{"GET /api/nothing", "POST /api/games/x/fly", "GET /api/lessons/chess", "GET /missing.js", "GET /sower.db"} {
		s.do(route, "").refused(http.StatusNotFound, "no-such-route")
	}
	for route, allowed := range map[string]string{"PUT /api/games": "GET, POST", "GET /api/games/x/undo": "POST", "POST /": "GET"} {
		if got := s.do(route, "").refused(http.StatusMethodNotAllowed, "bad-method").header.Get("Allow"); got != allowed {
			t.Errorf("%s allows %q", route, got)
		}
	}
}

func TestASolvedStepIsAddedToWhatIsStored(t *testing.T) {
	s := start(t)
	s.do("PATCH /api/settings", `{"solved": "awari.0", "learned": "kalah"}`)
	for range 2 {
		s.do("POST /api/solved-steps", `{"id": "oware.fork"}`).ok(`{"solved": "awari.0 oware.fork", "learned": "kalah"}`)
	}
	s.do("POST /api/solved-steps", `{"id": "oware.0 x"}`).refused(http.StatusBadRequest, "no-such-step")
	s.do("GET /api/settings", "").ok(`{"solved": "awari.0 oware.fork"}`)
	s.do("GET /api/courses/oware/puzzles?lesson=tuzdyk", "").refused(http.StatusNotFound, "no-such-route")
}
