package play

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
)

// room is this process's cache of a game between friends while it is in use, with its followers.
// Changes to the game are made one at a time under its lock.
type room struct {
	users     int // guarded by the Referee's mutex
	audience  audience
	announced atomic.Int64 // the latest revision that another process is known to have saved

	mutex sync.Mutex  // guards the rest
	state *game.State // nil until it is loaded, or once it is known to be gone
	views map[i18n.Language]analysis.View
	// changedBy is the Socket through which the state's change was asked for and is answered, or 0.
	changedBy int64
}

func (r *Referee) enter(id string) *room {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.rooms[id] == nil {
		r.rooms[id] = &room{}
		r.rooms[id].audience.restartAbsence()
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

// find returns the room of a game that is in use, or nil.
func (r *Referee) find(id string) *room {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.rooms[id]
}

func (r *Referee) openRooms() map[string]*room {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return maps.Clone(r.rooms)
}

// Rooms returns how many games are being followed or changed in this process.
func (r *Referee) Rooms() int {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return len(r.rooms)
}

// isSeated reports whether the caller plays in a game that is cached.
func (r *Referee) isSeated(id string, caller model.Caller) bool {
	found := r.find(id)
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

// announce notes that another process has saved a revision.
func (r *room) announce(revision int64) {
	if revision > r.announced.Load() {
		r.announced.Store(revision)
		r.audience.wake()
	}
}

// isCurrent reports whether the cached game is the latest that this process knows of.
func (r *room) isCurrent() bool { return r.state != nil && r.state.Revision >= r.announced.Load() }

// catchUp takes a state if it is newer than the cached one, and wakes the followers.
func (r *room) catchUp(state *game.State) {
	if r.state == nil || state.Revision > r.state.Revision {
		r.state, r.views, r.changedBy = state, nil, 0
		r.audience.wake()
	}
}

// load needs the room's lock.
func (r *Referee) load(ctx context.Context, id string, room *room) error {
	stored, err := r.store.SharedGame(ctx, id)
	if err != nil || room.state != nil && room.state.Revision >= stored.Revision {
		return err
	}
	state, ok := game.Replay(stored)
	if !ok {
		return model.Damaged(r.store.Location())
	}
	room.catchUp(state)
	return nil
}

func (r *Referee) presenceIn(room *room) game.Presence {
	presence := room.audience.presence()
	if r.cutOff.Load() {
		presence.Away = [2]int64{}
	}
	return presence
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
	view, ok := room.views[caller.Lang]
	if !ok {
		if room.views == nil {
			room.views = map[i18n.Language]analysis.View{}
		}
		view = room.state.View(caller.Lang)
		room.views[caller.Lang] = view
	}
	return room.state.SharedSnapshot(view, caller, r.presenceIn(room), now), nil
}
