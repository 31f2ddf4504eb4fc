package webkittest

import (
	"slices"
	"testing"

	"github.com/sower/sower/internal/app/lessons"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/dev/browserkit"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/ui/server"
	"github.com/sower/sower/mancala"
)

// shortStart is an ending of Kalah, in which a hint and a review take no time. South's first
// moves cannot end it.
const shortStart = "1-1-1-1-0-0-1-1-1-1-0-0-20-20-S"

// startGame opens a new game against the computer, and returns its ID.
func (p page) startGame(rules, start string) string {
	p.t.Helper()
	id := p.api("POST games", object{"rules": rules, "position": start, "north": object{"player": "easy"}})["id"].(string)
	p.goTo("/game/" + id)
	return id
}

func (p page) savedGame(id string) *mancala.Game {
	p.t.Helper()
	saved := p.api("GET games/"+id, nil)
	return replay(p.t, saved["rules"].(string), saved["start"].(string), saved["moves"].(string))
}

// playTurn plays South's first legal move, and returns the game once the computer has answered.
func (p page) playTurn(id string) (after *mancala.Game) {
	p.t.Helper()
	before := p.savedGame(id)
	move := before.Legal()[0]
	p.waitForTurn(before.Position())
	p.pick(move.String())
	p.eventually("the move is saved and answered", func() bool {
		after = p.savedGame(id)
		return len(after.Moves()) > len(before.Moves()) && (after.Over() || after.Legal()[0].Side() == mancala.South)
	})
	if want := append(before.Moves(), move); !slices.Equal(after.Moves()[:len(want)], want) {
		p.t.Fatalf("%v was saved after %v was played", after.Moves(), want)
	}
	return after
}

func (p page) playHintAndReview() {
	id := p.startGame("kalah", shortStart)
	p.waitFor("main[data-phase=ready]")
	p.eventually("a hint is shown", func() bool {
		return evaluate[bool](p.session, `Boolean(document.querySelector("[data-badge=hint]")) ||
			(window.hintAsked ||= probe.all("Hint").map((button) => button.click()).length > 0, false)`)
	})
	game := p.playTurn(id)
	p.reload()
	for !game.Over() {
		game = p.playTurn(id)
	}
	p.waitFor("main[data-phase=over]")
	p.goTo("/review/" + id)
	p.waitFor("[data-verdict]")
}

func (p page) solvePuzzle() {
	all, err := puzzles.BuiltIn(testkit.Rules(p.t, "kalah"))
	check(p.t, err)
	puzzle := slices.MinFunc(all, func(a, b puzzles.Puzzle) int { return len(a.Line) - len(b.Line) })
	p.goTo("/puzzle?rules=kalah&position=" + puzzle.Position.String())
	p.playLine("kalah", puzzle.Position.String(), puzzle.Line)
	p.waitFor("main[data-phase=solved]")
	p.waitUntil(`(await api("GET progress")).attempts[0]?.solved`)
}

func (p page) doLessonStep() {
	course, _ := lessons.CourseOf(i18n.English, "awele")
	step := course.Lessons[0].Steps[0]
	p.goTo("/learn/awele")
	p.playLine("awele", step.Position, step.Answers[0])
	p.waitUntil(`document.body.textContent.includes(%s)`, step.Success)
}

// playLine plays the moves of the side that begins a line, and waits for the page to play the others.
func (p page) playLine(rules, start, line string) {
	p.t.Helper()
	game, moves := replay(p.t, rules, start, ""), replay(p.t, rules, start, line).Moves()
	for _, move := range moves {
		if move.Side() == moves[0].Side() {
			p.waitForTurn(game.Position())
			p.pick(move.String())
		}
		check(p.t, game.Play(move))
	}
}

func TestTheJourneysOnAServedPage(t *testing.T) {
	s := newSession(t)
	url, _ := browserkit.Serve(t, server.Run, "127.0.0.1:0", t.TempDir())
	p := open(t, s, url)
	p.reload()
	p.playHintAndReview()
	p.solvePuzzle()
	p.doLessonStep()
	p.checkErrors()
}

func TestTheJourneysOnTheSiteWithNoNetwork(t *testing.T) {
	engine := browserkit.Engine(t)
	s := newSession(t)
	host := browserkit.Publish(t, siteWith(engine, ""))
	p := open(t, s, host.SiteURL+"#")
	p.waitUntil(`(await navigator.serviceWorker.getRegistration())?.active?.state === "activated"`)
	host.Close()
	p.reload()
	p.playHintAndReview()
	p.solvePuzzle()
	p.doLessonStep()
	p.checkErrors()
}
