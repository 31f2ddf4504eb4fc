package lessons

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

const housePit = 4

func (a attempt) move() mancala.Move       { return a.after.Moves()[0] }
func (a attempt) takings() []mancala.Event { return a.eventsOf(mancala.CaptureToHand) }
func (a attempt) isPlain() bool            { return len(a.takings()) == 0 }
func (a attempt) seedsTaken() int          { return taken(a.before, a.move()) }

// isRefused reports whether some move of South's breaks the rule with an error code.
func (a attempt) isRefused(code string) bool {
	for pit := range mancala.FourRowPits {
		for _, direction := range []mancala.Direction{mancala.Left, mancala.Right} {
			if fault, ok := errors.AsType[*mancala.Error](a.before.Check(mancala.NewFourRowMove(south, pit, direction, false))); ok && fault.Code() == code {
				return true
			}
		}
	}
	return false
}

// endsInTheGap reports whether the last seed falls in the only front pit that was empty.
func (a attempt) endsInTheGap() bool {
	front := a.before.Position().Counts()[:mancala.RowPits]
	gap := slices.Index(front, 0)
	return gap >= 0 && !slices.Contains(front[gap+1:], 0) && a.lastDrop().Pit == gap
}

// capturesNearAnEnd reports whether the first capture is at one of the two pits at either end.
func (a attempt) capturesNearAnEnd() bool {
	pit := a.takings()[0].Pit
	return pit < 2 || pit >= mancala.RowPits-2
}

// entersAt returns the pit of the first seed that is captured.
func (a attempt) entersAt() int {
	events := a.events()
	return events[slices.Index(events, a.takings()[0])+1].Pit
}

// turnsRound reports whether the captured seeds are sown against the first lap's direction.
func (a attempt) turnsRound() bool {
	rightInFront := (a.move().Direction() == mancala.Right) == (a.move().Pit() < mancala.RowPits)
	return rightInFront != (a.entersAt() == 0)
}

// passesACapture reports whether a front pit that faces seeds is lifted to sow on.
func (a attempt) passesACapture() bool {
	return slices.ContainsFunc(a.eventsOf(mancala.Relay), func(e mancala.Event) bool {
		return e.Pit < mancala.RowPits && a.before.Position().Seeds(north, mancala.RowPits-1-e.Pit) > 0
	})
}

// losesHouse reports whether the side to move can capture South's house.
func losesHouse(game *mancala.Game) bool {
	return slices.ContainsFunc(game.Legal(), func(move mancala.Move) bool {
		_ = game.Play(move) // it is legal
		defer game.Undo()
		return !game.Position().House(south, housePit)
	})
}

// withSafari returns the same move with the other choice at the house.
func (a attempt) withSafari(goOn bool) attempt {
	return attemptOf(a.t, a.before, []mancala.Move{mancala.NewFourRowMove(south, a.move().Pit(), a.move().Direction(), goOn)})
}

// workingHouse returns the fewest seeds with which the house may not be played while another pit can.
func workingHouse(a attempt) []int {
	seeds := 1
	for ; seeds < 8; seeds++ {
		position := strings.Replace(a.before.Rules().Start().String(), "6h-2-2-0-0", fmt.Sprintf("%dh-2-0-0-%d", seeds, 8-seeds), 1)
		if (attempt{before: testkit.Game(a.t, "bao", position)}).isRefused("bao-house-rests") {
			break
		}
	}
	return []int{seeds}
}

// winsInTwo is to win with South's second move, whatever North replies.
var winsInTwo = searching(1, func(game *mancala.Game) (int, bool) {
	if game.Winner() == mancala.SouthWins {
		return 1, true
	}
	return 0, len(game.Moves()) == 3
})

func takesTheMostToHand(a attempt) bool { return a.seedsTaken() == mostTaken(a.before) }

// baoClaims are those of the steps on four rows.
var baoClaims = map[string]claim{
	"ring": {
		goal: func(a attempt) bool { return a.lastDrop().Pit >= mancala.RowPits },
		also: func(a attempt) bool { return a.isPlain() && a.relays() == 0 && a.move().Pit() < mancala.RowPits },
	},
	"ring-way": {
		goal: attempt.endsInTheGap,
		also: func(a attempt) bool { return a.isPlain() && a.relays() == 0 && a.isRefused("bao-single") },
	},
	"ring-relay": {
		goal: func(a attempt) bool { return a.relays() > 0 },
		also: func(a attempt) bool { return a.isPlain() && a.after.Position().Seeds(south, a.lastDrop().Pit) == 1 },
	},
	"ring-far": {goal: attempt.endsInTheGap, also: func(a attempt) bool { return a.isPlain() && a.relays() == 1 }},
	"ring-capture": {
		goal:  func(a attempt) bool { return !a.isPlain() },
		facts: func(a attempt) []int { return []int{a.seedsTaken()} },
		also: func(a attempt) bool {
			return a.move().Pit() < mancala.RowPits && len(a.takings()) == 1 && a.relays() == 0 && !a.after.Over()
		},
	},
	"ring-back": {
		goal: func(a attempt) bool { return a.move().Pit() >= mancala.RowPits },
		also: func(a attempt) bool { return !a.isPlain() && len(a.rivals()) > 0 && !a.after.Over() },
	},
	"forced": {
		goal: anything,
		also: func(a attempt) bool {
			return !a.isPlain() && len(a.rivals()) == 0 && a.isRefused("bao-must-capture") && mostTaken(a.after) > a.seedsTaken()
		},
	},
	"enter-middle": {
		goal: func(a attempt) bool { return !a.isPlain() && !a.capturesNearAnEnd() },
		also: func(a attempt) bool {
			return !a.turnsRound() && len(a.rivals()) > 0 && a.takings()[0].Seeds > 2 && !a.after.Over()
		},
	},
	"enter-end": {
		goal: func(a attempt) bool { return !a.isPlain() && a.turnsRound() },
		also: func(a attempt) bool {
			return a.capturesNearAnEnd() && len(a.rivals()) > 0 && a.takings()[0].Seeds > 2 && !a.after.Over()
		},
	},
	"enter-again": {
		goal: func(a attempt) bool { return len(a.takings()) > 1 },
		also: func(a attempt) bool {
			return len(a.takings()) == 2 && a.relays() == 0 && len(a.rivals()) > 0 && !a.after.Over()
		},
	},
	"plain": {
		goal: attempt.passesACapture,
		also: func(a attempt) bool { return a.isPlain() && a.isRefused("bao-front-first") && len(a.rivals()) > 1 },
	},
	"plain-safe": {goal: leavesNoPrey, also: func(a attempt) bool { return a.isPlain() && !a.after.Over() && len(a.rivals()) > 2 }},
	"clear-row": {
		goal: winsAtOnce,
		also: func(a attempt) bool {
			return a.after.Ending() == mancala.EmptyRow && len(a.takings()) == 2 && len(a.rivals()) > 0
		},
	},
	"only-singles": {
		goal: winsAtOnce,
		also: func(a attempt) bool { return a.after.Ending() == mancala.NoMove && len(a.rivals()) > 0 },
	},
	"win-in-two": {plan: winsInTwo, also: func(a attempt) bool {
		forced := a.upTo(1).after
		return len(a.after.Moves()) == 3 && len(forced.Legal()) == 1 && mostTaken(forced) > 0 && len(a.rivals()) > 1
	}},
	"reserve": {
		goal:  anything,
		facts: func(a attempt) []int { return []int{a.before.Position().Reserve(south)} },
		also: func(a attempt) bool {
			return a.before.Position() == a.before.Rules().Start() && a.has(mancala.FromReserve) && a.isPlain()
		},
	},
	"reserve-capture": {
		goal: takesTheMostToHand,
		also: func(a attempt) bool {
			return a.has(mancala.FromReserve) && len(a.takings()) == 1 && len(a.rivals()) > 0 && a.isRefused("bao-must-capture") && !a.after.Over()
		},
	},
	"choose-end": {
		goal: func(a attempt) bool { return len(a.takings()) > 1 },
		also: func(a attempt) bool {
			return !a.capturesNearAnEnd() && (a.entersAt() == 0) == (a.move().Direction() == mancala.Left) && !a.after.Over()
		},
	},
	"near-end": {
		goal: func(a attempt) bool { return !a.isPlain() && a.capturesNearAnEnd() },
		also: func(a attempt) bool {
			return a.isRefused("bao-entry-end") && len(a.rivals()) == 2 && (a.entersAt() == 0) == (a.move().Pit() < 2) && !a.after.Over()
		},
	},
	"house-stop": {
		goal:  func(a attempt) bool { return a.has(mancala.StopAtHouse) },
		facts: workingHouse,
		also:  func(a attempt) bool { return a.isPlain() && a.isRefused("bao-house-rests") && len(a.rivals()) > 2 },
	},
	"house-guard": {
		goal: func(a attempt) bool { return a.after.Position().House(south, housePit) && !losesHouse(a.after) },
		also: func(a attempt) bool {
			return a.move().Pit() == housePit && !a.isPlain() && !a.after.Over() &&
				slices.ContainsFunc(a.rivals(), func(rival attempt) bool { return rival.move().Pit() != housePit })
		},
	},
	"tax": {
		goal:  anything,
		facts: func(a attempt) []int { return []int{a.eventsOf(mancala.Tax)[0].Seeds} },
		also:  func(a attempt) bool { return a.has(mancala.Tax) && a.after.Position().House(south, housePit) },
	},
	"tax-safe": {goal: leavesNoPrey, also: func(a attempt) bool { return a.has(mancala.Tax) && len(a.rivals()) == 1 }},
	"safari": {
		goal: takesTheMostToHand,
		also: func(a attempt) bool {
			return a.move().Safari() && !a.after.Position().House(south, housePit) && a.withSafari(false).seedsTaken() < a.seedsTaken() && !a.after.Over()
		},
	},
	"safari-stay": {
		goal: func(a attempt) bool { return a.has(mancala.StopAtHouse) },
		also: func(a attempt) bool {
			return !a.isPlain() && a.withSafari(true).seedsTaken() == a.seedsTaken() && a.after.Position().House(south, housePit) && !a.after.Over()
		},
	},
	"block": {
		goal: func(a attempt) bool { return a.has(mancala.Block) },
		also: func(a attempt) bool {
			blocked := a.eventsOf(mancala.Block)[0].Pit
			return a.isPlain() && len(a.rivals()) > 2 && !slices.ContainsFunc(a.after.Legal(), func(reply mancala.Move) bool {
				next := a.after.Clone()
				testkit.Play(a.t, next, reply)
				return next.Position().Seeds(north, blocked) < a.after.Position().Seeds(north, blocked)
			})
		},
	},
	"blocked": {
		goal: func(a attempt) bool { return a.has(mancala.StopAtBlock) },
		also: func(a attempt) bool { return a.isRefused("bao-pit-blocked") && len(a.rivals()) > 2 },
	},
}
