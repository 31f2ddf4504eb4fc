package lessons

import (
	"slices"

	"github.com/sower/sower/mancala"
)

func isOneMove(a attempt) bool { return len(a.after.Moves()) == 1 }

// foursOf counts the fours that the last of the moves gives to a side.
func (a attempt) foursOf(side mancala.Side) int {
	return len(slices.DeleteFunc(a.eventsOf(mancala.Four), func(e mancala.Event) bool { return e.To != side }))
}

// passesClosedPit reports whether the last of the moves skips a closed pit between the rows.
func (a attempt) passesClosedPit() bool {
	start, events := a.before.Position(), a.events()
	for i, e := range events[1:] {
		if from := events[i]; e.Kind == mancala.Drop && from.Side != e.Side && e.Pit != mancala.StorePit &&
			(start.Closed(e.Side, 0) || from.Pit != mancala.StorePit && start.Closed(from.Side, start.Pits()-1)) {
			return true
		}
	}
	return false
}

func closedPits(position mancala.Position, side mancala.Side) (count int) {
	for pit := range position.Pits() {
		if position.Closed(side, pit) {
			count++
		}
	}
	return count
}

func fourSeeds(a attempt) []int {
	return []int{a.eventsOf(mancala.Four)[0].Seeds, a.eventsOf(mancala.Four)[0].Seeds - 1}
}

// relayClaims are those of the steps that only Congkak and Pallanguzhi have.
var relayClaims = map[string]claim{
	"relay-capture": {goal: captures, also: func(a attempt) bool { return isOneMove(a) && a.relays() == 1 }},
	"next-stop": {
		goal: func(a attempt) bool { return a.relays() == 0 },
		also: func(a attempt) bool { return a.gain() == 0 && a.after.Position().Turn() == north },
	},
	"next-relay": {
		goal: func(a attempt) bool { return a.relays() > 0 },
		also: func(a attempt) bool { return a.firstRelay().Side == north && a.gain() == 0 },
	},
	"beyond": {
		goal:  captures,
		facts: func(a attempt) []int { return []int{a.last.Takes} },
		also:  func(a attempt) bool { return a.relays() == 0 && a.gain() == a.last.Takes && a.last.Captures[0] >= "a" },
	},
	"own-row": {
		goal: captures,
		also: func(a attempt) bool { return a.eventsOf(mancala.Capture)[0].Side == south && a.gain() == a.last.Takes },
	},
	"four": {
		goal:  func(a attempt) bool { return a.foursOf(south) > 0 },
		facts: fourSeeds,
		also: func(a attempt) bool {
			four := a.eventsOf(mancala.Four)[0]
			return a.gain() == four.Seeds && a.before.Position().Seeds(south, four.Pit) == four.Seeds-1 && a.lastDrop().Pit != four.Pit
		},
	},
	"four-gift": {
		goal: func(a attempt) bool { return a.foursOf(north) == 0 },
		also: func(a attempt) bool { return len(a.rivals()) > 1 },
	},
	"four-many": {
		goal:  func(a attempt) bool { return a.foursOf(south) == 2 },
		facts: func(a attempt) []int { return []int{a.gain()} },
		also:  func(a attempt) bool { return a.relays() > 0 && a.last.Takes == 0 },
	},
	"close-gap": {goal: leavesNoPrey, also: func(a attempt) bool {
		attacker, attack, found := a.attack()
		if !found || attack.Lands >= "F" {
			return false
		}
		gap := string(attack.Lands[0] + 1)
		return a.seedsAt(gap) == 0 && a.grows(gap) && a.ignores(attacker) && a.moves != attack.Captures[0]
	}},
	"closed": {goal: captures, also: func(a attempt) bool { return isOneMove(a) && a.relays() == 0 && a.passesClosedPit() }},
	"refill": {
		goal: func(a attempt) bool {
			next, goesOn := a.before.Rules().NextRound(a.before.Position(), a.after.Position())
			return a.after.Over() && goesOn && closedPits(next, south) == 0
		},
		also: func(a attempt) bool {
			start := a.before.Position()
			return closedPits(start, south) == 1 && start.Store(south)+start.Row(south) < start.Total()/2 &&
				captures(a) && a.after.Ending() == mancala.NoMove && a.after.Position().Turn() == north
		},
	},
}
