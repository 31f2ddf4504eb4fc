package analysis

import (
	"slices"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Step is a move, a resignation or an agreement, ready to be animated.
type Step struct {
	Move   string  `json:"move"`                    // "" unless a pit was played
	Side   string  `json:"side" enum:"south,north"` // who moved or gave up; for an agreement, whose turn it was
	Before Board   `json:"before"`
	Events []Event `json:"events"`
	Cues   []Cue   `json:"cues"`
}

// The kinds of [Event] that package mancala does not have.
const (
	// SowOn has the rest of the drops of a lap that a four interrupted. It lifts nothing.
	SowOn mancala.EventKind = "sow-on"
	// Skip stands for the Laps in the middle of a very long turn, and has the Board after them.
	Skip mancala.EventKind = "skip"
)

// Event is a [mancala.Event] for JSON. The drops of a lap are listed in the event that filled
// the hand.
type Event struct {
	Kind  mancala.EventKind `json:"kind" enum:"sow-on,skip"`
	At    string            `json:"at"`
	Seeds int               `json:"seeds"`
	Drops []string          `json:"drops,omitempty"`
	To    string            `json:"to,omitempty" enum:"south,north"` // whose store gets the seeds
	House bool              `json:"house,omitempty"`                 // this empties a house that was owned
	Laps  int               `json:"laps,omitempty"`
	Board *Board            `json:"board,omitempty"`
}

// A turn that only [mancala.MaxLaps] bounds is cut to maxStepLaps: its first laps, and its
// closingLaps.
const (
	maxStepLaps = 40
	closingLaps = 3
)

// lastStep returns what led to the game's position, or nil at its start.
func lastStep(lang i18n.Language, names Names, game *mancala.Game) *Step {
	before := game.Clone()
	if !before.Undo() {
		return nil
	}
	step := &Step{Side: before.Position().Turn().String(), Before: BoardOf(before.Position()), Events: []Event{}}
	e := moveEffect{before: before.Position()}
	switch moves := game.Moves(); {
	case len(moves) > len(before.Moves()):
		move := moves[len(moves)-1]
		e, _ = moveEffectOf(before, move) // it was played here, so it is legal
		if !game.Over() {                 // its players may have gone on past a repetition
			e.events = slices.DeleteFunc(e.events, func(event mancala.Event) bool { return event.Kind == mancala.Sweep })
		}
		mostLaps := len(e.events)
		if o := game.Rules().Options(); o.RelayNext || game.Rules().FourRows() {
			mostLaps = maxStepLaps
		}
		step.Move, step.Events = move.String(), e.grouped(mostLaps)
	case game.Ending() == mancala.Agreement && !game.Rules().FourRows():
		step.Events = moveEffect{before: e.before, events: ownRowSweeps(e.before)}.grouped(maxStepLaps)
	case game.Winner() == mancala.Draw, game.Ending() == mancala.Majority: // nobody gave up
	case game.Winner() == mancala.SouthWins:
		step.Side = mancala.North.String()
	default:
		step.Side = mancala.South.String()
	}
	step.Cues = narrator{lang, names, before.Position(), game, e, step.Events, ""}.cuesForEveryone()
	return step
}

func ownRowSweeps(position mancala.Position) []mancala.Event {
	var events []mancala.Event
	for _, side := range sides {
		for pit := range position.Pits() {
			if seeds := position.Seeds(side, pit); seeds > 0 {
				events = append(events, mancala.Event{Kind: mancala.Sweep, Side: side, Pit: pit, Seeds: seeds, To: side})
			}
		}
	}
	return events
}

// grouped folds the drops into the laps that they belong to, and puts a [Skip] in place of the
// middle of a turn that has more than so many laps.
func (e moveEffect) grouped(mostLaps int) []Event {
	var laps []int
	for i, event := range e.events {
		if fillsHand(event.Kind) {
			laps = append(laps, i)
		}
	}
	if len(laps) <= mostLaps {
		return e.fold(0, len(e.events))
	}
	shown := mostLaps - closingLaps - 1
	from, to := laps[shown], laps[len(laps)-closingLaps]
	board := boardAfter(e.before, e.events[:to])
	skip := Event{Kind: Skip, At: e.placeOf(e.events[to]), Laps: len(laps) - shown - closingLaps, Board: &board}
	return slices.Concat(e.fold(0, from), []Event{skip}, e.fold(to, len(e.events)))
}

func (e moveEffect) fold(from, to int) []Event {
	folded := []Event{}
	houses := [...]int{e.emptiesHouse(mancala.South), e.emptiesHouse(mancala.North)}
	for i := from; i < to; i++ {
		event := e.events[i]
		if event.Kind != mancala.Drop {
			next := Event{Kind: event.Kind, At: e.placeOf(event), Seeds: event.Seeds, House: houses[event.Side] == i}
			if fillsStore(event.Kind) {
				next.To = event.To.String()
			}
			folded = append(folded, next)
			continue
		}
		if last := folded[len(folded)-1]; last.Kind == mancala.Four {
			folded = append(folded, Event{Kind: SowOn, At: last.At})
		}
		handful := &folded[len(folded)-1]
		handful.Drops = append(handful.Drops, e.placeOf(event))
	}
	return folded
}
