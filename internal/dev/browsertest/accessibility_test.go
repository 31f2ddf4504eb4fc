package browsertest

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sower/sower/internal/dev/browserkit"
	"github.com/sower/sower/internal/text/i18n"
)

func TestTheLanguageFollowsTheBrowserAndCanBeSwitched(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).newTab(desktop)
	p.preferLanguage("es-MX,de")
	p.visit("/play")
	for _, lang := range []i18n.Language{i18n.Spanish, i18n.French} {
		p.waitFor("html[lang=" + string(lang) + "]")
		p.waitForText(".headline", lang.Text("page.turn.you"))
		p.eventually("an illegal pit is explained", func() bool {
			p.click(pit('A'))
			return evaluate[bool](p, `probe.text(".remark").includes(%s)`, lang.Text("illegal.must-cross"))
		})
		p.fill(".quick input", "0")
		p.press(kb.Enter)
		p.waitForText(".notice", lang.Text("page.error.option-range", i18n.Values{"option": lang.Text("option.seeds"), "max": 40}))
		p.click(".notice button", lang.Text("page.settings"))
		p.waitForText("dialog", lang.Text("page.language.note"))
		p.click("Français", ".dialog-head button")
	}
	p.waitForSetting("language", "fr")
	p.visit("/learn/awari")
	p.waitForText(".task", i18n.French.Text("lesson.sow.text"))
}

const shortGame = `"rules": "awari", "position": "0-0-0-0-2-1-1-0-0-0-0-0-30-14-S"`

func TestAGameByKeyboardAloneIsSpokenThroughout(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open(s.newGame(shortGame, "").path(), desktop)
	p.waitForSavedGame()
	focused := func(words string) {
		t.Helper()
		p.waitUntil(`document.activeElement.ariaLabel?.includes(%s)`, words)
	}
	p.waitForCount(`.pit[aria-label*=" seed"], .store[aria-label*=" seed"]`, 14)
	p.tabTo(".pit")
	focused("Your pit 2, 2 seeds. Ends in the store")
	p.press(kb.ArrowRight, kb.ArrowUp)
	focused("Easy’s pit 6, 1 seed.")
	p.press("s")
	p.waitForAnnouncement("You, in sowing order: 0, 0, 0, 0, 2, 1.")

	p.press(kb.ArrowDown, kb.Enter)
	p.waitForAnnouncement("You played pit 1. The last seed fell in your store")
	p.waitForSavedGame()
	p.press("2")
	p.waitForAnnouncement("You played pit 2.")
	p.waitForSavedGame()
	p.press(" ")
	p.waitForAnnouncement("You 33, Easy 15. You win.")

	g := p.waitForSavedGame()
	p.tabTo(".chooser")
	p.press(kb.Enter)
	p.waitFor("dialog")
	p.press(kb.ArrowRight)
	p.tabTo("Play Kalah")
	p.press(kb.Enter)
	equal(t, "the game chosen by keys", p.waitForNextGame(g).Rules, "kalah")
	p.press("a")
	p.waitForAnnouncement("Easy played pit")
	p.waitForSavedGame()
	p.press("u")
	p.waitForMoves("kalah", "")
}

func TestAGameByTouch(t *testing.T) {
	t.Parallel()
	for _, size := range []screen{upright, sideways} {
		s := serve(t, instant).withArtwork()
		p := s.open(s.newGame(shortGame, "").path(), size)
		p.play("FEF")
		p.waitForText(".result", "You win")
		p.click("Undo")
		p.waitForPhase("ready")
		p.click("Moves and more", "Resign")
		p.waitForText(".result", "You resigned.")
		p.click("Games")
		p.waitForCount(".games li", 1)
	}
}

func axeSource(t *testing.T) string {
	t.Helper()
	source, err := os.ReadFile("../../../web/node_modules/axe-core/axe.min.js")
	if errors.Is(err, os.ErrNotExist) {
		browserkit.SkipUnlessCI(t, errors.New(`axe-core was not found; run "npm --prefix web ci"`))
	}
	check(t, err)
	return string(source)
}

// deep asks for every theme on every layout.
var deep = os.Getenv("SOWER_DEEP") != ""

// checkAccessibility runs every rule of axe-core on what is shown, and its contrast rule in each other theme.
func (p *tab) checkAccessibility(what string) {
	p.t.Helper()
	if !evaluate[bool](p, `"axe" in window`) {
		p.runActions(chromedp.Evaluate[chromedp.Void](axeSource(p.t)))
	}
	p.waitUntil(`document.getAnimations().every(({playState}) => playState !== "running")`)
	themes := []string{"dark", "contrast", "light"}
	if p.screen != desktop && !deep {
		themes = themes[2:]
	}
	faults := evaluate[[]string](p, `(async () => {
		const faults = probe.layoutProblems();
		for (const theme of %s) {
			document.documentElement.dataset.theme = theme;
			const only = theme === "light" ? {} : {runOnly: ["color-contrast"]};
			const {violations} = await axe.run({exclude: [".seeds", ".slab"]}, {...only, resultTypes: ["violations"]});
			faults.push(...violations.flatMap(({id, nodes}) => nodes.map((node) => [theme, id, node.target, node.failureSummary].join(": "))));
		}
		return faults })()`, themes)
	if len(faults) > 0 {
		p.t.Errorf("%s, %s:\n%s", what, p.screen.name, strings.Join(faults, "\n"))
	}
}

// onEachLayout runs a tour of screens on a desktop and on a phone held both ways.
func onEachLayout(t *testing.T, tour func(p *tab)) {
	t.Helper()
	axeSource(t)
	for _, size := range []screen{desktop, narrow, sideways} {
		t.Run(size.name, func(t *testing.T) {
			if testing.Short() && size != desktop {
				t.Skip("one layout is enough for a short run")
			} else if size == sideways && !deep {
				t.Skip("set SOWER_DEEP=1 for this layout")
			}
			t.Parallel()
			tour(serve(t, `{"speed": "instant", "sound": false, "coach": true}`).newTab(size))
		})
	}
}

func TestAxeFindsNoViolationInPlay(t *testing.T) {
	t.Parallel()
	onEachLayout(t, func(p *tab) {
		dialog := func(name string, clicks ...string) {
			p.click(clicks...)
			p.waitFor("dialog")
			p.checkAccessibility(name)
			p.press(kb.Escape)
			p.waitForCount("dialog", 0)
		}
		p.visit("/")
		p.checkAccessibility("the first visit")
		p.visit(p.newGame(shortGame, "F").path())
		p.waitForSavedGame()
		p.checkAccessibility("a game")
		dialog("the setup", ".chooser", "Customise")
		dialog("the rules", "Rules and tips", ".summary li", ".tips li")
		dialog("the settings", ".masthead > button:last-of-type", "Keyboard")
		if p.screen.touch {
			dialog("the other controls", "Moves and more")
		}
		p.play("EF")
		p.checkAccessibility("the result")

		won := p.newGame("", "A")
		p.call("POST games/"+won.ID+"/resign", `{"revision": 2, "side": "north"}`, &won)
		p.visit("/games")
		p.click("Filters", ".games li:last-child button:last-child")
		p.waitFor(".notice")
		p.waitFor(".record table")
		p.checkAccessibility("my games")
		p.newGame("", "C")
		for _, path := range []string{"/", "/learn", "/learn/awari", "/game/gone"} {
			p.visit(path)
			p.checkAccessibility(path)
		}
	})
}
