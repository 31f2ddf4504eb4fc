package browsertest

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

const (
	pausing      = `{"speed": "instant", "sound": false, "pause": true}`
	twoComputers = `"rules": "toguz", "south": {"player": "1"}, "north": {"player": "1"}`
)

func TestEveryKeyEndsThePauseAndDoesNothingElse(t *testing.T) {
	t.Parallel()
	s := serve(t, pausing)
	g := s.newGame(twoComputers, "")
	p := s.open(g.path(), desktop)
	for played, key := range []string{"n", "r", "s", "u", "-", kb.ArrowLeft, kb.Home, kb.ArrowUp} {
		p.waitForPhase("paused")
		if key == kb.ArrowUp {
			p.tabTo(".pit")
		}
		p.press(key)
		p.eventually("one more move after "+key, func() bool { return len(p.game().Moves) == played+1 })
		p.waitForMoves("toguz", p.game().Moves)
	}
	equal(t, "the game and its level", p.game().ID+p.game().North.Player, g.ID+"1")
}

func TestSeedsCanBeTypedAsThePauseBegins(t *testing.T) {
	t.Parallel()
	s := serve(t, pausing)
	p := s.open(s.newGame(twoComputers, "").path(), desktop)
	p.waitForPhase("paused")
	p.fill("Seeds a pit", "1")
	evaluate[bool](p, `document.querySelector(".board").click(), true`) // which leaves the focus in the field
	p.eventually("a move", func() bool { return len(p.game().Moves) == 1 })
	p.waitForMoves("toguz", p.game().Moves)
	p.waitForPhase("paused")
	p.waitForLayout()
	p.press("2")
	p.waitUntil(`probe.text(".quick input") === "12"`)
	equal(t, "the moves", len(p.game().Moves), 1)
}

func TestTheNumberRowPlaysPitsOnAZERTY(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open(s.newGame(`"rules": "awele", "north": {"player": "3"}`, "").path(), desktop)
	p.waitForSavedGame()
	command(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: "-", Code: "Digit6"})
	p.eventually("a move", func() bool { return p.game().Moves != "" })
	g := p.waitForSavedGame()
	equal(t, "the pit and the level", g.Moves[:1]+g.North.Player, "F3")
}

func TestANewGameHasTheFocusAndIsTheRightWayUp(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open(s.newGame(shortGame+", "+twoPeople, "").path(), desktop)
	g := p.play("FEF")
	for _, start := range []func(){
		func() { p.click("Play again") },
		func() { p.fill("Seeds a pit", "3"); p.press(kb.Enter) },
		func() { p.click(".chooser"); p.waitFor("dialog"); p.press(kb.ArrowRight, kb.Enter) },
	} {
		p.click("Turn board")
		p.waitFor(".plate.north.near")
		start()
		g = p.waitForNextGame(g)
		p.waitFor(".plate.south.near")
		p.waitUntil(`document.activeElement.matches(".pit") && !document.querySelector("dialog")`)
	}
	equal(t, "the game chosen with Enter", g.Rules, "kalah")
}

func TestAResultExplainsItsScoreToThePlayer(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open(s.newGame(shortGame+`, "north": {"player": "1"}`, "").path(), desktop)
	p.play("FEF")
	p.waitForText(".final .north", "14 in play + 1 left over")
	p.waitForText(".result .why", "Your row is empty, so the game ends. Greedy collects 1 seed.")
	p.waitUntil(`!probe.text(".status, .result").includes("South")`)
}

func TestNStartsANewGameDuringASowing(t *testing.T) {
	t.Parallel()
	s := serve(t, slow)
	p := s.open(s.newGame(`"rules": "kalah:seeds=40", `+twoPeople, "").path(), screen{"half a desktop", 800, 900, false})
	g := p.waitForSavedGame()
	p.waitForCount(".quick-row :is(button, input)", 5)
	p.click(pit('A'))
	p.waitFor(".seed.held, [data-phase=busy]")
	p.press("n")
	equal(t, "the new game's moves", p.waitForNextGame(g).Moves, "")
}
