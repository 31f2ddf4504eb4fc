package browsertest

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

type savedLine struct {
	Comment string
	Moves   []struct {
		Move, Comment string
		Variations    []savedLine
	}
}

// String writes the line as an address does.
func (l savedLine) String() string {
	var text strings.Builder
	writeComment := func(comment string) {
		if comment != "" {
			fmt.Fprintf(&text, "{%s}", comment)
		}
	}
	writeComment(l.Comment)
	for _, move := range l.Moves {
		text.WriteString(move.Move)
		writeComment(move.Comment)
		for _, variation := range move.Variations {
			fmt.Fprintf(&text, "(%s)", variation)
		}
	}
	return text.String()
}

// annotatedGame imports a game of Oware with one seed in each pit, which is quick to analyse.
func (s *site) annotatedGame(moves string) (id string) {
	s.t.Helper()
	return s.importGames(`[Variant "oware:seeds=1"] ` + moves + " *")[0]
}

type savedNotes struct {
	Title string
	Line  savedLine
}

func (s *site) notes(id string) (notes savedNotes) {
	s.t.Helper()
	s.call("GET games/"+id+"/notes", "", &notes)
	return notes
}

func (p *tab) waitForNotes(id, title, tree string) {
	p.t.Helper()
	p.eventually(fmt.Sprintf("the saved notes are %q, %s", title, tree), func() bool {
		notes := p.notes(id)
		return notes.Title == title && notes.Line.String() == tree
	})
}

// analyse opens a saved game on the analysis board, after some moves.
func (s *site) analyse(id, at string, size screen) *tab {
	s.t.Helper()
	p := s.open("/analysis/"+id+"?at="+at, size)
	p.waitForPhase("ready")
	return p
}

// writeText types into one field of the comment dialog, and closes the dialog.
func (p *tab) writeText(field, text string) {
	p.t.Helper()
	p.clickAction("Comment")
	p.fill(field, text)
	if text == "" {
		p.press(kb.Backspace)
	}
	p.click("Done")
}

func (p *tab) waitForConflict(mine, saved string) {
	p.t.Helper()
	p.waitUntil(`probe.text("[data-version=mine] textarea") === %s && probe.text("[data-version=saved] textarea") === %s`, mine, saved)
}

func TestAnEditInOneTabIsMergedWithAnotherTabsEdit(t *testing.T) {
	t.Parallel()
	type edit struct {
		at string
		do func(*tab)
	}
	comment := func(at, text string) edit { return edit{at, func(p *tab) { p.writeText("textarea", text) }} }
	action := func(at, name string) edit { return edit{at, func(p *tab) { p.clickAction(name) }} }
	title := edit{"A", func(p *tab) { p.writeText("Title", "Final") }}
	for name, c := range map[string]struct {
		first, second edit
		title, tree   string
	}{
		"a shortened comment":                   {comment("A", "Slow"), title, "Final", "{Old}A{Slow}a(c)(d)"},
		"a deleted comment":                     {comment("A", ""), comment("", "New"), "", "{New}Aa(c)(d)"},
		"a title and a preface":                 {title, comment("", ""), "Final", "A{Slow start}a(c)(d)"},
		"a deleted variation":                   {action("Ac", "Delete from here"), comment("Ad", "Best"), "", "{Old}A{Slow start}a(d{Best})"},
		"the variation on the board is deleted": {action("Ac", "Delete from here"), edit{"Ac", title.do}, "Final", "{Old}A{Slow start}a(d)"},
		"a comment in a deleted variation":      {action("Ac", "Delete from here"), comment("Ac", "Keep"), "", "{Old}A{Slow start}a(d)(c{Keep})"},
		"deleting what gained a comment":        {comment("Ac", "Keep"), action("Ac", "Delete from here"), "", "{Old}A{Slow start}a(c{Keep})(d)"},
		"a promotion in the first tab":          {action("Ad", "Make main line"), comment("Aa", "Dull"), "", "{Old}A{Slow start}d(a{Dull})(c)"},
		"a promotion in the second tab":         {comment("Aa", "Dull"), action("Ad", "Make main line"), "", "{Old}A{Slow start}d(a{Dull})(c)"},
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, instant)
			var g savedGame
			s.call("POST studies", `{"rules": "oware:seeds=1", "line": {"comment": "Old", "moves": [{"move": "A", "comment": "Slow start"},
				{"move": "a", "variations": [{"moves": [{"move": "c"}]}, {"moves": [{"move": "d"}]}]}]}}`, &g)
			first, second := s.analyse(g.ID, c.first.at, desktop), s.analyse(g.ID, c.second.at, desktop)
			before := fmt.Sprint(s.notes(g.ID))
			c.first.do(first)
			first.eventually("the first edit is saved", func() bool { return fmt.Sprint(s.notes(g.ID)) != before })
			c.second.do(second)
			second.waitForNotes(g.ID, c.title, c.tree)
			second.waitForCount(".tree button", 2+strings.Count(c.tree, "("))
			second.waitForCount(".tree [aria-current]", min(len(c.second.at), 1))
			second.waitForCount("dialog", 0)
			second.waitUntil(`localStorage.length === 0`)
		})
	}
}

func TestTwoEditsOfOneCommentAreBothShownUntilOneIsChosen(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	id := s.annotatedGame("A {Slow} a")
	first, second := s.analyse(id, "A", desktop), s.analyse(id, "A", desktop)
	first.writeText("textarea", "Too slow")
	first.waitForNotes(id, "", "A{Too slow}a")
	second.writeText("textarea", "Slow but <b>safe</b>")
	second.waitForConflict("Slow but <b>safe</b>", "Too slow")
	second.resize(narrow) // only now, since an emulated tap in the comment dialog sometimes gives no click
	second.checkAccessibility("two versions of a comment")
	second.click("Close", "Choose between two texts")
	second.reload()
	second.waitForConflict("Slow but <b>safe</b>", "Too slow")
	second.leave()
	first.waitForNotes(id, "", "A{Too slow}a")

	third := s.analyse(id, "Aa", desktop)
	third.waitForConflict("Slow but <b>safe</b>", "Too slow")
	third.fill("[data-version=mine] textarea", "Slow but safe")
	third.click("Keep your version")
	third.waitForNotes(id, "", "A{Slow but safe}a")

	third.writeText("Title", "Final")
	third.waitForNotes(id, "Final", "A{Slow but safe}a")
	first.writeText("Title", "Last round")
	first.waitForConflict("Last round", "Final")
	first.click("Keep the saved version")
	first.waitForText(".provenance", "Final")
	first.waitUntil(`localStorage.length === 0`)
	first.waitForNotes(id, "Final", "A{Slow but safe}a")
}

func TestATreeInTheAddressIsSavedWithTheGame(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	id := s.annotatedGame("A {Slow} a")
	p := s.open("/analysis/"+id+"?moves="+url.QueryEscape("A{Quick}a{New}(c)")+"&at=Ad", desktop)
	p.waitForNotes(id, "", "A{Slow}a{New}(c)(d)")
	p.waitForConflict("Quick", "Slow")
	p.click("Keep your version")
	p.waitForNotes(id, "", "A{Quick}a{New}(c)(d)")
	p.waitUntil(`location.search === "?at=Ad"`)

	p.visit("/analysis/" + id + "?moves=Aa(B)") // it is North's turn
	p.waitFor(".dead-end")
	p.visit("/review/" + id + "?at=Ae")
	p.eventually("the variation is saved", func() bool { return strings.Contains(s.notes(id).Line.String(), "(e") })
}

func TestAVariationBegunInTheReviewIsSaved(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	id := s.importGames(clubGames)[0]
	p := s.open("/review/"+id+"?at=", desktop)
	p.waitFor("main[data-state=done][data-phase=ready]")
	// The review adds one better first move at most, so one of these two is new.
	move := 'B'
	if strings.Contains(s.notes(id).Line.String(), "(B") {
		move = 'C'
	}
	p.click(pit(move))
	p.waitForText(".analysis .variation [aria-current]", string(move))
	p.eventually("the variation is saved", func() bool {
		return strings.Contains(s.notes(id).Line.String(), "("+string(move)+")")
	})
	p.waitForCount("dialog", 0)
}

func TestEditsSurviveALostServerAndAClosedPage(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	id := s.annotatedGame("A {Slow start} a (c)")
	p := s.analyse(id, "A", desktop)
	// The button moves as the analysis stops and the notice appears, so it is found and pressed in one step.
	openComment := func() {
		p.waitUntil(`((at) => at && (document.elementFromPoint(at.x, at.y).closest("button").click(), true))(probe.point("Comment"))`)
	}
	s.stop()
	openComment()
	p.fill("textarea", "Slow")
	p.click("Done")
	p.waitForText(".notice", "not answering")
	p.waitForCount("dialog", 0)
	openComment()
	p.fill("Title", "Still being typed")
	p.leave()
	s.start()
	p.visit("/learn")
	p.waitForNotes(id, "Still being typed", "A{Slow}a(c)")
	p.waitUntil(`localStorage.length === 0`)
}

func TestAPromotedVariationKeepsItsPreface(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	id := s.annotatedGame("A {Quiet} a ({Sharper} c)")
	p := s.analyse(id, "Ac", desktop)
	p.click("More actions", "Make main line")
	p.waitUntil(`!location.pathname.includes(%s)`, id)
	p.waitForNotes(strings.TrimPrefix(evaluate[string](p, `location.pathname`), "/analysis/"), "", "A{Quiet | Sharper}c(a)")
	p.waitForNotes(id, "", "A{Quiet}a({Sharper}c)")
}

func TestATabTakesInOtherEditsWhenItComesToTheFront(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	id := s.annotatedGame("A {Slow} a")
	first, second := s.analyse(id, "A", desktop), s.analyse(id, "A", desktop)
	for text, event := range map[string]string{
		"Too slow": `document.dispatchEvent(new Event("visibilitychange"))`,
		"Dull":     `dispatchEvent(new Event("focus"))`,
	} {
		first.writeText("textarea", text)
		first.waitForNotes(id, "", "A{"+text+"}a")
		evaluate[bool](second, event)
		second.waitForText(".tree", text)
	}
	second.writeText("textarea", "Safe")
	second.waitForNotes(id, "", "A{Safe}a")
	second.waitForCount("dialog", 0)
}

func TestWorkOnAGameThatWasDeletedElsewhereCanBeSaved(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	id := s.annotatedGame("A {Slow} a")
	p := s.analyse(id, "Aa", desktop)
	s.call("POST trash", `{"games": ["`+id+`"]}`, new(any))
	p.writeText("textarea", "Keep this")
	p.waitForText(".notice", "This game has been deleted.")
	p.clickAction("Save")
	p.waitForText(".notice", "Saved in My games")
	p.waitForNotes(strings.TrimPrefix(evaluate[string](p, `location.pathname`), "/analysis/"), "", "A{Slow}a{Keep this}")

	p.visit("/analysis/" + id)
	p.waitForText(".dead-end", "There is no such game") // the server's message, with a capital
}
