package server

import (
	"fmt"
	"net/http"
	"sync"
	"testing"
)

// pairing is a game from the lobby, with its players by side.
type pairing struct {
	path         string
	south, north *site
}

func (s *site) seek(terms string) (path string) {
	s.t.Helper()
	return fmt.Sprint("/api/seeks/", s.do("POST /api/seeks", terms).ok(`{"seek": {"own": true}}`).member("seek", "id"))
}

func pairUp(first, second *site, terms string) pairing {
	first.t.Helper()
	first.seek(terms)
	found := second.do("POST /api/seeks", terms).ok(`{"game": {"live": {"paired": true}}}`)
	path := fmt.Sprint("/api/games/", found.member("game", "id"))
	if found.member("game", "live", "you") == "south" {
		return pairing{path, second, first}
	}
	return pairing{path, first, second}
}

func (p pairing) begin() {
	p.south.t.Helper()
	p.south.move(p.path, "A").ok("")
	p.north.move(p.path, "a").ok("")
}

func TestOnlySeeksOnTheSameTermsArePaired(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, ama, kofi *site) {
		const terms = `{"rules": "kalah", "clock": {"seconds": 300, "increment": 3}, "key": "k"}`
		inbox := ama.follow("/api/inbox")
		own := ama.seek(terms)
		if again := ama.seek(`{"rules": "kalah", "clock": {"seconds": 300, "increment": 3}}`); again != own {
			t.Errorf("one person has %s and %s on the same terms", own, again)
		}
		ama.do("POST "+own+"/accept", "").refused(http.StatusConflict, "own-seek")
		for _, other := range []string{`"oware", "clock": {"seconds": 300, "increment": 3}`, `"kalah", "clock": {"seconds": 300}`, `"kalah", "clock": {"days": 3}`} {
			kofi.seek(`{"rules": ` + other + `}`)
		}
		kofi.do("GET /api/seeks", "").ok(`{"seeks": [{"own": false, "name": ""}, {"own": true}, {"own": true}, {"clock": {"days": 3}}]}`)

		found := kofi.do("POST /api/seeks", `{"rules": "awari:capture=both,seeds=4", "clock": {"seconds": 300, "increment": 3}}`)
		id := found.ok(`{"game": {"rules": "kalah", "live": {"rated": false, "canAbort": true, "clock": {"running": ""}}}}`).member("game", "id")
		inbox.until(fmt.Sprintf(`{"inbox": {"seeks": [{"game": %q}], "games": [{"id": %[1]q}]}}`, id))
		for route, body := range map[string]string{"POST /api/seeks": terms, "POST " + own + "/renew": ""} {
			ama.do(route, body).ok(fmt.Sprintf(`{"game": {"id": %q}}`, id))
		}
		ama.browser().do("POST "+own+"/accept", "").refused(http.StatusNotFound, "no-such-seek")
		ama.do("GET /api/seeks", "").ok(`{"seeks": [{"clock": {"days": 3}}]}`)
	})
}

func TestPeopleWhoSeekAtOnceAreEachPairedOnce(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, one, other *site) {
		var seekers []*site
		for range 6 {
			seekers = append(seekers, one.browser(), other.browser())
		}
		var seeking sync.WaitGroup
		for _, seeker := range seekers {
			seeking.Go(func() {
				if answer := seeker.do("POST /api/seeks", `{"rules": "oware"}`); answer.status != http.StatusOK {
					t.Error(answer.body)
				}
			})
		}
		seeking.Wait()
		one.do("GET /api/seeks", "").ok(`{"seeks": []}`)
		for _, seeker := range seekers {
			seeker.do("GET /api/inbox", "").ok(`{"games": [{"clock": {"seconds": 600}}]}`)
		}
	})
}

func TestARatedResultChangesBothRatingsOnce(t *testing.T) {
	onBothDatabases(t, func(_ *testing.T, ama, kofi *site) {
		const terms = `{"rules": "oware", "rated": true}`
		ama.do("POST /api/seeks", terms).refused(http.StatusForbidden, "account-needed")
		ama.signUp("Ama")
		kofi.signUp("Kofi")
		ama.do("POST /api/seeks", `{"rules": "oware:seeds=3", "rated": true}`).refused(http.StatusBadRequest, "rated-usual-rules")
		ama.act(pairUp(ama, kofi, terms).path, "abort", "").ok(`{"view": {"ending": "aborted", "winner": ""}}`)
		kofi.do("GET /api/leaderboard?game=oware", "").ok(`{"players": []}`)

		g := pairUp(ama, kofi, terms)
		g.begin()
		g.south.act(g.path, "takeback", "").refused(http.StatusBadRequest, "rated-no-takeback")
		side := kofi.act(g.path, "resign", "").ok("").game().Live.You
		kofi.act(g.path, "resign", "").refused(http.StatusBadRequest, "already-over")
		kofi.do("GET "+g.path, "").ok(`{"live": {"` + side + `": {"account": true, "rating": 1500, "change": -162}}}`)
		// These are Glicko-2's figures for one game between two unrated players.
		kofi.do("GET /api/users/ama", "").ok(`{"ratings": {"oware": {"rating": 1662, "deviation": 290, "games": 1, "provisional": true, "history": [{"rating": 1662}]}}}`)

		ama.act(g.path, "rematch", "").ok("")
		next := "/api/games/" + kofi.act(g.path, "rematch", "").ok("").game().Live.Rematch
		kofi.act(next, "draw", "").ok(`{"live": {"rated": true}}`)
		ama.act(next, "draw", "").ok(`{"live": {"` + side + `": {"rating": 1662, "score": 1.5}}}`)
		ama.do("GET /api/leaderboard?game=oware", "").ok(`{"players": [{"name": "Ama", "wins": 1, "draws": 1}, {"name": "Kofi", "losses": 1, "games": 2}]}`)
	})
}

func TestAChallengeIsSeenAndAnsweredOnlyByItsTwoPeople(t *testing.T) {
	onBothDatabases(t, func(_ *testing.T, ama, kofi *site) {
		ama.signUp("Ama")
		kofi.signUp("Kofi")
		const terms = `{"rules": "oware", "clock": {"days": 3}, "opponent": "kofi"}`
		hers, his, esi := ama.follow("/api/inbox"), kofi.follow("/api/inbox"), kofi.browser()
		challenge := ama.seek(terms)
		his.until(`{"inbox": {"seeks": [{"name": "Ama", "own": false, "rating": 1500}]}}`)
		esi.seek(`{"rules": "oware", "clock": {"days": 3}}`)
		esi.do("GET /api/seeks", "").ok(`{"seeks": [{"own": true}]}`)
		esi.do("POST "+challenge+"/accept", "").refused(http.StatusNotFound, "no-such-seek")
		kofi.do("DELETE "+challenge, "").is(http.StatusNoContent, "")
		hers.until(`{"inbox": {"seeks": [{"declined": true, "opponent": "Kofi"}]}}`)
		kofi.do("POST "+challenge+"/accept", "").refused(http.StatusNotFound, "no-such-seek")

		challenge = ama.seek(terms)
		started := kofi.do("POST "+challenge+"/accept", "").ok("").game()
		kofi.do("POST "+challenge+"/accept", "").ok(`{"id": "` + started.ID + `"}`)
		south, north := ama, his
		if started.Live.You == "south" {
			south, north = kofi, hers
		}
		north.until(`{"inbox": {"games": [{"yourTurn": false}]}}`)
		south.move("/api/games/"+started.ID, "A").ok("")
		north.until(`{"inbox": {"games": [{"yourTurn": true, "clock": {"days": 3}}]}}`)
	})
}

func TestAnOpenInvitationIsInTheInboxUntilItIsWithdrawn(t *testing.T) {
	onBothDatabases(t, func(_ *testing.T, ama, _ *site) {
		ama.do("GET /api/inbox", "").ok(`{"games": [], "seeks": []}`)
		inbox := ama.follow("/api/inbox")
		path, _ := ama.invite("")
		inbox.until(`{"inbox": {"games": [{"waiting": true, "yourTurn": false}]}}`)
		ama.do("DELETE "+path, "").is(http.StatusNoContent, "")
		inbox.until(`{"inbox": {"games": []}}`)
	})
}

func TestABlockKeepsTwoPeopleApart(t *testing.T) {
	onBothDatabases(t, func(_ *testing.T, ama, pest *site) {
		const terms = `{"rules": "oware"}`
		ama.signUp("Ama")
		g := pairUp(ama, pest, terms)
		pest.do("POST "+g.path+"/say", `{"phrase": "oops"}`).ok(`{"live": {"chat": [{"phrase": "oops"}]}}`)
		blocks := ama.do("POST /api/blocks", `{"game": "`+ama.do("GET "+g.path, "").game().ID+`"}`).ok(`{"blocks": [{"name": ""}]}`)
		pest.signUp("Pest")
		own := ama.seek(terms)
		pest.seek(terms)
		invitation, joining := ama.invite("")
		pest.do("GET /api/seeks", "").ok(`{"seeks": [{"own": true}]}`)
		for _, refusal := range []reply{
			pest.do("POST "+g.path+"/say", `{"phrase": "hello"}`), pest.act(g.path, "draw", ""), pest.do("POST "+own+"/accept", ""),
			pest.do("POST /api/seeks", `{"opponent": "Ama"}`), pest.do("POST "+invitation+"/join", joining),
		} {
			refusal.refused(http.StatusForbidden, "player-unavailable")
		}
		g.begin()

		id := member(blocks.member("blocks").([]any)[0], "id")
		ama.do("GET /api/users/Pest", "").ok(fmt.Sprintf(`{"block": %q}`, id))
		ama.do(fmt.Sprint("DELETE /api/blocks/", id), "").is(http.StatusNoContent, "")
		ama.do("POST "+own+"/renew", "").ok(`{"game": {}}`)
	})
}
