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

func (s *site) holds(count int) func() bool {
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
	p.count(".games li", 2)
	p.fill("Search names, tags, titles and comments", "ZOE slow")
	p.count(".games li", 1)
	p.reads(".games time", "Apr 6, 2019")
	p.until(`probe.misfits().length === 0 && probe.all(".games b, .games span").every((e) => e.scrollWidth <= e.clientWidth + 1)`)
	p.until(`location.search.includes("slow")`)
	p.reload()
	p.click("Select all", "Delete")
	p.eventually("one game is left", s.holds(1))
	p.click("Undo this")
	p.count(".games li", 1)

	p.visit("/games")
	p.reads(".record", "Finish a game") // which moves the players down
	p.click("Zoé Müller-Lüdenscheidt")
	p.reads(".record tbody tr > *", "Kalah South 0 0 1 0")
	p.click("Review their latest games")
	p.see(".games a")
	p.until(`probe.misfits().length === 0`)
	p.click(".games a")
	p.reads(".judgement", "Zoé Müller-Lüdenscheidt played")
}

func TestATreeIsSavedWithItsGameAndTravelsInALink(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	id := s.importGames(clubGames)[1]
	p := s.open("/analysis/"+id+"?at=F", desktop)
	p.phase("ready")
	p.click(pit('c'), "Comment")
	p.fill("textarea", "Sharp & <b>new</b> (100%)")
	p.click("Done", "Review")
	p.see("main.review")
	p.click("Analyse")
	p.see("main.analysis")
	p.eventually("the comment is found", func() bool {
		var list struct{ Total int }
		s.call("GET games?q=sharp", "", &list)
		return list.Total == 1
	})
	p.visit("/analysis/" + id + "?at=Fc")
	p.reads(".variation", "Sharp & <b>new</b> (100%)")

	p.click("Share or save")
	p.see(".copyable input")
	link := strings.TrimPrefix(ask[string](p, `probe.text(".copyable input")`), s.url)
	other := serve(t, instant).open(link, desktop)
	other.reads(".variation", "Sharp & <b>new</b> (100%)")
	other.reads(".moves-head", "AmaKofi")

	p.press(kb.Escape)
	p.doubleClick("Delete from here")
	p.count(".tree button", 2)
	p.click("Undo this")
	p.count(".tree button", 3)
	p.phase("ready")
	p.click("Make main line")
	p.reads(".notice", "Saved as a copy")
	p.until(`!location.pathname.includes(%s)`, id)
	p.reload()
	p.reads(".variation", "f")
	var original savedGame
	s.call("GET games/"+id, "", &original)
	equal(t, "the game that was played", original.Moves, "Ff")
}

func TestTheEditorKeepsItsBoardAndAsksAboutBareNumbers(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/analysis?rules=kalah&moves=CF(A)", desktop)
	p.click(".chooser", "Use these rules")
	p.count(".tree button", 3)
	p.click("Set up a board")
	p.see(".editor")
	p.paste("[0, 0, 1, 2, 0, 1, 24, 1, 0, 2, 0, 1, 0, 16]")
	p.count(".reading", 4)
	p.click("Each row, then its store")
	const want = "0-0-1-2-0-1-1-0-2-0-1-0-24-16"
	p.until(`location.search.includes(%s)`, want)
	p.reload()
	p.until(`probe.counts() === %s`, want)
	p.click("Analyse")
	p.see("main.analysis")
	ask[bool](p, `history.back(), true`)
	p.see(".editor")
	p.until(`probe.counts() === %s`, want)
	ask[bool](p, `history.back(), true`)
	p.count(".tree button", 3)
}

func TestAnImportAsksForRulesAndItsGameIsNeverRewritten(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open("/games", desktop)
	p.paste("1. C F b *")
	p.click("Import")
	p.reads(".imported", "waits for your choice")
	p.eventually("nothing is saved", s.holds(0))
	p.choose("Rules, for games that name none", "kalah")
	p.click("Import")
	p.reads(".imported", "1 game imported")
	p.press(kb.Escape)
	p.click(".games a")
	original := p.agrees()
	p.click("Undo")
	equal(t, "the copy's moves", p.nextGame(original).Moves, "CF")
	p.visit(original.path())
	equal(t, "the original", p.agrees(), original)

	p.click("Resign", "South resigns")
	equal(t, "the winner", p.nextGame(original).View.Winner, "north")
}

func TestChoicesBesideAFinishedGameApplyToTheNextOneOnce(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	g := s.newGame(`"rules": "awari"`, "Af")
	p := s.open(g.path(), desktop)
	p.agrees()
	p.click("Agree to stop")
	p.reads(".notice", "The computer refuses")
	p.fill("Seeds a pit", "99")
	p.press(kb.Enter)
	p.reads(".notice", "Seeds a pit: choose a whole number from 1 to 40.")
	p.fill("Seeds a pit", "5")
	p.click("Resign")
	p.phase("over")
	p.press("+", "+", "+", "-")
	p.reads(".level select", "Level 2")
	p.doubleClick("Play again")
	next := p.nextGame(g)
	equal(t, "the next game", next.Rules+" "+next.North.Player+" "+p.agrees().Moves, "awari:seeds=5 2 ")
	equal(t, "the game on the board", p.game().ID, next.ID)
}

func TestALessonGoesOnAfterAReload(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/learn/awele", desktop)
	p.phase("ready")
	p.click(pit('F'))
	p.savedSetting("solved", "awele.0")
	p.reload()
	p.reads(".steps [aria-current] b", "2")
	p.click(".steps li:last-child button")
	p.until(`probe.counts().endsWith("14-20")`)
	p.phase("ready")
	p.click(pit('E'), "Continue")
	p.reads(".steps [aria-current] b", "2")
	p.visit("/learn")
	p.count(".learned", 0)
}

func TestAnAnalysisHoldsNoPlainConnection(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open("/analysis?rules=awari:seeds=1", desktop)
	p.see("main[data-state=done]")
	equal(t, "searches over plain connections, of which all tabs share six",
		ask[int](p, `performance.getEntriesByType("resource").filter(({name}) => name.includes("/api/analysis")).length`), 0)
}
