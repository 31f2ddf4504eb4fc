package browsertest

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
)

func kalahPuzzles(t *testing.T) []puzzles.Puzzle {
	all, err := puzzles.BuiltIn(testkit.Rules(t, "kalah"))
	check(t, err)
	return all
}

// longPuzzle has a reply in it.
func longPuzzle(t *testing.T) puzzles.Puzzle {
	all := kalahPuzzles(t)
	return all[slices.IndexFunc(all, func(p puzzles.Puzzle) bool { return len(p.Steps) == 2 && len(p.Line) == 3 })]
}

func puzzlePath(puzzle puzzles.Puzzle) string {
	return "/puzzle?rules=kalah&position=" + puzzle.Position.String()
}

func wrongMove(puzzle puzzles.Puzzle) (string, puzzles.Refutation) {
	options := puzzle.Steps[0]
	move := options[slices.IndexFunc(options, func(o puzzles.Option) bool { return o.Move.String() != puzzle.Line[:1] })].Move.String()
	return move, puzzle.Sheet(i18n.English).Wrong[0][move]
}

// solve plays the solution of whichever puzzle of Kalah is on the board, by its keys.
func (p *tab) solve() {
	p.t.Helper()
	p.waitForPhase("ready")
	address, all := evaluate[string](p, `location.href`), kalahPuzzles(p.t)
	puzzle := all[slices.IndexFunc(all, func(z puzzles.Puzzle) bool { return strings.Contains(address, "position="+z.Position.String()) })]
	for i, move := range puzzle.Line {
		if move < 'a' == (puzzle.Line[0] < 'a') {
			p.waitUntil(`probe.all("[data-phase=ready]").length > 0 && probe.counts() === %s`, countsOf(replay(p.t, "kalah", puzzle.Position.String(), puzzle.Line[:i])))
			p.press(strings.ToLower(string(move)))
		}
	}
	p.waitForPhase("solved")
}

func TestAWrongMoveIsRefutedAndProgressIsKept(t *testing.T) {
	t.Parallel()
	puzzle := longPuzzle(t)
	wrong, refutation := wrongMove(puzzle)
	p := serve(t, instant).open(puzzlePath(puzzle), desktop)
	p.waitForPhase("ready")
	p.waitForAnnouncement("to play and")
	p.click(pit(rune(wrong[0])))
	p.waitForPhase("refuted")
	p.waitForAnnouncement(refutation.Text)
	equal(t, "the board", evaluate[string](p, `probe.counts()`), countsOf(replay(t, "kalah", puzzle.Position.String(), refutation.Reason.Line)))
	p.waitForText(".teaching", refutation.Reason.Text)
	p.waitForCount(".ring.named", len(refutation.Reason.Pits))
	p.waitUntil(`document.activeElement.innerText === "Try again"`)
	p.press(kb.Enter)
	p.waitForPhase("ready")
	sheet := puzzle.Sheet(i18n.English)
	p.press("?")
	p.waitForText(".teaching", sheet.Hints[0])
	p.waitForCount(".ring.chosen", 0)
	p.press("?")
	p.waitForCount(".ring.chosen", 1)
	p.solve()
	p.waitForText(".teaching", sheet.Reason.Text)
	p.waitForCount(".ring.named", len(sheet.Reason.Pits))
	p.waitForText(".teaching", "It will come back later.")
	p.waitForAnnouncement("It will come back later.")

	p.doubleClick("Next puzzle")
	p.waitForText("h1", "Run")
	p.solve()
	p.waitForText(".teaching", "Your rating")
	p.click("Puzzles")
	p.choose("Game", "kalah")
	p.waitForText(".standing", "Solved: 1 of")
	p.waitUntil(`location.search === "?rules=kalah"`)
	p.reload()
	p.waitForText("main", "1 will come back later.")

	other := serve(t, instant).open("/puzzles?rules=kalah", desktop)
	other.drop(fileWith(t, p.download("Export everything")))
	other.waitForText(".imported", "Progress was updated for 2 puzzles.")
	other.waitForText(".standing", evaluate[string](p, `probe.text(".standing")`))
}

func (p *tab) waitForPuzzle(phase string, puzzle puzzles.Puzzle, moves string) {
	p.t.Helper()
	p.waitUntil(`probe.all(%s).length > 0 && probe.counts() === %s`, "[data-phase="+phase+"]", countsOf(replay(p.t, "kalah", puzzle.Position.String(), moves)))
}

func TestAReloadKeepsThePlaceInAPuzzle(t *testing.T) {
	t.Parallel()
	puzzle := longPuzzle(t)
	p := serve(t, instant).open(puzzlePath(puzzle), desktop)
	p.waitForPhase("ready")
	p.click(pit(rune(puzzle.Line[0])))
	p.waitForPuzzle("ready", puzzle, puzzle.Line[:2])
	p.click("Puzzles")
	p.waitFor(".standing")
	p.visit(puzzlePath(puzzle))
	p.waitForPuzzle("ready", puzzle, puzzle.Line[:2])
	p.click(pit(rune(puzzle.Line[2])))
	p.waitForText(".teaching", "Your rating")
	p.click("Starting position", "Next move")
	p.waitForPuzzle("solved", puzzle, puzzle.Line[:1])
	p.reload()
	p.waitForPuzzle("solved", puzzle, puzzle.Line[:1])
	p.waitForText(".teaching", "Your rating")

	p.click("Again")
	p.waitForPuzzle("ready", puzzle, "")
	p.click("Solution")
	p.waitForPhase("shown")
	p.click("Next puzzle")
	p.waitForText("h1", "Run")
	p.click("Next")
	p.waitForPhase("ready")
	skippedTo := evaluate[string](p, `location.search`)
	p.visit("/puzzles?rules=kalah")
	p.waitForText(".standing", "Solved: 1 of")
	p.waitForText("main", "The puzzles that you fail come back here.")
	p.visit("/puzzle?rules=kalah&mode=run")
	p.waitUntil(`location.search === %s`, skippedTo)
}

func TestAWrongMoveCountsInEveryTabThoughTheServerMissedIt(t *testing.T) {
	t.Parallel()
	s, puzzle := serve(t, instant), longPuzzle(t)
	wrong, _ := wrongMove(puzzle)
	p := s.open(puzzlePath(puzzle), desktop)
	p.waitForPhase("ready")
	s.stop()
	p.click(pit(rune(wrong[0])))
	p.waitForText(".teaching", "Not that move")
	p.leave()
	s.start()
	p.visit(puzzlePath(puzzle))
	p.waitForPhase("refuted")

	other := s.open(puzzlePath(puzzle), desktop)
	other.click("Try again")
	other.solve()
	p.waitForPhase("solved")
	p.visit("/puzzles?rules=kalah")
	p.waitForText("main", "1 will come back later.")
	p.waitForText(".standing", "Solved: 0 of")
}

func TestPicksSurviveAChangeOfGame(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/pick?rules=kalah&set="+longPuzzle(t).Position.String(), desktop)
	p.waitForText(".pinned", "Picked: 1 of")
	p.choose("Game", "toguz")
	p.waitForText(".pinned", "Picked: 0 of")
	p.waitFor(".diagram")
	p.click("Add 6 at random", "Clear", ".notice .is-plain")
	p.waitForText(".pinned", "Picked: 6 of")
	p.reload()
	p.waitForText(".pinned", "Picked: 6 of")
	p.choose("Game", "kalah")
	p.waitForCount(".diagrams :checked", 1)
}

func TestACoachPicksSharesAndPrintsASet(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open("/pick?rules=kalah", desktop)
	p.fill("Title", "<b>Tuesday</b> & co")
	p.choose("Theme", "lap")
	p.waitForText(".diagrams li", "Full lap")
	p.click(".diagrams li:nth-child(2) input", ".diagrams li:nth-child(1) input", "Share or print")
	p.waitForCount(".set .diagram", 2)
	evaluate[bool](p, `history.back(), true`)
	p.waitForText(".diagrams li", "Full lap")
	p.click("Share or print")
	p.waitForCount(".set .diagram", 2)
	p.waitForCount(".answers li", 0)

	pupil := serve(t, instant).open(strings.TrimPrefix(evaluate[string](p, `document.querySelector(".copyable input").value`), s.url), desktop)
	pupil.waitForText("h1", "<b>Tuesday</b> & co")
	pupil.click("Solve")
	pupil.solve()
	pupil.click("Next puzzle")
	pupil.waitForText("h1", "2/2")

	command(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	p.waitForCount(".answers li", 2)
	p.waitForCount(".answers li p:not(:empty)", 2)
	p.waitForCount(".toolbar", 0)
	equal(t, "the answers' page", evaluate[string](p, `getComputedStyle(document.querySelector(".answers")).breakBefore`), "page")
}

func TestTheExplorerLeadsToGamesAndAMistakeToAPuzzle(t *testing.T) {
	t.Parallel()
	s, puzzle := serve(t, instant), longPuzzle(t)
	wrong, _ := wrongMove(puzzle)
	played := s.newGame(`"rules": "kalah", `+twoPeople, "CF")
	s.newGame(`"rules": "kalah:seeds=5", "position": "`+puzzle.Position.String()+`", `+twoPeople, wrong)
	p := s.open("/analysis?rules=kalah", desktop)
	p.click("Explorer")
	p.waitForCount(".worth[data-certainty=exact]", 6)
	p.click("Play pit C", "List the 1 game with pit F", ".explorer li a")
	p.waitUntil(`location.pathname === %s`, "/analysis/"+played.ID)
	p.waitForMoves("kalah", "C")
	p.visit("/analysis?rules=oware")
	p.waitForCount(".worth[data-certainty=estimate]", 6)

	p.visit("/puzzles?rules=kalah")
	p.click("Find mistakes", "Solve them (0/1)")
	p.waitForText(".task", "In the game, pit "+wrong+" was played.")
	p.solve()
	p.resize(upright)
	p.click(".teaching a")
	p.waitFor(".analysis")
}

func TestTheSecondClickOfADoubleClickPlaysNoMove(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/puzzles?rules=kalah", upright)
	// The second click is sent after the screen has changed, with a timestamp just after the first.
	echoReaches := func(target, next string) bool {
		at := p.locate(target)
		p.runActions(chromedp.MouseClickXY(at.X, at.Y))
		p.waitFor(next)
		return evaluate[bool](p, fmt.Sprintf(`(() => {
			const echo = new MouseEvent("click", {detail: 2, clientX: %f, clientY: %f, bubbles: true, cancelable: true});
			return document.body.dispatchEvent(Object.defineProperty(echo, "timeStamp", {value: 0}));
		})()`, at.X, at.Y))
	}
	equal(t, "a click after a card's", echoReaches("a.card", ".puzzle"), false)
	p.setSettings(`{"explorer": true}`)
	p.visit("/analysis?rules=kalah")
	equal(t, "a click after the explorer's", echoReaches("Play pit B", "Play pit b"), false)
}

func TestTheExplorerKeepsItsPlayerOnTheWayToAGame(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	s.newGame(`"rules": "kalah", `+twoPeople, "A")
	played := s.newGame(`"rules": "kalah", "south": {"player": "human", "name": "Ama"}, "north": {"player": "human"}`, "B")
	p := s.open("/analysis?rules=kalah", desktop)
	p.click("Explorer")
	p.waitForCount(".explorer li", 2)
	p.waitUntil(`document.querySelector(".explorer select").textContent.includes("Ama")`)
	p.choose("Player", evaluate[string](p, `[...document.querySelectorAll(".explorer option")].find((o) => o.text === "Ama").value`))
	p.waitForCount(".explorer li", 1)
	p.click(".explorer li a")
	p.waitUntil(`location.pathname === %s`, "/analysis/"+played.ID)
	p.waitForMoves("kalah", "")
	p.waitForCount(".explorer li", 1)
}

func TestASetWhoseLinkWasCutShortOpensAndItsSolutionIsSpoken(t *testing.T) {
	t.Parallel()
	puzzle := longPuzzle(t)
	p := serve(t, instant).open("/set?rules=kalah&set="+puzzle.Position.String()+",1-0-", desktop)
	p.waitForText(".lead", "1 position of the link is not a puzzle.")
	p.click("Solve")
	p.waitForPhase("ready")
	p.click("Solution")
	p.waitForAnnouncement("Solution: " + puzzle.Line[:1])
}

func TestAxeFindsNoViolationInPuzzlesOrTheExplorer(t *testing.T) {
	t.Parallel()
	puzzle := longPuzzle(t)
	wrong, _ := wrongMove(puzzle)
	onEachLayout(t, func(p *tab) {
		p.setSettings(`{"explorer": true}`)
		p.newGame(`"rules": "kalah"`, "C")
		p.visit(puzzlePath(puzzle))
		p.waitForPhase("ready")
		p.click(pit(rune(wrong[0])))
		p.waitForPhase("refuted")
		p.checkAccessibility("a refutation")
		pages := [][2]string{{"/puzzles", ".themes .card"}, {"/analysis?rules=kalah", ".explorer li"}}
		if deep {
			pages = append(pages, [2]string{"/pick", ".diagram"}, [2]string{"/set?rules=kalah&set=" + puzzle.Position.String(), ".diagram"})
		}
		for _, page := range pages {
			p.visit(page[0])
			p.waitFor(page[1])
			p.checkAccessibility(page[0])
		}
	})
}

func TestTheSiteHasPuzzlesAndBooksWithNoNetwork(t *testing.T) {
	t.Parallel()
	engine := maps.Clone(engineFor(t))
	for _, name := range []string{"book/awari.book", "puzzles/awari.puzzles"} {
		engine[name] = bytes.Replace(engine[name], []byte("awari"), []byte("awarl"), 1)
	}
	s := publish(t, engine)
	p := s.openApp()
	s.Close()
	p.goTo("/puzzle?rules=kalah&mode=daily")
	p.solve()
	p.goTo("/puzzles?rules=kalah")
	p.waitForText(".standing", "Solved: 1 of")
	p.reload()
	p.waitForText(".standing", "Solved: 1 of")
	p.goTo("/analysis?rules=kalah")
	p.waitForCount("[data-badge~=exact]", 6)
	p.goTo("/puzzle?rules=kalah:seeds=5&position=" + longPuzzle(t).Position.String())
	p.solve()
	// This win is not a built-in one, so the site's engine proves it.
	const winInTwo = "3-1-3-0-0-0-4-2-6-1-2-1-4-1-2-0-3-3-5-3-9-1-0-0-0-3-0-2-1-3-1-0-0-0-S"
	p.goTo("/puzzle?rules=bao&position=" + winInTwo)
	p.answerInBao(winInTwo, "A7L b2L A1R")
	p.waitForPhase("solved")
	p.goTo("/learn/pallanguzhi")
	p.waitForText(".task", "look at the next pit")

	p.goTo("/puzzles?rules=awari")
	p.waitForText("[role=alert]", "puzzles/awari.puzzles is damaged")
	p.goTo("/analysis?rules=awari")
	p.waitForText(".notice", "book/awari.book is damaged")
	p.waitForCount("[data-badge~=estimate]", 6)
}
