package browsertest

import (
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// baoBlunder ends with A7R, which loses in two moves where A7L holds.
const baoBlunder = "A7L a5L A6L a5R A3L> a5R A8R a8R A6R a7R A7R a8R A3L a5R A2L a6L A8R a5L A5R a1L A7R a3R A2L a8R> A7R a4R A7R"

func reviewOfBaoBlunder(t *testing.T) string {
	t.Helper()
	before := replay(t, "bao", "", strings.TrimSuffix(baoBlunder, " A7R"))
	return "/review?rules=bao&moves=A7R&position=" + before.Position().String()
}

func TestTheSiteStudiesBaoWithNoNetwork(t *testing.T) {
	t.Parallel()
	s := publish(t, engineFor(t))
	p := s.openApp()
	s.Close()
	p.goTo(reviewOfBaoBlunder(t))
	p.waitForText(".judgement", "Now your opponent can play a7L and win in 2 moves.")
	p.goTo("/analysis?rules=kujifunza")
	p.waitForText(".move-values", "%")
	p.goTo("/analysis?rules=pallanguzhi")
	p.waitForText(".outlook", "South: a win by 2 seeds")
}

func TestBaoIsAnalysedByWinsAndChances(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open("/analysis?rules=bao&moves="+url.QueryEscape(baoBlunder), desktop)
	p.waitForText(".outlook", "North: a win in 2 moves")
	p.waitForText(".evaluation", "Win in 2")
	p.waitFor(`.badge[data-badge~="best"]`)

	p.press(kb.ArrowLeft)
	p.waitForText(".move-values", "A7R Loss in 2")
	p.waitForText(".outlook", "Estimate")
	p.click("Explorer")
	p.waitForText(".explorer tbody", "Loss in 2")
	p.waitUntil(`probe.all(".explorer tbody tr").filter((row) => row.offsetHeight > 20).length === 2`)
	p.click(pitNamed("A7"))
	p.waitForText(wayOf("A7R"), "✗2")
	p.click(wayOf("A7L"))
	p.waitForText(".variation [aria-current]", "A7L")
	p.waitUntil(`new URLSearchParams(location.search || location.hash.replace(/^[^?]*/, "")).get("moves").endsWith("A7R(A7L)")`)
	p.reload()
	p.waitForText(".variation [aria-current]", "A7L")
	p.click("Explorer")
	p.resize(narrow)
	p.waitFor(".move-values li")
	p.checkAccessibility("the analysis of Bao")
}

func TestABaoMistakeIsExplainedAndPractised(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open(reviewOfBaoBlunder(t), upright)
	p.waitForText(".judgement", "Now your opponent can play a7L and win in 2 moves. It was better to play A7L.")
	p.waitForText(".judgement", "the chance of winning falls from")
	p.waitUntil(`!probe.text(".report").includes("Seeds lost")`)
	p.resize(desktop)

	p.click("Learn from your mistakes", "South (1)")
	p.waitForPhase("ready")
	p.click(pitNamed("A7"), wayOf("A7R"))
	p.waitForText(".practice", "Try another move.")
	p.click(pitNamed("A7"), wayOf("A7L"))
	p.waitForText(".practice", "Why not A7R?")
}

func TestTheEditorSetsUpBaoAndClosedPits(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open("/analysis?rules=bao&edit", desktop)
	p.waitForText(".total", "64 of 64 seeds")
	for _, c := range []struct{ field, typed, fault, undo string }{
		{"#slot-5", "2h", "A6 cannot have the mark h", "2"},
		{"#slot-6", "2x", "A7 cannot have the mark x", "2"},
		{"#slot-32", "20", "o game has reserves of 20 and 22", "22"},
	} {
		p.click(c.field)
		p.press(c.typed + kb.Enter)
		p.waitForText(".total", c.fault)
		p.click(c.field)
		p.press(c.undo)
	}
	p.resize(narrow)
	p.click("#slot-4", "House", "Analyse")
	p.waitFor(".analysis")
	p.waitForCount(".medal.house", 1)

	p.visit("/analysis?rules=bao&edit")
	p.click("#slot-0")
	p.paste(withBlockedPit)
	p.waitForText("#slot-7", "4x")
	p.waitUntil(`location.href.includes("4x")`)
	p.reload()
	p.waitForText("#slot-7", "4x")
	p.click("Analyse")
	p.waitUntil(`location.href.includes("position=` + withBlockedPit + `")`)

	p.resize(desktop) // a second tap in one place would be taken for a double tap
	p.visit("/games")
	p.waitFor("main h1")
	p.paste("1. A6L a6R 2. A4R a6R 3. A5L a3R 4. A8> *")
	p.waitForText("textarea", "A6L")
	p.choose("Rules, for games that name none", "bao")
	p.click("Import", "Analyse")
	p.waitForText(".tree [aria-current]", "A8R>")

	p.visit("/analysis?rules=pallanguzhi&edit")
	p.click("#slot-5", "Closed pit")
	p.press("c")
	p.click("Analyse")
	p.waitUntil(`location.href.includes("position=6-6-6-6-6-C-C-6-")`)
	p.waitFor(".badge")
}
