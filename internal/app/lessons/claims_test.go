package lessons

import (
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const south, north = mancala.South, mancala.North

// claim is what a step's texts say, in terms of the rules.
type claim struct {
	goal func(attempt) bool // the task; exactly the step's answers must meet it
	// facts returns, for an answer, each number that the texts may mention.
	facts func(attempt) []int
	also  func(attempt) bool // whatever else the texts say of an answer
}

var (
	anything     = func(attempt) bool { return true }
	captures     = func(a attempt) bool { return a.last.Takes > 0 }
	earnsAMove   = func(a attempt) bool { return a.last.Extra && len(a.moves) == 1 }
	leavesNoPrey = func(a attempt) bool { return a.mostTaken(a.after) == 0 }
	takesTheMost = func(a attempt) bool { return a.last.Takes == a.mostTaken(a.before) }
	runIsStopped = func(a attempt) bool { return a.before.Position().Seeds(north, 0) > 3 && a.last.Captures[2] == "b" }
	runFacts     = func(a attempt) []int { return append(a.capturable(), a.last.Takes, len(a.last.Captures)) }
	targetFacts  = func(a attempt) []int { return append(a.capturable(), a.last.Takes, a.seedsAt(a.last.Lands)) }
)

var claims = map[string]claim{
	"sow": {goal: func(a attempt) bool { return len(a.moves) == 1 }},
	"extra": {
		goal:  earnsAMove,
		facts: func(a attempt) []int { return []int{a.lifted()} },
		also:  func(a attempt) bool { return a.lifted() == a.distance() },
	},
	"chain": {
		goal:  func(a attempt) bool { return len(a.moves) == 3 && a.last.Extra },
		facts: func(a attempt) []int { return []int{a.gain()} },
		also:  func(a attempt) bool { return a.distance() == 1 && a.gain() == len(a.moves) },
	},
	"facing": {
		goal:  captures,
		facts: func(a attempt) []int { return []int{a.last.Takes} },
		also:  func(a attempt) bool { return a.seedsAfter(a.last.Lands) == 1 },
	},
	"both": {
		goal:  captures,
		facts: func(a attempt) []int { return []int{a.last.Takes, a.seedsAt(a.last.Captures[0])} },
		also:  func(a attempt) bool { return a.seedsAfter(a.last.Lands) == 0 },
	},
	"combine": {
		goal:  captures,
		facts: func(a attempt) []int { return []int{a.last.Takes} },
		also:  func(a attempt) bool { return a.hasNoEmptyPit() && a.distance() == 1 && a.last.Lands == a.moves[:1] },
	},
	"lap": {
		goal:  captures,
		facts: func(a attempt) []int { return []int{a.lifted(), a.last.Takes} },
		also:  func(a attempt) bool { return a.hasNoEmptyPit() && a.last.Lands == a.moves },
	},
	"modulo": {
		goal:  earnsAMove,
		facts: func(a attempt) []int { return []int{a.lifted(), a.distance(), a.lifted() - a.distance()} },
		also:  func(a attempt) bool { return a.laps() },
	},
	"defend": {
		goal:  leavesNoPrey,
		facts: func(a attempt) []int { return []int{a.lifted()} },
		also: func(a attempt) bool {
			threats := analysis.NamedView(i18n.English, analysis.Names{}, a.before).Threats
			return len(threats) == 1 && threats[0].Pit == a.moves && a.seedsAt("c") == 0 && a.seedsAfter("c") == 1
		},
	},
	"hoard": {
		goal: func(a attempt) bool { return a.value(a.after) > 0 },
		facts: func(a attempt) []int {
			end := a.after.Clone()
			testkit.Play(a.t, end, end.Legal()[0])
			left := a.after.Position()
			return []int{left.Row(north), left.Row(south), end.Position().Store(south), end.Position().Store(north)}
		},
		also: func(a attempt) bool {
			replies := a.after.Legal()
			return len(replies) == 1 && a.ends(a.after, replies[0])
		},
	},
	"cross": {
		goal:  anything,
		facts: func(a attempt) []int { return []int{a.lifted(), a.before.Legal()[0].Pit()} },
		also:  func(a attempt) bool { return a.after.Position().Row(north) > a.before.Position().Row(north) },
	},
	"one-two":       {goal: captures, facts: targetFacts},
	"two-three":     {goal: captures, facts: targetFacts},
	"one-two-run":   {goal: takesTheMost, facts: runFacts, also: runIsStopped},
	"two-three-run": {goal: takesTheMost, facts: runFacts, also: runIsStopped},
	"safe": {
		goal: leavesNoPrey,
		facts: func(a attempt) (attackers []int) {
			for _, reply := range a.after.Legal() {
				attackers = append(attackers, a.seedsAt(reply.String()))
			}
			return attackers
		},
	},
	"strand": {
		goal: func(a attempt) bool { return a.after.Winner() == mancala.SouthWins },
		facts: func(a attempt) []int {
			return []int{a.gain(), a.after.Position().Store(south), a.after.Position().Store(north), a.seedsAt("b")}
		},
		also: func(a attempt) bool { return a.after.Ending() == mancala.NoMove && a.last.Lands == "a" },
	},
	"skip": {
		goal: captures,
		facts: func(a attempt) []int {
			return []int{2 * a.before.Rules().Pits(), a.lifted(), a.last.Takes, len(a.last.Captures)}
		},
		also: func(a attempt) bool {
			return a.laps() && a.seedsAfter(a.moves) == 0 && a.seedsAt("a") == 0 && slices.Contains(a.last.Captures, "a")
		},
	},
	"feed": {
		goal: anything,
		also: func(a attempt) bool { return a.before.Position().Row(north) == 0 && !a.after.Over() },
	},
	"slam": {
		goal:  captures,
		facts: func(a attempt) []int { return []int{a.last.Takes, a.before.Position().Row(north) + a.seedsAt("F")} },
		also: func(a attempt) bool {
			events, _ := a.before.Events(mancala.NewMove(south, 5))
			return events[len(events)-1].Kind == mancala.VoidSlam
		},
	},
	"relay": {
		goal: func(a attempt) bool { return a.relays() > 0 },
		also: func(a attempt) bool { return a.after.Position().Turn() == north },
	},
	"relay-home": {
		goal:  earnsAMove,
		facts: func(a attempt) []int { return []int{a.firstRelay().Seeds, a.firstRelay().Seeds - 1} },
		also:  func(a attempt) bool { return a.relays() == 1 && a.firstRelay().Side == south },
	},
	"borrow": {
		goal:  earnsAMove,
		facts: func(a attempt) []int { return []int{a.gain(), a.firstRelay().Seeds - 1} },
		also:  func(a attempt) bool { return a.firstRelay().Side == north },
	},
	"keep": {
		goal: func(a attempt) bool { return len(a.moves) == 1 },
		also: func(a attempt) bool { return a.seedsAfter(a.moves) == 1 },
	},
	"keep-extra": {
		goal:  earnsAMove,
		facts: func(a attempt) []int { return []int{a.lifted(), a.distance()} },
	},
	"even": {
		goal: captures,
		also: func(a attempt) bool {
			return a.seedsAt(a.last.Lands)%2 == 1 && a.last.Takes == a.seedsAt(a.last.Lands)+1
		},
	},
	"even-safe": {
		goal: leavesNoPrey,
		also: func(a attempt) bool {
			threats := analysis.NamedView(i18n.English, analysis.Names{}, a.before).Threats
			return len(threats) == 1 && a.seedsAfter(threats[0].Pit) == threats[0].Seeds
		},
	},
	"claim": {
		goal:  func(a attempt) bool { return a.last.Claims },
		facts: func(a attempt) []int { return []int{a.last.Takes, a.seedsAt(a.last.Lands)} },
	},
	"collect": {
		goal: func(a attempt) bool { return a.gain() > 0 },
		also: func(a attempt) bool { return a.gain() == 1 && a.last.Takes == 0 },
	},
	"barred": {
		goal:  func(a attempt) bool { return a.last.Claims },
		facts: func(a attempt) []int { return []int{a.last.Takes} },
		also: func(a attempt) bool {
			events, _ := a.before.Events(mancala.NewMove(south, 6))
			return a.before.Position().Claimed(south, 2) && events[len(events)-1].Bar == mancala.SameNumber
		},
	},
	"tempo": {
		goal:  func(a attempt) bool { return a.after.Position().Row(north) == a.before.Position().Row(north) },
		facts: func(a attempt) []int { return []int{a.before.Position().Row(south) + a.before.Position().Row(north)} },
		also: func(a attempt) bool {
			end := a.after.Clone()
			testkit.Play(a.t, end, end.Legal()[0])
			testkit.Play(a.t, end, end.Legal()[0])
			return len(a.after.Legal()) == 1 && end.Winner() == mancala.SouthWins && end.Position().Store(north) == a.before.Position().Store(north)
		},
	},
	"finish": {
		goal:  func(a attempt) bool { return a.after.Winner() == mancala.SouthWins },
		facts: func(a attempt) []int { return []int{a.before.Position().Row(north)} },
		also:  func(a attempt) bool { return a.distance() == 1 && a.after.Ending() == mancala.EmptyRow },
	},
}
