package browsertest

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sower/sower/mancala"
)

// In this small Kalah ending, the best turn is a chain of extra moves.
const (
	ending     = "0-0-0-1-2-1-1-0-2-0-1-0-24-16-S"
	endingPath = "/analysis?rules=kalah&position=" + ending
)

// valueOf is the mover's final lead after a move and the best play, by trying everything.
func valueOf(t *testing.T, game *mancala.Game, move mancala.Move) int {
	if err := game.Play(move); err != nil {
		t.Fatal(err)
	}
	defer game.Undo()
	position := game.Position()
	if game.Over() {
		return position.Store(move.Side()) - position.Store(move.Side().Other())
	}
	value := bestValue(t, game)
	if position.Turn() != move.Side() {
		return -value
	}
	return value
}

// knownValues holds the values of Kalah positions, which never depend on the moves before.
var knownValues sync.Map

func bestValue(t *testing.T, game *mancala.Game) int {
	known, _ := knownValues.Load(game.Position())
	if value, ok := known.(int); ok {
		return value
	}
	var values []int
	for _, move := range game.Legal() {
		values = append(values, valueOf(t, game, move))
	}
	knownValues.Store(game.Position(), slices.Max(values))
	return slices.Max(values)
}

func signed(value int) string {
	return strings.NewReplacer("-", "−", "+0", "0").Replace(fmt.Sprintf("%+d", value))
}

// waitForPosition waits until the board has stopped on a position and some moves from it.
func (p *tab) waitForPosition(rules, start, moves string) {
	p.t.Helper()
	p.waitUntil(`probe.counts() === %s && probe.all("[data-phase=ready]").length`, countsOf(replay(p.t, rules, start, moves)))
}

// clickAction presses an action, in the screen's menu if it is not in view.
func (p *tab) clickAction(name string) {
	p.t.Helper()
	p.waitFor(".table")
	if !evaluate[bool](p, `probe.all(%s).length > 0`, name) {
		p.click(map[bool]string{true: "More actions", false: "Moves and more"}[evaluate[bool](p, `probe.all(".study").length > 0`)])
		p.waitFor("dialog")
	}
	p.click(name)
}

func TestEachPitShowsItsExactValue(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open(endingPath, desktop)
	p.waitFor("[data-state=done]")
	game := replay(t, "kalah", ending, "")
	p.waitForCount("[data-badge~=value]", len(game.Legal()))
	for _, move := range game.Legal() {
		want := signed(valueOf(t, game, move))
		p.waitUntil(`probe.text(%s) === %s`, fmt.Sprintf(`[data-badge~=exact][data-slot="%d"]`, move.Pit()), want)
		p.waitFor(fmt.Sprintf(`[data-pit=%s][aria-label*="Worth exactly %s."]`, move, want))
	}
	outlook := fmt.Sprintf("South: a win by %d seeds", bestValue(t, game))
	p.waitForText(".insight h2", outlook)
	p.waitForAnnouncement(outlook)
	p.waitUntil(`parseFloat(document.querySelector(".evaluation .north").style.width) < 45`)

	line := strings.ReplaceAll(evaluate[string](p, `probe.text(".line .chip")`), " ", "")
	p.click(".line .chip:last-child")
	p.waitForPosition("kalah", ending, line)
}

func TestEstimatesAreRefinedAndLeavingStopsThem(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).newTab(desktop)
	sent := chromedp.Events(p.ctx, network.WebSocketFrameSent)
	p.visit("/analysis?rules=oware")
	seen := p.recordValues(`probe.text(".certainty")`)
	p.waitForCount("[data-badge~=estimate]", 6)
	p.waitForText("[data-badge~=best]", "≈")
	p.eventually("a deeper estimate", func() bool { return len(seen()) > 1 })

	p.click(pit('A'))
	p.waitFor(`[data-badge~=estimate][data-slot="6"]`)
	p.click("Learn")
	cancelled := make(chan struct{}, 2)
	go func() {
		for message, err := range sent {
			if err != nil || len(cancelled) == cap(cancelled) {
				return
			}
			if strings.Contains(string(message.Response.PayloadData), `"cancel":true`) {
				cancelled <- struct{}{}
			}
		}
	}()
	p.eventually("both searches are cancelled", func() bool { return len(cancelled) == 2 })
}

func TestAThirdAnalysisSaysThatItWaitsUntilAnotherPageIsLeft(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	second, third := s.newTab(desktop), s.newTab(desktop)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, s.url+"/api/analysis", strings.NewReader(`{"rules": "oware", "milliseconds": 600000}`))
	check(t, err)
	first, err := http.DefaultClient.Do(request)
	check(t, err)
	defer first.Body.Close()
	second.visit("/analysis?rules=oware")
	second.waitForCount("[data-badge~=estimate]", 6)
	third.visit("/analysis?rules=oware")
	third.waitForText(".notices", "Waiting for searches")

	// This is all that a page hears when the browser keeps it for the Back button.
	evaluate[bool](second, `dispatchEvent(new PageTransitionEvent("pagehide", {persisted: true}))`)
	third.waitForCount("[data-badge~=estimate]", 6)
	third.waitForCount(".notice", 0)
	second.waitForText(".notices", "Waiting for searches")
}

func TestAChainIsFollowedStepByStep(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open(endingPath, upright)
	p.waitFor("[data-state=done]")
	chain := strings.ReplaceAll(evaluate[string](p, `probe.text(".chain li")`), " ", "")
	if len(chain) < 3 || replay(t, "kalah", ending, chain).Position().Turn() != mancala.North {
		t.Fatalf("the chain %q is not a whole turn", chain)
	}
	banked := replay(t, "kalah", ending, chain).Position().Store(mancala.South) - replay(t, "kalah", ending, "").Position().Store(mancala.South)
	for step := range len(chain) {
		p.waitForText(".banks", fmt.Sprintf("Banks %d seed", banked))
		p.waitForCount(".chain [data-played=true]", step)
		p.waitForCount(".chain li", len(chain))
		if step == 1 { // the pit itself counts as a step too
			p.click(pit(rune(chain[step])))
		} else {
			p.click(fmt.Sprintf("Step %d of %d", step+1, len(chain)))
		}
		p.waitForPosition("kalah", ending, chain[:step+1])
	}
	p.waitFor(".chain li.north")
}

func TestABoardIsCopiedByKeyboard(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/analysis?rules=kalah:seeds=1", desktop)
	p.press("n")
	p.waitFor(".entry input:focus")
	p.press("999 999", kb.Enter)
	p.waitForText(".total", "1000")
	p.press(kb.ArrowUp, "1 0 12 0 0 3x 2 0 0 1 0 0 7 9")
	p.waitForText(".total", "35 seeds")
	p.tabTo(".segments")
	p.press(kb.ArrowRight, kb.Enter)
	const typed = "1-0-12-0-0-3-2-0-0-1-0-0-7-9-N"
	p.waitForPosition("kalah", typed, "")
	p.waitFor(".plate.north[data-moving=true]")

	p.click(".chooser", "Avalanche", "Use these rules")
	p.waitForText("h1", "Avalanche")
	p.waitForPosition("avalanche", typed, "")

	p.click("Set up a board")
	p.waitFor(".entry input:focus")
	p.paste("1, 2,, 3")
	p.waitFor(".total[data-fault=true]")
	p.paste(ending)
	p.waitForText(".total", "48 seeds")
	p.press(kb.Enter)
	p.waitForPosition("avalanche", ending, "")
}

func TestABoardIsCopiedByTouch(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/analysis?rules=kalah:pits=2", upright)
	p.click("Set up a board", "Empty")
	tap := func(keys ...int) {
		for _, key := range keys {
			p.click(fmt.Sprintf(".keypad :nth-child(%d)", key+1))
		}
	}
	const ten = 10
	tap(3, ten, 4, ten, ten, 0, 9)
	p.click("Previous pit")
	tap(1)
	p.click("North, store")
	tap(5)
	p.click("Analyse")
	const tapped = "3-14-20-1-0-5-S"
	p.waitForPosition("kalah:pits=2", tapped, "")

	p.clickAction("Play from here")
	equal(t, "the start of the game", p.waitForSavedGame().Start, tapped)
}

func TestVariationsFormATreeThatSurvivesAReload(t *testing.T) {
	t.Parallel()
	const rules = "oware:seeds=1"
	p := serve(t, instant).open("/analysis?rules="+rules, desktop)
	explore := func(from, moves string) {
		for i, move := range moves {
			p.waitForPosition(rules, "", from+moves[:i])
			p.click(pit(move))
		}
		p.waitForPosition(rules, "", from+moves)
	}
	explore("", "AaB")
	p.click("Move 1, South, pit A")
	explore("A", "cC")
	p.click("Previous move")
	explore("Ac", "D")
	p.waitForText(".variation .variation .chip", "D")
	p.waitUntil(`location.search.endsWith("moves=Aa(cC(D))B&at=AcD")`)

	p.reload()
	p.waitForPosition(rules, "", "AcD")
	p.press(kb.ArrowUp)
	p.waitForPosition(rules, "", "AcC")
	p.click("More actions", "Make main line")
	p.waitForText(".tree > .round .chip", "A c C")
	p.click("Move 1, North, pit a", "More actions", "Delete from here")
	p.waitForPosition(rules, "", "A")
	p.waitUntil(`location.search.endsWith("moves=AcC(D)&at=A")`)
}

func TestABadAddressSaysWhy(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).newTab(desktop)
	for query, cause := range map[string]string{
		"analysis?rules=chess":              "chess",
		"analysis?rules=awele&moves=A&at=":  "must reach",
		"analysis?rules=kalah&position=1-2": "2 numbers",
		"review?rules=kalah":                "no moves",
		"analysis/gone":                     "no such game",
	} {
		p.visit("/" + query)
		p.waitForText(".dead-end", cause)
	}
}

func TestAHintShowsTheBestMoveAndWhy(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open(s.newGame(`"rules": "kalah", "position": "`+ending+`"`, "").path(), desktop)
	p.waitForSavedGame()
	p.click("Hint")
	p.waitFor("[data-badge=hint]")
	game := replay(t, "kalah", ending, "")
	hinted := mancala.NewMove(mancala.South, evaluate[int](p, `Number(probe.all("[data-badge=hint]")[0].dataset.slot)`))
	equal(t, "the hint's value", valueOf(t, game, hinted), bestValue(t, game))
	p.waitForText(".remark", "Playing pits "+hinted.String())
	p.waitForAnnouncement("in a row")

	p.click("Show me", "Next move")
	p.waitUntil(`probe.counts() === %s`, countsOf(replay(t, "kalah", ending, hinted.String()+"E")))
	p.click("Back to my game")
	p.waitForPosition("kalah", ending, "")
	equal(t, "the game's moves", p.game().Moves, "")

	p.play(hinted.String())
	p.waitFor(`[data-badge=hint][data-slot="4"]`) // the chain's next move
	p.click("Analyse")
	p.waitFor(".analysis")
	p.waitForPosition("kalah", ending, hinted.String())
}

func TestOnlyUsefulBoundsAreShown(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).newTab(desktop)
	for bounds, want := range map[[2]int]bool{{-40, 44}: false, {2, 44}: true, {-2, 8}: true} {
		p.visit("/analysis?rules=awele")
		p.waitForPosition("awele", "", "")
		// What a real solver has proven by a given moment depends on the machine.
		evaluate[bool](p, `{
			const [lower, upper] = %s;
			const line = {type: "analysis", done: true, turn: "north", depth: 77, best: "", chain: "", line: "", moves: [],
				value: {seeds: 4, certainty: "bounds", lower, upper}};
			WebSocket.prototype.send = function (message) {
				if (JSON.parse(message).cancel) return;
				const data = JSON.stringify({call: JSON.parse(message).call, status: 200, data: JSON.stringify(line) + "\n", end: true});
				this.dispatchEvent(new MessageEvent("message", {data}));
			};
			true }`, bounds)
		p.click(pit('D'))
		p.waitForText(".certainty", "77")
		equal(t, script(t, "%s is shown", bounds), evaluate[bool](p, `probe.text(".certainty").includes("proven")`), want)
	}
}
