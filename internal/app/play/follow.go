package play

import (
	"context"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
)

// TickInterval is how often a follower's Tick must be called.
const TickInterval = 10 * time.Second

// Follower follows a game between friends, and its player is present for as long as it does.
// It has no goroutine of its own, and its methods must be called one at a time.
type Follower struct {
	referee *Referee
	id      string
	room    *room
	caller  model.Caller
	wake    func()

	seated bool // they have been counted as the player of side
	side   mancala.Side
	// These are as they were last returned.
	revision int64
	here     [2]bool
	changes  int
}

// Follow returns a Follower, which must be closed. It calls wake, which must not wait, whenever News may have some.
func (r *Referee) Follow(caller model.Caller, id string, wake func()) *Follower {
	f := &Follower{referee: r, id: id, room: r.enter(id), caller: caller, wake: wake}
	if f.room.audience.add(&f.wake) {
		r.publish(askLine, id)
	}
	return f
}

// News returns the game if it or its audience has changed since the last call, and otherwise nil.
// A change that came through the follower's own socket is left out.
func (f *Follower) News(ctx context.Context) (*game.Snapshot, error) {
	room := f.room
	room.mutex.Lock()
	defer room.mutex.Unlock()
	if f.revision == 0 || !room.isCurrent() {
		if err := f.referee.load(ctx, f.id, room); err != nil {
			return nil, err
		}
	}
	if !f.seated {
		if err := library.CheckMayWatch(ctx, f.referee.store, f.caller, &room.state.Header); err != nil {
			return nil, err
		}
	}
	// They may come to play by joining, and change sides by the swap.
	if side, plays := room.state.SideOf(f.caller); plays && (!f.seated || side != f.side) {
		if f.seated {
			f.leaveSeat()
		}
		f.seated, f.side = true, side
		room.audience.count(side, 1)
		f.referee.sayHere(f.id, room, side)
	}
	changes, presence := room.audience.changeCount(), room.audience.presence()
	if room.changedBy != 0 && room.changedBy == f.caller.Socket && f.revision != 0 {
		f.revision = room.state.Revision // the answer to the change has it
	}
	if room.state.Revision == f.revision && presence.Here == f.here && changes == f.changes {
		return nil, nil
	}
	if f.seated && f.revision != room.state.Revision && room.state.Over() {
		f.referee.people.wake(f.caller.Person()) // the operator's command may have ended it, with no bus to tell of that
	}
	f.revision, f.here, f.changes = room.state.Revision, presence.Here, changes
	return f.referee.snapshotIn(ctx, room, f.caller)
}

// Tick keeps the player present for other processes, and reports whether News may have some.
func (f *Follower) Tick() bool {
	if f.seated {
		f.referee.sayHere(f.id, f.room, f.side)
	}
	return f.room.audience.presence().Here != f.here // another process may have died with its players
}

// Close ends the following.
func (f *Follower) Close() {
	defer f.referee.exit(f.id, f.room)
	if f.room.audience.remove(&f.wake); !f.seated {
		return
	}
	f.leaveSeat()
	f.referee.Notify(f.caller.Person()) // who was not notified of the moves that they followed
}

func (f *Follower) leaveSeat() {
	if f.room.audience.count(f.side, -1); !f.room.audience.isLocal(f.side) {
		f.referee.publish(goneLine, f.id, f.side.String())
	}
}
