package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/pairing/trf"
	"github.com/sower/sower/internal/text/i18n"
)

// classList is some players as a spreadsheet copies them, the strongest first.
func classList(players int) string {
	names := strings.Fields("Ama Kofi Әсел Yaw Zeynep Esi Нұрлан Kwame Inés Emre Abena Timur")
	list := "Name\tRating\tSchool\tGroup\tSex\n"
	for i := range players {
		list += fmt.Sprintf("%s %s\t%d\tSchool %d\tU%d\t%c\n", names[i%12], []string{"Mensah", "Seitkaliyeva", "Yılmaz"}[i/12], 1800-10*i, 1+i%3, 10+i/2%2*2, "FM"[i%2])
	}
	return list
}

// tapResults gives each open board a result: South's win, North's, or every fifth time a draw.
func (p *tab) tapResults() {
	p.t.Helper()
	const open = `.boards li[data-open=true]`
	p.waitFor(open)
	for left := evaluate[int](p, `probe.all(%s).length`, open); left > 0; left-- {
		p.click(fmt.Sprintf("%s button:nth-of-type(%d)", open, []int{2, 1, 3, 1, 1}[left%5]))
		p.waitForCount(open, left-1)
	}
	p.waitForCount("[data-waiting=true]", 0)
}

func TestFiveRoundsFor24OnAPhoneWithNoNetwork(t *testing.T) {
	t.Parallel()
	s := publish(t, engineFor(t))
	p := s.openApp()
	s.Close()
	p.resize(upright)
	p.goTo("/")
	p.reload()
	p.click("Tournaments", "New tournament")
	p.fill("Name", "School final")
	p.fill("dialog textarea", classList(23))
	p.waitForText(".roster", "23 players")
	p.checkAccessibility("a new tournament")
	p.click("Create")
	p.waitForText(".rows", "1. Ama Mensah")
	p.checkAccessibility("the players")
	p.click("Pair round 1")
	p.waitForText(".rows", "Bye, 1 point")

	// The 24th comes late, and takes on the player who had the bye.
	p.click("Players", "Add players")
	p.fill("Name", "=Late <b>")
	p.click("Add")
	p.waitForText(".rows", "24. =Late <b>")
	p.click("Rounds", "Change: =Late <b>")
	p.choose("North", "23")
	p.checkAccessibility("a pairing by hand")
	p.click("Change the pairing")
	p.waitForCount(".boards li[data-open]", 12)
	p.checkAccessibility("a round")
	p.click("Board 1", ".verdicts .button:nth-child(4)")
	p.waitForText(".boards", "+")
	p.tapResults()

	p.click("Pair round 2")
	p.waitForText(".rounds", "Round 2")
	p.click("Undo: the pairing of round 2")
	p.waitForText(".notice", "Undone: the pairing of round 2")
	p.reload()
	p.click("Redo: the pairing of round 2")
	p.tapResults()
	p.click(".rounds a", "Board 1", ".verdicts .button:nth-child(5)")
	p.waitForText(".boards li[data-open]", "½")
	p.click("Players", "Change: Kofi Mensah", "Withdraw")
	p.waitForText(".rows", "Withdrawn")
	p.click("Rounds")
	for round := 3; round <= 5; round++ {
		p.click(fmt.Sprint("Pair round ", round))
		p.waitForCount(".boards li[data-open=true]", 11)
		p.reload()
		p.tapResults()
	}
	p.click("Final standings")
	p.waitForCount(".chart tbody tr", 24)
	p.checkAccessibility("the standings")
	winner := evaluate[string](p, `probe.all(".chart bdi")[0].textContent`)
	p.choose("Table", "U10.f")
	p.waitForCount(".chart tbody tr", 6)
	p.choose("Table", "teams")
	p.waitForCount(".chart tbody tr", 3)
	for _, paper := range []struct{ link, shown string }{
		{"Print pairings", ".by-name"}, {"Print score sheets", ".score-sheets"}, {"Print crosstable", ".chart"}, {"Print standings", ".chart + *, section .chart"},
	} {
		p.click("More", paper.link)
		p.waitFor(".printed " + paper.shown)
		p.checkAccessibility(paper.link)
		p.click("Back")
	}
	p.click("More")
	standings := p.download("Standings as CSV")
	contains(t, "the standings", standings, "\ufeffRow,", "'=Late <b>", "Әсел Mensah")
	equal(t, "byte-order marks", strings.Count(standings, "\ufeff"), 1)
	exported, err := trf.Read(strings.NewReader(p.download("TRF, for other programs")))
	check(t, err)
	equal(t, "rounds in the file", exported.PairedRounds(), 5)
	equal(t, "the winner", pairing.Standings(exported, pairing.DefaultTieBreaks(pairing.Swiss))[0].Name, winner)
	backup := p.download("Tournament file")
	p.click("Show on a projector")
	p.resize(desktop)
	p.waitForText(".projector", "Final standings · 1/2")
	p.checkAccessibility("the projector")

	laptop := serve(t, instant).open("/events", desktop)
	laptop.waitFor(".file-button")
	laptop.runActions(chromedp.SetUploadFiles(chromedp.CSS(".file-button input"), []string{fileWith(t, backup)}))
	laptop.waitForText(".chart bdi", winner)
	laptop.click("More")
	equal(t, "byte-order marks from a server", strings.Count(laptop.download("Pairings as CSV"), "\ufeff"), 1)
}

func TestResultsTappedWhileTheHostIsAwayOutlastThePage(t *testing.T) {
	t.Parallel()
	s, network := startHost(t, nil), &flakyNetwork{}
	arbiter, parent := network.proxyTo(s).visitor(upright), s.visitor(upright)
	id := arbiter.api("POST events", `{"setup": {"name": "Cup", "rules": "mangala", "games": 5, "first": "south"}, "players": "Ama\nEsi\nKofi\nYaw"}`).ID
	arbiter.visit("/event/" + id)
	arbiter.waitForText(".warning", "some may have to meet again")
	arbiter.click("Pair round 1")
	parent.visit("/event/" + id)
	parent.waitForText(".boards", "Kofi")
	parent.waitForCount(".boards button", 0)

	network.setDown(true)
	arbiter.click("Ama wins", "A draw", "Ama wins", "Kofi wins", "Ama wins")
	arbiter.waitForText(".boards", "Not saved yet")
	arbiter.checkAccessibility("a match")
	arbiter.leave()
	network.setDown(false)
	arbiter.visit("/")
	parent.waitForText(".boards li[data-open=false]", "Ama 1")
	parent.click("Standings")
	parent.waitForText(".chart tbody tr", "3½")

	// Another result is entered for a board while a tap on it waits.
	arbiter.visit("/event/" + id)
	arbiter.waitFor("Yaw wins")
	elsewhere := evaluate[string](arbiter, `location.origin`) + "/api/events"
	network.setDown(true)
	arbiter.click("Yaw wins")
	arbiter.waitForText(".boards", "Not saved yet")
	arbiter.leave()
	network.setDown(false)
	arbiter.runActions(chromedp.Navigate(elsewhere))
	arbiter.api("POST events/"+id+"/steps", `{"kind": "result", "round": 1, "player": 4, "opponent": 2, "result": "north"}`)
	arbiter.visit("/event/" + id)
	arbiter.waitForText(".notice", "board 2 of round 1, Yaw – Esi")
	arbiter.waitForText(".boards", "Esi 1")
}

func TestAListInAnotherEncodingIsAskedAboutBeforeTheTournamentIsMade(t *testing.T) {
	t.Parallel()
	p := serve(t, instant).open("/events", upright)
	p.click("New tournament")
	p.fill("Name", "Cup")
	p.runActions(chromedp.SetUploadFiles(chromedp.CSS("dialog .file-button input"), []string{fileWith(t, "\xc0\xed\xff\n\xcb\xe5\xe2\n")}))
	p.choose("dialog dialog label", "windows-1251")
	p.checkAccessibility("a file's encoding")
	p.click("Use this file")
	p.waitForText(".roster", "2 players")
	p.click("Create")
	p.waitForText(".rows", "1. Аня")
}

func TestAnOnlineRoundCallsItsPlayersAndTakesTheirResult(t *testing.T) {
	t.Parallel()
	s := startHost(t, nil)
	organiser, ama, kofi := s.visitor(desktop), s.visitor(upright), s.visitor(upright)
	organiser.visit("/events")
	organiser.click("New tournament")
	organiser.fill("Name", "Friday")
	organiser.click("Play online")
	organiser.checkAccessibility("an online tournament's settings")
	organiser.click("Create")
	organiser.waitFor(".tabs")
	link := evaluate[string](organiser, `location.pathname`)
	kofi.signUp("Kofi")
	kofi.visit(link)
	kofi.click("Join")
	ama.visit(link)
	ama.click("Sign in to join")
	ama.fill(".box input", "Ama")
	ama.press(kb.Enter)
	ama.click("I have kept it", "Join")
	ama.waitForText(".seeking", "You are in")
	ama.checkAccessibility("an online tournament")

	organiser.waitForText(".rows", "Ama")
	organiser.click("Pair round 1", "Start round 1")
	organiser.waitForText(".live-boards", "Kofi")
	organiser.checkAccessibility("the live boards")
	ama.waitForText(".friends", "or it is a forfeit")
	kofi.waitFor(".friends")
	kofi.click("Resign", "dialog .is-danger")
	ama.click(".result .is-primary")
	ama.waitForText(".boards", "Ama 1")
	organiser.waitFor("Pair round 2")

	organiser.click("Board 1")
	organiser.waitFor("Play again")
	equal(t, "a game's result can be cleared", evaluate[bool](organiser, `document.querySelector("dialog").textContent.includes("Clear")`), false)
	organiser.click("Play again", "dialog .is-danger")
	ama.waitForText(".friends", "or it is a forfeit")
	organiser.resize(upright)
	organiser.waitFor(".live-boards .thumbnail")
}

func TestNoWordOfATournamentIsClippedOnANarrowPhone(t *testing.T) {
	t.Parallel()
	inEveryLanguage(t, func(t *testing.T, lang i18n.Language) {
		p := startHost(t, nil).visitor(narrow)
		p.api("PATCH settings", `{"language": "`+string(lang)+`"}`)
		p.visit("/events")
		p.click(lang.Text("event.new"), lang.Text("event.playOnline"), "dialog summary")
		p.checkText("a new tournament")
		id := p.api("POST events", fmt.Sprintf(`{"setup": {"name": "Cup", "games": 3}, "players": %q}`, classList(5))).ID
		p.api("POST events/"+id+"/steps", `{"kind": "pair", "round": 1}`)
		for _, screen := range [][]string{
			{"players", ".rows .button"}, {"rounds", ".boards .is-icon", "dialog summary"}, {"rounds", ".rows .button"}, {"standings"},
			{"more", lang.Text("event.settings"), "dialog summary"},
		} {
			p.visit("/event/" + id + "?tab=" + screen[0])
			p.waitFor(".tabs")
			p.checkText(screen[0])
			p.click(screen[1:]...)
			p.checkText(screen[0] + ", opened")
		}
	})
}
