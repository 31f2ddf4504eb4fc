package webkittest

import (
	"cmp"
	_ "embed"
	"maps"
	"regexp"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/browserkit"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/ui/site"
	"github.com/sower/sower/mancala"
)

//go:embed testdata/page.js
var pageScript string

var testScripts = browserkit.Probe + browserkit.HideArtwork + pageScript

// siteWith returns a site whose page runs the tests' scripts, and one more, before its own.
func siteWith(engine site.Files, script string) site.Files {
	engine = maps.Clone(engine)
	engine["test.js"] = []byte(testScripts + script)
	files := site.Assemble(engine, "test")
	// The icon's address gives the version's folder.
	icon := regexp.MustCompile(`<link rel="apple-touch-icon" href="([^/]+)`)
	files["index.html"] = icon.ReplaceAll(files["index.html"], []byte(`<script src="$1/test.js"></script>$0`))
	return files
}

// page is Sower in a session's window.
type page struct {
	*session
	base string // what comes before a screen's address
}

// open loads Sower, and saves settings with which nothing waits for an animation after a reload.
func open(t *testing.T, s *session, base string) page {
	t.Helper()
	p := page{s, base}
	p.post("/url", object{"url": base + "/games"})
	p.addScripts()
	p.waitFor("main")
	p.api("PATCH settings", object{"speed": "instant", "sound": false, "language": "en"})
	return p
}

// addScripts gives a served page what [siteWith] puts in a site.
func (p page) addScripts() {
	p.t.Helper()
	p.post("/execute/sync", object{"script": "if (!window.probe) {" + testScripts + "}", "args": []any{}})
}

func (p page) reload() {
	p.t.Helper()
	p.checkErrors()
	p.post("/refresh", object{})
	p.addScripts()
	p.waitFor("main")
}

func (p page) checkErrors() {
	p.t.Helper()
	for _, message := range evaluate[[]string](p.session, `errors.splice(0)`) {
		p.t.Errorf("the page logged %s", message)
	}
}

// goTo shows a screen without loading the page again.
func (p page) goTo(address string) {
	p.t.Helper()
	evaluate[any](p.session, `(history.pushState(null, "", %s), dispatchEvent(new PopStateEvent("popstate")))`, p.base+address)
}

func (p page) api(route string, fields object) object {
	p.t.Helper()
	return evaluate[object](p.session, `api(%s, %s)`, route, fields)
}

func (p page) eventually(what string, holds func() bool) {
	p.t.Helper()
	if !eventually(holds) {
		p.checkErrors()
		p.t.Fatalf("never came true: %s\nThe page has %s", what, evaluate[string](p.session, `probe.counts() + " " + document.body.innerText`))
	}
}

func (p page) waitUntil(condition string, values ...any) {
	p.t.Helper()
	p.eventually(browserkit.Script(p.t, condition, values...), func() bool { return evaluate[bool](p.session, "Boolean("+condition+")", values...) })
}

func (p page) waitFor(selector string) {
	p.t.Helper()
	p.waitUntil(`document.querySelector(%s)`, selector)
}

// waitForTurn waits until the board shows a position and takes a move.
func (p page) waitForTurn(position mancala.Position) {
	p.t.Helper()
	p.waitUntil(`document.querySelector("main[data-phase=ready]") && probe.counts() === %s`, countsOf(position))
}

func countsOf(position mancala.Position) string { return strings.TrimRight(position.String(), "-SN") }

// pick clicks a pit with the mouse. The probe holds back a click under which the page has moved.
func (p page) pick(move string) {
	p.t.Helper()
	p.eventually("a click reaches "+move, func() bool {
		at := evaluate[*struct{ X, Y float64 }](p.session, `probe.aim(%s)`, `[data-pit="`+move+`"][aria-disabled=false]`)
		if at == nil {
			return false
		}
		p.clickAt(at.X, at.Y)
		return evaluate[string](p.session, `probe.shot`) == "hit"
	})
}

// replay plays moves by the rules themselves, from a position or, if that is "", from the usual start.
func replay(t *testing.T, rules, start, moves string) *mancala.Game {
	t.Helper()
	parsed := testkit.Rules(t, rules)
	position, err := parsed.ParsePosition(cmp.Or(start, parsed.Start().String()))
	check(t, err)
	game, err := mancala.NewGameFrom(parsed, position)
	check(t, err)
	check(t, game.PlayMoves(moves))
	return game
}
