package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp/kb"

	"github.com/sower/sower/internal/text/i18n"
)

func TestANewcomerMeetsChickAndIsOfferedTheNextLevel(t *testing.T) {
	t.Parallel()
	s := serve(t, `{}`)
	p := s.open("/play", desktop)
	p.waitForMoves("awele", "")
	p.waitForCount("dialog", 0)
	p.waitForText(".plate.north", "Chick")
	p.waitFor(".arrow.south.lit")
	p.waitForCount(".ring.barred", 2)

	p.visit(s.newGame(`"rules": "awari", "position": "0-0-0-0-0-1-1-0-0-0-0-0-30-16-S"`, "").path())
	g := p.play("F")
	p.waitForText(".result", "You win")
	p.click("Try Greedy")
	equal(t, "the next opponent", p.waitForNextGame(g).North.Player, "1")
}

func TestTheExpertIsTheLastLevelAndNeverRunsOutOfTime(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open(s.newGame(`"rules": "oware"`, "").path(), desktop)
	p.waitForSavedGame()
	p.tabTo(".level select")
	p.press(kb.End, kb.ArrowUp)
	p.waitForText(".plate.north", "Level 12")
	p.click(i18n.English.Text("page.stronger"))
	p.waitForText(".plate.north", "Expert")
	p.waitForCount(".level button:disabled, .level button[aria-disabled=true]", 1)
	equal(t, "the moves played", len(p.play("F").Moves), 2)
	p.waitForText(".told.north", "Expert played")
	p.waitUntil(`!probe.text(".story").includes("time")`)
}

func TestCardsAndCustomising(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/play", upright)
	g := p.waitForSavedGame()
	p.click(".chooser")
	p.waitForText(".card b", "Awele Awari Kalah Oware Avalanche Toguz kumalak Bestemshe Mangala")
	p.waitForCount(".cards small", 12)
	p.waitForCount("Shuffled start", 0)
	p.click("Kalah", "Customise", "Shuffled start")
	p.choose("Pits a side", "12")
	p.waitForText("details .summary", "12 pits")
	p.click("Play Kalah")
	g = p.waitForNextGame(g)
	equal(t, "the rules", g.Rules, "kalah:pits=12")
	equal(t, "the start is the usual one", g.Start == replay(t, g.Rules, "", "").Start().String(), false)
	p.waitForCount(".pit", 24)
	p.waitForSavedGame()
}

func TestEveryBoardFitsEveryScreen(t *testing.T) {
	t.Parallel()
	s := serve(t, `{"speed": "instant", "sound": false, "language": "fr"}`).withArtwork()
	p := s.newTab(desktop)
	names := `"south": {"player": "human", "name": "` + strings.Repeat("W", 40) + `"}, ` + twoPeople
	for _, pits := range []int{1, 6, 12} {
		position := "100" + strings.Repeat("-4", 2*pits-1) + "-0-0-S"
		p.visit(s.newGame(fmt.Sprintf(`"rules": "kalah:pits=%d", "position": %q, %s`, pits, position, names), "").path())
		p.waitForCount(".seed", 100+4*(2*pits-1))
		for _, size := range []screen{narrow, upright, sideways, wide, desktop} {
			p.resize(size)
			p.waitUntil(`probe.layoutProblems().length === 0`)
			if !size.touch {
				p.waitForCount(".quick :is(button, input)", 4)
			}
			p.waitUntil(`probe.all(".count text").every((count) => count.getAttribute("font-size") >= 12)`)
			p.waitUntil(`(([board, room]) => Math.max(board.width / room.width, board.height / room.height) > 0.85)(
				[".board", ".board-room"].map((part) => document.querySelector(part).getBoundingClientRect())) || %s`, pits == 1 && size == wide)
		}
	}
}

func TestTheThemeFollowsTheSystem(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/play", desktop)
	backgrounds := map[string]bool{}
	for _, c := range [][3]string{
		{"prefers-color-scheme", "dark", "dark"}, {"prefers-contrast", "more", "contrast"}, {"prefers-color-scheme", "light", "light"},
	} {
		p.setMediaFeature(c[0], c[1])
		p.waitFor("html[data-theme=" + c[2] + "]")
		backgrounds[evaluate[string](p, `getComputedStyle(document.documentElement).backgroundColor`)] = true
	}
	equal(t, "different backgrounds", len(backgrounds), 3)
}

// budget is the most that may be downloaded before the first board is drawn.
const budget = 120_000

// blockLaterScripts keeps the page from fetching the screens that a first board does not need.
func (p *tab) blockLaterScripts() {
	p.t.Helper()
	command(p, network.Enable, network.EnableParams{})
	command(p, network.SetBlockedURLs, network.SetBlockedURLsParams{URLPatterns: []*network.BlockPattern{{URLPattern: "*://*:*/*screens-*", Block: true}}})
}

func TestAFirstVisitLoadsLittleAndOnlyFromTheServer(t *testing.T) {
	t.Parallel()
	p := serve(t, `{"language": "fr"}`).withArtwork().newTab(desktop) // the longest texts that need the font
	p.blockLaterScripts()
	p.visit("/")
	p.click(".game-grid .card")
	p.waitForSavedGame()
	p.waitUntil(`document.fonts.status === "loaded"`)
	const loads = `performance.getEntries().filter((entry) => "transferSize" in entry)`
	for _, url := range evaluate[[]string](p, loads+`.map(({name}) => name)`) {
		if !strings.HasPrefix(url, p.url+"/") {
			t.Errorf("the page loads %s", url)
		}
	}
	size := evaluate[int](p, loads+`.reduce((sum, entry) => sum + entry.transferSize, 0)`)
	t.Logf("a first visit transfers %d bytes", size)
	if size == 0 || size > budget {
		t.Errorf("a first visit transfers %d bytes, and the budget is %d", size, budget)
	}
	p.click(`.sections [href="/puzzles"]`)
	p.waitForText(".dead-end", i18n.French.Text("page.loadFailed"))
}
