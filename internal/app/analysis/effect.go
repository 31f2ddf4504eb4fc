package analysis

import (
	"github.com/sower/sower/mancala"
)

// moveEffect summarises the events of a legal move.
type moveEffect struct {
	mover     mancala.Side
	events    []mancala.Event
	last      mancala.Event   // the last drop
	captures  []mancala.Event // a claim too
	claims    bool
	barred    mancala.ClaimBar
	collected [2]int // from claimed pits, by the side that gets them
	relays    int
	lap       bool // the first sowing goes all the way round the board
	voidSlam  bool
	extra     bool
}

func moveEffectOf(game *mancala.Game, move mancala.Move) (moveEffect, error) {
	events, err := game.Events(move)
	if err != nil {
		return moveEffect{}, err
	}
	e := moveEffect{mover: move.Side(), events: events, lap: events[0].Seeds >= lapLength(game.Rules())}
	if game.Rules().Options().Origin == mancala.OriginKept { // its first seed stays behind
		e.lap = events[0].Seeds > lapLength(game.Rules())
	}
	for _, event := range events {
		switch event.Kind {
		case mancala.Drop:
			e.last = event
		case mancala.Relay:
			e.relays++
		case mancala.Capture:
			e.captures = append(e.captures, event)
		case mancala.Claim:
			e.captures, e.claims = append(e.captures, event), true
		case mancala.BarredClaim:
			e.barred = event.Bar
		case mancala.Collect:
			e.collected[event.To] += event.Seeds
		case mancala.VoidSlam:
			e.voidSlam = true
		case mancala.ExtraMove:
			e.extra = true
		case mancala.Lift, mancala.Sweep:
		}
	}
	return e, nil
}

// lapLength is the number of spots on a player's route.
func lapLength(rules mancala.Rules) int {
	if rules.Options().SownStore {
		return 2*rules.Pits() + 1
	}
	return 2 * rules.Pits()
}

func (e moveEffect) capturedSeeds() int {
	seeds := 0
	for _, capture := range e.captures {
		seeds += capture.Seeds
	}
	return seeds
}

// banked returns the seeds that a move sows into its store or captures.
func (e moveEffect) banked() int {
	seeds := e.capturedSeeds()
	for _, event := range e.events {
		if event.Kind == mancala.Drop && event.Pit == mancala.StorePit {
			seeds++
		}
	}
	return seeds
}

// locationName names where an event happens: a pit's letter, or a side for its store.
func locationName(event mancala.Event) string {
	if event.Pit == mancala.StorePit {
		return event.Side.String()
	}
	return mancala.NewMove(event.Side, event.Pit).String()
}
