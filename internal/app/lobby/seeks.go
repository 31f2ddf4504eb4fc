package lobby

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/rating"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const (
	// realTimeLife is how long a real-time seek lasts unless it is renewed, and how long a taken one is kept.
	realTimeLife       = 2 * time.Minute
	correspondenceLife = 14 * 24 * time.Hour
	declinedLife       = 24 * time.Hour
	lobbySize          = 100
)

// defaultClock is that of a seek that names none. Strangers always have one, so that neither can stall for ever.
var defaultClock = model.TimeControl{Seconds: 600, Increment: 5}

var errNoSuchSeek = i18n.NewError("no-such-seek", nil)

// SeekRequest asks for an opponent.
type SeekRequest struct {
	Rules string             `json:"rules"`
	Clock *model.TimeControl `json:"clock"`
	Rated bool               `json:"rated"`
	// Opponent is the name of the account to challenge, or "" for anyone.
	Opponent string `json:"opponent"`
	// Key is an idempotency key: a repeat of the request answers with what became of the first.
	Key string `json:"key"`
}

// Seek is a seek or a challenge as a caller sees it.
type Seek struct {
	ID    string            `json:"id"`
	Rules string            `json:"rules"`
	Clock model.TimeControl `json:"clock"`
	Rated bool              `json:"rated"`
	// Name and Rating are those of the account that made it, if one did.
	Name        string `json:"name"`
	Rating      int    `json:"rating,omitzero"`
	Provisional bool   `json:"provisional,omitzero"`
	Opponent    string `json:"opponent"` // the account that is challenged, or ""
	Own         bool   `json:"own"`
	// Game is the ID of the game that it has become, or "".
	Game     string `json:"game"`
	Declined bool   `json:"declined"`
}

func seekFor(caller model.Caller, s model.Seek) Seek {
	seen := Seek{ID: s.ID, Rules: s.Rules, Clock: s.Clock, Rated: s.Rated, Name: s.Name, Opponent: s.OpponentName, Own: s.Person == caller.Person(), Game: s.Game, Declined: s.Declined}
	if s.Name != "" {
		seen.Rating, seen.Provisional = s.Rating, s.Deviation > rating.MaxEstablished
	}
	return seen
}

// Outcome has the game if an opponent has been found, and otherwise the seek.
type Outcome struct {
	Seek *Seek          `json:"seek,omitzero"`
	Game *game.Snapshot `json:"game,omitzero"`
}

// SeekList is the lobby.
type SeekList struct {
	Seeks []Seek `json:"seeks"`
}

// List returns the open seeks that the caller may see, their own included.
func (s *Service) List(ctx context.Context, caller model.Caller) (SeekList, error) {
	list := SeekList{[]Seek{}}
	if caller.Pupil.IsConfined() {
		return list, model.ErrPupil
	}
	seeks, err := s.Store.OpenSeeks(ctx, caller.Person(), lobbySize)
	for _, seek := range seeks {
		list.Seeks = append(list.Seeks, seekFor(caller, seek))
	}
	return list, err
}

func expiryOf(clock model.TimeControl) time.Time {
	if clock.IsRealTime() {
		return model.Now().Add(realTimeLife)
	}
	return model.Now().Add(correspondenceLife)
}

// terms checks a request, and returns its seek without the rating or the opponent.
func (r SeekRequest) terms(caller model.Caller) (seek model.Seek, rules mancala.Rules, err error) {
	if rules, err = game.ParseRules(r.Rules); err != nil {
		return seek, rules, err
	}
	rules, clock := rules.Simplified(), *cmp.Or(r.Clock, &defaultClock)
	switch err = game.CheckTimeControl(clock); {
	case err != nil:
	case (r.Rated || r.Opponent != "") && caller.Account == "":
		err = model.ErrAccountNeeded
	case caller.Pupil.IsConfined():
		err = model.ErrPupil
	case r.Rated:
		err = game.CheckRated(rules)
	}
	return model.Seek{
		ID: model.Hash(caller.Person(), cmp.Or(r.Key, model.NewID())), Person: caller.Person(),
		Rules: rules.String(), Clock: clock, Rated: r.Rated, Created: model.Now(), Expires: expiryOf(clock),
	}, rules, err
}

// Seek pairs the caller with someone who is waiting on the same terms, or else leaves them waiting.
func (s *Service) Seek(ctx context.Context, caller model.Caller, request SeekRequest) (Outcome, error) {
	seek, rules, err := request.terms(caller)
	if err != nil {
		return Outcome{}, err
	}
	if request.Opponent != "" {
		if seek.Opponent, err = s.opponent(ctx, caller, request.Opponent); err != nil {
			return Outcome{}, err
		}
	}
	stored, err := s.Store.Rating(ctx, seek.Person, rules.Name())
	if err != nil {
		return Outcome{}, err
	}
	current := play.CurrentRating(stored, seek.Created)
	seek.Rating, seek.Deviation = play.Round(current.Value), play.Round(current.Deviation)
	// This only saves a useless wait: the limit is enforced when the game begins.
	if open, err := s.Store.OpenGames(ctx, seek.Person); err != nil {
		return Outcome{}, err
	} else if len(open) >= model.MaxOpenGames {
		return Outcome{}, model.ErrTooManyOpenGames
	}
	// It is stored before it is matched, so that two who ask at once cannot both overlook the other.
	id, err := s.Store.AddSeek(ctx, caller, seek)
	if err != nil {
		return Outcome{}, err
	}
	s.Referee.Notify(seek.Person, seek.Opponent)
	return s.match(ctx, caller, id, id != seek.ID)
}

func (s *Service) opponent(ctx context.Context, caller model.Caller, name string) (person string, err error) {
	found, err := s.FindAccount(ctx, name)
	if err != nil {
		return "", err
	} else if found.Person == caller.Person() {
		return "", i18n.NewError("own-seek", nil)
	}
	return found.Person, s.checkNotBlocked(ctx, caller, found.Person)
}

func (s *Service) checkNotBlocked(ctx context.Context, caller model.Caller, other string) error {
	blocked, err := s.Store.Blocked(ctx, caller.Person(), other)
	if blocked {
		return model.ErrUnavailable
	}
	return err
}

// find returns a seek that the caller may know of.
func (s *Service) find(ctx context.Context, caller model.Caller, id string) (model.Seek, error) {
	seek, err := s.Store.Seek(ctx, id)
	if errors.Is(err, model.ErrNotFound) || err == nil && seek.Opponent != "" && seek.Opponent != caller.Person() && seek.Person != caller.Person() {
		err = errNoSuchSeek
	}
	return seek, err
}

// Renew keeps one of the caller's seeks open, and looks for an opponent again.
func (s *Service) Renew(ctx context.Context, caller model.Caller, id string) (Outcome, error) {
	return s.match(ctx, caller, id, true)
}

// Remove withdraws or dismisses the caller's own seek, or declines a challenge to them.
func (s *Service) Remove(ctx context.Context, caller model.Caller, id string) error {
	seek, err := s.find(ctx, caller, id)
	switch {
	case err != nil:
		return err
	case seek.Person == caller.Person():
		err = s.Store.DeleteSeek(ctx, id)
	case seek.Opponent == "":
		return model.ErrForbidden
	default:
		seek.Declined, seek.Expires = true, model.Now().Add(declinedLife)
		if err = s.Store.UpdateSeek(ctx, seek); errors.Is(err, model.ErrStale) {
			err = errNoSuchSeek
		}
	}
	s.Referee.Notify(seek.Person, seek.Opponent)
	return err
}
