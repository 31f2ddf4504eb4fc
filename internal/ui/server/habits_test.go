package server

import (
	"net/http"
	"path"
	"testing"
)

func TestAVisitorsHabitsAreTheirOwnAndLeaveOutALiveGame(t *testing.T) {
	host := startHost(t, HostConfig{})
	ama, friend := host.browser(), host.browser()
	game := ama.newGame(`{"rules": "kalah:seeds=2", "south": {"player": "human", "name": "Ama Mensah"}, "north": {"player": "human"}}`)
	for _, move := range []string{"E", "F", "b"} {
		ama.move(game, move).ok("")
	}
	live := meet(ama, friend, "")
	ama.move(live, "A").ok("")
	ama.do("GET /api/habits?player=@me", "").ok(`{"total": 0, "unreviewed": [], "habits": []}`)

	id := path.Base(game)
	ama.do("POST "+game+"/resign", `{"revision": 4, "side": "north"}`).ok("")
	ama.do("GET /api/habits?player=ama+mensah", "").ok(`{"name": "Ama Mensah", "total": 1, "reviewed": 0, "unreviewed": ["` + id + `"]}`)
	ama.do("POST /api/review", `{"game": "`+id+`", "save": true, "again": true}`).lastLine().ok(`{"type": "review"}`)
	ama.do("GET /api/habits?player=ama+mensah", "").ok(`{"reviewed": 1, "unreviewed": [],
		"habits": [{"count": 1, "examples": [{"game": {"id": "` + id + `"}, "number": 2, "moves": "EF", "best": "C"}]}]}`)

	friend.do("GET /api/habits?player=ama+mensah", "").refused(http.StatusNotFound, "no-such-player")
	ama.do("GET /api/habits?player=mensah", "").refused(http.StatusNotFound, "unclear-player")
	for _, query := range []string{"", "player=@me&limit=0", "player=@me&limit=501"} {
		ama.do("GET /api/habits?"+query, "").refused(http.StatusBadRequest, "bad-field")
	}
}
