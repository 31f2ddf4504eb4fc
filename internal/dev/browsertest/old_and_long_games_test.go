package browsertest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/sower/sower/internal/store/sqlstore"
	"github.com/sower/sower/internal/text/i18n"
)

// The page stores no settings in the browser, so an old database is all that an earlier version leaves behind.
func TestTheSettingsOfAnOldDatabaseStillApply(t *testing.T) {
	t.Parallel()
	browserFor(t)
	s := &site{t: t, dir: t.TempDir(), url: "http://127.0.0.1:0"}
	kept, err := os.ReadFile("../../store/sqlstore/testdata/version-2.db")
	check(t, err)
	check(t, os.WriteFile(filepath.Join(s.dir, sqlstore.FileName), kept, 0o600))
	s.start()

	p := s.open("/play", desktop)
	g := p.waitForSavedGame()
	equal(t, "the moves of the game that is resumed", g.Moves, "CFa")
	p.waitFor("html[lang=fr][data-theme=dark][data-direction=clockwise]")
	p.waitForText(".plate.far", "Ada")
	p.waitForText(".plate.near", i18n.French.Text("player.expert"))
	p.waitForText(".moves ol", "CFa")
	p.click(i18n.French.Text("page.resign"))
	p.waitForPhase("over")

	p.visit("/play")
	next := p.waitForNextGame(g)
	equal(t, "the next game", next.Rules+" "+next.South.Name+" "+next.North.Player, "kalah:seeds=6 Ada expert")
	p.visit("/learn")
	p.waitUntil(`probe.text("main").split("1 sur 7").length === 3`) // the first lesson of Awari and of Kalah
	equal(t, "what the browser keeps", evaluate[int](p, `localStorage.length + sessionStorage.length`), 0)
}

func TestALongGameCanBePlayedOnAndStudied(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	file, err := os.ReadFile("../processtest/testdata/5000-moves.ogn")
	check(t, err)
	var imported struct{ Games []string }
	s.call("POST import", string(file), &imported)
	p := s.open("/game/"+imported.Games[0], desktop)
	g := p.play(p.game().View.Legal[:1])
	p.waitForText(".moves li:last-child", "2501")
	p.waitUntil(`probe.point(".moves [aria-current=step]")`)
	p.waitUntil(`probe.all(".moves button").length < 1000`)

	p.visit("/analysis/" + g.ID)
	p.waitFor("[data-badge~=value]")
	p.press(kb.Home)
	p.waitForMoves(g.Rules, "")
	p.waitUntil(`probe.layoutProblems().length === 0 && probe.all(".tree button").length < 1000`)
	p.click(`.tree [aria-label^="Move 200, South"]`)
	p.waitForMoves(g.Rules, g.Moves[:399])
	p.waitFor(`.tree [aria-label^="Move 200, North"]`)
}
