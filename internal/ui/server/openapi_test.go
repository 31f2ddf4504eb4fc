package server

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/sower/sower/internal/ui/api"
	"github.com/sower/sower/mancala"
)

// contract makes requests, and checks them and their answers against the OpenAPI document.
type contract struct {
	t         *testing.T
	document  any
	compiler  *jsonschema.Compiler
	succeeded map[string]bool // by route
}

func newContract(t *testing.T) *contract {
	t.Helper()
	text, err := os.ReadFile("../../../docs/reference/openapi.json")
	check(t, err)
	c := &contract{t, parse(t, string(text)), jsonschema.NewCompiler(), map[string]bool{}}
	// The document lets an answer have fields from a later version. This version's must all be listed.
	for _, schema := range member(c.document, "components", "schemas").(object) {
		if member(schema, "properties") != nil {
			schema.(object)["additionalProperties"] = false
		}
	}
	check(t, c.compiler.AddResource("urn:openapi", c.document))
	return c
}

// member returns what some keys lead to in a JSON value, or nil.
func member(value any, keys ...string) any {
	for _, key := range keys {
		fields, _ := value.(object)
		value = fields[key]
	}
	return value
}

// validate checks a text against the schema that some keys lead to.
func (c *contract) validate(text string, keys ...string) {
	c.t.Helper()
	location := "urn:openapi#"
	for _, key := range keys {
		location += "/" + url.PathEscape(strings.ReplaceAll(key, "/", "~1"))
	}
	schema, err := c.compiler.Compile(location + "/schema")
	if err == nil {
		err = schema.Validate(parse(c.t, text))
	}
	if err != nil {
		c.t.Errorf("%v: %v\nin %.600s", keys, err, text)
	}
}

// call makes a request that must succeed, and returns the answer, or the last line of a stream.
func (c *contract) call(s *site, line, body string) reply {
	c.t.Helper()
	ctx, leave := context.WithCancel(c.t.Context())
	defer leave()
	request := s.request(ctx, line, body)
	route, _, _ := api.Find(request.Method, request.URL.Path)
	operation := []string{"paths", route.Path, strings.ToLower(route.Method)}
	for name := range request.URL.Query() {
		if !slices.Contains(route.Query, name) {
			c.t.Errorf("%s does not list the parameter %s", line, name)
		}
	}
	if body != "" && route.Kind != api.Upload {
		c.validate(body, append(operation, "requestBody", "content", "application/json")...)
	}

	response, err := s.client.Do(request)
	check(c.t, err)
	defer response.Body.Close()
	answer := reply{c.t, line, response.StatusCode, response.Header, ""}
	listed := slices.Concat(operation, []string{"responses", strconv.Itoa(answer.status)})
	content := member(c.document, append(listed, "content")...)
	mediaType, _, _ := mime.ParseMediaType(answer.header.Get("Content-Type"))
	if mediaType == api.StreamType {
		lines := bufio.NewScanner(response.Body)
		for lines.Buffer(nil, api.MaxBody); (route.Kind != api.Watch || answer.body == "") && lines.Scan(); {
			answer.body = lines.Text()
			c.validate(answer.body, append(listed, "content", mediaType)...)
		}
		if answer.text("type") == "error" {
			c.t.Fatalf("%s ended with %s", line, answer.body)
		}
	} else {
		text, err := io.ReadAll(response.Body)
		check(c.t, err)
		switch answer.body = string(text); {
		case member(c.document, listed...) == nil:
			c.t.Fatalf("%s answered with a status that is not listed: %d %s", line, answer.status, answer.body)
		case answer.header.Get("Content-Disposition") != "" && member(content, "*/*") != nil:
		case answer.body != "" || content != nil:
			c.validate(answer.body, append(listed, "content", mediaType)...)
		}
	}
	c.succeeded[route.Method+" "+route.Path] = true
	return answer
}

// act changes a game from its present revision, with any further fields.
func (c *contract) act(s *site, game, action string, fields ...string) {
	c.t.Helper()
	revision := fmt.Sprint(`"revision": `, member(parse(c.t, c.call(s, "GET "+game, "").body), "revision"))
	c.call(s, "POST "+game+"/"+action, "{"+strings.Join(append(fields, revision), ",")+"}")
}

func TestEveryRouteAnswersAsTheOpenAPIDocumentSays(t *testing.T) {
	t.Parallel()
	c, home := newContract(t), start(t)
	c.reference(home)
	c.training(home)
	c.library(home, c.privateGame(home))
	c.match(home)
	c.friends(startHost(t, HostConfig{}))
	c.people(startHost(t, HostConfig{}).atLocalhost())
	c.clubs(startHost(t, HostConfig{}))
	for _, route := range api.Routes() {
		if name := route.Method + " " + route.Path; !c.succeeded[name] {
			t.Errorf("this test must call %s", name)
		}
	}
}

func (c *contract) reference(s *site) {
	for _, route := range []string{"GET /api/catalogue", "GET /api/messages", "GET /api/settings", "POST /api/network", "GET /api/network", "DELETE /api/network"} {
		c.call(s, route, "")
	}
	c.call(s, "PATCH /api/settings", `{"theme": "dark"}`)
	c.call(s, "GET /api/courses", "")
	c.call(s, "GET /api/courses/kalah/puzzles?lesson=chains", "")
	c.call(s, "POST /api/solved-steps", `{"id": "kalah.fork"}`)
	c.call(s, "POST /api/readings", `{"rules": "kalah", "moves": "3 6"}`)
	c.call(s, "POST /api/readings", `{"rules": "kalah", "position": "4 4 4 4 4 4 0 4 4 4 4 4 4 0"}`)
	for _, rules := range mancala.Games() {
		c.call(s, fmt.Sprint("GET /api/rules?start=shuffled&rules=", rules), "")
		c.call(s, fmt.Sprint("GET /api/lessons/", rules), "")
		c.call(s, fmt.Sprint("GET /api/courses/", rules), "")
		// A whole game has most kinds of event and cue.
		for moves, played := "", 0; ; played++ {
			legal := c.call(s, "POST /api/view", fmt.Sprintf(`{"rules": "%s", "moves": %q}`, rules, moves)).text("legal")
			if legal == "" {
				break
			}
			choices := mancala.SplitMoves(legal)
			moves = mancala.JoinMoves(moves, choices[played%len(choices)])
		}
	}
}

func (c *contract) training(s *site) {
	listed := parse(c.t, c.call(s, "GET /api/puzzles?rules=kalah&difficulty=easy", "").body)
	puzzle := fmt.Sprintf(`"rules": "kalah", "position": %q`, member(member(listed, "puzzles").([]any)[0], "position"))
	c.call(s, "GET /api/progress", "")
	c.call(s, "POST /api/puzzle", "{"+puzzle+"}")
	c.call(s, "POST /api/attempts", `{"solved": false, `+puzzle+"}")
	c.call(s, "POST /api/mistakes", `{"rules": "kalah"}`)
	c.call(s, "GET /api/practice?rules=kalah", "")
	c.call(s, "GET /api/practice?rules=kalah&mode=run&date=2026-01-01", "")
	c.call(s, "GET /api/progress", "")
}

// privateGame plays and studies a small game, and returns its path.
func (c *contract) privateGame(s *site) string {
	const small = `"rules": "kalah:pits=4,seeds=3"`
	created := c.call(s, "POST /api/games", `{`+small+`, "first": "south", "south": {"name": "Ama"}, "north": {"player": "easy"}}`)
	game, id := created.header.Get("Location"), created.text("id")
	c.act(s, game, "move", `"move": "A"`)
	c.act(s, game, "think")
	c.act(s, game, "undo")
	c.act(s, game, "redo")
	c.act(s, game, "players", `"south": {"name": "Ama"}`)
	c.act(s, game, "resign", `"side": "south"`)
	c.act(s, game, "notes", `"title": "Short", "line": {"moves": [{"move": "A", "comment": "Weak", "variations": [{"moves": [{"move": "B"}]}]}]}`)
	c.act(s, s.newGame("{}"), "agree")
	stale := s.do("POST "+game+"/undo", `{"revision": 1}`).refused(http.StatusConflict, "stale-game")
	c.validate(stale.body, "components", "responses", "Error", "content", "application/json")

	c.call(s, "POST /api/choice", `{`+small+`, "level": "2"}`)
	c.call(s, "POST /api/hint", `{`+small+`}`)
	c.call(s, "POST /api/analysis", `{`+small+`, "milliseconds": 50}`)
	c.call(s, "POST /api/explore", `{`+small+`}`)
	c.call(s, "POST /api/explore", `{"rules": "kalah"}`)
	c.call(s, "GET "+game+"/review", "")
	review := c.call(s, "POST /api/review", `{"game": "`+id+`"}`).body
	review, _, _ = strings.Cut(strings.Replace(review, `"type":"review",`, "", 1), `,"ogn":`)
	c.call(s, "POST "+game+"/review", review+"}")
	c.call(s, "GET "+game+"/review", "")
	return game
}

func (c *contract) library(s *site, game string) {
	for _, path := range []string{"/api/games?limit=5", "/api/results", "/api/rating?game=kalah", "/api/players", "/api/profile?player=Ama", "/api/habits?player=@me", game + "/notes", game + "/export"} {
		c.call(s, "GET "+path, "")
	}
	c.call(s, "POST "+game+"/assisted", "{}")
	const tree = `{"rules": "kalah", "line": {"moves": [{"move": "C"}]}}`
	c.call(s, "POST /api/studies", tree)
	c.call(s, "POST /api/export", tree)
	c.call(s, "POST /api/export/games", `{"player": "Ama"}`)
	c.call(s, "POST /api/import", c.call(s, "GET /api/export?format=archive", "").body)
	c.call(s, "POST /api/import?ask=yes", "3 6 1")
	c.call(s, "POST /api/import?rules=kalah&problems=5", "1. A A A")
	undo := c.call(s, "POST /api/trash", `{"all": true}`).text("undo")
	c.call(s, "POST /api/restore", fmt.Sprintf(`{"undo": %q}`, undo))
	c.call(s, "DELETE "+game, "")
}

func (c *contract) match(s *site) {
	game := c.call(s, "POST /api/games", `{"rules": "bao", "north": {"player": "human"}, "match": {"kind": "sets", "sets": 3}, "swap": true}`).header.Get("Location")
	c.act(s, game, "move", `"move": "A6L"`)
	c.act(s, game, "swap", `"take": true`)
	c.act(s, game, "resign", `"side": "south"`)
	c.act(s, game, "next")
	c.call(s, "GET /api/games", "")
}

func (c *contract) friends(south *site) {
	north := south.browser()
	created := c.call(south, "POST /api/games", `{"rules": "kalah", "seeds": 4, "north": {"player": "friend"}, "clock": {"seconds": 600}}`)
	game := created.header.Get("Location")
	c.call(north, "POST "+game+"/join", fmt.Sprintf(`{"invitation": %q, "name": "Kofi"}`, created.text("invitation")))
	c.act(south, game, "move", `"move": "A"`)
	c.act(south, game, "takeback")
	c.act(north, game, "decline")
	c.act(north, game, "draw")
	c.call(north, "POST "+game+"/say", `{"phrase": "hello"}`)
	// A claim succeeds only after half a minute, which package play tests in fake time. Its answer is that of any action.
	early := south.act(game, "claim", "").refused(http.StatusBadRequest, "no-claim")
	c.validate(early.body, "components", "responses", "Error", "content", "application/json")
	c.succeeded["POST /api/games/{id}/claim"] = true
	c.call(south.browser(), "GET "+game+"/events", "")
	c.act(south, game, "draw")
	c.act(south, game, "rematch")

	c.call(south, "GET /api/engine", "")
	c.call(south.browser(), "POST /api/devices/claim", fmt.Sprintf(`{"code": %q}`, c.call(south, "POST /api/devices", "").text("code")))
	sessions := member(parse(c.t, c.call(south, "GET /api/sessions", "").body), "sessions").([]any)
	c.call(south, fmt.Sprint("DELETE /api/sessions/", member(sessions[0], "id")), "")
}

func (c *contract) people(ama *site) {
	kofi, key := ama.browser(), newSoftKey(c.t)
	kofi.signUp("Kofi")
	c.call(ama, "POST /api/account", `{"name": "Ama"}`)
	c.call(ama.browser(), "POST /api/login", fmt.Sprintf(`{"recoveryCode": %q}`, c.call(ama, "POST /api/account/recovery-code", "").text("recoveryCode")))
	c.call(ama, "POST /api/account/passkeys", key.create(ama.base, c.call(ama, "POST /api/account/passkey-options", "")))
	phone := ama.browser()
	c.call(phone, "POST /api/login/passkey", key.sign(ama.base, c.call(phone, "POST /api/login/options", "")))
	c.call(ama, "GET /api/me", "")
	c.call(ama, "DELETE /api/account/passkeys/"+base64URL(key.id), "")

	const terms = `{"rules": "oware", "rated": true, "clock": {"days": 3}}`
	seek := fmt.Sprint("/api/seeks/", c.call(ama, "POST /api/seeks", terms).member("seek", "id"))
	c.call(kofi, "GET /api/seeks", "")
	c.call(ama, "POST "+seek+"/renew", "")
	game := "/api/games/" + c.call(kofi, "POST "+seek+"/accept", "").text("id")
	c.call(ama, "GET /api/inbox", "")
	c.call(ama, "GET /api/inbox/events", "")
	c.call(ama, "DELETE "+seek, "")
	c.call(ama, "POST /api/engine/check", `{"rules": "kalah"}`)
	c.act(ama, game, "resign")
	c.act(ama, pairUp(ama, kofi, terms).path, "abort")
	c.call(ama, "GET /api/users/Kofi", "")
	c.call(ama, "GET /api/leaderboard?game=oware", "")
	c.call(ama, "POST /api/blocks", `{"name": "Kofi"}`)
	c.call(ama, fmt.Sprint("DELETE /api/blocks/", member(c.call(ama, "GET /api/blocks", "").member("blocks").([]any)[0], "id")), "")
	c.call(ama, "DELETE /api/account", "")
}

func (c *contract) clubs(s *site) {
	class, member := newClass(s, s, "Coach"), s.browser()
	coach, ama, club := class.coach, class.pupils[0], class.path
	member.signUp("Member")
	c.call(member, "POST /api/clubs", `{"name": "Mine"}`)
	c.call(member, "POST "+club+"/join", fmt.Sprintf(`{"invitation": %q}`, c.call(coach, "PATCH "+club, `{"newInvitation": true}`).text("invitation")))
	c.call(coach, "POST "+club+"/pupils", `{"pupils": "Yaw"}`)
	c.call(coach, "POST "+club+"/games", class.seating(1, 2)+"}")
	lesson := "/api/homework/" + c.call(coach, "POST "+club+"/homework", `{"kind": "lesson", "rules": "oware", "lesson": "first-moves", "due": "2099-01-01"}`).text("id")
	c.call(ama, "POST "+lesson+"/tries", `{"task": 0, "moves": "A"}`)
	games, _ := class.set(`"kind": "games", "level": "4", "rules": "kalah"`)
	game := c.call(ama, "POST "+games+"/game", "").text("id")
	ama.playOut("/api/games/"+game, 12)
	c.call(coach, "POST "+class.firstPupil()+"/review", `{"game": "`+game+`"}`)
	c.call(coach, "PATCH "+games, `{"title": "Two games"}`)
	c.call(ama, "PATCH "+class.firstPupil(), `{"shares": true}`)
	for _, path := range []string{"/api/catalogue", "/api/clubs", club, "/api/homework", lesson, class.firstPupil()} {
		c.call(ama, "GET "+path, "")
	}
	c.call(coach, "GET "+club+"/homework?page=1", "")
	c.call(coach, "GET "+lesson+"/report", "")
	c.call(coach, "GET "+club+"/record", "")
	c.events(coach, ama, strings.TrimPrefix(club, "/api/clubs/"))
	c.call(coach, "POST "+class.firstPupil()+"/card", "")
	for _, path := range []string{lesson, class.firstPupil(), club} {
		c.call(coach, "DELETE "+path, "")
	}
}

func (c *contract) events(coach, ama *site, club string) {
	const players = `"players": "Name,Club,Sex\nKofi,Red,m\nӘсел,Red,f"`
	c.call(coach, "POST /api/roster", "{"+players+"}")
	event := "/api/events/" + c.call(coach, "POST /api/events", `{"setup": {"name": "Cup", "games": 2, "online": {"open": true}}, "club": "`+club+`", `+players+`}`).text("id")
	c.call(ama, "POST "+event+"/join", "")
	c.call(coach, "POST "+event+"/steps", `{"kind": "bye", "player": 2, "round": 1, "bye": "half-bye"}`)
	c.call(coach, "POST "+event+"/steps", `{"kind": "start", "round": 1}`)
	live := c.call(coach, "GET "+event+"/boards", "").member("boards").([]any)
	c.act(ama, fmt.Sprint("/api/games/", member(live[0], "game", "id")), "arrive")
	c.call(ama, "POST "+event+"/leave", "")
	step := fmt.Sprintf(`{"step": %q}`, c.call(coach, "GET "+event, "").member("undo", "key"))
	c.call(coach, "POST "+event+"/undo", step)
	c.call(coach, "POST "+event+"/redo", step)
	c.call(coach, "GET "+event+"/news?revision=1", "")
	c.call(coach, "POST /api/event-import?rules=kalah", c.call(coach, "GET "+event+"/export?format=trf", "").body)
	c.call(coach, "GET /api/events", "")
	c.call(coach, "POST "+event+"/steps", `{"kind": "delete"}`)
	c.call(coach, "DELETE "+event, "")
}
