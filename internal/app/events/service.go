package events

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/text/i18n"
)

// Store keeps each person's events among their documents.
type Store interface {
	// Document returns one of a person's documents, at revision 0 if there is none.
	Document(ctx context.Context, person, name string) (model.Document, error)
	// DocumentNames returns those of a person's that begin with a prefix of letters and slashes, in any order.
	DocumentNames(ctx context.Context, person, prefix string) ([]string, error)
	// Save makes a change.
	Save(ctx context.Context, change model.Change) error
}

// Service serves any number of callers at once.
type Service struct {
	store Store
	host  host
}

// New returns a Service for events on real boards, which only their owners see. [Service.AddHost] adds the rest.
func New(store Store) *Service { return &Service{store, device{store}} }

// right is what a caller may do with an event.
type right int

const (
	mayNotSee right = iota
	maySee
	mayChange
)

// host is what differs on a [Host]. The interface keeps that code out of a browser's engine.
type host interface {
	// ownerOf returns who keeps the event with an ID, or "" if that is not known.
	ownerOf(ctx context.Context, id string) (string, error)
	// followed returns the IDs of other people's events that the caller has in their list.
	followed(ctx context.Context, caller model.Caller) ([]string, error)
	rightOf(ctx context.Context, caller model.Caller, e *Event) (right, error)
	// prepare refuses a step that the caller may not take, and finds the accounts of the players whom it adds.
	prepare(ctx context.Context, caller model.Caller, e *Event, step *Step) error
	// save stores an event's next revision together with a change. A nil event is removed.
	save(ctx context.Context, old, next *Event, change model.Change) error
}

// device is the host of a Sower that has one person.
type device struct{ store Store }

var errNeedsHost = i18n.NewError("event-needs-host", nil)

func (device) ownerOf(context.Context, string) (string, error)              { return "", nil }
func (device) followed(context.Context, model.Caller) ([]string, error)     { return nil, nil }
func (device) rightOf(context.Context, model.Caller, *Event) (right, error) { return mayChange, nil }

func (device) prepare(_ context.Context, _ model.Caller, e *Event, step *Step) error {
	if e.Club != "" || step.Kind == Start || step.Setup != nil && step.Setup.Online != nil {
		return errNeedsHost
	}
	return nil
}

func (d device) save(ctx context.Context, old, next *Event, change model.Change) error {
	if err := addDocument(&change, old, next); err != nil {
		return err
	}
	return d.store.Save(ctx, change)
}

// addDocument adds an event's next revision to a change, or for nil its removal.
func addDocument(change *model.Change, old, next *Event) error {
	if next == nil {
		change.Documents = []model.Document{{Person: old.owner, Name: model.EventPrefix + old.ID, Revision: old.revision + 1, Deleted: true}}
		return nil
	}
	next.Updated = time.Now().UnixMilli()
	document, err := next.document()
	if change.CheckQuota && len(document.JSON) > MaxBytes {
		return errTooLarge
	}
	next.revision, change.Documents = document.Revision, []model.Document{document}
	return err
}

// document returns that of an owner's event, or errNoSuchEvent.
func (s *Service) document(ctx context.Context, owner, id string) (model.Document, error) {
	document, err := s.store.Document(ctx, owner, model.EventPrefix+id)
	if err == nil && document.Revision == 0 {
		err = errNoSuchEvent
	}
	return document, err
}

// find is document for an event of any owner.
func (s *Service) find(ctx context.Context, caller model.Caller, id string) (model.Document, error) {
	if !model.IsID(id) {
		return model.Document{}, errNoSuchEvent
	}
	owner, err := s.host.ownerOf(ctx, id)
	if err != nil {
		return model.Document{}, err
	}
	return s.document(ctx, cmp.Or(owner, caller.Person()), id)
}

// eventIn takes what document or find returns.
func eventIn(document model.Document, err error) (*Event, error) {
	if err != nil {
		return nil, err
	}
	e, err := parse([]byte(document.JSON))
	if err == nil {
		e.owner, e.revision = document.Person, document.Revision
	}
	return e, err
}

// load returns an event that the caller may see, and whether they are an arbiter of it.
func (s *Service) load(ctx context.Context, caller model.Caller, id string) (e *Event, arbiter bool, err error) {
	if e, err = eventIn(s.find(ctx, caller, id)); err != nil {
		return nil, false, err
	}
	may, err := s.host.rightOf(ctx, caller, e)
	if err == nil && (may == mayNotSee || may == maySee && e.deleted) {
		err = errNoSuchEvent
	}
	return e, may == mayChange, err
}

// Get returns an event.
func (s *Service) Get(ctx context.Context, caller model.Caller, id string) (View, error) {
	e, arbiter, err := s.load(ctx, caller, id)
	if err != nil {
		return View{}, err
	}
	return e.view(caller, arbiter), nil
}

// News is an event if it has changed.
type News struct {
	Event *View `json:"event"`
}

// News returns an event unless it is still at a revision.
func (s *Service) News(ctx context.Context, caller model.Caller, id string, revision int64) (News, error) {
	// A whole hall asks every few seconds, so an event that has not changed is not replayed.
	if document, err := s.find(ctx, caller, id); err != nil || document.Revision == revision {
		return News{}, err
	}
	view, err := s.Get(ctx, caller, id)
	return News{&view}, err
}

// List is the events that the caller runs or plays in, and those of their clubs, the last changed first.
type List struct {
	Events []Summary `json:"events"`
	// Damaged counts those of the caller's that cannot be read, as when a later version wrote them.
	Damaged int `json:"damaged"`
}

// ownIDs returns those of the events that a person keeps, sorted.
func (s *Service) ownIDs(ctx context.Context, person string) ([]string, error) {
	ids, err := s.store.DocumentNames(ctx, person, model.EventPrefix)
	for i, name := range ids {
		ids[i] = strings.TrimPrefix(name, model.EventPrefix)
	}
	slices.Sort(ids)
	return ids, err
}

// List returns the caller's.
func (s *Service) List(ctx context.Context, caller model.Caller) (List, error) {
	list := List{Events: []Summary{}}
	own, err := s.ownIDs(ctx, caller.Person())
	if err != nil {
		return list, err
	}
	others, err := s.host.followed(ctx, caller)
	for _, id := range slices.Compact(slices.Sorted(slices.Values(append(own, others...)))) {
		switch e, arbiter, err := s.load(ctx, caller, id); {
		case err == nil:
			list.Events = append(list.Events, e.summary(caller, arbiter))
		case model.IsStoreFault(err) || ctx.Err() != nil:
			return list, err
		case !errors.Is(err, errNoSuchEvent):
			list.Damaged++
		}
	}
	order.Stable(list.Events, func(a, b Summary) int { return cmp.Compare(b.Updated, a.Updated) })
	return list, err
}

// CreateRequest makes an event.
type CreateRequest struct {
	Setup Setup `json:"setup" required:"true"`
	// Players is a list as a spreadsheet saves it, or one name on each line.
	Players string `json:"players"`
	Club    string `json:"club"` // the ID of one that the caller coaches
	// Key is an idempotency key: a repeat of the request answers with the event that the first one made.
	Key string `json:"key"`
}

// Create makes an event.
func (s *Service) Create(ctx context.Context, caller model.Caller, request CreateRequest) (View, error) {
	setup := request.Setup.withDefaults(game.Sides[rand.IntN(len(game.Sides))].String())
	steps := []Step{{Key: model.NewShortID(), Kind: SetUp, Setup: &setup}}
	if strings.TrimSpace(request.Players) != "" {
		entries, err := entriesOf(request.Players)
		if err != nil {
			return View{}, err
		}
		steps = append(steps, Step{Key: model.NewShortID(), Kind: Add, Entries: entries})
	}
	return s.create(ctx, caller, model.RequestID(caller, request.Key), request.Club, steps)
}

func (s *Service) create(ctx context.Context, caller model.Caller, id, club string, steps []Step) (View, error) {
	empty := &Event{Format: formatName, Version: version, ID: id, Club: club, owner: caller.Person()}
	e := empty.clone()
	for i := range steps {
		if err := s.host.prepare(ctx, caller, e, &steps[i]); err != nil {
			return View{}, err
		}
		if err := e.apply(&steps[i]); err != nil {
			return View{}, err
		}
	}
	e.Steps = steps
	if err := s.host.save(ctx, empty, e, model.Change{By: caller, CheckQuota: true}); err != nil && !errors.Is(err, model.ErrStale) {
		return View{}, err
	}
	return s.Get(ctx, caller, id)
}

// change lets some work change a copy of an event, and saves that unless it has the same steps. The work may be repeated.
func (s *Service) change(ctx context.Context, caller model.Caller, id string, work func(e *Event, arbiter bool) error) (view View, err error) {
	err = model.RetryIfStale(func() error {
		old, arbiter, err := s.load(ctx, caller, id)
		if err != nil {
			return err
		}
		e := old.clone()
		if err := work(e, arbiter); err != nil {
			return err
		}
		if len(e.Steps) != len(old.Steps) {
			grows := len(e.Steps)+len(e.Undone) > len(old.Steps)+len(old.Undone) && !e.deleted
			if err := s.host.save(context.WithoutCancel(ctx), old, e, model.Change{By: caller, CheckQuota: grows}); err != nil {
				return err
			}
		}
		view = e.view(caller, arbiter)
		return nil
	})
	return view, err
}

// Purge removes for good an event that has been deleted.
func (s *Service) Purge(ctx context.Context, caller model.Caller, id string) error {
	return model.RetryIfStale(func() error {
		switch e, arbiter, err := s.load(ctx, caller, id); {
		case err != nil:
			return err
		case !arbiter:
			return model.ErrForbidden
		case !e.deleted:
			return errStale
		default:
			return s.host.save(ctx, e, nil, model.Change{})
		}
	})
}
