package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/sower/sower/internal/text/i18n"
)

// checkText waits until no word on the screen is cut off or broken.
func (p *tab) checkText(what string) {
	p.t.Helper()
	p.waitUntil(`document.fonts.status === "loaded" && document.getAnimations().every(({playState}) => playState !== "running")`)
	p.waitForLayout()
	if clipped := evaluate[[]string](p, `[...probe.clippedText(), ...probe.layoutProblems()]`); len(clipped) > 0 {
		p.t.Errorf("%s:\n%s", what, strings.Join(clipped, "\n"))
	}
}

// inEveryLanguage runs a test in Russian, whose words are the longest, and in a deep run in all the others too.
func inEveryLanguage(t *testing.T, test func(*testing.T, i18n.Language)) {
	for _, lang := range i18n.Languages() {
		t.Run(string(lang), func(t *testing.T) {
			if lang != i18n.Russian && (!deep || testing.Short()) {
				t.Skip("set SOWER_DEEP=1 for this language")
			}
			t.Parallel()
			test(t, lang)
		})
	}
}

func TestNoWordIsClippedOnANarrowPhone(t *testing.T) {
	t.Parallel()
	inEveryLanguage(t, func(t *testing.T, lang i18n.Language) {
		s := serve(t, `{"speed": "instant", "sound": false, "coach": true, "language": "`+string(lang)+`"}`)
		p := s.newTab(narrow)
		screen := func(path, ready string) {
			t.Helper()
			p.visit(path)
			p.waitFor(ready)
			p.checkText(path)
		}
		dialog := func(ready string, clicks ...string) {
			t.Helper()
			p.click(clicks...)
			p.waitFor("dialog " + ready)
			p.checkText(clicks[0])
			p.press(kb.Escape)
			p.waitForCount("dialog", 0)
		}
		screen("/", ".welcome .card")
		screen(s.newGame(`"rules": "toguz", "north": {"player": "bot1"}`, "").path(), "[data-phase=ready]")
		dialog(".pairs", ".chooser", "summary")
		dialog(".summary", lang.Text("page.rules"))
		dialog(".quick", lang.Text("page.more"))
		dialog(".segments", lang.Text("page.settings"), "summary")
		p.click(lang.Text("page.hint"))
		p.waitFor("[data-badge=hint]")
		p.checkText("a hint")
		screen("/friend", "dialog .pairs")

		played := s.newGame(`"rules": "kalah", "position": "`+ending+`", "south": {"player": "human", "name": "Ada"}, `+twoPeople, "D")
		screen(s.newGame(shortGame, "FEF").path(), ".result")
		screen("/", ".open-games")
		screen("/games", ".games li")
		dialog("textarea", lang.Text("page.import"))
		screen("/review/"+played.ID, ".graph")
		screen("/player?player=Ada", "h2")
		screen("/analysis/"+played.ID, "[data-state=done]")
		dialog("button", lang.Text("page.moreActions"))
		screen("/learn", "main details")
		screen("/learn/toguz", ".pit")
		screen("/puzzles?rules=toguz", ".card")
		screen("/puzzle?rules=toguz&mode=daily", ".pit")
		screen("/pick?rules=toguz", ".diagrams li")
		screen("/game/gone", ".dead-end")
	})
}
