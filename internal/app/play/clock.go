package play

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
)

// These are in milliseconds. A heartbeat is stored at each interval, and is trusted until it
// has nearly the age at which another process would take the gap for an outage.
const (
	heartbeatInterval = 1000
	heartbeatTrusted  = 2500
	outageTolerance   = 3000
)

// clock tells a venue's clock time, from the store's [model.Heartbeat].
type clock struct {
	store   Store
	venue   model.Venue
	latest  atomic.Pointer[model.Heartbeat] // that this process knows of
	beating sync.Mutex
	// shared says that other processes keep it too, and may have noted an outage since the latest heartbeat.
	shared bool
	// interrupted says that the store has failed since this process's last heartbeat. The gap is
	// then an outage, however short.
	interrupted atomic.Bool
}

// clockOf returns a game's clock. That of the other venue is kept by other processes, so it is never cached.
func (r *Referee) clockOf(state *game.State) *clock {
	if venue := state.Venue(); venue != r.clock.venue {
		return &clock{store: r.store, venue: venue}
	}
	return r.clock
}

// recent returns the latest heartbeat, and whether it is less than so many milliseconds old.
func (c *clock) recent(age int64) (model.Heartbeat, bool) {
	latest := c.latest.Load()
	if latest == nil || c.interrupted.Load() {
		return model.Heartbeat{}, false
	}
	gap := time.Now().UnixMilli() - latest.At
	return *latest, 0 <= gap && gap < age
}

// beat stores a heartbeat, unless there is one of less than some age.
func (c *clock) beat(ctx context.Context, age, tolerance int64) (model.Heartbeat, error) {
	if latest, ok := c.recent(age); ok {
		return latest, nil
	}
	c.beating.Lock()
	defer c.beating.Unlock()
	if latest, ok := c.recent(age); ok {
		return latest, nil
	}
	if c.interrupted.Load() {
		tolerance = 0
	}
	latest, err := c.store.ChangeHeartbeat(ctx, c.venue, func(last model.Heartbeat) model.Heartbeat { return last.Next(time.Now().UnixMilli(), tolerance) })
	if err == nil {
		c.latest.Store(&latest)
	}
	c.interrupted.Store(err != nil && ctx.Err() == nil)
	return latest, err
}

// toChange returns the time of a change that arrived at some moment. Nobody is charged for the wait since then.
func (c *clock) toChange(ctx context.Context, timed bool, arrived time.Time) (game.Time, error) {
	if !timed {
		return game.Time{Wall: model.Now()}, nil
	}
	if c.shared {
		stored, err := c.store.Heartbeat(ctx, c.venue)
		if err != nil {
			return game.Time{}, err
		}
		c.latest.Store(&stored)
	}
	latest, err := c.beat(ctx, heartbeatTrusted, outageTolerance)
	now := model.Now()
	return game.Time{Wall: now, Clock: now.UnixMilli() - latest.Paused, Refund: max(now.Sub(arrived).Milliseconds(), 0)}, err
}

// toRead returns the time for showing a game, and writes nothing. During an outage it stands still.
func (c *clock) toRead(ctx context.Context, state *game.State) (now game.Time, err error) {
	if !state.NeedsTime() {
		return now, nil
	}
	latest, ok := c.recent(heartbeatTrusted)
	if !ok {
		latest, err = c.store.Heartbeat(ctx, c.venue)
	}
	return game.Time{Clock: latest.Next(time.Now().UnixMilli(), outageTolerance).ClockTime()}, err
}
