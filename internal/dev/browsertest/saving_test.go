package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const clubGames = `[Event "Final"] [Variant "kalah:pits=3,seeds=2"] [South "Zoé Müller-Lüdenscheidt"] [North "Kofi"] [Date "2019.04.06"] A { Slow. } a B b 0-1
[Event "Round 2"] [Variant "oware"] [South "Ama"] [North "Kofi"] F f *`

func (s *site) importGames(file string) []string {
	s.t.Helper()
	var imported struct{ Games []string }
	s.call("POST import", file, &imported)
	return imported.Games
}

func (s *site) hasGameCount(count int) func() bool {
	return func() bool {
		var list struct{ Total int }
		s.call("GET games", "", &list)
		return list.Total == count
	}
}

func TestACoachFindsGamesAndMistakes(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open("/games", narrow)
	s.importGames(clubGames) // as another tab would
	p.waitForCount(".games li", 2)
	p.fill("Search names, tags, titles and comments", "ZOE slow")
	p.waitForCount(".games li", 1)
	p.waitForText(".games time", "Apr 6, 2019")
	p.waitUntil(`probe.layoutProblems().length === 0 && probe.all(".games b, .games span").every((e) => e.scrollWidth <= e.clientWidth + 1)`)
	p.waitUntil(`location.search.includes("slow")`)
	p.reload()
	p.click("Select all", "Delete")
	p.eventually("one game is left", s.hasGameCount(1))
	p.click("Undo this")
	p.waitForCount(".games li", 1)

	p.visit("/games")
	p.waitForText(".record", "Finish a game") // which moves the players down
	p.click("Zoé Müller-Lüdenscheidt")
	p.waitForText(".record tbody tr > *", "Kalah South 0 0 1 0")
	p.click("Review 1 game")
	p.waitForText(".habits", "Games reviewed: 1 of 1.")
	p.waitUntil(`probe.layoutProblems().length === 0`)
}

func TestATreeIsSavedWithItsGameAndTravelsInALink(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	id := s.importGames(clubGames)[1]
	p := s.open("/analysis/"+id+"?at=F", desktop)
	p.waitForPhase("ready")
	p.click(pit('c'), "Comment")
	p.fill("textarea", "Sharp & <b>new</b> (100%)")
	p.click("Done", "Review")
	p.waitFor("main.review")
	p.click("Analyse")
	p.waitFor("main.analysis")
	p.eventually("the comment is found", func() bool {
		var list struct{ Total int }
		s.call("GET games?q=sharp", "", &list)
		return list.Total == 1
	})
	p.visit("/analysis/" + id + "?at=Fc")
	p.waitForText(".variation", "Sharp & <b>new</b> (100%)")

	p.click("More actions", "Share or save")
	p.waitFor(".copyable input")
	link := strings.TrimPrefix(evaluate[string](p, `probe.text(".copyable input")`), s.url)
	other := serve(t, instant).open(link, desktop)
	other.waitForText(".variation", "Sharp & <b>new</b> (100%)")
	other.waitForText(".moves-head", "AmaKofi")

	p.press(kb.Escape)
	p.click("More actions")
	p.doubleClick("Delete from here")
	p.waitForCount(".tree button", 2)
	p.click("Undo this")
	p.waitForCount(".tree button", 3)
	p.waitForPhase("ready")
	p.click("More actions", "Make main line")
	p.waitForText(".notice", "Saved as a copy")
	p.waitUntil(`!location.pathname.includes(%s)`, id)
	p.reload()
	p.waitForText(".variation", "f")
	var original savedGame
	s.call("GET games/"+id, "", &original)
	equal(t, "the game that was played", original.Moves, "Ff")
}

func TestTheEditorKeepsItsBoardAndAsksAboutBareNumbers(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/analysis?rules=kalah&moves=CF(A)", desktop)
	p.click(".chooser", "Use these rules")
	p.waitForCount(".tree button", 3)
	p.click("Set up a board")
	p.waitFor(".editor")
	p.paste("[0, 0, 1, 2, 0, 1, 24, 1, 0, 2, 0, 1, 0, 16]")
	p.waitForCount(".reading", 4)
	p.click("Each row, then its store")
	const want = "0-0-1-2-0-1-1-0-2-0-1-0-24-16"
	p.waitUntil(`location.search.includes(%s)`, want)
	p.reload()
	p.waitUntil(`probe.counts() === %s`, want)
	p.click("Analyse")
	p.waitFor("main.analysis")
	evaluate[bool](p, `history.back(), true`)
	p.waitFor(".editor")
	p.waitUntil(`probe.counts() === %s`, want)
	evaluate[bool](p, `history.back(), true`)
	p.waitForCount(".tree button", 3)
}

func TestAnImportAsksForRulesAndItsGameIsNeverRewritten(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open("/games", desktop)
	p.paste("1. C F b *")
	p.click("Import")
	p.waitForText(".imported", "waits for your choice")
	p.eventually("nothing is saved", s.hasGameCount(0))
	p.choose("Rules, for games that name none", "kalah")
	p.click("Import")
	p.waitForText(".imported", "1 game imported")
	p.press(kb.Escape)
	p.click(".games a")
	original := p.waitForSavedGame()
	p.click("Undo")
	equal(t, "the copy's moves", p.waitForNextGame(original).Moves, "CF")
	p.visit(original.path())
	equal(t, "the original", p.waitForSavedGame(), original)

	p.click("Resign", "South resigns")
	equal(t, "the winner", p.waitForNextGame(original).View.Winner, "north")
}

func TestChoicesBesideAFinishedGameApplyToTheNextOneOnce(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	g := s.newGame(`"rules": "awari"`, "Af")
	p := s.open(g.path(), desktop)
	p.waitForSavedGame()
	p.click("Agree to stop")
	p.waitForText(".notice", "The computer refuses")
	p.fill("Seeds a pit", "99")
	p.press(kb.Enter)
	p.waitForText(".notice", "Seeds a pit: choose a whole number from 1 to 40.")
	p.fill("Seeds a pit", "5")
	p.click("Resign")
	p.waitForPhase("over")
	p.press("+", "+", "+", "-")
	p.waitForText(".level select", "Level 2")
	p.doubleClick("Play again")
	next := p.waitForNextGame(g)
	equal(t, "the next game", next.Rules+" "+next.North.Player+" "+p.waitForSavedGame().Moves, "awari:seeds=5 2 ")
	equal(t, "the game on the board", p.game().ID, next.ID)
}

func TestAnAnalysisUsesTheWebSocketOnly(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open("/analysis?rules=awari:seeds=1", desktop)
	p.waitFor("main[data-state=done]")
	equal(t, "searches over plain connections, of which all tabs share six",
		evaluate[int](p, `performance.getEntriesByType("resource").filter(({name}) => name.includes("/api/analysis")).length`), 0)
}
