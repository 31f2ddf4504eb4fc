package play

import (
	"context"
	"errors"
	"iter"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
)

// Store keeps the games between friends. Any number of processes may share one.
type Store interface {
	// Location names the store in a message.
	Location() string
	// SharedGame returns a game between friends while a player has it outside their trash, or ErrNotFound.
	SharedGame(ctx context.Context, id string) (model.Game, error)
	// SharedEntries returns the entries of a game between friends.
	SharedEntries(ctx context.Context, id string) ([]model.Entry, error)
	// SharedRevisions returns the revisions of those games that SharedGame finds, by ID.
	SharedRevisions(ctx context.Context, ids []string) (map[string]int64, error)
	// OpenGames returns the games between friends that a person has sat down to and not finished.
	OpenGames(ctx context.Context, person string) ([]model.Game, error)
	// SeatedGames yields every game between friends in which a person has a seat.
	SeatedGames(ctx context.Context, person string) iter.Seq2[model.Game, error]
	// Rating returns a person's rating in a game, which has no games if there is none.
	Rating(ctx context.Context, person, game string) (model.Rating, error)
	// Blocked reports whether either of two people has blocked the other, has a closed account, or may not play outside their club.
	Blocked(ctx context.Context, one, other string) (bool, error)
	// Membership returns a person's place in a club, or the zero value.
	Membership(ctx context.Context, club, person string) (model.Member, error)
	// Save makes a change.
	Save(ctx context.Context, change model.Change) error

	// RunningClocks counts a venue's games that have a timeout as their deadline.
	RunningClocks(ctx context.Context, venue model.Venue) (int, error)
	// DueTimeouts returns the games whose timeout is due by a clock time.
	DueTimeouts(ctx context.Context, venue model.Venue, by int64) (ids []string, err error)
	// RemoveAbandoned deletes the games whose Abandoned deadline is due by a Unix time.
	RemoveAbandoned(ctx context.Context, by int64) error
	// Heartbeat returns the latest heartbeat.
	Heartbeat(ctx context.Context, venue model.Venue) (model.Heartbeat, error)
	// ChangeHeartbeat replaces it in one transaction, and returns the new one.
	ChangeHeartbeat(ctx context.Context, venue model.Venue, change func(model.Heartbeat) model.Heartbeat) (model.Heartbeat, error)
}

// Referee runs the games between friends. The store decides: each change is one transaction that
// checks the game's revision, and the Referee holds only caches and the followers to wake. So
// neither a second process nor a kill can change a result.
type Referee struct {
	store Store
	clock *clock // of its own venue
	warn  func(error)

	// SaveEventGame saves a change that ends an event's game, together with what that means for the
	// event. A host sets it before the first call.
	SaveEventGame func(ctx context.Context, ended *game.State, change model.Change) error

	bus    Bus         // nil unless the site has several processes
	cutOff atomic.Bool // from the bus
	people watchers

	mutex sync.Mutex // guards rooms
	rooms map[string]*room
}

// Exists reports whether an ID is that of a game between friends.
func (r *Referee) Exists(ctx context.Context, id string) bool {
	_, err := r.store.SharedGame(ctx, id)
	return err == nil
}

// transition returns a game's next state, or the same one if there is nothing to change.
type transition func(room *room, now game.Time) (*game.State, error)

// change saves a transition of a game, after any timeout that is due, and answers with the game.
// A refusal that rests on the cached game is checked against the store.
func (r *Referee) change(ctx context.Context, caller model.Caller, id string, decide transition) (*game.Snapshot, error) {
	arrived := time.Now() // before any wait for the room, which is not the mover's doing
	room := r.enter(id)
	defer r.exit(id, room)
	room.mutex.Lock()
	defer room.mutex.Unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	ctx = context.WithoutCancel(ctx)

	var refusal error
	cached := room.isCurrent()
	err := model.RetryIfStale(func() (err error) {
		if !cached {
			if err := r.load(ctx, id, room); err != nil {
				return err
			}
		}
		refusal, err = r.attempt(ctx, caller, room, arrived, decide)
		if cached && refusal != nil {
			err = model.ErrStale
		}
		cached = false
		return err
	})
	if err != nil {
		return nil, err
	} else if refusal != nil && !errors.Is(refusal, model.ErrStale) {
		return nil, refusal
	}
	current, err := r.snapshotIn(ctx, room, caller)
	if err == nil && refusal != nil {
		return nil, &game.StaleError{Current: current}
	}
	return current, err
}

// attempt tells a transition's refusal from a failure to save it.
func (r *Referee) attempt(ctx context.Context, caller model.Caller, room *room, arrived time.Time, decide transition) (refusal, err error) {
	timed := room.state.HasClock() && (!room.state.Over() || room.state.Live.Offer.Kind == model.RematchProposal)
	now, err := r.clockOf(room.state).toChange(ctx, timed, arrived)
	if err != nil {
		return nil, err
	}
	next, err := room.state.EndOnTimeout(now)
	if err == nil {
		err = r.save(ctx, model.Caller{}, room, next, now)
	}
	if err != nil {
		return nil, err
	}
	if next, refusal = decide(room, now); refusal != nil {
		return refusal, nil
	}
	return nil, r.save(ctx, caller, room, next, now)
}

func (r *Referee) apply(ctx context.Context, caller model.Caller, ref game.Ref, action game.Action) (*game.Snapshot, error) {
	return r.change(ctx, caller, ref.ID, func(room *room, now game.Time) (*game.State, error) {
		return room.state.Apply(action, caller, ref, now)
	})
}

func (r *Referee) invite(ctx context.Context, caller model.Caller, state *game.State, free mancala.Side, control *model.TimeControl) (*game.State, error) {
	invited, err := state.Invite(caller, free, control)
	if err != nil {
		return nil, err
	}
	// This only saves sending a useless invitation: the limit is enforced when someone joins.
	open, err := r.store.OpenGames(ctx, caller.Person())
	if err == nil && len(open) >= model.MaxOpenGames {
		err = model.ErrTooManyOpenGames
	}
	return invited, err
}

// JoinRequest takes the free seat of a game.
type JoinRequest struct {
	ID         string `json:"-"`
	Invitation string `json:"invitation" required:"true"` // the whole link
	Name       string `json:"name"`
}

// Join seats the caller. Whoever has joined may ask again, and nothing changes.
func (r *Referee) Join(ctx context.Context, caller model.Caller, request JoinRequest) (*game.Snapshot, error) {
	link := strings.TrimSpace(request.Invitation)
	secret := link[strings.LastIndex(link, "=")+1:]
	return r.change(ctx, caller, request.ID, func(room *room, now game.Time) (*game.State, error) {
		return room.state.Join(caller, secret, request.Name, now)
	})
}

// ClaimRequest ends a game whose other player has left.
type ClaimRequest struct {
	game.Ref
	Draw bool `json:"draw"` // instead of a win
}

// Claim needs the caller to have followed the game in this process for as long as the opponent has been away.
func (r *Referee) Claim(ctx context.Context, caller model.Caller, request ClaimRequest) (*game.Snapshot, error) {
	return r.change(ctx, caller, request.ID, func(room *room, now game.Time) (*game.State, error) {
		return room.state.Apply(game.Claim(r.presenceIn(room), request.Draw), caller, request.Ref, now)
	})
}

// Pair begins a game between two people on the terms of the first of some seeks, which it uses up.
// It returns ErrStale if one of them is no longer open.
func (r *Referee) Pair(ctx context.Context, caller model.Caller, seats [2]model.Seat, seeks ...model.Seek) (id string, err error) {
	fixture := game.Fixture{ID: model.NewID(), Rules: seeks[0].Rules, Clock: seeks[0].Clock, Rated: seeks[0].Rated, Seats: seats}
	change := model.Change{By: caller, Seeks: seeks}
	if err := r.Arrange(ctx, &change, fixture); err != nil {
		return "", err
	}
	if err := r.store.Save(ctx, change); err != nil {
		return "", err
	}
	r.Notify(seats[0].Person, seats[1].Person)
	return fixture.ID, nil
}

// Arrange adds new games to a change. Whoever saves that must then notify their players.
func (r *Referee) Arrange(ctx context.Context, change *model.Change, fixtures ...game.Fixture) error {
	now, err := r.clock.toChange(ctx, len(fixtures) > 0, time.Now())
	for i := 0; err == nil && i < len(fixtures); i++ {
		var state *game.State
		var notes string
		if state, err = fixtures[i].Begin(now); err == nil {
			notes, err = library.EventNotes(state, fixtures[i].Title, fixtures[i].Round)
		}
		if err == nil {
			err = r.addNewGame(ctx, change, state, notes)
		}
	}
	return err
}

// CallOff aborts a game that no longer counts for its event.
func (r *Referee) CallOff(ctx context.Context, id string) error {
	_, err := r.change(ctx, model.Caller{}, id, func(room *room, now game.Time) (*game.State, error) { return room.state.CallOff(now) })
	return err
}

// Withdraw ends the unfinished games and invitations of a person whose account is closed or deleted.
func (r *Referee) Withdraw(ctx context.Context, person string) error {
	return r.changeAll(ctx, person, func(room *room, now game.Time) (*game.State, error) { return room.state.Withdraw(person, now) })
}

// Rename puts an account's new name on its seats. For "" it takes the person out of them.
func (r *Referee) Rename(ctx context.Context, person, name string) error {
	return r.changeAll(ctx, person, func(room *room, _ game.Time) (*game.State, error) { return room.state.Rename(person, name), nil })
}

// changeAll changes each of a person's games in a transaction of its own, those in the trash too.
func (r *Referee) changeAll(ctx context.Context, person string, decide transition) error {
	for stored, err := range r.store.SeatedGames(ctx, person) {
		if err != nil {
			return err
		}
		state, ok := game.Replay(stored)
		if !ok {
			return model.Damaged(r.store.Location())
		}
		room := r.enter(stored.ID)
		room.mutex.Lock()
		room.catchUp(state)
		room.mutex.Unlock()
		_, err := r.change(ctx, model.Caller{}, stored.ID, decide)
		if r.exit(stored.ID, room); err != nil && !errors.Is(err, model.ErrNotFound) {
			return err
		}
	}
	return nil
}
