package browsertest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const reviewedStart = "1-0-0-1-2-1-1-0-2-0-1-0-20-19-S"

// badlyPlayed saves a finished game in which people always play the worst move and the computer the
// best. South is a person. It also returns the seeds that each move lost.
func (s *site) badlyPlayed(north string) (g savedGame, losses []int) {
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

func TestAReviewJudgesEveryMove(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	g, losses := s.badlyPlayed("easy")
	p := s.open(g.path(), desktop)
	p.click(".result .offers > :last-child")
	p.reads(".report", "Every verdict is exact.")
	p.reads(".accuracy td:last-child", "100%")
	p.until(`parseInt(probe.text(".accuracy td")) < 90`)
	p.hears("Accuracy: You ")
	p.count(".tree [data-verdict]", len(g.Moves))

	p.tabTo(".graph")
	p.press(kb.Home)
	total, slips := 0, 0
	for i, loss := range losses {
		p.on("kalah", reviewedStart, g.Moves[:i])
		p.press(kb.ArrowRight)
		p.on("kalah", reviewedStart, g.Moves[:i+1])
		p.see(fmt.Sprintf(`.graph [aria-valuetext^="Move %d of %d."]`, i+1, len(losses)))
		if loss == 0 {
			p.see(".judgement [data-verdict=best]")
			continue
		}
		total, slips = total+loss, slips+1
		p.reads(".judgement", fmt.Sprintf("it loses %d seed", loss))
		p.reads(".judgement", "The best move was pit")
		p.hears(fmt.Sprintf("it loses %d seed", loss))
	}
	p.count(".graph i", slips)
	p.count(".graph span", 2)
	p.until(`probe.all(".graph span").every((name) => name.getBoundingClientRect().left > probe.all(".graph svg")[0].getBoundingClientRect().right)`)
	p.reads(".report tr:last-child td", fmt.Sprint(total, " 0"))

	p.click("Turning point")
	p.reads(".judgement", "This is the turning point.")
	p.click("Show the better line")
	p.see(".analysis .variation [aria-current]")
}

func TestLearningFromMistakes(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	g, losses := s.badlyPlayed("human")
	p := s.open("/review/"+g.ID, desktop)
	p.see(".report")
	puzzles := ask[int](p, `probe.all(".tree :is([data-verdict=mistake], [data-verdict=blunder])").length`)
	if puzzles < 2 {
		t.Fatalf("the game has only %d mistakes", puzzles)
	}
	p.click("Learn from your mistakes")
	for number := 1; number <= puzzles; number++ {
		p.reads(".practice h2", fmt.Sprintf("Mistake %d of %d", number, puzzles))
		p.phase("ready")
		p.count(".board .badge:not([data-badge=lands])", 0)
		if number > 1 {
			p.click("Show the answer")
			p.reads(".task", "The best move was pit")
			p.click("Continue")
			continue
		}
		index := ask[int](p, `probe.all(".tree .chip").findIndex((chip) => chip.ariaCurrent)`) + 1
		p.on("kalah", reviewedStart, g.Moves[:index])
		p.press(g.Moves[index : index+1])
		p.hears(fmt.Sprintf("That loses %d seeds. Try another pit.", losses[index]))

		game := replay(t, "kalah", reviewedStart, g.Moves[:index])
		best := slices.MaxFunc(game.Legal(), func(a, b mancala.Move) int { return valueOf(t, game, a) - valueOf(t, game, b) })
		p.press(best.String())
		p.hears("Yes!")
		p.on("kalah", reviewedStart, g.Moves[:index]+best.String())
		p.tabTo("Continue")
		p.press(kb.Enter)
	}
	p.reads(".task", fmt.Sprintf("You found 1 of %d", puzzles))
	p.click("Back to the review")
	p.see(".graph")
	p.count(".tree .chip", len(g.Moves))
}

func TestALongReviewShowsProgressAndAdmitsItsEstimates(t *testing.T) {
	t.Parallel()
	s := serve(t, `{"speed": "instant", "language": "es"}`)
	p := s.open("/review?rules=oware&moves=FfBe", upright)
	p.until(`document.querySelector(".working progress")?.value > 0`)
	p.until(`document.querySelector(".working progress")?.value > 0.5`)
	p.reads(".report", i18n.Spanish.Text("page.review.partly", i18n.Values{"proven": 0, "moves": 4}))
	p.reads(".judgement", "estimación")
}

func TestAxeFindsNoViolationInStudy(t *testing.T) {
	t.Parallel()
	onEachLayout(t, func(p *tab) {
		p.visit(endingPath + "&moves=F(D)E")
		p.see("[data-state=done]")
		p.audit("the analysis")
		p.act("Share or save")
		p.audit("sharing")
		p.click("Close")
		p.act("Comment")
		p.audit("a comment")
		p.click("Done", "Set up a board")
		p.audit("the editor")
		p.click(".chooser")
		p.audit("the choice of rules")

		g, _ := p.badlyPlayed("easy")
		p.visit("/review/" + g.ID)
		p.see("[data-state=done]")
		p.act("Turning point")
		p.see(".judgement .link")
		p.audit("the review")
		p.click("Learn from your mistakes")
		p.audit("a mistake")
		p.visit("/player?player=@human")
		p.see(".games a")
		p.audit("a player")

		p.paste("[Event \"?\"]\n1. F f+9 *\n\n[Event \"?\"]\n1. Z *")
		p.choose("Rules, for games that name none", "oware")
		p.click("Import")
		p.count(".imported li", 2)
		p.audit("an import")
	})
}
