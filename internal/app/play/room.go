package play

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

// room is this process's cache of a game between friends while it is in use, with its followers.
// Changes to the game are made one at a time under its lock.
type room struct {
	users int // guarded by the Referee's mutex

	mutex       sync.Mutex  // guards the rest
	state       *game.State // nil until it is loaded, or once it is known to be gone
	views       map[i18n.Language]analysis.View
	followers   []chan struct{}
	present     [2]int  // the followers of each side's player
	hasFollowed [2]bool // each side's player has been among them
}

func (r *Referee) enter(id string) *room {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.rooms[id] == nil {
		r.rooms[id] = &room{}
	}
	r.rooms[id].users++
	return r.rooms[id]
}

func (r *Referee) exit(id string, left *room) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if left.users--; left.users == 0 {
		delete(r.rooms, id)
	}
}

// isSeated reports whether the caller plays in a game that is cached.
func (r *Referee) isSeated(id string, caller model.Caller) bool {
	r.mutex.Lock()
	found := r.rooms[id]
	r.mutex.Unlock()
	if found == nil {
		return false
	}
	found.mutex.Lock()
	defer found.mutex.Unlock()
	if found.state == nil {
		return false
	}
	_, plays := found.state.SideOf(caller)
	return plays
}

// catchUp takes a state if it is newer than the cached one, and wakes the followers.
func (r *room) catchUp(state *game.State) {
	if r.state == nil || state.Revision > r.state.Revision {
		r.state, r.views = state, nil
		r.wake()
	}
}

// wake never waits, so a slow follower holds up nobody. It gets the latest state when it is ready.
func (r *room) wake() {
	for _, follower := range r.followers {
		select {
		case follower <- struct{}{}:
		default:
		}
	}
}

func (r *room) snapshot(caller model.Caller, now game.Time) *game.Snapshot {
	view, ok := r.views[caller.Lang]
	if !ok {
		if r.views == nil {
			r.views = map[i18n.Language]analysis.View{}
		}
		view = r.state.View(caller.Lang)
		r.views[caller.Lang] = view
	}
	return r.state.SharedSnapshot(view, caller, [2]bool{r.present[0] > 0, r.present[1] > 0}, now)
}

// keepAliveInterval is the longest that a follower hears nothing, so that it can tell a dead connection.
const keepAliveInterval = 10 * time.Second

// follower is one call of [Referee.Follow].
type follower struct {
	caller   model.Caller
	changed  chan struct{}
	presence *int // the count of the room that it has added to, or nil
}

// Follow sends a game between friends at once, and then whenever it changes, until the context
// ends or send fails. A player is present while they follow. A nil game only keeps the connection alive.
func (r *Referee) Follow(ctx context.Context, caller model.Caller, id string, send func(*game.Snapshot) error) error {
	room, self := r.enter(id), &follower{caller: caller, changed: make(chan struct{}, 1)}
	defer r.exit(id, room)
	defer room.leave(self)
	keepAlive := time.NewTicker(keepAliveInterval)
	defer keepAlive.Stop()
	for changed := true; ; {
		var snapshot *game.Snapshot
		var err error
		if changed {
			snapshot, err = r.latestFor(ctx, id, room, self)
		}
		if err == nil {
			err = send(snapshot)
		}
		if err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-self.changed:
			changed = true
		case <-keepAlive.C:
			changed = false
		}
	}
}

func (r *Referee) latestFor(ctx context.Context, id string, room *room, f *follower) (*game.Snapshot, error) {
	room.mutex.Lock()
	defer room.mutex.Unlock()
	isNew := !slices.Contains(room.followers, f.changed)
	if isNew || room.state == nil {
		state, err := r.load(ctx, id)
		if err != nil {
			return nil, err
		}
		room.catchUp(state)
	}
	if side, plays := room.state.SideOf(f.caller); plays && f.presence == nil { // which they may come to do by joining
		f.presence, room.hasFollowed[side] = &room.present[side], true
		*f.presence++
		room.wake()
	}
	if isNew {
		room.followers = append(room.followers, f.changed)
	}
	select {
	case <-f.changed: // this answer covers it
	default:
	}
	return r.snapshotIn(ctx, room, f.caller)
}

func (r *room) leave(f *follower) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.followers = slices.DeleteFunc(r.followers, func(c chan struct{}) bool { return c == f.changed }); f.presence != nil {
		*f.presence--
		r.wake()
	}
}
