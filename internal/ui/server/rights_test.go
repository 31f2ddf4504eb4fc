package server

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// The kinds of caller. South has a private game too, and is to move in the one with North. On
// a host, South has also challenged North if both have accounts, and otherwise has an open seek.
var callers = []string{
	"a visitor as South", "a visitor as North", "a visitor who watches", "the owner as South", "a guest as North", "a guest who watches",
	"an account as South", "an account as North", "an account that watches",
}

// A right has a letter for each kind of caller: y if nothing about who they are stops the call,
// f if it is forbidden, and n if the game is not found.
type right struct{ body, live, private string }

// withAccounts completes a right in which an account is treated as any visitor is.
func withAccounts(letters string) string {
	if len(letters) == len(anyone) {
		return letters + letters[:3]
	}
	return letters
}

const (
	visitors   = "yyynnn"
	accounts   = "fffnnnyyy"
	owner      = "nnnyff"
	anyone     = "yyyyyy"
	nobody     = "ffffff"
	libraries  = "yyyyff"
	players    = "yyfyyf"
	south      = "yffyff"
	watchers   = "ffyffy"
	onlySouths = "ynnynn"
	changing   = `{"revision": REVISION}`
	aboutGame  = `{"game": "ID", "milliseconds": 1}`
)

var rights = map[string]right{
	"GET /api/catalogue":            {live: anyone},
	"GET /api/messages":             {live: anyone},
	"GET /api/rules":                {live: anyone},
	"GET /api/lessons/{id}":         {live: anyone},
	"GET /api/courses":              {live: anyone},
	"GET /api/courses/{id}":         {live: anyone},
	"GET /api/courses/{id}/puzzles": {live: anyone},
	"POST /api/solved-steps":        {`{"id": "oware.0"}`, libraries, ""},
	"POST /api/view":                {live: anyone},
	"POST /api/readings":            {live: anyone},
	"GET /api/settings":             {live: libraries},
	"PATCH /api/settings":           {"{}", libraries, ""},
	"POST /api/games":               {"{}", libraries, ""},
	"GET /api/games":                {live: libraries},
	"GET /api/results":              {live: libraries},
	"GET /api/rating":               {live: libraries},
	"GET /api/players":              {live: libraries},
	"GET /api/profile":              {live: libraries},
	"GET /api/habits":               {live: libraries},
	"GET /api/export":               {live: libraries},
	"POST /api/export/games":        {"{}", libraries, ""},
	"POST /api/trash":               {`{"games": ["ID"]}`, libraries, ""},
	"POST /api/restore":             {`{"undo": "1"}`, libraries, ""},
	"POST /api/import":              {"F f", libraries, ""},
	"GET /api/puzzles":              {live: anyone},
	"GET /api/practice":             {live: anyone},
	"GET /api/progress":             {live: libraries},
	"POST /api/attempts":            {"{}", libraries, ""},
	"GET /api/network":              {live: owner},
	"POST /api/network":             {live: owner},
	"DELETE /api/network":           {live: owner},
	"GET /api/engine":               {live: visitors},
	"POST /api/devices":             {live: visitors},
	"POST /api/devices/claim":       {`{"code": "guessed"}`, "fffnnn", ""},
	"GET /api/sessions":             {live: visitors},
	"DELETE /api/sessions/{id}":     {live: "nnnnnn"},
	"POST /api/mistakes":            {"{}", libraries, ""},

	"POST /api/engine/check":            {`{"rules": "oware", "moves": "Aa"}`, "ffynnn", ""},
	"GET /api/inbox":                    {live: libraries},
	"GET /api/inbox/events":             {live: libraries},
	"GET /api/me":                       {live: visitors},
	"POST /api/account":                 {`{"name": "Ama"}`, visitors, ""},
	"DELETE /api/account":               {live: accounts},
	"POST /api/account/recovery-code":   {live: accounts},
	"POST /api/account/passkey-options": {live: accounts},
	"POST /api/account/passkeys":        {`{"credential": {}}`, "fffnnn", ""},
	"DELETE /api/account/passkeys/{id}": {live: accounts},
	"POST /api/login":                   {`{"recoveryCode": "guessed"}`, "fffnnn", ""},
	"POST /api/login/options":           {live: visitors},
	"POST /api/login/passkey":           {`{"credential": {}}`, "fffnnn", ""},
	"GET /api/users/{id}":               {live: visitors},
	"GET /api/leaderboard":              {live: visitors},
	"GET /api/blocks":                   {live: visitors},
	"POST /api/blocks":                  {`{"game": "ID"}`, "yyfnnn", "nnnnnn"},
	"DELETE /api/blocks/{id}":           {live: visitors},
	"GET /api/seeks":                    {live: visitors},
	"POST /api/seeks":                   {`{"rated": true}`, accounts, ""},
	"POST /api/seeks/{id}/renew":        {live: "yffnnnyfn"},
	"POST /api/seeks/{id}/accept":       {live: "yyynnnyyn"},
	"DELETE /api/seeks/{id}":            {live: "yffnnnyyn"},

	// The rest of these, and the routes of clubs, are in clubRights.
	"GET /api/events":        {live: libraries},
	"POST /api/events":       {`{"setup": {"name": "Cup"}}`, libraries, ""},
	"POST /api/event-import": {"{}", libraries, ""},
	"POST /api/roster":       {`{"players": "Ama"}`, libraries, ""},

	"GET /api/games/{id}":           {"", anyone, onlySouths},
	"GET /api/games/{id}/events":    {"", anyone, "nnnnnn"},
	"GET /api/games/{id}/export":    {"", anyone, onlySouths},
	"GET /api/games/{id}/notes":     {"", anyone, onlySouths},
	"GET /api/games/{id}/review":    {"", anyone, onlySouths},
	"POST /api/export":              {`{"game": "ID"}`, anyone, onlySouths},
	"POST /api/studies":             {`{"game": "ID"}`, libraries, "ynnyff"},
	"POST /api/games/{id}/notes":    {changing, nobody, onlySouths},
	"POST /api/games/{id}/review":   {"{}", nobody, onlySouths},
	"DELETE /api/games/{id}":        {"", "yyfyff", "ynnyff"},
	"POST /api/games/{id}/join":     {`{"invitation": "guessed"}`, nobody, "nnnnnn"},
	"POST /api/games/{id}/move":     {`{"revision": REVISION, "move": "B"}`, south, onlySouths},
	"POST /api/games/{id}/resign":   {`{"revision": REVISION, "side": "south"}`, south, onlySouths},
	"POST /api/games/{id}/players":  {`{"revision": REVISION, "south": {"name": "A"}}`, south + "fff", onlySouths},
	"POST /api/games/{id}/swap":     {changing, players, onlySouths},
	"POST /api/games/{id}/next":     {changing, players, onlySouths},
	"POST /api/games/{id}/undo":     {changing, players, onlySouths},
	"POST /api/games/{id}/agree":    {changing, players, onlySouths},
	"POST /api/games/{id}/draw":     {changing, players, onlySouths},
	"POST /api/games/{id}/takeback": {changing, players, onlySouths},
	"POST /api/games/{id}/rematch":  {changing, players, onlySouths},
	"POST /api/games/{id}/decline":  {changing, players, onlySouths},
	"POST /api/games/{id}/abort":    {changing, players, onlySouths},
	"POST /api/games/{id}/arrive":   {changing, "yyfnnn", "ynnnnn"},
	"POST /api/games/{id}/claim":    {changing, players, "nnnnnn"},
	"POST /api/games/{id}/say":      {`{"phrase": "hello"}`, players, onlySouths},
	"POST /api/games/{id}/redo":     {changing, nobody, onlySouths},
	"POST /api/games/{id}/assisted": {"{}", libraries, "ynnyff"},
	"POST /api/games/{id}/think":    {changing, nobody, onlySouths},

	"POST /api/hint":     {aboutGame, watchers, onlySouths},
	"POST /api/analysis": {aboutGame, watchers, onlySouths},
	"POST /api/review":   {aboutGame, watchers, onlySouths},
	"POST /api/explore":  {`{"rules": "oware", "moves": "Aa"}`, watchers, ""},
	"POST /api/puzzle":   {`{"rules": "oware", "moves": "Aa"}`, watchers, ""},
	"POST /api/choice":   {`{"rules": "oware", "moves": "Aa", "level": "easy"}`, watchers, ""},
}

func TestEveryRouteAgainstEveryKindOfCaller(t *testing.T) {
	t.Parallel()
	for name := range rights {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			hosted, home := startHost(t, HostConfig{}), start(t).browser()
			hosted.browser().signUp("Known")
			var live, private string
			for kind := range callers {
				south, entrance := hosted.browser(), hosted
				if kind/3 == 1 {
					south, entrance = home, home.at(home.do("POST "+networkPath, "").text("url"))
				}
				cast, seek := []*site{south, entrance.browser(), entrance.browser()}, "/api/seeks/none"
				switch kind / 3 {
				case 0:
					seek = south.seek(fmt.Sprintf(`{"clock": {"days": %d}}`, kind+1))
				case 2:
					for role, browser := range cast {
						browser.signUp(fmt.Sprintf("Player%d %d", kind, role))
					}
					seek = south.seek(fmt.Sprintf(`{"opponent": "Player%d 1"}`, kind))
				}
				shared, own := meet(cast[0], cast[1], ""), cast[0].newGame(`{"rules": "kalah"}`)
				cast[0].move(shared, "A").ok("")
				cast[1].move(shared, "a").ok("")
				cast[2].do("GET "+shared, "").ok("")
				live += cast[kind%3].try(name, shared, seek, 4)
				if rights[name].private != "" {
					private += cast[kind%3].try(name, own, seek, 1)
				}
			}
			if want := rights[name]; live != withAccounts(want.live) || private != withAccounts(want.private) {
				t.Errorf("got %q and %q, want %q and %q, for %q", live, private, want.live, want.private, callers)
			}
		})
	}
}

func (s *site) try(route, path, seek string, revision int) string {
	s.t.Helper()
	id := strings.TrimPrefix(path, "/api/games/")
	fill := strings.NewReplacer("lessons/{id}", "lessons/oware", "courses/{id}/puzzles", "courses/oware/puzzles?lesson=traps", "courses/{id}", "courses/oware",
		"users/{id}", "users/Known", "/api/seeks/{id}", seek, "{id}", id, "ID", id, "REVISION", fmt.Sprint(revision))
	return s.letterFor(fill.Replace(route), fill.Replace(rights[route].body))
}

// letterFor makes a request, and returns its letter in a right.
func (s *site) letterFor(route, body string) string {
	s.t.Helper()
	ctx, leave := context.WithCancel(s.t.Context())
	defer leave()
	response, err := s.client.Do(s.request(ctx, route, body))
	check(s.t, err)
	defer response.Body.Close()
	switch status := response.StatusCode; {
	case status == http.StatusForbidden:
		return "f"
	case status == http.StatusNotFound:
		return "n"
	case status >= http.StatusInternalServerError:
		return "!"
	}
	return "y"
}
