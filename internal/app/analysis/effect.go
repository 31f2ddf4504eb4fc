package analysis

import (
	"slices"

	"github.com/sower/sower/mancala"
)

// moveEffect summarises the events of a legal move.
type moveEffect struct {
	before    mancala.Position
	mover     mancala.Side
	events    []mancala.Event
	last      mancala.Event   // the last drop
	captures  []mancala.Event // a claim too, but no four
	claims    bool
	barred    mancala.ClaimBar
	collected [2]int // from claimed pits, by the side that gets them
	fours     [2]int // the seeds of pits that reached four, by the side that gets them
	relays    int
	lap       bool // the first sowing goes all the way round a two-row board
	voidSlam  bool
	extra     bool
}

func moveEffectOf(game *mancala.Game, move mancala.Move) (moveEffect, error) {
	events, err := game.Events(move)
	if err != nil {
		return moveEffect{}, err
	}
	e := moveEffect{before: game.Position(), mover: move.Side(), events: events}
	e.lap = !e.before.FourRows() && events[0].Seeds >= seedsForLap(game.Rules(), e.before)
	for _, event := range events {
		switch event.Kind {
		case mancala.Drop:
			e.last = event
		case mancala.Relay:
			e.relays++
		case mancala.Capture, mancala.CaptureToHand:
			e.captures = append(e.captures, event)
		case mancala.Claim:
			e.captures, e.claims = append(e.captures, event), true
		case mancala.BarredClaim:
			e.barred = event.Bar
		case mancala.Collect:
			e.collected[event.To] += event.Seeds
		case mancala.Four:
			e.fours[event.To] += event.Seeds
		case mancala.VoidSlam:
			e.voidSlam = true
		case mancala.ExtraMove:
			e.extra = true
		default:
		}
	}
	return e, nil
}

// seedsForLap is the fewest seeds that go all the way round a player's route.
func seedsForLap(rules mancala.Rules, position mancala.Position) int {
	seeds, o := 0, rules.Options()
	for _, side := range sides {
		for pit := range position.Pits() {
			if !position.Closed(side, pit) {
				seeds++
			}
		}
	}
	if o.SownStore {
		seeds++
	}
	if o.Origin == mancala.OriginKept { // the first seed stays behind
		seeds++
	}
	return seeds
}

func (e moveEffect) capturedSeeds() int {
	seeds := 0
	for _, capture := range e.captures {
		seeds += capture.Seeds
	}
	return seeds
}

// banked returns the seeds that a move sows into its store, captures or takes as fours.
func (e moveEffect) banked() int {
	seeds := e.capturedSeeds() + e.fours[e.mover]
	for _, event := range e.events {
		if event.Kind == mancala.Drop && event.Pit == mancala.StorePit {
			seeds++
		}
	}
	return seeds
}

func (e moveEffect) has(kind mancala.EventKind) bool {
	return slices.ContainsFunc(e.events, func(event mancala.Event) bool { return event.Kind == kind })
}

// emptiesHouse returns the index of the event that ends a side's ownership of its house, or -1.
func (e moveEffect) emptiesHouse(side mancala.Side) int {
	return slices.IndexFunc(e.events, func(event mancala.Event) bool {
		return fillsHand(event.Kind) && event.Kind != mancala.Tax && event.Side == side && e.before.House(side, event.Pit)
	})
}

// placeOf names where an event happens: a pit, or a side for its store.
func (e moveEffect) placeOf(event mancala.Event) string {
	return PitName(e.before, event.Side, event.Pit)
}

// fillsHand reports whether an event begins a lap.
func fillsHand(kind mancala.EventKind) bool {
	return kind == mancala.Lift || kind == mancala.Relay || kind == mancala.Tax || kind == mancala.CaptureToHand
}

func fillsStore(kind mancala.EventKind) bool {
	return kind == mancala.Capture || kind == mancala.Claim || kind == mancala.Collect || kind == mancala.Four || kind == mancala.Sweep
}
