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
	plan *plan              // in place of goal, if the task takes several turns
	// facts returns, for an answer, each number that the texts may mention.
	facts func(attempt) []int
	also  func(attempt) bool // whatever else the texts say of an answer
}

var (
	anything     = func(attempt) bool { return true }
	captures     = func(a attempt) bool { return a.last.Takes > 0 }
	earnsAMove   = func(a attempt) bool { return a.last.Extra && len(a.moves) == 1 }
	leavesNoPrey = func(a attempt) bool { return !a.last.Extra && mostTaken(a.after) == 0 }
	takesTheMost = func(a attempt) bool { return a.last.Takes == mostTaken(a.before) }
	runIsStopped = func(a attempt) bool { return a.before.Position().Seeds(north, 0) > 3 && a.last.Captures[2] == "b" }
	runFacts     = func(a attempt) []int { return append(a.capturable(), a.last.Takes, len(a.last.Captures)) }
	targetFacts  = func(a attempt) []int { return append(a.capturable(), a.last.Takes, a.seedsAt(a.last.Lands)) }
)

// ripeCapture is the least that the task "ripen" asks for.
const ripeCapture = 5

func lifted(a attempt) []int    { return []int{a.lifted()} }
func keepsASeed(a attempt) bool { return a.seedsAfter(a.moves) == 1 }
func winsAtOnce(a attempt) bool { return a.after.Winner() == mancala.SouthWins }

// isFullest reports whether a pit starts with more seeds than any other of its row.
func isFullest(a attempt, pit string) bool {
	move, err := a.before.ParseMove(pit)
	for other := range a.before.Rules().Pits() {
		if err != nil || other != move.Pit() && a.before.Position().Seeds(move.Side(), other) >= a.seedsAt(pit) {
			return false
		}
	}
	return true
}

func reachesTheFullest(a attempt) bool {
	return len(a.moves) == 1 && !a.last.Extra && a.last.Lands >= "a" && isFullest(a, a.last.Lands)
}

func majorityFacts(a attempt) []int {
	start := a.before.Position()
	return []int{start.Total(), start.Total()/2 + 1, start.Total()/2 + 1 - start.Store(south)}
}

func winsByTheLargerCapture(a attempt) bool {
	return a.after.Ending() == mancala.Majority && len(a.capturesOf(south, a.before)) > 1
}

// claimOf returns what the texts of a task say.
func claimOf(name string) (claim, bool) {
	for _, some := range []map[string]claim{claims, relayClaims, baoClaims} {
		if found, ok := some[name]; ok {
			return found, true
		}
	}
	return claim{}, false
}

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
	"reach":      {goal: reachesTheFullest, facts: lifted, also: func(a attempt) bool { return a.seedsAfter(a.moves) == 0 }},
	"reach-kept": {goal: reachesTheFullest, facts: func(a attempt) []int { return []int{a.lifted(), a.lifted() - 1} }, also: keepsASeed},
	"far":        {goal: captures, facts: lifted, also: func(a attempt) bool { return !a.laps() && a.crosses() }},
	"biggest": {
		goal: takesTheMost,
		also: func(a attempt) bool { return len(a.capturesOf(south, a.before)) > 1 },
	},
	"lone": {goal: captures, also: func(a attempt) bool { return a.lifted() == 1 && len(a.moves) == 1 }},
	"twice-even": {
		goal: captures,
		also: func(a attempt) bool {
			target := a.seedsAt(a.last.Lands)
			return a.laps() && target > 0 && target%2 == 0 && a.last.Takes == target+2 && isFullest(a, a.moves)
		},
	},
	"around": {goal: captures, facts: lifted, also: func(a attempt) bool { return a.crosses() && !a.laps() && len(a.moves) == 1 }},
	"twice": {
		goal:  captures,
		facts: func(a attempt) []int { return []int{2 * a.before.Rules().Pits(), a.lifted(), a.last.Takes} },
		also:  func(a attempt) bool { return a.laps() && a.seedsAt(a.last.Lands) == 0 && len(a.last.Captures) == 1 },
	},
	"big-run": {
		goal:  takesTheMost,
		facts: func(a attempt) []int { return []int{len(a.last.Captures)} },
		also:  func(a attempt) bool { return a.laps() && isFullest(a, a.moves) },
	},
	"thirteen": {
		goal:  captures,
		facts: func(a attempt) []int { return []int{a.seedsAt(a.last.Lands), a.upTo(1).seedsAfter(a.last.Lands)} },
		also:  func(a attempt) bool { return len(a.moves) == 2 && a.last.Lands == a.moves[1:] },
	},
	"order": {
		goal:  func(a attempt) bool { return len(a.moves) == 2 && a.last.Extra },
		facts: func(a attempt) []int { return []int{a.gain()} },
		also: func(a attempt) bool {
			farther := a.after.Moves()[1]
			return a.moves[0] > a.moves[1] && preview(a.before, farther).Extra
		},
	},
	"flee": {goal: leavesNoPrey, also: func(a attempt) bool {
		_, attack, found := a.attack()
		if a.before.Rules().HasRounds() { // the last seed falls beside or across from the pit that it takes
			return found && attack.Captures[0] == a.moves
		}
		return found && slices.Equal(attack.Captures, []string{a.moves}) && attack.Lands == a.moves
	}},
	"fill": {goal: leavesNoPrey, also: func(a attempt) bool {
		attacker, attack, found := a.attack()
		return found && slices.Contains(attack.Captures, attack.Lands) && attack.Lands < "a" && a.grows(attack.Lands) && a.ignores(attacker)
	}},
	"plug": {goal: leavesNoPrey, also: func(a attempt) bool {
		attacker, attack, found := a.attack()
		return found && a.seedsAt(attack.Lands) == 0 && a.grows(attack.Lands) && a.ignores(attacker) && a.ignores(attack.Captures[0])
	}},
	"spoil": {goal: leavesNoPrey, also: func(a attempt) bool {
		attacker, attack, found := a.attack()
		return found && a.grows(attacker) && a.ignores(attack.Lands) && a.ignores(attack.Captures[0])
	}},
	"deny": {
		goal: func(a attempt) bool {
			return !slices.ContainsFunc(a.after.Legal(), func(reply mancala.Move) bool { return preview(a.after, reply).Claims })
		},
		facts: func(a attempt) []int { _, attack, _ := a.attack(); return []int{a.seedsAt(attack.Lands)} },
		also: func(a attempt) bool {
			_, attack, found := a.attack()
			return found && attack.Claims && !a.ignores(attack.Lands)
		},
	},
	"bait": {
		goal: func(a attempt) bool { return captures(a) && leavesNoPrey(a) },
		also: func(a attempt) bool {
			choices := a.capturesOf(south, a.before)
			delete(choices, a.moves)
			for move, greedy := range choices {
				after := a.before.Clone()
				return len(choices) == 1 && after.PlayMoves(move) == nil && greedy.Takes > a.last.Takes && mostTaken(after) > greedy.Takes
			}
			return false
		},
	},
	"fork": {plan: capturesNextTurn(1), also: func(a attempt) bool {
		targets := map[string]bool{}
		for _, threat := range a.capturesOf(south, a.upTo(1).after) {
			targets[threat.Lands] = true
		}
		return mostTaken(a.before) == 0 && len(targets) == 2
	}},
	"ripen": {
		plan:  capturesNextTurn(ripeCapture),
		facts: func(attempt) []int { return []int{ripeCapture} },
		also: func(a attempt) bool {
			big := a.moves[len(a.moves)-1:]
			return mostTaken(a.before) < ripeCapture && isFullest(a, big) && a.upTo(1).grows(big) && a.laps()
		},
	},
	"lure": {plan: recaptures, also: func(a attempt) bool {
		return mostTaken(a.before) == 0 && len(a.capturesOf(south, a.upTo(1).after)) == 0
	}},
	"counter": {plan: recaptures, also: func(a attempt) bool {
		return mostTaken(a.before) == 0 && a.capturesOf(south, a.upTo(1).after)[a.moves[2:]].Takes >= a.last.Takes
	}},
	"majority": {goal: winsAtOnce, facts: majorityFacts, also: winsByTheLargerCapture},
	"kazan":    {goal: winsAtOnce, facts: majorityFacts, also: winsByTheLargerCapture},
	"starve": {plan: wins, also: func(a attempt) bool {
		return len(a.moves) == 2 && a.before.Position().Row(north) == 1 && a.after.Ending() == mancala.NoMove && !a.upTo(1).crosses() && a.hangsOnTempo()
	}},
	"outlast": {plan: wins, also: func(a attempt) bool {
		return a.northRunsOut() && a.hangsOnTempo() && !slices.ContainsFunc(a.ownMoves(), func(turn attempt) bool { return turn.crosses() || captures(turn) })
	}},
	"last-guard": {plan: wins, also: func(a attempt) bool {
		last := a.upTo(len(a.moves) - 1)
		landsInEmptyPits := last.seedsAfter("A")+last.seedsAfter("B") == 0 && a.last.Lands == "B"
		return landsInEmptyPits && a.after.Ending() == mancala.NoMove && !a.hangsOnTempo() && !slices.ContainsFunc(a.ownMoves(), attempt.crosses)
	}},
	"last-capture": {plan: wins, also: func(a attempt) bool {
		return mostTaken(a.before) == 0 && len(a.ownMoves()) == 2 && captures(a.ownMoves()[1])
	}},
	"squeeze": {plan: wins, also: func(a attempt) bool {
		return a.northRunsOut() && len(a.ownMoves()) == 2 && !slices.ContainsFunc(a.ownMoves(), captures)
	}},
	"race": {plan: wins, also: func(a attempt) bool {
		return a.southRunsOut() && a.before.Position().Lead(south) < 0 && !slices.ContainsFunc(a.ownMoves(), captures)
	}},
	"stall": {plan: wins, also: func(a attempt) bool {
		passed := testkit.GameFrom(a.t, a.before.Rules(), a.before.Position().WithTurn(north))
		return a.before.Position().Row(north) == 1 && a.ends(passed, passed.Legal()[0]) && a.upTo(1).crosses() && a.southRunsOut()
	}},
	"finish": {
		goal:  func(a attempt) bool { return a.after.Winner() == mancala.SouthWins },
		facts: func(a attempt) []int { return []int{a.before.Position().Row(north)} },
		also:  func(a attempt) bool { return a.distance() == 1 && a.after.Ending() == mancala.EmptyRow },
	},
}
