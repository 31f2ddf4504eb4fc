package events

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/pairing/roster"
	"github.com/sower/sower/internal/text/i18n"
)

// StepRequest asks for a step. It names its round and players, and no revision, so that two
// arbiters can enter results at once. It is refused if those no longer fit.
type StepRequest struct {
	ID string `json:"-"`
	// Key is an idempotency key: a step is taken once, however often it is asked for.
	Key  string `json:"key"`
	Kind Kind   `json:"kind" required:"true"`
	Target
	// Was is the result that the arbiter saw in the place of the one that they enter. With it, the
	// step is refused if someone else has entered a different one since.
	Was   *Result `json:"was" enum:""`
	Setup *Setup  `json:"setup"`
	// Players is a list as in a [CreateRequest]. An Entrant may be added in its place.
	Players string           `json:"players"`
	Entrant *pairing.Entrant `json:"entrant"`
}

// Take takes a step for an arbiter.
func (s *Service) Take(ctx context.Context, caller model.Caller, request StepRequest) (View, error) {
	key := model.Hash(cmp.Or(request.Key, model.NewID()))
	return s.change(ctx, caller, request.ID, func(e *Event, arbiter bool) error {
		if !arbiter {
			return model.ErrForbidden
		} else if hasStep(e.Steps, key) || hasStep(e.Undone, key) {
			return nil
		}
		step := Step{Key: key, Kind: request.Kind, Target: request.Target}
		err := e.fill(&step, request)
		if err == nil {
			err = s.host.prepare(ctx, caller, e, &step)
		}
		if errors.Is(err, errEnteredAlready) {
			return nil
		} else if err != nil {
			return err
		}
		return e.take(step)
	})
}

// fill completes a step from its request and the state that it is taken in.
func (s *state) fill(step *Step, request StepRequest) (err error) {
	switch {
	case step.Kind == SetUp && request.Setup != nil:
		step.Setup = new(request.Setup.withDefaults(s.setup.First))
	case step.Kind == Add && request.Entrant == nil:
		step.Entries, err = entriesOf(request.Players)
	case (step.Kind == Add || step.Kind == Edit) && request.Entrant != nil:
		step.Entries = []Entry{{Entrant: tidyEntrant(*request.Entrant)}}
		if step.Kind == Edit && s.hasPlayer(step.Player) {
			step.Entries[0].Person = s.players[step.Player-1].Person
		}
	case step.Kind == Seat, step.Kind == GiveBye:
		err = s.checkNotPlayedOnline(step.Round, step.Player, step.Opponent)
	case step.Kind == Record:
		err = s.checkResult(step.Target, request.Was)
	case step.Kind == Replay:
		err = s.checkReplay(step.Target)
	case step.Kind == Start && s.setup.Online == nil:
		err = model.BadField("kind")
	case step.Kind == Pair, step.Kind == Start && step.Round > len(s.rounds):
		err = s.pairNext(step)
	}
	return cmp.Or(err, s.checkNew(step))
}

// errEnteredAlready says that someone else has entered the same result, so there is no step to take.
var errEnteredAlready = errors.New("the result has been entered")

// checkResult refuses a result that would take the place of one that its arbiter has not seen.
func (s *state) checkResult(t Target, was *Result) error {
	b, number := s.boardOf(t)
	name := func(id int) string { return cmp.Or(s.nameOf(id), "…") }
	values := i18n.Values{"round": t.Round, "board": number, "name": name(t.Player), "opponent": name(t.Opponent)}
	if b == nil {
		return i18n.NewError("pair-changed", values)
	} else if was == nil || t.Game < 0 || t.Game > s.setup.Games {
		return nil
	}
	// A game's result takes the place of one that was entered for the whole match.
	present, isSamePlace := b.result(), t.Game == 0
	if t.Game > 0 && b.entered[0] == "" {
		present, isSamePlace = b.game(t.Game), true
	}
	switch {
	case present == *was:
		return nil
	case present == t.Result && isSamePlace:
		return errEnteredAlready
	}
	return i18n.NewError("result-changed", values)
}

// checkReplay allows it for a decided board of the online round that is being played.
func (s *state) checkReplay(t Target) error {
	if b, _ := s.boardOf(t); b == nil || b.result() == "" || s.playing() == nil {
		return errStale
	}
	return nil
}

// checkNew refuses a player whom nothing would tell from another.
func (s *state) checkNew(step *Step) error {
	identity := func(e pairing.Entrant) pairing.Entrant {
		return pairing.Entrant{Name: i18n.Fold(e.Name), Rating: e.Rating, Club: i18n.Fold(e.Club), Group: i18n.Fold(e.Group), Sex: e.Sex}
	}
	known := map[pairing.Entrant]bool{}
	for i := 0; i < len(s.players) && len(step.Entries) > 0; i++ {
		if p := s.players[i]; p.Name != "" && (step.Kind != Edit || i+1 != step.Player) {
			known[identity(p.Entrant)] = true
		}
	}
	if at := slices.IndexFunc(step.Entries, func(e Entry) bool { return known[identity(e.Entrant)] }); at >= 0 {
		return i18n.NewError("player-entered", i18n.Values{"name": i18n.Quote(step.Entries[at].Name)})
	}
	return nil
}

func entriesOf(list string) (entries []Entry, err error) {
	entrants, err := roster.Read(list)
	for _, entrant := range entrants {
		entries = append(entries, Entry{Entrant: entrant})
	}
	return entries, err
}

// UndoRequest names the step that is to be undone or redone, so that a repeat changes nothing more.
type UndoRequest struct {
	ID   string `json:"-"`
	Step string `json:"step" required:"true"`
}

// Undo takes back an event's last step.
func (s *Service) Undo(ctx context.Context, caller model.Caller, request UndoRequest) (View, error) {
	return s.change(ctx, caller, request.ID, func(e *Event, arbiter bool) error {
		if !arbiter {
			return model.ErrForbidden
		}
		return e.moveStep(request.Step, &e.Steps, &e.Undone)
	})
}

// Redo takes again the step that was last undone.
func (s *Service) Redo(ctx context.Context, caller model.Caller, request UndoRequest) (View, error) {
	return s.change(ctx, caller, request.ID, func(e *Event, arbiter bool) error {
		if !arbiter {
			return model.ErrForbidden
		}
		return e.moveStep(request.Step, &e.Undone, &e.Steps)
	})
}

// RosterRequest is a list of players, as in a [CreateRequest].
type RosterRequest struct {
	Players string `json:"players" required:"true"`
}

// Roster is how a list is read.
type Roster struct {
	Players []pairing.Entrant `json:"players"`
	// SafeRounds is as in a [View].
	SafeRounds int `json:"safeRounds"`
}

// ReadRoster saves nothing.
func ReadRoster(_ context.Context, _ model.Caller, request RosterRequest) (Roster, error) {
	entrants, err := roster.Read(request.Players)
	return Roster{append([]pairing.Entrant{}, entrants...), pairing.SafeRounds(len(entrants))}, err
}
