// Package events runs tournaments between people, on real boards or online.
//
// An event is stored as the list of steps that its arbiter has taken, and its players, rounds and
// results are what those steps add up to. So undoing anything is dropping the last step. A step
// records a pairing as it was made, and a later version's pairer cannot change it.
package events

import (
	"encoding/json"
	"slices"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

const (
	formatName = "sower-event"
	version    = 1
)

// The limits of an event.
const (
	MaxPlayers       = 2000
	MaxOnlinePlayers = 256
	// MaxBytes is the most of a stored event, and of a file.
	MaxBytes = 8 << 20
)

var (
	errNoSuchEvent = i18n.NewError("no-such-event", nil)
	// errStale refuses a step that does not fit the event as it is now.
	errStale    = i18n.NewError("stale-event", nil)
	errTooLarge = i18n.NewError("event-too-large", i18n.Values{"max": MaxBytes >> 20})
)

// Event is an event as it is stored, and as its file has it.
type Event struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	ID      string `json:"id"`
	Updated int64  `json:"updated"` // in Unix milliseconds
	// Club is the ID of the club whose coaches run it and whose members play in it, or "".
	Club   string `json:"club,omitzero"`
	Steps  []Step `json:"steps"`
	Undone []Step `json:"undone,omitzero"` // the last to be redone first
	// Games are those played online. They are kept apart from the steps, so that no undo loses one.
	Games []Game `json:"games,omitzero"`
	// Due is when the next round starts by itself, in Unix milliseconds, or 0.
	Due int64 `json:"due,omitzero"`

	owner    string
	revision int64 // of its document
	state
}

// Game is one game of a board of an online event.
type Game struct {
	ID    string `json:"id,omitzero"` // "" if a player could not be seated
	Start string `json:"start"`       // the key of the step that started its round, or had its board played again
	// South and North are the board's players. They exchange sides for each game of a match.
	South int `json:"south"`
	North int `json:"north"`
	// Result is from the board's sides, and "" while it is being played.
	Result Result `json:"result,omitzero"`
}

// parse reads a stored event or a file.
func parse(text []byte) (*Event, error) {
	e := &Event{}
	err := json.Unmarshal(text, e)
	if e.Format == formatName && e.Version > version {
		return nil, i18n.NewError("event-newer", nil)
	}
	if err != nil || e.Format != formatName || e.Version < 1 || !model.IsID(e.ID) || e.replay() != nil {
		return nil, i18n.NewError("event-damaged", nil)
	}
	return e, nil
}

// replay works the state out from the steps and the games.
func (e *Event) replay() error {
	if len(e.Steps) == 0 || e.Steps[0].Kind != SetUp {
		return errStale
	}
	e.state = state{}
	for i := range e.Steps {
		if err := e.apply(&e.Steps[i]); err != nil {
			return err
		}
	}
	return e.addGames(e.Games)
}

// clone returns a copy whose lists can be changed. Its state is shared until it is replayed.
func (e *Event) clone() *Event {
	next := *e
	next.Steps, next.Undone, next.Games = slices.Clone(e.Steps), slices.Clone(e.Undone), slices.Clone(e.Games)
	return &next
}

// take adds steps, and forgets the undone ones.
func (e *Event) take(steps ...Step) error {
	e.Steps, e.Undone = append(e.Steps, steps...), nil
	return e.replay()
}

// moveStep undoes or redoes the step with a key, and does nothing if that has been done.
func (e *Event) moveStep(key string, from, to *[]Step) error {
	last := len(*from) - 1
	switch {
	case hasStep(*to, key):
		return nil
	case last < 0 || (*from)[last].Key != key:
		return errStale
	}
	*from, *to = (*from)[:last], append(*to, (*from)[last])
	return e.replay()
}

func hasStep(steps []Step, key string) bool {
	return slices.ContainsFunc(steps, func(s Step) bool { return s.Key == key })
}

// document returns the event as the next revision of its document.
func (e *Event) document() (model.Document, error) {
	text, err := json.Marshal(e)
	return model.Document{Person: e.owner, Name: model.EventPrefix + e.ID, Revision: e.revision + 1, JSON: string(text)}, err
}
