package play

import (
	"sync"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/mancala"
)

// remotePresence is how long another process's word that a player is there holds. It repeats that at each TickInterval.
const remotePresence = 2*TickInterval + TickInterval/2

// audience is who follows a game. Its lock is never held while the store is used.
type audience struct {
	mutex     sync.Mutex
	followers []waker
	local     [2]int       // the followers of each side's player in this process
	lastHere  [2]time.Time // when the player was last known to follow it, or when this process began to keep track
	elsewhere [2]bool      // they did so in another process then
	changes   int          // counts those of presence, and of the times from which an absence counts
}

func (a *audience) wake() {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	wakeAll(a.followers)
}

func (a *audience) changed() {
	a.changes++
	wakeAll(a.followers)
}

func (a *audience) changeCount() int {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return a.changes
}

// add returns whether the follower is the first.
func (a *audience) add(follower waker) bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.followers = append(a.followers, follower)
	return len(a.followers) == 1
}

func (a *audience) remove(follower waker) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.followers = without(a.followers, follower)
}

// count notes that a side's player has begun to follow in this process, with 1, or stopped, with -1.
func (a *audience) count(side mancala.Side, change int) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.local[side] += change
	a.elsewhere[side], a.lastHere[side] = a.isElsewhere(side), time.Now()
	a.changed()
}

// hear takes another process's word for whether a side's player follows the game there.
func (a *audience) hear(side mancala.Side, here bool) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.isElsewhere(side) != here {
		a.changed()
	}
	a.elsewhere[side], a.lastHere[side] = here, time.Now()
}

func (a *audience) isElsewhere(side mancala.Side) bool {
	return a.elsewhere[side] && time.Since(a.lastHere[side]) < remotePresence
}

func (a *audience) isLocal(side mancala.Side) bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return a.local[side] > 0
}

// restartAbsence counts any absence from now.
func (a *audience) restartAbsence() {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	for _, side := range game.Sides {
		a.elsewhere[side], a.lastHere[side] = a.isElsewhere(side), time.Now()
	}
	a.changed()
}

func (a *audience) presence() (presence game.Presence) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	for _, side := range game.Sides {
		if presence.Here[side] = a.local[side] > 0 || a.isElsewhere(side); !presence.Here[side] {
			presence.Away[side] = time.Since(a.lastHere[side]).Milliseconds()
		}
	}
	return presence
}
