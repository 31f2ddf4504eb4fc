package browsertest

import (
	"regexp"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sower/sower/mancala"
)

func TestWholeGamesByClicking(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"Awele", "Awari"} {
		t.Run(name, func(t *testing.T) {
			p := serve(t, instant).open("/play", desktop)
			first := p.waitForSavedGame()
			p.click(".chooser", name, "Play "+name)
			g := p.waitForNextGame(first)
			for g.View.Ending == "" {
				p.waitForCount(".pit[aria-disabled=false]", len(g.View.Legal))
				g = p.play(string(g.View.Legal[len(g.Moves)%len(g.View.Legal)]))
			}

			played := replay(t, name, "", g.Moves)
			equal(t, "the game is over", played.Over(), true)
			verdicts := map[mancala.Winner]string{mancala.SouthWins: "You win", mancala.NorthWins: "Chick wins", mancala.Draw: "A draw"}
			p.waitForText(".result h2", verdicts[played.Winner()])
			p.waitForText(".result .why", ".")
			p.waitForText(".final .south b", strconv.Itoa(played.Position().Store(mancala.South)))
			p.waitForText(".final .north b", strconv.Itoa(played.Position().Store(mancala.North)))
			p.waitForCount(".moves button", len(g.Moves))
		})
	}
}

func TestNewSeedsAndLevel(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open(s.newGame(`"rules": "awele", "north": {"player": "easy"}`, "").path(), desktop)
	g := p.play("C")
	for _, seeds := range []string{"0", "999", "four"} {
		p.fill(".quick input", seeds)
		p.click("New")
		p.waitForText(".notice", "Seeds a pit: choose a whole number")
		equal(t, "the game after bad seeds", p.waitForSavedGame(), g)
	}

	p.click("Stronger level", "Stronger level", "Stronger level", "Stronger level", "Weaker level")
	p.waitForText(".level select", "Level 3")
	p.eventually("the level is saved", func() bool { return p.game().North.Player == "3" })
	p.fill(".quick input", "13")
	p.click("New")
	g = p.waitForNextGame(g)
	equal(t, "the rules", g.Rules, "awele:seeds=13")
	equal(t, "the level", g.North.Player, "3")
	p.waitForMoves(g.Rules, "")
}

func TestChoosingWhoPlaysAndWhoStarts(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/play", desktop)
	g := p.waitForSavedGame()
	p.click(".chooser", "Awari", ".segments [value=north]")
	p.choose("North", "1")
	p.click("Play Awari")
	p.waitForNextGame(g)
	p.waitFor(".moves button")
	g = p.waitForSavedGame()
	equal(t, "North moves first", g.Moves[0] >= 'a', true)
	p.waitForText(".plate.north", "Greedy")

	p.click(".chooser")
	p.choose("North", "human")
	p.click("Play Awari")
	p.waitForNextGame(g)
	g = p.play("aA")
	equal(t, "two people's moves", g.Moves, "aA")
	p.waitForText(".headline", "North to move")

	p.click(".chooser")
	p.choose("South", "0")
	p.choose("North", "2")
	p.click("Play Awari")
	p.waitForNextGame(g)
	p.waitForPhase("over")
	equal(t, "two computers finish", p.waitForSavedGame().View.Ending != "", true)
}

func TestPauseWaitsBeforeEachSowing(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open(s.newGame(`"rules": "awari", "south": {"player": "human"}`, "").path(), desktop)
	p.waitForCount("[role=switch]:checked", 0)
	p.click("Pause")
	p.waitForSetting("pause", true)

	p.visit(s.newGame(`"rules": "awari", "south": {"player": "2"}, "north": {"player": "2"}`, "").path())
	for played, goOn := range []func(){
		func() { p.press("x") },
		func() { p.press(kb.Enter) },
		func() { p.clickWith(pit('A'), chromedp.ButtonRight); p.waitUntil(`probe.menu === "none"`) },
		func() { p.resize(upright); p.click(pit('A')) },
	} {
		p.waitForPhase("paused")
		p.waitForCount(".ring.chosen", 1)
		equal(t, "moves before going on", len(p.game().Moves), played)
		goOn()
		p.eventually("one more move", func() bool { return len(p.game().Moves) == played+1 })
		p.waitForMoves("awari", p.game().Moves)
	}
}

func TestUndoAndNewStopTheComputersSearch(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	const rules = "avalanche:seeds=30" // level 12 needs all its time here
	passing := replay(t, rules, "", "")
	for passing.Position().Turn() == mancala.South {
		check(t, passing.Play(passing.Legal()[0]))
	}
	g := s.newGame(`"rules": "`+rules+`", "north": {"player": "12"}`, mancala.FormatMoves(passing.Moves()))
	p := s.open(g.path(), desktop)
	p.waitFor(".plate.north progress")
	p.click(pit('B'))
	p.waitForText(".remark", "Not yet")
	p.click("Undo")
	equal(t, "the moves after undo", p.waitForSavedGame().Moves, g.Moves[:len(g.Moves)-1])

	p.click("Redo")
	p.waitForPhase("thinking")
	p.click("New")
	p.waitForNextGame(g)
	equal(t, "the new game's moves", p.waitForSavedGame().Moves, "")
	var left savedGame
	s.call("GET games/"+g.ID, "", &left)
	equal(t, "the old game's moves", left.Moves, g.Moves)
}

func TestControls(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open(s.newGame(`"rules": "kalah", "south": {"player": "human", "name": "Ada"}, `+twoPeople, "AbB").path(), desktop)
	p.click("Undo")
	p.waitForMoves("kalah", "Ab")
	p.click("Redo")
	p.waitForMoves("kalah", "AbB")

	p.click("Starting position")
	p.waitForMoves("kalah", "")
	p.waitForPhase("rewound")
	p.click(pit('C'))
	p.waitForText(".remark", "earlier position")
	p.click("Next move")
	p.waitForMoves("kalah", "A")
	p.click("Move 1, North, pit b")
	p.waitForMoves("kalah", "Ab")
	p.click("Back to the game")
	equal(t, "the moves after stepping", p.waitForSavedGame().Moves, "AbB")

	p.click("Resign", "North resigns")
	p.waitForText(".result", "North resigned")
	p.click("Undo")
	p.waitForPhase("ready")
	p.click("Agree to stop")
	p.waitForText(".result", "By agreement")
	g := p.game()
	p.click("Rematch")
	equal(t, "North in the rematch", p.waitForNextGame(g).North.Name, "Ada")
}

func TestTheBoardTurnsAndItsSettingsAreSaved(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/play", desktop)
	arranged := func(southNear, firstPitLeft bool) {
		t.Helper()
		p.waitUntil(`probe.point(%s)?.y > probe.point(%s)?.y === %s && probe.point(%s)?.x < probe.point(%s)?.x === %s`,
			pit('A'), pit('a'), southNear, pit('A'), pit('F'), firstPitLeft)
		equal(t, "South's name is by South's row", p.locate(".plate.south").Y > p.locate(".plate.north").Y, southNear)
	}
	arranged(true, true)
	p.click("Turn board")
	arranged(false, false)

	p.click("Settings", "Clockwise")
	for style, labels := range map[string]string{
		"Numbers": "1 2 3 4 5 6 7 8 9 10 11 12", "Distance to store": "6 5 4 3 2 1 6 5 4 3 2 1", "Letters": "A B C D E F a b c d e f",
	} {
		p.click(style)
		p.waitForText(".marks .label", regexp.MustCompile(`\d+`).ReplaceAllString(labels, "#$0"))
	}
	p.click("Letters", "Dark")
	p.waitForSetting("theme", "dark")

	p.stop()
	p.start()
	p = p.open("/play", desktop)
	arranged(false, true)
	p.waitForText(".marks .label", "A B C")
	p.waitFor("html[data-theme=dark]")
}
