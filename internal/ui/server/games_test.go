package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/mancala"
)

func TestCreate(t *testing.T) {
	s := start(t)
	const usual = `{"revision": 1, "rules": "awari", "moves": "", "canUndo": false, "view": {"turn": "south", "last": null},
		"south": {"player": "human", "name": ""}, "north": {"player": "easy"}}`
	for body, want := range map[string]string{
		``:                                  usual,
		"\ufeff{\"seeds\": null}\r\n":       usual,
		`{"rules": "Awélé", "seeds": " 7"}`: `{"rules": "awele:seeds=7"}`,
		`{"first": "north", "seeds": 1}`:    `{"start": "1-1-1-1-1-1-1-1-1-1-1-1-0-0-N", "view": {"legal": "abcdef"}}`,
		`{"rules": "kalah:pits=1", "position": "1 2 0 0 N"}`: `{"start": "1-2-0-0-N"}`,
		`{"south": {"player": "greedy", "name": "<b>&"}}`:    `{"south": {"player": "1", "name": "<b>&"}}`,
	} {
		s.do("POST /api/games", body).is(http.StatusCreated, want)
	}
	starts, turns := make(map[string]bool), make(map[bool]bool)
	for range 40 {
		position := s.do("POST /api/games", `{"shuffled": true, "first": "random"}`).text("start")
		starts[position], turns[strings.HasSuffix(position, "N")] = true, true
	}
	if len(starts) < 10 || len(turns) != 2 {
		t.Errorf("the random starts are %v", starts)
	}
}

func TestCreateRefusesBadInput(t *testing.T) {
	s := start(t)
	for code, bodies := range map[string][]string{
		"bad-request":     {`{`, `[]`, `null`, `{} {}`, "{\"south\": {\"name\": \"\xe9\"}}"},
		"bad-field":       {`{"seed": 4}`, `{"rules": 4}`, `{"south": {"level": 1}}`, `{"first": "me"}`, `{"shuffled": true, "position": "1 1 1 1 1 1 1 1 1 1 1 1"}`},
		"option-range":    {`{"seeds": 0}`, `{"seeds": "999"}`, `{"seeds": ""}`, `{"seeds": 4.5}`, `{"seeds": -4}`, `{"seeds": [4]}`},
		"unknown-option":  {`{"rules": "awari:speed=1"}`},
		"position-number": {`{"position": "x"}`},
		"bad-player":      {`{"north": {"player": "13"}}`},
		"bad-name":        {`{"south": {"name": "a\u001b[2J"}}`},
	} {
		for _, body := range bodies {
			s.do("POST /api/games", body).refused(http.StatusBadRequest, code)
		}
	}
}

func TestAGameFromStartToDeletion(t *testing.T) {
	s := start(t)
	game := s.newGame(`{"south": {"name": "Ada"}}`)
	for i, step := range []struct{ action, fields, want string }{
		{"move", `, "move": "C"`, `{"moves": "C", "view": {"turn": "south", "last": {"cues": [{"kind": "extra-move"}]}}}`},
		{"move", `, "move": "F"`, `{"moves": "CF"}`},
		{"move", `, "move": "a"`, `{"moves": "CFa", "canRedo": false}`},
		{"undo", ``, `{"moves": "C", "canRedo": true}`},
		{"redo", ``, `{"moves": "CFa", "canRedo": false}`},
		{"agree", ``, `{"view": {"ending": "agreement", "last": {"move": "", "cues": [{"kind": "sweep"}]}}}`},
		{"undo", ``, `{"moves": "CFa", "view": {"ending": ""}}`},
		{"players", `, "north": {"player": "3"}`, `{"south": {"name": "Ada"}, "north": {"player": "3"}}`},
		{"resign", `, "side": "north"`, `{"view": {"ending": "resignation", "winner": "south", "last": {"side": "north"}}}`},
	} {
		answer := s.do("POST "+game+"/"+step.action, fmt.Sprintf(`{"revision": %d%s}`, i+1, step.fields))
		answer.ok(step.want).ok(fmt.Sprintf(`{"revision": %d}`, i+2))
		s.do("GET "+game, "").ok(answer.body)
	}
	s.do("POST "+game+"/move", `{"revision": 10, "move": "A"}`).refused(http.StatusBadRequest, "game-over")
	s.do("POST "+game+"/players", `{"revision": 10, "north": {"player": "1"}}`).refused(http.StatusBadRequest, "already-over")
	s.do("GET /api/results?game=Awari", "").ok(`{"levels": [{"level": "easy", "wins": 1, "draws": 0, "losses": 0}]}`)
	s.do("GET /api/results?game=awele", "").ok(`{"levels": []}`)
	s.do("GET /api/games", "").ok(`{"total": 1, "games": [{"revision": 10, "rules": "awari", "south": {"name": "Ada"},
		"moveCount": 3, "board": {"south": {"store": 2}}, "ending": "resignation", "winner": "south"}]}`)

	s.do("DELETE "+game+"?revision=9", "").is(http.StatusConflict, `{"code": "stale-game", "game": {"revision": 10}}`)
	s.do("DELETE "+game, "").is(http.StatusNoContent, "")
	s.do("GET "+game, "").refused(http.StatusNotFound, "no-such-game")
}

func TestARefusedChangeLeavesTheGameAsItWas(t *testing.T) {
	s := start(t)
	game := s.newGame(`{"rules": "awele"}`)
	before := s.do("GET "+game, "").body
	for _, c := range []struct{ action, body, code string }{
		{"move", `{"revision": 1, "move": "A"}`, "must-cross"},
		{"move", `{"revision": 1, "move": "f"}`, "wrong-side"},
		{"move", `{"revision": 1, "move": "Ff"}`, "move-syntax"},
		{"move", `{"revision": 1}`, "move-syntax"},
		{"move", `{"move": "F"}`, "bad-field"},
		{"move", `{"revision": "1", "move": "F"}`, "bad-field"},
		{"undo", `{"revision": 1}`, "nothing-to-undo"},
		{"redo", `{"revision": 1}`, "nothing-to-redo"},
		{"resign", `{"revision": 1}`, "bad-field"},
		{"players", `{"revision": 1}`, "bad-field"},
		{"players", `{"revision": 1, "south": {"player": "2"}, "north": {"player": "x"}}`, "bad-player"},
		{"think", `{"revision": 1}`, "person-to-move"},
	} {
		s.do("POST "+game+"/"+c.action, c.body).refused(http.StatusBadRequest, c.code)
	}
	s.do("GET "+game, "").ok(before)
}

func TestASecondTabCannotForkAGame(t *testing.T) {
	s := start(t)
	game := s.newGame(`{}`)
	current := s.do("POST "+game+"/move", `{"revision": 1, "move": "A"}`).ok("").body
	for action, fields := range map[string]string{
		"move": `, "move": "B"`, "undo": "", "redo": "", "agree": "", "think": "", "resign": `, "side": "south"`, "players": `, "north": {}`,
	} {
		s.do("POST "+game+"/"+action, `{"revision": 1`+fields+`}`).is(http.StatusConflict, `{"code": "stale-game", "game": `+current+`}`)
	}
}

func TestListPages(t *testing.T) {
	s := start(t)
	for range 3 {
		s.do("POST "+s.newGame(`{}`)+"/move", `{"revision": 1, "move": "A"}`).ok("")
	}
	next := s.do("GET /api/games?limit=2", "").ok(`{"total": 3, "games": [{}, {}]}`).text("next")
	s.do("GET /api/games?limit=2&after="+next, "").ok(`{"total": 3, "next": "", "games": [{}]}`)
	for _, query := range []string{"limit=0", "limit=201", "limit=all", "after=x"} {
		s.do("GET /api/games?"+query, "").refused(http.StatusBadRequest, "bad-field")
	}
}

func TestSettingsOutliveARestart(t *testing.T) {
	s := start(t)
	s.do("PATCH /api/settings", `{"theme": "dark"}`).ok(`{"theme": "dark"}`)
	s.do("PATCH /api/settings", `{"speed": 2}`).ok(`{"theme": "dark", "speed": 2}`)
	s.do("PATCH /api/settings", `[]`).refused(http.StatusBadRequest, "bad-settings")
	s.stop()
	start(t, inFolder(s.dir)).do("GET /api/settings", "").ok(`{"theme": "dark", "speed": 2}`)
}

func TestAMoveThatCannotBeSavedIsNotAcknowledged(t *testing.T) {
	s := start(t)
	game := s.newGame(`{}`)
	if err := os.Remove(filepath.Join(s.dir, sqlstore.FileName)); err != nil {
		t.Skip("this system does not let an open file be deleted")
	}
	s.do("POST "+game+"/move", `{"revision": 1, "move": "A"}`).refused(http.StatusInternalServerError, "library-moved")
	if len(s.warnings) != 1 {
		t.Errorf("there were %d warnings", len(s.warnings))
	}
	s.do("GET /api/catalogue", "").ok("")
}

func TestTheComputerPlaysWholeGames(t *testing.T) {
	s := start(t)
	for _, rules := range mancala.Games() {
		seeds := `"seeds": 2, `
		if rules.FourRows() { // which has no options
			seeds = ""
		}
		path := s.newGame(`{"rules": "` + rules.String() + `", ` + seeds + `"south": {"player": "easy"}, "north": {"player": "2"}}`)
		var state game.Snapshot
		for revision := 1; state.View.Ending == ""; revision++ {
			lines := strings.Split(strings.TrimSpace(s.do("POST "+path+"/think", fmt.Sprintf(`{"revision": %d}`, revision)).ok("").body), "\n")
			move := reply{t: t, body: lines[len(lines)-1]}.text("move")
			answer := s.do("POST "+path+"/move", fmt.Sprintf(`{"revision": %d, "move": %q}`, revision, move)).ok("")
			check(t, json.Unmarshal([]byte(answer.body), &state))
		}
		s.do("POST "+path+"/think", fmt.Sprintf(`{"revision": %d}`, state.Revision)).refused(http.StatusBadRequest, "already-over")
	}
}
