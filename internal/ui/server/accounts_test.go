package server

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/users"
	"github.com/sower/sower/internal/store/sqlstore"
)

// signUp makes the browser an account, and returns its recovery code.
func (s *site) signUp(name string) string {
	s.t.Helper()
	return s.do("POST /api/account", fmt.Sprintf(`{"name": %q}`, name)).ok("").text("recoveryCode")
}

func (s *site) login(code string, headers ...string) reply {
	s.t.Helper()
	return s.do("POST /api/login", fmt.Sprintf(`{"recoveryCode": %q}`, code), headers...)
}

// playedGame returns the path of a new private game with one move.
func (s *site) playedGame() string {
	s.t.Helper()
	path := s.newGame(`{"rules": "oware"}`)
	s.move(path, "A").ok("")
	return path
}

func (r reply) member(keys ...string) any { return member(parse(r.t, r.body), keys...) }

func (s *site) administer(work func(*users.Service) error) {
	s.t.Helper()
	check(s.t, Administer(s.t.Context(), s.dir, s.database, work))
}

func TestAVisitorTakesANameKeepsEverythingAndSignsInElsewhere(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, laptop, phone *site) {
		played := laptop.playedGame()
		laptop.do("PATCH /api/settings", `{"theme": "dark"}`).ok("")
		if name := laptop.do("GET /api/me", "").ok("").member("name"); name != nil {
			t.Errorf("a visitor is called %v", name)
		}
		code := laptop.signUp(" Ама Ата ")
		laptop.do("POST /api/account", `{"name": "Another"}`).refused(http.StatusConflict, "has-account")
		phone.do("POST /api/account", `{"name": "AMA_ATA"}`).refused(http.StatusConflict, "name-taken")
		phone.do("POST /api/account", `{"name": "<b>"}`).refused(http.StatusBadRequest, "bad-account-name")

		const firefox = "Mozilla/5.0 (Android 14; Mobile; rv:130.0) Gecko/130.0 Firefox/130.0"
		phone.login(strings.ToLower(code), "User-Agent", firefox).ok(`{"name": "Ама Ата"}`)
		phone.do("GET "+played, "").ok(`{"moves": "A"}`)
		phone.do("GET /api/settings", "").ok(`{"theme": "dark"}`)
		phone.do("GET /api/users/"+url.PathEscape("ама ата"), "").ok(`{"name": "Ама Ата", "ratings": {}}`)

		listed := laptop.do("GET /api/sessions", "").ok(`{"sessions": [{"current": true}, {"current": false, "device": "Firefox, Android"}]}`)
		inbox := phone.follow("/api/inbox")
		inbox.until(`{"type": "inbox"}`)
		laptop.do(fmt.Sprint("DELETE /api/sessions/", member(listed.member("sessions").([]any)[1], "id")), "").is(http.StatusNoContent, "")
		inbox.untilEnd(`{"code": "forbidden"}`)
		phone.do("GET "+played, "").refused(http.StatusNotFound, "no-such-game")

		renewed := laptop.do("POST /api/account/recovery-code", "").ok("").text("recoveryCode")
		phone.login(code).refused(http.StatusForbidden, "bad-recovery-code")
		phone.login(renewed).ok("")
	})
}

func TestSigningInBringsTheBrowsersGamesUnlessItIsToldNotTo(t *testing.T) {
	onBothDatabases(t, func(_ *testing.T, laptop, phone *site) {
		code, kofi, school := laptop.signUp("Ama"), laptop.browser(), phone.browser()
		private, running := phone.playedGame(), meet(phone, kofi, "")
		meet(laptop, phone, "") // in which she would have both seats
		phone.do("POST /api/solved-steps", `{"id": "oware.0"}`).ok("")
		phone.login(code).ok("")
		laptop.do("GET "+private, "").ok(`{"moves": "A"}`)
		laptop.move(running, "A").ok(`{"live": {"you": "south"}}`)
		laptop.do("GET /api/settings", "").ok(`{"solved": "oware.0"}`)
		laptop.do("GET /api/games", "").ok(`{"total": 3}`)

		school.playedGame()
		school.seek(`{"clock": {"days": 7}}`)
		school.do("POST /api/login", `{"leaveGames": true, "recoveryCode": "`+code+`"}`).ok("")
		school.seek("{}")
		kofi.do("GET /api/seeks", "").ok(`{"seeks": [{"name": "Ama"}]}`)
		school.do("GET /api/games", "").ok(`{"total": 3}`)
		kofisCode := kofi.signUp("Kofi")
		school.login(kofisCode).ok(`{"name": "Kofi"}`)
		school.do("GET /api/games", "").ok(`{"total": 1}`)
		kofi.do("GET /api/seeks", "").ok(`{"seeks": []}`)
	})
}

func TestGuessingIsLimitedAndNoSecretIsStored(t *testing.T) {
	t.Parallel()
	ama := startHost(t, HostConfig{})
	code, guesser := ama.signUp("Ama"), ama.browser()
	const address, elsewhere = "203.0.113.5", "203.0.113.6"
	from := func(address string) []string { return []string{"X-Forwarded-For", address} }
	for range 10 {
		guesser.login("wrong", from(address)...).refused(http.StatusForbidden, "bad-recovery-code")
	}
	if wait := guesser.login(code, from(elsewhere)...).refused(http.StatusTooManyRequests, "too-many-tries").header.Get("Retry-After"); wait == "" {
		t.Error("the guesser is not told how long to wait")
	}
	for _, headers := range [][]string{from(address), nil} {
		tries := 0
		for ; tries < 100 && ama.browser().login("wrong", headers...).status == http.StatusForbidden; tries++ {
			continue
		}
		if tries > 40 {
			t.Errorf("%d guesses were taken with new cookies from %v", tries, headers)
		}
	}
	signedIn := ama.browser().login(code, from(elsewhere)...).ok("")

	ama.stop()
	cookie, err := http.ParseSetCookie(signedIn.header.Get("Set-Cookie"))
	check(t, err)
	stored, err := os.ReadFile(filepath.Join(ama.dir, sqlstore.FileName))
	check(t, err)
	for secret, want := range map[string]bool{"Ama": true, code: false, strings.ReplaceAll(code, "-", ""): false, cookie.Value: false} {
		if strings.Contains(string(stored), secret) != want {
			t.Errorf("the database has %q: %v", secret, !want)
		}
	}
}

func TestADeletedAccountLeavesNothingButItsOpponentsGames(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, ama, kofi *site) {
		code := ama.signUp("Ama")
		kofi.signUp("Kofi")
		ama.playedGame()
		rated := pairUp(ama, kofi, `{"rules": "oware", "rated": true}`)
		rated.begin()
		rated.south.act(rated.path, "resign", "").ok("")
		unfinished := pairUp(ama, kofi, `{"rules": "kalah", "rated": true}`)
		unfinished.begin()
		invitation, joining := ama.invite("")
		if archive := ama.do("GET /api/export?format=archive", "").ok("").body; !strings.Contains(archive, `"account":{"profile":{"name":"Ama"`) || !strings.Contains(archive, `"history":[{`) {
			t.Errorf("the archive is %.600s", archive)
		} else {
			start(t).do("POST /api/import", archive).ok(`{"archive": true}`)
		}

		phone := ama.browser()
		phone.login(code).ok("")
		phone.do("DELETE /api/account", "").is(http.StatusNoContent, "")
		for _, browser := range []*site{ama, phone} {
			browser.do("GET /api/games", "").ok(`{"total": 0}`)
			browser.do("GET "+rated.path, "").ok(`{"live": {"you": ""}}`)
			browser.login(code).refused(http.StatusForbidden, "bad-recovery-code")
		}
		kofi.do("GET /api/users/Ama", "").refused(http.StatusNotFound, "no-such-user")
		kofi.do("GET /api/users/Kofi", "").ok(`{"ratings": {"kalah": {"wins": 1}}}`)
		kofi.do("POST "+invitation+"/join", joining).refused(http.StatusNotFound, "no-such-game")
		side := map[bool]string{true: "south", false: "north"}[rated.south == ama]
		kofi.do("GET "+rated.path, "").ok(`{"live": {"` + side + `": {"deleted": true, "account": false, "rating": 1500}}}`)
		kofi.act(rated.path, "rematch", "").refused(http.StatusForbidden, "player-unavailable")
		if kept := kofi.do("GET /api/games", "").ok(`{"total": 2}`).body + kofi.do("GET /api/export", "").body; strings.Contains(kept, "Ama") {
			t.Errorf("Kofi still has %s", kept)
		}
		kofi.browser().signUp("Ama")
	})
}

func TestTheOperatorRenamesAndClosesAnAccountOfARunningHost(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, rude, kofi *site) {
		code := rude.signUp("Rude")
		kofi.signUp("Kofi")
		g := pairUp(rude, kofi, `{"rules": "oware", "rated": true}`)
		g.begin()
		rude.administer(func(accounts *users.Service) error {
			if _, err := accounts.Rename(t.Context(), "rude", "K0fi"); err == nil {
				t.Error("a name that is taken was given")
			}
			_, err := accounts.Rename(t.Context(), "rude", "Player17")
			return err
		})
		rude.do("GET /api/me", "").ok(`{"name": "Player17"}`)
		kofi.do("GET /api/games?q=player17", "").ok(`{"total": 1}`)
		g.south.move(g.path, "B").ok("")

		watching, inbox := kofi.follow(g.path), rude.follow("/api/inbox")
		inbox.until(`{"type": "inbox"}`)
		rude.follow(g.path)
		watching.until(`{"game": {"live": {"present": ["south", "north"]}}}`)
		rude.administer(func(accounts *users.Service) error { return accounts.SetClosed(t.Context(), "Player17", true) })
		watching.until(`{"game": {"view": {"ending": "resignation"}}}`)
		inbox.untilEnd(`{"code": "forbidden"}`)
		kofi.act(g.path, "rematch", "").refused(http.StatusForbidden, "player-unavailable")
		rude.do("DELETE /api/account", "").refused(http.StatusForbidden, "account-needed")
		rude.login(code).refused(http.StatusForbidden, "account-closed")
		rude.do("POST /api/account", `{"name": "Player17"}`).refused(http.StatusConflict, "name-taken")
		kofi.do("GET /api/leaderboard?game=oware", "").ok(`{"players": [{"name": "Kofi", "wins": 1}]}`)
		kofi.do("GET /api/users/Player17", "").refused(http.StatusNotFound, "no-such-user")
		rude.administer(func(accounts *users.Service) error { return accounts.SetClosed(t.Context(), "Player17", false) })
		rude.login(code).ok("")
	})
}
