package server

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/ui/api"
)

// invite makes a game of Oware with North free, and returns its path and the body that joins it.
func (s *site) invite(fields string) (path, joining string) {
	s.t.Helper()
	made := s.do("POST /api/games", `{"rules": "oware", "south": {"name": "Ama"}, "north": {"player": "friend"}`+fields+`}`).is(http.StatusCreated, `{"live": {"you": "south", "waiting": true}}`)
	return made.header.Get("Location"), `{"name": "Kofi", "invitation": "` + made.text("invitation") + `"}`
}

func meet(south, north *site, fields string) string {
	south.t.Helper()
	path, joining := south.invite(fields)
	north.do("POST "+path+"/join", joining).ok(`{"live": {"you": "north", "waiting": false}}`)
	return path
}

func (r reply) game() (g game.Snapshot) {
	r.t.Helper()
	check(r.t, json.Unmarshal([]byte(r.body), &g))
	return g
}

// act posts an action from the game's present revision.
func (s *site) act(path, action, fields string) reply {
	s.t.Helper()
	return s.do("POST "+path+"/"+action, fmt.Sprintf(`{"revision": %d%s}`, s.do("GET "+path, "").ok("").game().Revision, fields))
}

func (s *site) move(path, move string) reply {
	s.t.Helper()
	return s.act(path, "move", `, "move": "`+move+`"`)
}

// follower reads a game's events from a socket.
type follower struct {
	t testing.TB
	*websocket.Conn
}

func (s *site) follow(path string) follower {
	s.t.Helper()
	connection, _, err := websocket.Dial(s.t.Context(), s.base+socketPath, &websocket.DialOptions{HTTPClient: s.client}) //nolint:bodyclose // Dial has
	check(s.t, err)
	s.t.Cleanup(func() { _ = connection.CloseNow() })
	check(s.t, wsjson.Write(s.t.Context(), connection, api.Message{Call: 1, Method: "GET", URL: path + "/events"}))
	return follower{s.t, connection}
}

func (f follower) until(fields string) {
	f.t.Helper()
	ctx, cancel := context.WithTimeout(f.t.Context(), 20*time.Second)
	defer cancel()
	for {
		var part api.Reply
		if err := wsjson.Read(ctx, f.Conn, &part); err != nil || part.End {
			f.t.Fatalf("no event had %s: %v %s", fields, err, part.Data)
		}
		if includes(parse(f.t, part.Data), parse(f.t, fields)) {
			return
		}
	}
}

func (f follower) untilEnd(fields string) {
	f.t.Helper()
	f.until(fields)
	var last api.Reply
	if check(f.t, wsjson.Read(f.t.Context(), f.Conn, &last)); !last.End {
		f.t.Fatalf("the stream went on with %s", last.Data)
	}
}

func TestAMoveCanGoThroughTheSocket(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, ama, kofi *site) {
		path := meet(ama, kofi, "")
		mover, opponent := ama.follow(path), kofi.follow(path)
		opponent.until(`{"game": {"live": {"present": ["south", "north"]}}}`)
		check(t, wsjson.Write(t.Context(), mover.Conn, api.Message{Call: 2, Method: "POST", URL: path + "/move", Body: `{"revision": 2, "move": "A", "thought": 5}`}))
		opponent.until(`{"game": {"moves": "A"}}`)
		var answer api.Reply
		for answer.Call != 2 {
			check(t, wsjson.Read(t.Context(), mover.Conn, &answer))
		}
		reply{t, "the move", answer.Status, nil, answer.Data}.ok(`{"moves": "A", "live": {"you": "south"}}`)
		kofi.move(path, "a").ok("")
		mover.until(`{"game": {"moves": "Aa"}}`)

		phone := ama.browser()
		phone.do("POST /api/devices/claim", `{"code": "`+ama.do("POST /api/devices", "").text("code")+`"}`).ok("")
		phone.do(fmt.Sprint("DELETE /api/sessions/", member(ama.do("GET /api/sessions", "").member("sessions").([]any)[0], "id")), "").is(http.StatusNoContent, "")
		check(t, wsjson.Write(t.Context(), mover.Conn, api.Message{Call: 3, Method: "POST", URL: path + "/move", Body: `{"revision": 4, "move": "B"}`}))
		for answer.Call != 3 {
			check(t, wsjson.Read(t.Context(), mover.Conn, &answer))
		}
		reply{t, "a move after the session was revoked", answer.Status, nil, answer.Data}.refused(http.StatusForbidden, "forbidden")
	})
}

func TestAnInvitationIsUsedOnceAndOnlyByJoining(t *testing.T) {
	t.Parallel()
	ama := startHost(t, HostConfig{})
	kofi, other := ama.browser(), ama.browser()
	path, joining := ama.invite("")
	link := ama.do("GET "+path, "").text("invitation")
	other.do("GET "+strings.TrimPrefix(link, ama.base), "").ok("")
	if seen := other.do("GET "+path, "").ok(`{"live": {"you": "", "waiting": true}}`); strings.Contains(seen.body, link[len(link)-20:]) {
		t.Errorf("a watcher sees the invitation in %s", seen.body)
	}
	ama.move(path, "A").refused(http.StatusConflict, "not-joined")
	ama.do("POST "+path+"/join", joining).refused(http.StatusConflict, "own-invitation")
	other.do("POST "+path+"/join", `{"invitation": "`+ama.base+`/game/x"}`).refused(http.StatusForbidden, "bad-invitation")
	for range 2 {
		kofi.do("POST "+path+"/join", joining).ok(`{"revision": 2, "north": {"player": "human", "name": "Kofi"}}`)
	}
	other.do("POST "+path+"/join", joining).refused(http.StatusConflict, "invitation-used")
}

func TestEventsAreNumberedAndSayWhoIsThere(t *testing.T) {
	t.Parallel()
	ama := startHost(t, HostConfig{})
	kofi := ama.browser()
	path := meet(ama, kofi, "")
	watcher, phone := ama.browser().follow(path), kofi.follow(path)
	watcher.until(`{"event": 2, "game": {"live": {"you": "", "present": ["north"]}}}`)
	check(t, phone.CloseNow())
	watcher.until(`{"event": 2, "game": {"live": {"present": []}}}`)
	ama.move(path, "A").ok("")
	watcher.until(`{"event": 3, "game": {"moves": "A"}}`)
	kofi.follow(path).until(`{"event": 3, "game": {"moves": "A", "live": {"you": "north"}}}`)
}

func TestAPhoneThatFallsSilentIsNoLongerPresent(t *testing.T) {
	t.Parallel()
	ama := startHost(t, HostConfig{}, func(_ *Config, tune *tuning) { tune.pingEvery = 500 * time.Millisecond })
	kofi := ama.browser()
	path := meet(ama, kofi, "")
	watching := ama.follow(path)
	kofi.follow(path) // which reads nothing, and so answers no ping
	watching.until(`{"game": {"live": {"present": ["south", "north"]}}}`)
	watching.until(`{"game": {"live": {"present": ["south"]}}}`)
}

func TestOffersNeedConsentAndARepeatActsOnce(t *testing.T) {
	t.Parallel()
	ama := startHost(t, HostConfig{})
	kofi := ama.browser()
	path := meet(ama, kofi, "")
	ama.do("POST "+path+"/move", `{"revision": 2, "move": "A"}`).ok("")
	ama.do("POST "+path+"/move", `{"revision": 2, "move": "A"}`).refused(http.StatusConflict, "stale-game")
	ama.move(path, "a").refused(http.StatusForbidden, "not-your-turn")
	ama.act(path, "resign", `, "side": "north"`).refused(http.StatusForbidden, "forbidden")
	for range 2 {
		ama.act(path, "undo", "").ok(`{"moves": "A", "live": {"offer": {"kind": "takeback", "by": "south"}}}`)
	}
	kofi.act(path, "takeback", "").ok(`{"moves": "", "live": {"offer": {"kind": ""}}}`)
	ama.act(path, "draw", "").ok("")
	kofi.act(path, "decline", "").ok(`{"view": {"ending": ""}}`)
	ama.act(path, "draw", "").refused(http.StatusBadRequest, "offer-declined")
	ama.move(path, "B").ok("")
	ama.act(path, "draw", "").ok("")
	kofi.act(path, "draw", "").ok(`{"view": {"winner": "draw"}}`)
	kofi.act(path, "rematch", "").ok(`{"live": {"rematch": ""}}`)
	next := ama.act(path, "rematch", "").ok("").game().Live.Rematch
	kofi.do("GET /api/games/"+next, "").ok(`{"south": {"name": "Kofi"}, "live": {"you": "south", "waiting": false}}`)

	first := ama.do("POST /api/games", "{}", "Idempotency-Key", "k").text("id")
	if again, others := ama.do("POST /api/games", `{"key": "k"}`).text("id"), kofi.do("POST /api/games", `{"key": "k"}`).text("id"); again != first || others == first {
		t.Errorf("one key made %s, then %s, and for another visitor %s", first, again, others)
	}
}

func TestAFlagFallsWithNobodyWatchingAndBothKeepTheGameWithItsTimes(t *testing.T) {
	t.Parallel()
	ama := startHost(t, HostConfig{})
	kofi := ama.browser()
	path := meet(ama, kofi, `, "clock": {"seconds": 2, "increment": 60}`)
	ama.move(path, "A").ok("")
	kofi.move(path, "a").ok("")
	ama.move(path, "C").ok(`{"live": {"clock": {"running": "north"}}}`)
	kofi.do("POST /api/hint", `{"rules": "oware", "moves": "AaC"}`).refused(http.StatusForbidden, "game-is-live")
	for _, line := range []string{"AaCb", "Aa"} {
		kofi.do("POST /api/engine/check", `{"rules": "oware", "moves": "`+line+`"}`).refused(http.StatusForbidden, "game-is-live")
	}
	kofi.do("POST /api/engine/check", `{"rules": "oware", "moves": "Ff"}`).ok("")
	for _, route := range []string{"/notes", "/review"} {
		kofi.do("POST "+path+route, `{}`).refused(http.StatusForbidden, "game-is-live")
		ama.browser().do("POST "+path+route, `{}`).refused(http.StatusForbidden, "forbidden")
	}
	time.Sleep(2500 * time.Millisecond)
	ama.stop() // so that no later request can be what ends it
	after := startHost(t, HostConfig{}, inFolder(ama.dir))
	for _, player := range []*site{ama.at(after.base), kofi.at(after.base)} {
		player.do("GET "+path, "").ok(`{"view": {"ending": "timeout", "winner": "south"}, "live": {"clock": {"north": 0, "running": ""}}}`)
		player.do("GET /api/games?q=kofi", "").ok(`{"total": 1, "games": [{"ending": "timeout"}]}`)
		if file := player.do("GET /api/export", "").body; !strings.Contains(file, `[TimeControl "2+60"]`) || !strings.Contains(file, "%clk 0:01:0") {
			t.Errorf("the export is %s", file)
		}
		player.do("DELETE "+path, "").is(http.StatusNoContent, "")
		player.do("GET /api/games", "").ok(`{"total": 0}`)
	}
}

func TestAReviewFromABrowserIsKeptOnlyIfItFitsItsGame(t *testing.T) {
	t.Parallel()
	s := startHost(t, HostConfig{})
	path := s.newGame(`{"rules": "kalah:seeds=1,pits=3", "north": {"player": "human"}}`)
	s.move(path, "A").ok("")
	reviewOf := func(moves string) string {
		lines := strings.Split(strings.TrimSpace(s.do("POST /api/review", `{"rules": "kalah:seeds=1,pits=3", "moves": "`+moves+`"}`).body), "\n")
		fields, _ := parse(t, lines[len(lines)-1]).(object)
		delete(fields, "type")
		delete(fields, "ogn")
		text, err := json.Marshal(fields)
		check(t, err)
		return string(text)
	}
	s.do("POST "+path+"/review", reviewOf("B")).refused(http.StatusBadRequest, "bad-field")
	s.do("GET "+path+"/review", "").ok("null")
	s.do("POST "+path+"/review", reviewOf("A")).ok("")
	s.do("GET "+path+"/review", "").ok(`{"moves": [{"move": "A"}]}`)
}

func TestAGuestAtHomeSeesOneGameThroughARestart(t *testing.T) {
	t.Parallel()
	owner := start(t).browser()
	private := owner.newGame("{}")
	owner.do("GET "+networkPath, "").ok(`{"url": ""}`)
	guest := owner.browser().at(owner.do("POST "+networkPath, "").ok("").text("url"))
	for _, route := range []string{"GET /", "GET /app.js", "GET /api/catalogue", "GET " + private, "GET " + socketPath} {
		guest.do(route, "").refused(http.StatusForbidden, "secret-needed")
	}
	path := meet(owner, guest, "")
	guest.do("GET /app.js", "").ok("")
	owner.move(path, "A").ok(`{"live": {"link": "` + guest.base + strings.Replace(path, "/api/games", "/game", 1) + `"}}`)
	owner.stop()
	owner = owner.at(start(t, inFolder(owner.dir)).base)
	guest.move(path, "a").ok(`{"moves": "Aa"}`)
	guest.do("DELETE "+networkPath, "").refused(http.StatusForbidden, "forbidden")
	owner.do("DELETE "+networkPath, "").ok(`{"url": ""}`)
	if response, err := guest.client.Do(guest.request(t.Context(), "GET "+path, "")); err == nil {
		t.Errorf("guests are still let in: %v", response.Body.Close())
	}
}
