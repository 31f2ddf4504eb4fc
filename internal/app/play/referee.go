package play

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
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
	OpenGames(ctx context.Context, person string) (ids []string, err error)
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

	mutex sync.Mutex // guards rooms
	rooms map[string]*room
}

// Exists reports whether an ID is that of a game between friends.
func (r *Referee) Exists(ctx context.Context, id string) bool {
	_, err := r.store.SharedGame(ctx, id)
	return err == nil
}

func (r *Referee) load(ctx context.Context, id string) (*game.State, error) {
	stored, err := r.store.SharedGame(ctx, id)
	if err != nil {
		return nil, err
	}
	state, ok := game.Replay(stored)
	if !ok {
		return nil, model.Damaged(r.store.Location())
	}
	return state, nil
}

func (r *Referee) snapshot(ctx context.Context, caller model.Caller, state *game.State) (*game.Snapshot, error) {
	room := r.enter(state.ID)
	defer r.exit(state.ID, room)
	room.mutex.Lock()
	defer room.mutex.Unlock()
	room.catchUp(state)
	return r.snapshotIn(ctx, room, caller)
}

// snapshotIn needs the room's lock.
func (r *Referee) snapshotIn(ctx context.Context, room *room, caller model.Caller) (*game.Snapshot, error) {
	now, err := r.clockOf(room.state).toRead(ctx, room.state)
	if err != nil {
		return nil, err
	}
	return room.snapshot(caller, now), nil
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
	cached := room.state != nil
	err := model.RetryIfStale(func() (err error) {
		if !cached {
			state, err := r.load(ctx, id)
			if err != nil {
				return err
			}
			room.catchUp(state)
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
	now, err := r.clockOf(room.state).toChange(ctx, room.state, arrived)
	if err != nil {
		return nil, err
	}
	next, err := room.state.EndOnTimeout(now)
	if err == nil {
		err = r.save(ctx, model.Caller{}, room, next)
	}
	if err != nil {
		return nil, err
	}
	if next, refusal = decide(room, now); refusal != nil {
		return refusal, nil
	}
	return nil, r.save(ctx, caller, room, next)
}

// save stores a game's next state with all that follows from it, in one transaction.
func (r *Referee) save(ctx context.Context, caller model.Caller, room *room, next *game.State) error {
	old := room.state
	if next == old {
		return nil
	}
	change := model.Change{By: caller, Shared: []model.SharedGame{{Game: next.Stored(), MovesOnly: true}}}
	if next.Seats != old.Seats || next.Board.Over() != old.Board.Over() {
		entries, err := r.store.SharedEntries(ctx, next.ID)
		if err == nil {
			change.Shared[0], err = withEntries(next, entries, old.IsWaiting() && !next.IsWaiting())
		}
		if err != nil {
			return err
		}
	}
	if next.Live.Rematch != old.Live.Rematch {
		rematch, err := next.Rematch(next.Updated)
		if err != nil {
			return err
		}
		shared, err := withEntries(rematch, nil, true)
		if err != nil {
			return err
		}
		change.Shared = append(change.Shared, shared)
	}
	begins := old.IsWaiting() && !next.IsWaiting() || len(change.Shared) > 1
	change.CheckQuota, change.CheckOpenGames = begins, begins
	if err := r.store.Save(ctx, change); err != nil {
		return err
	}
	room.catchUp(next)
	return nil
}

// withEntries returns a game with its entries brought up to date. When the game begins, each
// player who has a library gets one.
func withEntries(state *game.State, entries []model.Entry, begins bool) (shared model.SharedGame, err error) {
	for _, seat := range state.Seats {
		if begins && !seat.Guest && !slices.ContainsFunc(entries, func(e model.Entry) bool { return e.Person == seat.Person }) {
			entries = append(entries, model.Entry{Person: seat.Person, Origin: model.WithFriend})
		}
	}
	shared.Game = state.Stored()
	for _, entry := range entries {
		entry.Revision++
		item, err := library.Saved{State: state, Entry: entry}.Item()
		if err != nil {
			return shared, err
		}
		shared.Entries = append(shared.Entries, item.Entry)
	}
	return shared, nil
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
		// An inviter who has left the page, perhaps to send the link, is waited for.
		inviter := room.state.FreeSide().Other()
		return room.state.Join(caller, secret, request.Name, room.present[inviter] > 0 || !room.hasFollowed[inviter], now)
	})
}

func (r *Referee) checkNotPlaying(ctx context.Context, caller model.Caller, studied *mancala.Game) error {
	history, rules := studied.History(), studied.Rules()
	for _, person := range slices.Compact([]string{caller.Person(), caller.Visitor}) {
		ids, err := r.store.OpenGames(ctx, person)
		if err != nil {
			return err
		}
		for _, id := range ids {
			stored, err := r.store.SharedGame(ctx, id)
			if errors.Is(err, model.ErrNotFound) {
				continue
			} else if err != nil {
				return err
			}
			var position mancala.Position
			live, err := mancala.ParseRules(stored.Rules)
			if err != nil || position.UnmarshalText([]byte(stored.Position)) != nil || !areAlike(live, rules) {
				continue
			}
			if studied.Position() == position || stored.MoveCount > 0 && slices.Contains(history, position) {
				return i18n.NewError("game-is-live", nil)
			}
		}
	}
	return nil
}

// areAlike reports whether advice under some rules would help under others: they are one game
// under any options, or have the same moves under different names.
func areAlike(a, b mancala.Rules) bool {
	return a.Name() == b.Name() || a.Simplified().Name() == b.Simplified().Name() || game.MoveRules(a) == game.MoveRules(b)
}
