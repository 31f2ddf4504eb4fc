package browsertest

import (
	"context"
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// slipsRules has so few seeds that a review is proven at once. After E, South's F throws away the
// win that C keeps, and North's b the draw that f keeps.
const (
	slipsRules = "kalah:seeds=2"
	slipsStart = "2-2-2-2-2-2-2-2-2-2-2-2-0-0-S"
	slipsFile  = `[Variant "kalah:seeds=2"] [South "Ama"] [North "Kofi"] 1. E F b *`
)

func TestAReasonIsMarkedAndSteppedThroughOnAPhone(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	id := s.importGames(slipsFile)[0]
	p := s.open("/review/"+id+"?at=", upright)
	p.click("Next mistake")
	p.waitForPosition(slipsRules, slipsStart, "EF")
	reason := s.reviewOf(id).Moves[1].Reason
	p.waitForText(".judgement .reason", reason.Text)
	p.waitForCount(".ring.named", len(reason.Pits))
	p.waitUntil(`probe.layoutProblems().length === 0`)

	p.click("Show why")
	for i := range reason.Line {
		p.waitForPosition(slipsRules, slipsStart, "E"+reason.Line[:i])
		p.click(".side-line .is-primary")
	}
	p.waitForPosition(slipsRules, slipsStart, "E"+reason.Line)
	p.press(kb.Home, kb.ArrowLeft, kb.ArrowRight) // the line cannot be left backwards
	p.waitForPosition(slipsRules, slipsStart, "E"+reason.Line[:1])
	p.waitUntil(`probe.layoutProblems().length === 0`)
	p.click("Back to the game")
	p.waitForPosition(slipsRules, slipsStart, "EF")
	p.waitFor(".graph")
}

func TestAReviewOfVersion1ShowsAReasonAndCanBeMadeAgain(t *testing.T) {
	t.Parallel()
	const version1 = `{"advantage": [{"seeds": 6}, {"seeds": 6}, {"seeds": 0}, {"seeds": 0}], "moves": [
		{"move": "E", "side": "south", "verdict": "best", "best": "E", "line": "E"},
		{"move": "F", "side": "south", "verdict": "blunder", "loss": 6, "best": "C", "line": "C"},
		{"move": "b", "side": "north", "verdict": "best", "best": "b", "line": "b"}]}`
	s := serve(t, instant)
	id := s.importGames(slipsFile)[0]
	s.call("POST games/"+id+"/review", version1, new(any))
	p := s.open("/review/"+id+"?at=EF", desktop)
	p.waitForText(".judgement .reason", s.reviewOf(id).Moves[1].Reason.Text)
	p.waitForText(".judgement", "Blunder: it loses about 6 seeds")
	p.waitFor(`.graph [aria-valuetext*="Winning chances: Ama"]`)
	p.click("Review again by winning chances")
	p.waitForText(".judgement", "Mistake: it loses 6 seeds")
}

func TestPractisingOnePlayersMistakesGivesNoAnswerAway(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	id := s.importGames(slipsFile)[0]
	p := s.open("/review/"+id, desktop)
	p.waitFor(".report")
	p.reload() // so that the move list has the review's comments and better lines
	p.waitFor(".tree .variation")
	p.waitFor(".report")
	p.click("Learn from your mistakes", "Ama (1)")
	p.waitForText(".practice h2", "Mistake 1 of 1")
	p.waitForPosition(slipsRules, slipsStart, "E")
	p.waitForCount(".tree .chip", 2)
	p.waitForCount(".tree p, .tree .variation, .graph, .evaluation, .ring.named, .board .badge:not([data-badge=lands])", 0)

	mistake := s.reviewOf(id).Moves[1]
	p.waitForPhase("ready")
	p.press("F")
	p.waitForAnnouncement(fmt.Sprintf("That loses %d seeds. Try another pit.", mistake.Loss))
	p.click("Show the answer")
	p.waitForText(".task", "The best move was pit C. Why not pit F? "+mistake.Reason.Text)
	p.click("Continue")
	p.waitForText(".task", "You found 0 of 1")
	p.click("Back to the review")
	p.waitFor(".graph")
	p.waitForPosition(slipsRules, slipsStart, "EFb")
}

func TestAnyMoveThatIsNotFlaggedSolvesAMistake(t *testing.T) {
	t.Parallel()
	// F wins by 4 and A by 2, but D only draws.
	p := serve(t, instant).open("/review?rules=kalah&position=1-0-0-1-2-1-1-0-2-0-1-0-21-18-S&moves=D", desktop)
	p.waitFor(".report")
	p.click("Learn from your mistakes", "Both players (1)")
	p.waitFor(".practice")
	p.waitForPhase("ready")
	p.press("A")
	p.waitForText(".task", "Yes! Pit A is a good move.")
}

// practiseHabit goes from a player's page, on which Ama's game has no review yet, through her one practice position.
func (p *tab) practiseHabit() {
	p.t.Helper()
	p.click("Review 1 game")
	p.waitForText(".habit h3", "1 time")
	p.waitUntil(`probe.layoutProblems().length === 0`)
	p.click("Practise 1 position")
	p.waitForPosition(slipsRules, slipsStart, "E")
	p.waitForPhase("ready")
	p.click(pit('C'))
	p.waitForText(".task", "Yes! Nothing beats pit C. Why not pit F?")
	p.click("Show why")
	p.waitFor(".side-line")
	p.click("Continue")
	p.waitForText(".task", "You found 1 of 1")
	p.click("Back to the list", ".habit .games a")
	p.waitForText(".judgement", "Ama played pit F.")
}

func TestAHabitHasExamplesAndAPracticeSet(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	s.importGames(slipsFile)
	s.open("/player?player=ama", upright).practiseHabit()
}

func TestHabitsNeedNoSearchOnAHost(t *testing.T) {
	t.Parallel()
	files := engineFor(t)
	p := startHost(t, func(context.Context) (map[string][]byte, string, error) { return files, "v", nil }).visitor(upright)
	p.onNewDocument(`WebSocket = class { constructor() { console.error("a search went to the host") } }`)
	evaluate[bool](p, `(async () => { while (!(await (await fetch("/api/engine")).json()).worker); return true })()`)
	evaluate[bool](p, `fetch("/api/import", {method: "POST", body: %s}).then(({ok}) => ok)`, slipsFile)
	p.visit("/player?player=ama")
	p.practiseHabit()
}

func TestHabitsWorkInTheSiteWithNoNetwork(t *testing.T) {
	t.Parallel()
	s := publish(t, engineFor(t))
	p := s.openApp()
	s.Close()
	p.click("My games")
	p.waitForText("main", "No games yet") // a browser drops nothing on an element that has just been replaced
	p.drop(fileWith(t, slipsFile))
	p.waitForText(".imported", "1 game imported")
	p.click("Close")
	p.goTo("/player?player=ama")
	p.practiseHabit()
}
