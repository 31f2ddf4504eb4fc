package play

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
)

const (
	// pollInterval is how soon a timeout is recorded, or a clock started.
	pollInterval = 250 * time.Millisecond
	// catchUpInterval is how soon followers hear of a change that another process made.
	catchUpInterval = time.Second
	cleanUpInterval = time.Hour
	// timeoutsAtOnce share their syncs to disk.
	timeoutsAtOnce = 32
)

// StartReferee lets the Service take games between friends, before its first call. The Referee
// keeps time for one venue. If it is alone in that, the time since the last one stopped is an
// outage, however short. It works until the context ends; wait returns once it has stored that moment.
func (s *Service) StartReferee(ctx context.Context, store Store, venue model.Venue, alone bool, warn func(error)) (r *Referee, wait func(), err error) {
	r = &Referee{store: store, clock: &clock{store: store, venue: venue}, warn: warn, rooms: map[string]*room{}}
	running, err := store.RunningClocks(ctx, venue)
	if err == nil && alone && running > 0 {
		_, err = r.clock.beat(ctx, 0, 0)
	}
	if err != nil {
		return nil, nil, err
	}
	s.referee = r
	var loops sync.WaitGroup
	loops.Go(func() {
		repeat(ctx, pollInterval, func() { r.keepTime(ctx, heartbeatInterval) })
		r.keepTime(context.WithoutCancel(ctx), 0)
	})
	loops.Go(func() { repeat(ctx, pollInterval, r.timeouts(ctx)) })
	loops.Go(func() { repeat(ctx, pollInterval, func() { r.startClocks(ctx) }) })
	loops.Go(func() { repeat(ctx, catchUpInterval, func() { r.catchUp(ctx) }) })
	loops.Go(func() {
		cleanUp := func() { _ = store.RemoveAbandoned(ctx, time.Now().UnixMilli()) } // the next round tries again
		cleanUp()
		repeat(ctx, cleanUpInterval, cleanUp)
	})
	return r, loops.Wait, nil
}

func repeat(ctx context.Context, interval time.Duration, work func()) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			work()
		}
	}
}

// keepTime stores a heartbeat while any clock runs. A fault of the store is reported by the moves that meet it.
func (r *Referee) keepTime(ctx context.Context, age int64) {
	if _, ok := r.clock.recent(age); ok {
		return
	}
	if running, _ := r.store.RunningClocks(ctx, r.clock.venue); running > 0 {
		_, _ = r.clock.beat(ctx, age, outageTolerance)
	}
}

// timeouts returns the work of ending the games whose time is up. It warns once of a game that it cannot end.
func (r *Referee) timeouts(ctx context.Context) func() {
	var warned sync.Map
	return func() {
		latest, ok := r.clock.recent(heartbeatTrusted)
		if !ok { // no clock runs, or this is an outage
			return
		}
		ids, _ := r.store.DueTimeouts(ctx, r.clock.venue, time.Now().UnixMilli()-latest.Paused) // the next round tries again
		var ending errgroup.Group
		ending.SetLimit(timeoutsAtOnce)
		for _, id := range ids {
			ending.Go(func() error {
				_, err := r.change(ctx, model.Caller{}, id, func(room *room, _ game.Time) (*game.State, error) { return room.state, nil })
				if err != nil && ctx.Err() == nil && !errors.Is(err, model.ErrNotFound) {
					if _, before := warned.LoadOrStore(id, true); !before {
						r.warn(err)
					}
				}
				return nil
			})
		}
		_ = ending.Wait() // none returns an error
	}
}

func (r *Referee) openRooms() map[string]*room {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return maps.Clone(r.rooms)
}

// startClocks starts those of the games that both players are now following.
func (r *Referee) startClocks(ctx context.Context) {
	for id, open := range r.openRooms() {
		if !open.mutex.TryLock() { // it is being changed, and the next round will see to it
			continue
		}
		ready := open.state != nil && open.state.ClockCanStart() && open.present[0] > 0 && open.present[1] > 0
		open.mutex.Unlock()
		if ready {
			// The next round tries again.
			_, _ = r.change(ctx, model.Caller{}, id, func(room *room, now game.Time) (*game.State, error) { return room.state.StartClock(now) })
		}
	}
}

// catchUp wakes the followers of games that another process has changed, or that have been deleted.
func (r *Referee) catchUp(ctx context.Context) {
	rooms := r.openRooms()
	if len(rooms) == 0 {
		return
	}
	revisions, err := r.store.SharedRevisions(ctx, slices.Collect(maps.Keys(rooms)))
	if err != nil { // the next round tries again
		return
	}
	for id, room := range rooms {
		if !room.mutex.TryLock() {
			continue
		}
		if revision, exists := revisions[id]; room.state != nil && (!exists || revision > room.state.Revision) {
			room.state, room.views = nil, nil
			room.wake()
		}
		room.mutex.Unlock()
	}
}

// Rooms returns how many games are being followed or changed in this process.
func (r *Referee) Rooms() int {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return len(r.rooms)
}
