package browsertest

import (
	"strings"
	"testing"
)

func TestAPlayerIsTakenToAMatchsNextGameAndToldOfAForfeit(t *testing.T) {
	t.Parallel()
	s := startHost(t, nil)
	organiser, ama, kofi := s.visitor(desktop), s.visitor(upright), s.visitor(upright)
	event := "events/" + organiser.api("POST events", `{"setup": {"name": "Match", "games": 2, "online": {"open": true}}}`).ID
	ama.signUp("Ama")
	kofi.signUp("Kofi")
	ama.api("POST "+event+"/join", "")
	kofi.api("POST "+event+"/join", "")
	ama.visit("/games")
	organiser.api("POST "+event+"/steps", `{"kind": "pair", "round": 1}`)
	organiser.api("POST "+event+"/steps", `{"kind": "start", "round": 1}`)
	ama.waitForText(".notice.call", "or it is a forfeit")
	ama.click(".notice.call .button")
	ama.waitForText(".friends", "Kofi")
	kofi.visit("/" + strings.Replace(event, "events", "event", 1))
	kofi.waitForText(".friends", "Ama")
	south := kofi
	if evaluate[bool](ama, `probe.text("main").includes("Ama to move")`) {
		south = ama
	}
	south.waitForPhase("ready")
	south.click(pit('A'))
	kofi.visit("/games")
	ama.click("Resign", "dialog .is-danger")
	ama.waitFor(".result")
	ama.waitForText(".friends", "A first move is due")

	kofi.visit("/account")
	kofi.click("Delete the account", "dialog .is-danger")
	ama.waitForText(".result", "The game was not played")
	ama.waitForText(".result", "You win by forfeit")
}
