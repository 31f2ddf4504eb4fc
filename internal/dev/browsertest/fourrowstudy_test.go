package browsertest

import (
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// baoBlunder ends with A7R, which loses in two moves where A7L holds.
const baoBlunder = "A7L a5L A6L a5R A3L> a5R A8R a8R A6R a7R A7R a8R A3L a5R A2L a6L A8R a5L A5R a1L A7R a3R A2L a8R> A7R a4R A7R"

func TestBaoIsAnalysedByWinsAndChances(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open("/analysis?rules=bao&moves="+url.QueryEscape(baoBlunder), desktop)
	p.waitForText(".outlook", "North: a win in 2 moves")
	p.waitForText(".evaluation", "Win in 2")
	p.waitFor(`.badge[data-badge~="best"]`)
	p.shot("an-desktop-win")

	p.press(kb.ArrowLeft)
	p.waitForText(".move-values", "A7R Loss in 2")
	p.waitForText(".outlook", "Estimate")
	p.click("Explorer")
	p.waitForText(".explorer", "Loss in 2")
	p.shot("an-desktop")
	p.click(pitNamed("A7"))
	p.waitForText(wayOf("A7R"), "✗2")
	p.shot("an-desktop-way")
	p.click(wayOf("A7L"))
	p.waitForText(".variation [aria-current]", "A7L")
	p.waitUntil(`new URLSearchParams(location.search || location.hash.replace(/^[^?]*/, "")).get("moves").endsWith("A7R(A7L)")`)
	p.reload()
	p.waitForText(".variation [aria-current]", "A7L")
	p.click("Explorer")
	p.resize(narrow)
	p.waitFor(".move-values li")
	p.shot("an-narrow")
	p.resize(upright)
	p.shot("an-upright")
}

func TestABaoMistakeIsExplainedAndPractised(t *testing.T) {
	t.Parallel()
	s, moves := serve(t, instant), strings.Fields(baoBlunder)
	start := replay(t, "bao", "", strings.Join(moves[:len(moves)-1], " ")).Position().String()
	p := s.open("/review?rules=bao&moves=A7R&position="+start, upright)
	p.waitForText(".judgement", "Now your opponent can play a7L and win in 2 moves. It was better to play A7L.")
	p.waitForText(".judgement", "the chance of winning falls from")
	p.waitUntil(`!probe.text(".report").includes("Seeds lost")`)
	p.shot("an-review-upright")
	p.resize(narrow)
	p.shot("an-review-narrow")
	p.resize(desktop)
	p.shot("an-review-desktop")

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
	p.shot("an-editor-desktop")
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
	p.shot("an-editor-narrow")
	p.resize(upright)
	p.shot("an-editor-upright")
	p.click("#slot-4", "House", "Analyse")
	p.waitFor(".analysis")
	p.waitForCount(".medal.house", 1)

	p.visit("/analysis?edit=" + url.QueryEscape("bao "+withBlockedPit))
	p.click("Analyse")
	p.waitUntil(`location.href.includes("position=` + withBlockedPit + `")`)

	p.visit("/analysis?rules=pallanguzhi&edit")
	p.click("#slot-5", "Closed pit")
	p.press("c")
	p.shot("an-editor-closed")
	p.click("Analyse")
	p.waitUntil(`location.href.includes("position=6-6-6-6-6-C-C-6-")`)
	p.waitFor(".badge")
}
