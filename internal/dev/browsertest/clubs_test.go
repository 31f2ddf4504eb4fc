package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// sees waits for some words on a page that may be loading.
func (p *tab) sees(words string) {
	p.t.Helper()
	p.eventually("the page says "+words, func() bool { return strings.Contains(p.tryEvaluate(`document.querySelector("main").innerText`), words) })
}

// oneMovePuzzle returns a puzzle of Kalah with one move to find, and a wrong move.
func oneMovePuzzle(t *testing.T) (puzzle puzzles.Puzzle, wrong mancala.Move) {
	all, err := puzzles.BuiltIn(testkit.Rules(t, "kalah"))
	check(t, err)
	for _, puzzle := range all {
		if legal := puzzle.Start().Legal(); len(puzzle.Line) == 1 && legal[0].String() != puzzle.Line {
			return puzzle, legal[0]
		}
	}
	t.Fatal("Kalah has no such puzzle")
	return puzzle, wrong
}

func TestAWeekOfAClassesHomework(t *testing.T) {
	t.Parallel()
	s := startHost(t, nil)
	coach, ama, kofi := s.visitor(upright), s.visitor(upright), s.visitor(upright)
	coach.signUp("Coach")
	coach.visit("/")
	coach.click("Clubs", "New club")
	coach.fill("Name", "Class 4")
	coach.click("Create", "Add pupils")
	coach.fill("dialog textarea", "Ama\nKofi\nEsi")
	coach.click("Make accounts")
	coach.waitForCount(".sign-in-cards .qr", 3)
	coach.reload()
	coach.waitForText(".sign-in-cards", "Esi")
	coach.checkAccessibility("the cards")
	codes := strings.Fields(evaluate[string](coach, `probe.text("code")`))
	coach.click("Done, forget the codes")
	coach.waitForText(".rows", "No device is signed in")
	coach.checkAccessibility("the members")
	club := evaluate[string](coach, `location.pathname`)

	// Monday: a puzzle that the coach has picked, a lesson and a game.
	puzzle, wrong := oneMovePuzzle(t)
	coach.visit("/set?rules=kalah&title=Monday&set=" + puzzle.Position.String())
	coach.click("Set as homework", "Class 4", "Set it")
	coach.waitForText("main", "Finished: 0 of 3")
	report := evaluate[string](coach, `location.pathname`)
	for _, kind := range []string{"Lesson", "Games"} {
		coach.visit(club)
		coach.click("Set homework", kind)
		coach.checkAccessibility("setting homework")
		coach.click("Set it")
		coach.waitForText("main", "Finished: 0 of 3")
	}

	ama.visit("/card#code=" + codes[0])
	ama.checkAccessibility("a card's page")
	ama.click("Sign in")
	ama.sees("Monday")
	ama.checkAccessibility("a pupil's home")
	ama.visit("/puzzle?rules=kalah&position=" + puzzle.Position.String())
	ama.waitForText("main", "part of your homework")
	ama.visit("/homework")
	ama.click("Monday")
	ama.waitFor("Begin")
	ama.checkAccessibility("an assignment")
	ama.click("Begin")
	ama.waitForPhase("ready")
	ama.checkAccessibility("a task")
	ama.click(pit(rune(wrong.String()[0])))
	ama.waitForPhase("wrong")
	ama.checkAccessibility("a wrong try")
	ama.reload()
	ama.waitForPhase("ready")
	ama.click(pit(rune(puzzle.Line[0])), "Continue")
	ama.waitForText("main [role=status]", "Done")
	ama.visit("/homework")
	ama.click("Games against Rabbit", "Play a game")
	ama.waitForPhase("ready")
	game := evaluate[string](ama, `location.pathname.split("/").pop()`)
	ama.visit("/homework")
	for played := replay(t, "awele", "", ""); !played.Over(); { // for the bot too, so that the game is sure to have mistakes
		move := played.Legal()[0]
		check(t, played.Play(move))
		ama.act(game, "move", `, "move": "`+move.String()+`"`)
	}

	// Wednesday: Kofi has lost his card.
	coach.visit(club + "?tab=members")
	coach.click("Kofi", "Make a new card", "dialog .is-danger")
	coach.waitForCount(".sign-in-cards .qr", 1)
	kofi.visit("/card#code=" + codes[1])
	kofi.click("Sign in")
	kofi.waitForText(".fault", "Ask your coach")
	kofi.visit("/card")
	kofi.fill("main input", evaluate[string](coach, `probe.text("code")`))
	kofi.press(kb.Enter)
	kofi.sees("Monday")
	kofi.click("Monday", "Begin")
	kofi.waitForPhase("ready")
	kofi.click(pit(rune(puzzle.Line[0])))
	kofi.waitForPhase("solved")

	// Friday.
	coach.visit(report)
	coach.waitForText("main", "Finished: 2 of 3")
	coach.waitForCount("[data-first=right]", 1)
	coach.waitForText("[data-first=wrong]", "✓")
	coach.waitForText(".diagrams", "Wrong at first: 1 of 2")
	coach.checkAccessibility("a report")
	coach.click("Ama", "Review 1 game", "Set as homework", "Set it")
	coach.waitForText("main", "Finished: 0 of 1")
	coach.click("Ama")
	coach.waitForText("main", "Homework puzzles:")
	coach.checkAccessibility("a pupil's page")
	coach.visit(club + "?tab=members")
	coach.click("Seat Kofi at a game", "Start their game")
	kofi.click(".notice.call .button")
	kofi.waitForText(".friends", "Ama")
	ama.visit("/homework")
	ama.waitForText("main", "Own mistakes")
	ama.visit("/game/" + game)
	ama.waitForText(".result", "Done: 1 of 2")
	ama.checkAccessibility("the end of a game of homework")
	ama.click("Next game")
	ama.waitForPhase("ready")
	ama.visit("/homework")
	ama.click("Games against Rabbit")
	ama.waitForText("main", "Not finished")
	ama.visit("/lobby")
	ama.waitFor("Play Kofi")
}

func TestNoWordOfAClubIsClippedOnANarrowPhone(t *testing.T) {
	t.Parallel()
	inEveryLanguage(t, func(t *testing.T, lang i18n.Language) {
		p := startHost(t, nil).visitor(narrow)
		p.api("PATCH settings", `{"language": "`+string(lang)+`"}`)
		p.signUp("Coach")
		club := p.api("POST clubs", `{"name": "Class 4"}`)
		p.api("POST clubs/"+club.ID+"/pupils", `{"pupils": "Ama\nKofi"}`)
		homework := p.api("POST clubs/"+club.ID+"/homework", fmt.Sprintf(`{"kind": "puzzles", "due": "2020-01-01", "members": [%q]}`, club.You)).ID
		for _, screen := range [][]string{
			{"/club/" + club.ID, lang.Text("club.homework.new")}, {"/club/" + club.ID + "?tab=members", ".rows .button"},
			{"/club/" + club.ID + "?tab=members", "Ama", lang.Text("club.card.new")}, {"/club/" + club.ID + "?tab=more"},
			{"/report/" + homework, "summary"}, {"/homework/" + homework, lang.Text("club.begin"), lang.Text("page.rules")},
		} {
			p.visit(screen[0])
			p.waitFor(".club")
			for _, target := range screen[1:] {
				p.waitFor(target)
				p.checkText(screen[0] + " before " + target)
				p.click(target)
			}
			p.checkText(screen[0])
		}
	})
}
