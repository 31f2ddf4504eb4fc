package server

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sower/sower/internal/ui/api"
)

// The roles around one club. Its homework is for its pupils, and its event is online and private.
// The member of a route is the first pupil.
var clubRoles = []string{"its coach", "a second coach", "a member", "the pupil", "another pupil", "another club's coach", "an account", "a visitor"}

// The letters are those of a right.
const (
	anyAccount  = "yyyyyyyf"
	ownAccounts = "yyyffyyf"
	inTheClub   = "yyyyynnf"
	coaches     = "yyfffnnf"
	pupilsPage  = "yyfyfnnf"
	assigned    = "nnnyynnf"
	followers   = "yyyyynnn"
	arbiters    = "yyfffnnn"
)

var clubRights = map[string]right{
	"GET /api/clubs":                {live: anyAccount},
	"POST /api/clubs":               {body: `{"name": "Mine"}`, live: ownAccounts},
	"GET /api/clubs/{id}":           {live: inTheClub},
	"PATCH /api/clubs/{id}":         {body: `{"name": "Renamed"}`, live: coaches},
	"DELETE /api/clubs/{id}":        {live: coaches},
	"POST /api/clubs/{id}/join":     {body: `{"invitation": "INVITATION"}`, live: ownAccounts},
	"POST /api/clubs/{id}/pupils":   {body: `{"pupils": "Yaw"}`, live: coaches},
	"POST /api/clubs/{id}/games":    {body: `{"south": "MEMBER", "north": "COACH"}`, live: pupilsPage},
	"GET /api/clubs/{id}/record":    {live: coaches},
	"GET /api/clubs/{id}/homework":  {live: coaches},
	"POST /api/clubs/{id}/homework": {body: `{"kind": "games", "level": "1", "due": "2099-01-01"}`, live: coaches},

	"GET /api/members/{id}":          {live: pupilsPage},
	"PATCH /api/members/{id}":        {body: `{"outside": true}`, live: coaches},
	"PATCH /api/members/{id}?shares": {body: `{"shares": true}`, live: "fffyfnnf"},
	"DELETE /api/members/{id}":       {live: coaches},
	"POST /api/members/{id}/card":    {live: coaches},
	"POST /api/members/{id}/review":  {body: `{"game": "none"}`, live: pupilsPage},

	"GET /api/homework":             {live: anyAccount},
	"GET /api/homework/{id}":        {live: assigned},
	"PATCH /api/homework/{id}":      {body: `{"due": "2099-02-02"}`, live: coaches},
	"DELETE /api/homework/{id}":     {live: coaches},
	"GET /api/homework/{id}/report": {live: coaches},
	"POST /api/homework/{id}/tries": {body: `{"task": 0, "moves": "A"}`, live: assigned},
	"POST /api/homework/{id}/game":  {live: assigned},

	"POST /api/events?club":                    {body: `{"setup": {"name": "Cup"}, "club": "CLUB"}`, live: arbiters},
	"POST /api/events?online":                  {body: `{"setup": {"name": "Cup", "online": {}}}`, live: "yyyffyyy"},
	"GET /api/events/{id}":                     {live: followers},
	"GET /api/events/{id}/news":                {live: followers},
	"GET /api/events/{id}/boards":              {live: followers},
	"GET /api/events/{id}/export":              {live: followers},
	"GET /api/events/{id}/export?format=event": {live: arbiters},
	"POST /api/events/{id}/steps":              {body: `{"kind": "add", "players": "Yaw"}`, live: arbiters},
	"POST /api/events/{id}/undo":               {body: `{"step": "any"}`, live: arbiters},
	"POST /api/events/{id}/redo":               {body: `{"step": "any"}`, live: arbiters},
	"DELETE /api/events/{id}":                  {live: arbiters},
	"POST /api/events/{id}/join":               {live: inTheClub},
	"POST /api/events/{id}/leave":              {live: "fffyfnnf"},

	// These are in the table of all routes too, where no caller is a pupil.
	"GET /api/games/{id}":               {live: followers},
	"GET /api/seeks":                    {live: "yyyffyyy"},
	"POST /api/seeks":                   {body: "{}", live: "yyyffyyy"},
	"DELETE /api/account":               {live: ownAccounts},
	"POST /api/account/recovery-code":   {live: ownAccounts},
	"POST /api/account/passkey-options": {live: ownAccounts},
}

func TestEveryRouteOfAClubAgainstEveryRole(t *testing.T) {
	t.Parallel()
	for name, want := range clubRights {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, got := startHost(t, HostConfig{}), ""
			var cast []*site
			var fill *strings.Replacer
			// Those with the fewest rights go first, and a deletion or a new card that succeeds needs a new club.
			for role := len(clubRoles) - 1; role >= 0; role-- {
				if cast == nil || role == 0 || name == "DELETE /api/account" {
					cast, fill = castClub(s, role, strings.HasSuffix(name, "/game"))
				}
				got = cast[role].letterFor(fill.Replace(name), fill.Replace(want.body)) + got
			}
			if got != want.live {
				t.Errorf("got %q, want %q, for %q", got, want.live, clubRoles)
			}
		})
	}
	for _, route := range api.Routes() {
		if name := route.Method + " " + route.Path; rights[name].live == "" && clubRights[name].live == "" {
			t.Errorf("no table has the rights of %s", name)
		}
	}
}

// castClub returns a browser for each role, and what fills in the routes. A number keeps its accounts' names apart.
func castClub(s *site, number int, setsGames bool) ([]*site, *strings.Replacer) {
	c := newClass(s, s, fmt.Sprint("Coach ", number))
	cast := []*site{c.coach, s.browser(), s.browser(), c.pupils[0], c.pupils[1], s.browser(), s.browser(), s.browser()}
	c.coach.do("PATCH "+c.admit(cast[1], fmt.Sprint("Second ", number)), `{"role": "coach"}`).ok("")
	c.admit(cast[2], fmt.Sprint("Member ", number))
	cast[5].signUp(fmt.Sprint("Rival ", number))
	cast[5].do("POST /api/clubs", `{"name": "Rivals"}`).ok("")
	cast[6].signUp(fmt.Sprint("Stranger ", number))

	kind := `"kind": "lesson", "lesson": "first-moves"`
	if setsGames {
		kind = `"kind": "games", "level": "1"`
	}
	homework, _ := c.set(fmt.Sprintf(`%s, "rules": "oware", "members": [%q, %q]`, kind, c.cards[0].Member, c.cards[1].Member))
	club := c.coach.do("GET "+c.path, "")
	event := c.coach.do("POST /api/events", `{"setup": {"name": "Cup", "private": true, "online": {"open": true}}, "players": "Ama Mensah", "club": "`+club.text("id")+`"}`).text("id")
	game := c.coach.do("POST "+c.path+"/games", c.seating(1, 2)+"}").text("id")
	return cast, strings.NewReplacer("/api/clubs/{id}", c.path, "/api/members/{id}", c.firstPupil(), "/api/homework/{id}", homework, "events/{id}", "events/"+event, "games/{id}", "games/"+game,
		"INVITATION", club.text("invitation"), "MEMBER", c.cards[0].Member, "COACH", club.text("you"), "CLUB", club.text("id"))
}
