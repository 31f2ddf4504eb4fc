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

// Event is a [mancala.Event] for JSON. The drops of a sowing are listed in the lift or relay that
// they belong to.
type Event struct {
	Kind  mancala.EventKind `json:"kind"`
	At    string            `json:"at"`
	Seeds int               `json:"seeds"`
	Drops []string          `json:"drops,omitempty"`
	To    string            `json:"to,omitempty" enum:"south,north"`
}

// lastStep returns what led to the game's position, or nil at its start.
func lastStep(lang i18n.Language, names Names, game *mancala.Game) *Step {
	before := game.Clone()
	if !before.Undo() {
		return nil
	}
	step := &Step{Side: before.Position().Turn().String(), Before: BoardOf(before.Position()), Events: []Event{}}
	var e moveEffect
	switch moves := game.Moves(); {
	case len(moves) > len(before.Moves()):
		move := moves[len(moves)-1]
		e, _ = moveEffectOf(before, move) // it was played here, so it is legal
		if !game.Over() {                 // its players may have gone on past a repetition
			e.events = slices.DeleteFunc(e.events, func(event mancala.Event) bool { return event.Kind == mancala.Sweep })
		}
		step.Move, step.Events = move.String(), groupDrops(e.events)
	case game.Ending() == mancala.Agreement:
		step.Events = groupDrops(ownRowSweeps(before.Position()))
	case game.Ending() == mancala.DrawAgreed, game.Ending() == mancala.Majority: // nobody gave up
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

func groupDrops(events []mancala.Event) []Event {
	folded := []Event{}
	for _, event := range events {
		if event.Kind == mancala.Drop {
			handful := &folded[len(folded)-1]
			handful.Drops = append(handful.Drops, locationName(event))
			continue
		}
		next := Event{Kind: event.Kind, At: locationName(event), Seeds: event.Seeds}
		if slices.Contains([]mancala.EventKind{mancala.Capture, mancala.Claim, mancala.Collect, mancala.Sweep}, event.Kind) {
			next.To = event.To.String()
		}
		folded = append(folded, next)
	}
	return folded
}
