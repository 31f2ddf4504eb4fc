package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sower/sower/internal/text/i18n"
)

// waitInView waits until an element is not scrolled out of its list. Unlike a click, it scrolls nothing.
func (p *tab) waitInView(target string) {
	p.t.Helper()
	p.waitUntil(`probe.all(%s).some((element) => {
		const { x, y, height } = element.getBoundingClientRect();
		return element.contains(document.elementFromPoint(x + 8, y + height / 2));
	})`, target)
}

func TestAPhoneShowsTheCurrentMoveAndItsComment(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	game := replay(t, "oware", "", "")
	var text strings.Builder
	for n := 1; n <= 30; n++ {
		move := game.Legal()[0]
		check(t, game.Play(move))
		fmt.Fprintf(&text, "%s {Note %d.} ", move, n)
	}
	id := s.importGames(`[Variant "oware"] ` + text.String() + "*")[0]
	p := s.open("/analysis/"+id, narrow)
	for _, note := range []string{"Note 30.", "Note 29."} {
		p.waitForText(".notes[data-current=true]", note)
		p.waitInView(".notes[data-current=true]")
		p.waitInView(`.tree [aria-current][aria-label^="Move 15,"]`)
		p.click("Previous move")
	}

	p.visit("/game/" + id)
	p.click("Moves and more")
	p.waitInView(`.moves [aria-current][aria-label^="Move 15, North"]`)
	p.click(`.moves [aria-label^="Move 14, South"]`)
	p.waitForText(".status", "Move 14 of 15")
}

func TestAReviewsNotesStayApartFromAComment(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	id := s.importGames(`[Variant "kalah:seeds=2"] 1. E F {Hasty} b *`)[0]
	p := s.open("/review/"+id, desktop)
	p.waitFor(".report")
	p.visit("/analysis/" + id + "?at=EF")
	p.waitForText(".tree [aria-current] sup", "?")
	p.waitForText("[data-current=true] .review-note", "Mistake: it loses 6 seeds.")
	equal(t, "the comment", evaluate[string](p, `probe.text(".comment")`), "Hasty")

	note := strings.TrimPrefix(s.notes(id).Line.Moves[1].Comment, "Hasty | ")
	p.click("Comment")
	p.waitUntil(`probe.text("textarea") === "Hasty"`)
	p.fill("textarea", "Too quick")
	p.click("Done")
	p.eventually("both texts are saved", func() bool { return s.notes(id).Line.Moves[1].Comment == "Too quick | "+note })

	s.setSettings(`{"language": "es"}`)
	p.reload()
	p.waitForText("[data-current=true] .review-note", "Error: pierde 6 semillas.")
}

func TestAReviewInAnotherTabIsNoConflictWithAComment(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	id := s.importGames(`[Variant "kalah:seeds=2"] 1. E F {Hasty} b *`)[0]
	p := s.analyse(id, "EF", desktop)
	p.click("Comment")
	p.fill("textarea", "Too quick")
	s.open("/review/"+id, desktop).waitFor(".report")
	p.click("Done")
	p.eventually("both texts are saved", func() bool { return strings.HasPrefix(s.notes(id).Line.Moves[1].Comment, "Too quick | Mistake: ") })
	p.waitFor("[data-current=true] .review-note")
	p.waitForCount("dialog", 0)
}

func TestMovesThatAreNotSavedKeepTheirVerdictsInAnalysis(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/review?rules=kalah:seeds=2&moves=EFb", desktop)
	p.waitFor(".report")
	p.click("Analyse")
	p.waitForCount(".analysis .tree [data-verdict=mistake]", 2)
	p.waitForText(".analysis [data-current=true] .review-note", "it loses 12 seeds")
}

func TestTheExplorerPutsTheBestMoveFirst(t *testing.T) {
	t.Parallel()
	s := serve(t, `{"speed": "instant", "explorer": true}`)
	p := s.open(endingPath, narrow)
	p.waitFor("[data-state=done]")
	p.waitFor(".explorer tbody tr:first-child[data-best=true]")
	game := replay(t, "kalah", ending, "")
	rows := evaluate[[]struct{ Move, Standing string }](p, `probe.all(".explorer tbody tr").map((row) =>
		({ Move: row.querySelector(".chip").textContent, Standing: row.querySelector(".worth").dataset.standing }))`)
	equal(t, "rows", len(rows), len(game.Legal()))
	previous := bestValue(t, game)
	for _, row := range rows {
		move, err := game.ParseMove(row.Move)
		check(t, err)
		value := valueOf(t, game, move)
		if value > previous {
			t.Errorf("%s is worth %d, and follows a move that is worth %d", move, value, previous)
		}
		equal(t, "the colour of "+row.Move, row.Standing, []string{"behind", "level", "ahead"}[1+max(-1, min(value, 1))])
		previous = value
	}
}

func TestDatesAndClocksFollowTheLanguage(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	id := s.importGames(`[Variant "kalah:seeds=1"] [Date "2024.03.05"] 1. A {[%clk 0:00:09.5]} *`)[0]
	p := s.newTab(narrow)
	for lang, want := range map[i18n.Language][2]string{
		i18n.English: {"Mar 5, 2024", "0:09.5"}, i18n.French: {"5 mars 2024", "0:09,5"}, i18n.Kazakh: {"05.03.2024", "0:09,5"},
	} {
		s.setSettings(fmt.Sprintf(`{"language": %q}`, lang))
		p.visit("/analysis/" + id)
		p.waitForText(".provenance", want[0])
		p.waitForText(".south .clock", want[1])
	}
}
