package browsertest

import (
	"strings"
	"testing"
)

func TestAMatchWithTheSwapAgainstTheComputer(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/play", upright)
	old := p.waitForSavedGame()
	p.click(".chooser", "Mangala", `label:has([value="sets"])`, "Allow the swap")
	p.waitForText(".match-terms .picker span", "5")
	p.choose("Number of sets", "2")
	p.click(`label:has([value="north"])`)
	p.checkAccessibility("the terms of a match")
	p.click("Play Mangala")
	first := p.waitForNextGame(old)
	p.waitForText(".play > .match-score", "Set 1 of 2 You 0–0 Chick")
	p.waitFor(".swap-question")
	p.checkAccessibility("the swap")
	p.click("Swap sides")
	p.eventually("the person has North", func() bool { return p.game().North.Player == "human" })
	p.waitForPhase("ready")
	p.click("Undo")
	p.click("Stay")
	p.waitForCount(".swap-question", 0)
	p.click("Moves and more", "Resign")
	p.waitForText(".result .match-score", "You 0–1 Chick")
	p.checkAccessibility("the card between games")

	p.visit("/games")
	p.waitForText(".games .outcome", "0–1 Resume")
	p.click(".games a", ".result .is-primary")
	second := p.waitForNextGame(first)
	equal(t, "who begins the second set", second.North.Player+" "+second.View.Turn, "human north")
	p.play("a")
	p.click("Moves and more", "Resign")
	p.waitForText(".result h2", "Chick wins the match")
	p.visit("/games")
	p.waitForCount(".games li", 1)
	p.waitForText(".games li", "Set 2 of 2")
}

func TestFriendsSwapAndGoOnAfterALostConnectionAndARestart(t *testing.T) {
	t.Parallel()
	s, network := startHost(t, nil), new(flakyNetwork)
	ama, kofi := s.visitor(desktop), network.proxyTo(s).visitor(upright)
	ama.visit("/friend")
	ama.click("Kalah", `label:has([value="10+5"])`, `label:has([value="sets"])`, "Allow the swap", "dialog .is-primary")
	kofi.visit(ama.link())
	kofi.waitForText("dialog", "A match of sets, 2 in all.")
	kofi.fill("dialog input", "Kofi")
	kofi.click("Join the game")
	ama.waitForPhase("ready")
	ama.click(pit('A'))
	kofi.waitFor(".swap-question")
	kofi.click("Swap sides")
	ama.waitFor(".plate.near.north")
	ama.waitForText(".story", "You played")
	ama.waitForPhase("ready")
	ama.click(pit('a'))
	kofi.waitForPhase("ready")
	ama.click("Resign", "dialog .is-danger")
	kofi.click(".result .is-primary")
	ama.waitForText(".friends", "Kofi is ready to go on.")

	network.setDown(true)
	s.stop()
	s.start()
	ama.reload()
	ama.click(".result .is-primary")
	ama.waitForText(".match-score", "Set 2 of 2 You 0–1 Kofi")
	network.setDown(false)
	kofi.waitForText(".match-score", "Set 2 of 2")
	kofi.waitForPhase("ready")
}

func TestTheSiteKeepsAMatchOfRounds(t *testing.T) {
	t.Parallel()
	p := publish(t, engineFor(t)).openApp()
	p.click(".chooser", "Pallanguzhi", `label:has([value="rounds"])`, "Allow the swap", "Customise")
	p.choose("Pits a side", "4")
	p.click("Play Pallanguzhi")
	p.waitForText(".match-score", "Round 1")
	for !evaluate[bool](p, `probe.all("[data-phase=over]").length > 0`) {
		p.move()
	}
	p.reload()
	p.waitForText(".result", "Round 1")
	if strings.Contains(evaluate[string](p, `document.querySelector(".result").textContent`), "Next round") { // unless it was a rout
		p.click(".result .is-primary")
		p.waitForText(".match-score", "Round 2")
	}
	p.click("My games")
	p.waitForCount(".games li", 1)
	p.waitForText(".games li", "Round ")
}
