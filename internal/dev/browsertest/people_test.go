package browsertest

import (
	"context"
	"encoding/json"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/webauthn"
	"github.com/chromedp/chromedp/kb"

	"github.com/sower/sower/internal/dev/browserkit"
	"github.com/sower/sower/internal/text/i18n"
	static "github.com/sower/sower/internal/ui/site"
)

// answer has the fields that these tests read from the API's answers.
type answer struct {
	ID, Invitation, RecoveryCode, Moves string
	You                                 any
	Revision                            int
	Game                                struct{ ID string }
	Live                                struct {
		You   string
		Clock struct{ South, North int }
	}
}

// api makes a request, such as "POST seeks", with the tab's cookie.
func (p *tab) api(route, body string) (a answer) {
	p.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	text := evaluate[string](p, `fetch("/api/" + %s, {method: %s, body: %s || undefined}).then(async (r) => r.ok ? r.text() : "refused: " + await r.text())`, path, method, body)
	if err := json.Unmarshal([]byte(text), &a); err != nil {
		p.t.Fatalf("%s: %s", route, text)
	}
	return a
}

// act changes a game from its present revision.
func (p *tab) act(id, action, fields string) answer {
	p.t.Helper()
	revision, _ := json.Marshal(p.api("GET games/"+id, "").Revision)
	return p.api("POST games/"+id+"/"+action, `{"revision": `+string(revision)+fields+`}`)
}

// meet starts a game by link, with a clock of ten minutes, in which the two have made some first moves in turn.
func meet(south, north *tab, rules string, moves ...string) (id string) {
	south.t.Helper()
	invited := south.api("POST games", `{"rules": "`+rules+`", "south": {"name": "Ama"}, "north": {"player": "friend"}, "clock": {"seconds": 600}}`)
	north.api("POST games/"+invited.ID+"/join", `{"name": "Kofi", "invitation": "`+invited.Invitation+`"}`)
	for i, move := range moves {
		[]*tab{south, north}[i%2].act(invited.ID, "move", `, "move": "`+move+`"`)
	}
	return invited.ID
}

func (p *tab) signUp(name string) { p.api("POST account", `{"name": "`+name+`"}`) }

func TestTwoStrangersTakeNamesMeetInTheLobbyAndPlayARatedGame(t *testing.T) {
	t.Parallel()
	s := startHost(t, nil)
	ama, kofi := s.visitor(upright), s.visitor(desktop)
	kofi.signUp("Kofi")
	ama.visit("/")
	ama.click("Sign in")
	ama.checkAccessibility("signing in")
	ama.fill(".box input", "K0fi")
	ama.press(kb.Enter)
	ama.waitForText(".fault", "is taken")
	ama.fill(".box input", "Ama")
	ama.press(kb.Enter)
	ama.waitFor(".recovery")
	ama.checkAccessibility("the recovery code")
	ama.click("I have kept it")
	ama.waitForText(".rows", "This device")
	ama.checkAccessibility("an account")
	ama.click("Play people", ".clocks .button:nth-child(3)")
	ama.waitForText(".seeking", "Looking for an opponent")
	ama.checkAccessibility("the lobby")
	ama.click("Play the computer meanwhile")
	ama.waitForPhase("ready")
	ama.waitForText(".notice", "Looking for an opponent")

	kofi.visit("/lobby")
	kofi.waitForText(".rows", "Ama 1500?")
	kofi.click(".rows .button")
	ama.waitForText(".friends", "Kofi is here.")
	ama.click("Say something")
	ama.checkAccessibility("the chat")
	ama.click("Good luck!")
	kofi.waitForText(".friends", "Ama: Good luck!")
	id := evaluate[string](kofi, `location.pathname.split("/").pop()`)
	south, north := ama, kofi
	if kofi.api("GET games/"+id, "").Live.You == "south" {
		south, north = kofi, ama
	}
	south.waitFor("Abort")
	south.waitForPhase("ready")
	south.click(pit('F'))
	south.waitForPhase("waiting")
	north.waitForPhase("ready")
	north.click(pit('f'))
	ama.waitForCount("Abort", 0)
	kofi.act(id, "resign", "")
	ama.waitForText(".result", "Your rating: 1662 (+162)")
	ama.checkAccessibility("a rated result")

	ama.click(".result .is-primary", "Withdraw the offer")
	ama.waitForCount("Withdraw the offer", 0)
	ama.click(".result .is-primary")
	ama.waitFor("Withdraw the offer")
	ama.click("Review")
	ama.waitFor(".graph")
	kofi.click("Accept")
	kofi.waitForText(".friends", "Score 0–1")
	ama.waitForText(".notice.call", "Kofi")
	ama.click("Go")
	ama.waitForCount(".clock[data-running=true]", 0)
	ama.click("Abort")
	kofi.waitForText(".result", "The game was aborted")

	kofi.visit("/leaderboard")
	kofi.waitForText(".leaders", "1662?")
	kofi.checkAccessibility("the leaderboard")
	kofi.click("Ama", "Challenge", `label:has([value="3 d"])`)
	kofi.checkAccessibility("a challenge")
	kofi.click("dialog .is-primary")
	ama.waitForText(".notice.call", "Kofi challenges you: Awele · 3 d · Rated")
	ama.click("Decline")
	kofi.waitForText(".notice", "Ama declined your challenge.")
}

func TestAPasskeyOrACodeSignsInAndTheAccountCanBeDeleted(t *testing.T) {
	t.Parallel()
	s := startHost(t, nil)
	named := &site{t: t, url: strings.Replace(s.url, "127.0.0.1", "localhost", 1)}
	laptop, school := named.visitor(desktop), s.visitor(desktop)
	code := laptop.api("POST account", `{"name": "Ama"}`).RecoveryCode
	command(laptop, webauthn.Enable, webauthn.EnableParams{})
	command(laptop, webauthn.AddVirtualAuthenticator, webauthn.AddVirtualAuthenticatorParams{Options: &webauthn.VirtualAuthenticatorOptions{
		Protocol: "ctap2", Transport: "internal", HasResidentKey: true, HasUserVerification: true, IsUserVerified: true, AutomaticPresenceSimulation: true,
	}})
	laptop.visit("/account")
	laptop.click("Add a passkey")
	laptop.waitFor("Remove")
	laptop.click("Sign out", "dialog .is-danger")
	laptop.sees("Which game do you know?")
	laptop.click("Sign in", "Sign in with a passkey")
	laptop.sees("Which game do you know?")
	laptop.sees("Ama")

	school.visit("/account")
	school.waitFor(".box + .box input")
	school.waitForCount("Sign in with a passkey", 0)
	school.fill(".box + .box input", strings.ToLower(code))
	school.press(kb.Enter)
	school.sees("Ama")
	school.click("Ama", "Delete the account", "dialog .is-danger")
	school.sees("Sign in")
	laptop.sees("This device has been signed out")
}

func TestAnOpenGameGoesBackWithAHostThatIsRestored(t *testing.T) {
	t.Parallel()
	s := startHost(t, nil)
	ama, kofi := s.visitor(desktop), s.visitor(desktop)
	id := meet(ama, kofi, "oware", "A", "a")
	backup := t.TempDir()
	s.stop()
	check(t, os.CopyFS(backup, os.DirFS(s.dir)))
	s.start()
	ama.visit("/game/" + id)
	ama.waitForPhase("ready")
	ama.click(pit('B'))
	ama.waitForPhase("waiting")
	s.stop()
	s.dir = backup
	s.start()
	ama.waitForMoves("oware", "Aa")
	ama.waitForPhase("ready")
}

func TestSowingCostsNoTimeAndSwallowsNeitherATapNorAnAnswer(t *testing.T) {
	t.Parallel()
	s := startHost(t, nil)
	ama, kofi := s.visitor(desktop), s.visitor(desktop)
	ama.api("PATCH settings", `{"speed": "slow"}`)
	id := meet(ama, kofi, "toguz", "A", "a")
	ama.visit("/game/" + id)
	ama.waitForPhase("ready")

	// Her own sowing takes seconds, and an offer comes meanwhile.
	ama.click(pit('B'))
	ama.waitForText(".headline", "Sowing")
	kofi.act(id, "draw", "")
	ama.click("Decline")
	ama.waitForCount("Decline", 0)
	ama.waitForPhase("waiting")
	ama.waitForCount(".notice", 0)

	ama.click(pit('C'), pit('D'))
	ama.waitForText(".remark", "Your next move is")
	before := kofi.act(id, "move", `, "move": "b"`)
	ama.waitForMoves("toguz", "AaBbD")
	if used := before.Live.Clock.South - ama.api("GET games/"+id, "").Live.Clock.South; used > 2000 {
		t.Errorf("a premove took %d ms", used)
	}

	// The page's timers say how long the opponent's sowing is meant to take, however busy the machine is.
	ama.waitForPhase("waiting")
	evaluate[bool](ama, `{ const wait = setTimeout; window.slept = 0; window.setTimeout = (work, time) => (slept += time < 1500 ? time : 0, wait(work, time)); true }`)
	kofi.act(id, "move", `, "move": "c"`)
	ama.waitForPhase("ready")
	if slept := evaluate[float64](ama, `slept`); slept == 0 || slept > 1000 {
		t.Errorf("the opponent's sowing was given %v ms", slept)
	}
}

func TestAnInvitationFromAPhoneHasItsFieldsInViewAndIsNotLost(t *testing.T) {
	t.Parallel()
	s := startHost(t, nil)
	ama, kofi := s.visitor(narrow), s.visitor(upright)
	ama.visit("/friend")
	ama.waitFor("dialog .segments")
	ama.waitUntil(`["dialog input[type=text]", "dialog .segments"].every((field) => probe.all(field)[0].getBoundingClientRect().bottom <= probe.all(".dialog-foot")[0].getBoundingClientRect().top)`)
	ama.fill("dialog input[type=text]", "Ama")
	ama.click(`label:has([value="days"])`, "dialog .is-primary")
	invitation := ama.link()
	ama.visit("/")
	ama.waitForText(".open-games", "Waiting for a friend")

	kofi.visit(invitation)
	kofi.waitForText("dialog", "against Ama. You play North. Each move may take up to 3")
	kofi.press(kb.Escape)
	kofi.waitForCount("dialog", 0)
	kofi.click("Join the game", "dialog .is-primary")
	ama.waitForText(".open-games", "Your turn")
	ama.click("Learn")
	ama.waitForText(".sections .turns", "1")
	ama.checkAccessibility("the count of turns")
}

func TestTheBrowsersEngineGivesNoAdviceOnALiveGame(t *testing.T) {
	t.Parallel()
	files := engineFor(t)
	s := startHost(t, func(context.Context) (map[string][]byte, string, error) { return files, "v", nil })
	ama, kofi := s.visitor(desktop), s.visitor(desktop)
	evaluate[bool](ama, `(async () => { while (!(await (await fetch("/api/engine")).json()).worker); return true })()`)
	id := meet(ama, kofi, "oware", "A", "a")
	const line = "/analysis?rules=oware&moves=Aa"
	ama.visit(line)
	ama.waitForText("body", "analysis are off while you play")
	ama.waitForCount("[data-state=done], [data-badge~=value]", 0)
	kofi.act(id, "resign", "")
	ama.visit(line)
	ama.waitFor("[data-badge]")
}

func TestTheStaticSiteNamesAHostOrSaysWhyItHasNone(t *testing.T) {
	t.Parallel()
	browserFor(t)
	for want, files := range map[string]static.Files{
		"played at mancala.example": static.AssembleWithHost(engineFor(t), "v", &url.URL{Scheme: "https", Host: "mancala.example"}),
		"no server to join":         static.Assemble(engineFor(t), "v"),
	} {
		p := (&site{t: t, url: browserkit.Publish(t, files).SiteURL + "#"}).open("/friend", upright)
		p.waitForText("main", want)
		p.waitForCount(`a[href="https://mancala.example/lobby"]`, strings.Count(want, "mancala"))
		p.checkAccessibility("the site's word on friends")
		p.click("Two players on this device")
		p.waitForPhase("ready")
	}
}

func TestNoWordOfAHostIsClippedOnANarrowPhone(t *testing.T) {
	t.Parallel()
	inEveryLanguage(t, func(t *testing.T, lang i18n.Language) {
		s := startHost(t, nil)
		p, other := s.visitor(narrow), s.visitor(narrow)
		p.api("PATCH settings", `{"language": "`+string(lang)+`"}`)
		other.signUp("Kofi")
		screen := func(path, ready string) {
			t.Helper()
			p.visit(path)
			p.waitFor(ready)
			p.checkText(path)
		}
		screen("/account", ".rows li")
		p.signUp("Ama")
		const terms = `{"rules": "toguz", "rated": true}`
		var id string
		for range 2 {
			other.api("POST seeks", terms)
			id = p.api("POST seeks", terms).Game.ID
			screen("/game/"+id, ".friends small")
			p.click(lang.Text("host.chat"))
			p.waitFor(".phrases")
			p.checkText("the chat")
			p.press(kb.Escape)
			other.act(id, "resign", "")
			p.waitFor(".result")
			p.checkText("a rated result")
		}
		other.api("POST seeks", `{"rules": "bestemshe", "clock": {"days": 14}}`)
		other.api("POST seeks", `{"rules": "toguz", "opponent": "Ama"}`)
		p.api("POST seeks", terms)
		screen("/lobby", ".seeking")
		screen("/leaderboard", "main .picker")
		screen("/user/Kofi", ".rating-graph")
		p.checkAccessibility("a profile")
		screen("/account", ".rows li")
	})
}
