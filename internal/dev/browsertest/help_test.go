package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestAPitShowsWhereItLandsAndWhatItTakes(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open(s.newGame(`"rules": "awele", "position": "2-3-1-4-2-3-4-1-5-3-4-4-6-6-S"`, "").path(), desktop)
	previewed := func() {
		t.Helper()
		p.waitFor(`[data-badge=lands][data-slot="7"]`)
		p.waitForCount(".ring.taken", 1)
		p.waitForText(".remark", "Captures 2 seeds.")
	}
	p.hover(pit('D'))
	previewed()
	p.hover(".brand")
	p.waitForCount(".ring.taken", 0)

	p.tabTo(pit('D'))
	previewed()
	p.press(kb.Tab)
	p.waitForCount(".ring.taken", 0)

	p.resize(upright)
	p.hold(pit('D'), previewed)
	for letter, reason := range map[rune]string{'A': "must reach the opponent’s row", 'a': "not on move"} {
		p.click(pit(letter))
		p.waitForText(".remark", reason)
	}
	equal(t, "the moves after holding and illegal tries", p.waitForSavedGame().Moves, "")
}

func TestTheCoachAndADecidedGame(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	// C holds a full lap, E reaches the store, and a would land in the empty b, which faces E.
	p := s.open(s.newGame(`"rules": "awari", "position": "2-1-13-2-2-3-1-0-2-5-2-1-40-5-S"`, "").path(), desktop)
	p.waitForSavedGame()
	p.waitForCount(".board .badge", 0)
	p.click("Coach")
	p.waitFor(`[data-badge=capture][data-slot="2"]`)
	p.waitFor(`[data-badge=extra][data-slot="4"]`)
	p.waitFor(`[data-badge=threat][data-slot="4"]`)
	p.waitForCount(".board [data-badge=extra]", 1)
	p.waitForText(".status", "Decided: you have more than half of the seeds.")
}

func TestTheRulesSummaryFollowsTheOptions(t *testing.T) {
	t.Parallel()
	s := serve(t, instant)
	p := s.open(s.newGame(`"rules": "awari:pits=5,seeds=7"`, "").path(), desktop)
	p.click("Rules and tips")
	p.waitForText(".summary", "5 pits")
	p.waitForText(".summary", "7 seeds")
	p.waitForText(".tips", "13")
	p.click("Take the lesson")
	p.waitForText("h1", "Awari · First moves")
}
