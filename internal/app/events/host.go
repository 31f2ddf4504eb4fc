package events

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
)

// HostStore is what a host's store has besides.
type HostStore interface {
	Store
	// EventOwner returns who keeps the event with an ID, or "".
	EventOwner(ctx context.Context, id string) (string, error)
	// FollowedEvents returns the IDs of those that a person, or one of their clubs, follows.
	FollowedEvents(ctx context.Context, person string) ([]string, error)
	// DueEvents returns the IDs of those whose timer is due by a Unix time in milliseconds.
	DueEvents(ctx context.Context, by int64) ([]string, error)
	// Membership returns a person's place in a club, or the zero value.
	Membership(ctx context.Context, club, person string) (model.Member, error)
	Memberships(ctx context.Context, person string) ([]model.Member, error)
	Members(ctx context.Context, club string) ([]model.Member, error)
	// Rating returns a person's rating in a game, which has no games if there is none.
	Rating(ctx context.Context, person, game string) (model.Rating, error)
	// AccountOf and SharedGame return ErrNotFound for none.
	AccountOf(ctx context.Context, person string) (model.Account, error)
	SharedGame(ctx context.Context, id string) (model.Game, error)
}

// Host is what events are on a host: open to a link or a club, and perhaps played online. Any
// number of processes may share its store.
type Host struct {
	events  *Service
	store   HostStore
	referee *play.Referee
	// endings makes the games of one event that end together take turns, so that they do not all redo their work.
	endings [32]sync.Mutex
}

// AddHost makes the Service a host's, before its first call. Without [Host.Run], no round starts by itself.
func (s *Service) AddHost(store HostStore, referee *play.Referee) *Host {
	h := &Host{events: s, store: store, referee: referee}
	s.host, referee.SaveEventGame = h, h.saveEndedGame
	return h
}

func (h *Host) ownerOf(ctx context.Context, id string) (string, error) {
	return h.store.EventOwner(ctx, id)
}

// find returns an event, whoever keeps it.
func (h *Host) find(ctx context.Context, id string) (*Event, error) {
	return eventIn(h.events.find(ctx, model.Caller{}, id))
}

func (h *Host) followed(ctx context.Context, caller model.Caller) ([]string, error) {
	return h.store.FollowedEvents(ctx, caller.Person())
}

// rightOf gives a club's event to its coaches, of whom its owner is one for as long as the club lasts.
func (h *Host) rightOf(ctx context.Context, caller model.Caller, e *Event) (right, error) {
	var member model.Member
	var err error
	if e.Club != "" {
		member, err = h.store.Membership(ctx, e.Club, caller.Person())
	}
	switch {
	case e.owner == caller.Person(), member.Role == model.Coach:
		return mayChange, err
	case !e.setup.Private, member.ID != "", e.playerOf(caller.Person()) != 0:
		return maySee, err
	}
	return mayNotSee, err
}

func (h *Host) prepare(ctx context.Context, caller model.Caller, e *Event, step *Step) error {
	if step.Kind == SetUp && step.Setup != nil && step.Setup.Online != nil && caller.Pupil.Club != "" {
		return model.ErrPupil
	}
	isNew := e.setup.Name == ""
	if e.Club == "" || !isNew && step.Kind != Add {
		return nil
	}
	members, err := h.store.Members(ctx, e.Club)
	own := slices.IndexFunc(members, func(m model.Member) bool { return m.Person == caller.Person() })
	switch {
	case err != nil:
		return err
	case isNew && own < 0:
		return model.ErrNoSuchClub
	case isNew && members[own].Role != model.Coach:
		return model.ErrForbidden
	}
	byName := map[string]string{}
	for _, member := range members {
		if e.playerOf(member.Person) == 0 {
			byName[i18n.Fold(member.Name)] = member.Person
		}
	}
	for i := range step.Entries {
		name := i18n.Fold(step.Entries[i].Name)
		step.Entries[i].Person = byName[name]
		delete(byName, name)
	}
	return nil
}

// mayPlay returns the seat of a person who may play in an event, or else why they may not.
func (h *Host) mayPlay(ctx context.Context, e *Event, person string) (model.Seat, error) {
	account, err := h.store.AccountOf(ctx, person)
	if errors.Is(err, model.ErrNotFound) || account.Closed {
		return model.Seat{}, model.ErrAccountNeeded
	} else if err != nil {
		return model.Seat{}, err
	}
	memberships, err := h.store.Memberships(ctx, person)
	for _, member := range memberships {
		if member.Club == e.Club {
			return member.Seat(), nil
		} else if member.Role == model.Pupil && !member.Outside {
			return model.Seat{}, model.ErrPupil
		}
	}
	if err == nil && e.Club != "" {
		err = errNotInvited
	}
	return model.Seat{Player: model.Human, Name: account.Name, Person: person, Account: true}, err
}

var errNotInvited = i18n.NewError("event-not-invited", nil)

// Join enters the caller in an online event, or brings them back. They take the place of an entrant
// who has their name and no account yet.
func (h *Host) Join(ctx context.Context, caller model.Caller, id string) (View, error) {
	return h.events.change(ctx, caller, id, func(e *Event, _ bool) error {
		if e.setup.Online == nil {
			return errNotInvited
		}
		seat, err := h.mayPlay(ctx, e, caller.Person())
		if err != nil {
			return err
		}
		step := Step{Key: model.NewShortID(), Kind: Reenter, Target: Target{Player: e.playerOf(seat.Person)}}
		listed := slices.IndexFunc(e.players, func(p player) bool { return p.Person == "" && i18n.Fold(p.Name) == i18n.Fold(seat.Name) })
		switch {
		case step.Player != 0 && !e.players[step.Player-1].withdrawn:
			return nil
		case step.Player != 0 && e.players[step.Player-1].barred, step.Player == 0 && e.removed[seat.Person]:
			return errNotInvited
		case step.Player != 0:
		case listed >= 0:
			step.Kind, step.Player, step.Entries = Edit, listed+1, []Entry{{e.players[listed].Entrant, seat.Person}}
		case !e.setup.Online.Open || e.summary(caller, false).Finished:
			return errNotInvited
		default:
			rating, err := h.ratingOf(ctx, e, seat.Person)
			if err != nil {
				return err
			}
			step.Kind, step.Entries = Add, []Entry{{pairing.Entrant{Name: seat.Name, Rating: rating}, seat.Person}}
		}
		return e.take(step)
	})
}

// ratingOf returns a person's rating in the event's game, or 0 if they have none.
func (h *Host) ratingOf(ctx context.Context, e *Event, person string) (int, error) {
	rules, err := game.ParseRules(e.setup.Rules)
	if err != nil {
		return 0, err
	}
	rating, err := h.store.Rating(ctx, person, rules.Simplified().Name())
	return min(max(play.Round(rating.Value), 0), maxRating), err
}

// Leave withdraws the caller from an event's later rounds.
func (h *Host) Leave(ctx context.Context, caller model.Caller, id string) (View, error) {
	return h.events.change(ctx, caller, id, func(e *Event, _ bool) error {
		own := e.playerOf(caller.Person())
		if own == 0 {
			return model.ErrForbidden
		} else if e.players[own-1].withdrawn {
			return nil
		}
		return e.take(Step{Key: model.NewShortID(), Kind: Leave, Target: Target{Player: own}})
	})
}

// Forget takes a person's account and name out of the events that they have played in. Their results stay.
func (h *Host) Forget(ctx context.Context, person string) error {
	ids, err := h.store.FollowedEvents(ctx, person)
	for i := 0; err == nil && i < len(ids); i++ {
		err = model.RetryIfStale(func() error {
			old, err := h.find(ctx, ids[i])
			if errors.Is(err, errNoSuchEvent) {
				return nil
			} else if err != nil {
				return err
			}
			e := old.clone()
			if !e.forget(person) {
				return nil
			} else if err := e.replay(); err != nil {
				return err
			}
			return h.save(ctx, old, e, model.Change{})
		})
	}
	return err
}

// forget reports whether any step had the person.
func (e *Event) forget(person string) (found bool) {
	names := map[string]bool{}
	e.rewrite(func(step *Step) {
		for _, entry := range step.Entries {
			names[entry.Name] = names[entry.Name] || entry.Person == person
		}
	})
	e.rewrite(func(step *Step) {
		for i := range step.Entries {
			// An entrant was on the list by name before they joined.
			if entry := &step.Entries[i]; entry.Person == person || entry.Person == "" && names[entry.Name] {
				entry.Name, entry.Person, found = "—", "", true
			}
		}
	})
	return found
}
