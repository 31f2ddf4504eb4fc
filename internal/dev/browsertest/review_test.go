package browsertest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const reviewedStart = "1-0-0-1-2-1-1-0-2-0-1-0-20-19-S"

// badlyPlayedGame saves a finished game in which people always play the worst move and the computer the
// best. South is a person. It also returns the seeds that each move lost.
func (s *site) badlyPlayedGame(north string) (g savedGame, losses []int) {
	s.t.Helper()
	game := replay(s.t, "kalah", reviewedStart, "")
	for !game.Over() {
		byValue := game.Legal()
		slices.SortStableFunc(byValue, func(a, b mancala.Move) int { return valueOf(s.t, game, a) - valueOf(s.t, game, b) })
		move := byValue[0]
		if move.Side() == mancala.North && north != "human" {
			move = byValue[len(byValue)-1]
		}
		losses = append(losses, bestValue(s.t, game)-valueOf(s.t, game, move))
		check(s.t, game.Play(move))
	}
	fields := fmt.Sprintf(`"rules": "kalah", "position": %q, "north": {"player": %q}`, reviewedStart, north)
	return s.newGame(fields, mancala.FormatMoves(game.Moves())), losses
}

// reviewOf returns the review that the page has stored with a game.
func (s *site) reviewOf(id string) (review analysis.Review) {
	s.t.Helper()
	s.call("GET games/"+id+"/review", "", &review)
	return review
}

func TestAReviewJudgesEveryMove(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	g, losses := s.badlyPlayedGame("easy")
	p := s.open(g.path(), desktop)
	p.click(".result .offers > :last-child")
	p.waitForText(".report", "Every verdict is exact.")
	p.waitForText(".accuracy td:last-child", "100%")
	p.waitUntil(`parseInt(probe.text(".accuracy td")) < 90`)
	p.waitForAnnouncement("Accuracy: You ")
	p.waitForCount(".tree [data-verdict]", len(g.Moves))

	p.tabTo(".graph")
	p.press(kb.Home)
	review, total, slips := s.reviewOf(g.ID), 0, 0
	numbers := mancala.MoveNumbers(replay(t, "kalah", reviewedStart, g.Moves).Moves())
	for i, loss := range losses {
		p.waitForPosition("kalah", reviewedStart, g.Moves[:i])
		p.press(kb.ArrowRight)
		p.waitForPosition("kalah", reviewedStart, g.Moves[:i+1])
		p.waitFor(fmt.Sprintf(`.graph [aria-valuetext^="Move %d of %d. Winning chances: You %d%%"]`, numbers[i].Round, numbers[len(numbers)-1].Round, review.Chances[i+1]))
		if total += loss; review.Moves[i].Verdict == analysis.Best {
			p.waitFor(".judgement [data-verdict=best]")
			continue
		}
		slips++
		p.waitForText(".judgement", fmt.Sprintf("Winning chances lost: %d%%.", review.Moves[i].ChanceLost))
		p.waitForText(".judgement", fmt.Sprintf("it loses %d seed", loss))
		p.waitForText(".judgement", "The best move was pit")
		p.waitForAnnouncement(fmt.Sprintf("it loses %d seed", loss))
	}
	p.waitForCount(".graph i", slips)
	p.waitForCount(".graph span", 2)
	p.waitUntil(`probe.all(".graph span").every((name) => name.getBoundingClientRect().left > probe.all(".graph svg")[0].getBoundingClientRect().right)`)
	p.waitForText(".report tr:last-child td", fmt.Sprint(total, " 0"))

	p.click("Turning point")
	p.waitForText(".judgement", "This is the turning point.")
	p.click("Show why", "Analyse")
	p.waitFor(".analysis .variation [aria-current]")
}

func TestALongReviewShowsProgressAndAdmitsItsEstimates(t *testing.T) {
	t.Parallel()
	s := serve(t, `{"speed": "instant", "language": "es"}`)
	long := replay(t, "toguz", "", "")
	for !long.Over() {
		check(t, long.Play(long.Legal()[0]))
	}
	p := s.newTab(upright)
	p.onNewDocument(`new MutationObserver(() => (window.progressed ||= document.querySelector(".working progress")?.value > 0))
		.observe(document, {subtree: true, childList: true, attributes: true})`)
	p.visit("/review?rules=toguz&moves=" + mancala.FormatMoves(long.Moves()))
	p.waitUntil(`window.progressed`)

	p.visit("/review?rules=oware&moves=FfBe")
	p.waitForText(".report", i18n.Spanish.Text("page.review.partly", i18n.Values{"proven": 0, "moves": 4}))
	p.waitForText(".judgement", "estimación")
}

func TestAxeFindsNoViolationInStudy(t *testing.T) {
	t.Parallel()
	onEachLayout(t, func(p *tab) {
		p.visit(endingPath + "&moves=F(D)E")
		p.waitFor("[data-state=done]")
		p.checkAccessibility("the analysis")
		p.clickAction("Share or save")
		p.checkAccessibility("sharing")
		p.click("Close")
		p.clickAction("Comment")
		p.checkAccessibility("a comment")
		p.click("Done", "Set up a board")
		p.checkAccessibility("the editor")
		p.click(".chooser")
		p.checkAccessibility("the choice of rules")

		g, _ := p.badlyPlayedGame("easy")
		p.visit("/review/" + g.ID)
		p.waitFor("[data-state=done]")
		p.clickAction("Turning point")
		p.waitFor(".judgement .reason")
		p.checkAccessibility("the review")
		p.click("Show why")
		p.checkAccessibility("a reason's line")
		p.click("Back to the game", "Learn from your mistakes")
		p.waitFor(".practice")
		p.checkAccessibility("a mistake")
		p.visit("/player?player=@human")
		p.waitFor(".habit a")
		p.checkAccessibility("a player")

		p.paste("[Date \"1/2/2024\"]\n1. F f *\n\n[Event \"?\"]\n1. Z *")
		p.waitForText("textarea", "1. Z")
		p.choose("Rules, for games that name none", "oware")
		p.click("Import")
		p.waitForCount(".imported li", 2)
		p.checkAccessibility("an import")
	})
}

func TestAStudyShowsTheResultAndTheClocksAsTheyWere(t *testing.T) {
	t.Parallel()
	const file = `[Variant "kalah"] [South "Ama"] [North "Kofi"] [TimeControl "300+0"] [Termination "North resigned"]
		1. A {[%clk 0:04:50]} a {[%clk 0:04:40]} 2. C {[%clk 0:04:30]} 1-0`
	s := serve(t, instant)
	var imported struct{ Games []string }
	s.call("POST import", file, &imported)
	for screen, size := range map[string]screen{"analysis": desktop, "review": upright} {
		p := s.open("/"+screen+"/"+imported.Games[0], size)
		p.waitForText(".game-result", "Ama wins. Kofi resigned")
		for _, want := range [][2]string{{"4:30", "4:40"}, {"4:50", "4:40"}, {"4:50", "5:00"}, {"5:00", "5:00"}} {
			p.waitForText(".south .clock", want[0])
			p.waitForText(".north .clock", want[1])
			p.waitUntil(`probe.layoutProblems().length === 0`)
			p.press(kb.ArrowLeft)
		}
		p.waitForCount(".game-result", 0)
		p.leave()
	}
}

func TestAWinByMajorityIsShownAsAWin(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/analysis?rules=toguz&position=1-1-3-1-2-X-1-1-4-1-6-X-0-0-1-2-2-1-81-54-S", upright)
	p.waitForText(".outlook", "South: a win with best play")
	p.waitForText(`[data-badge~="best"]`, "Win")
	p.waitUntil(`probe.layoutProblems().length === 0`)
}
