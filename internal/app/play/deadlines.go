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
	// pollInterval is how soon a timeout is recorded.
	pollInterval = 250 * time.Millisecond
	// At each catchUpInterval, up to catchUpsAtOnce games are checked for a change that no bus has told of.
	catchUpInterval = time.Second
	catchUpsAtOnce  = 500
	cleanUpInterval = time.Hour
	// timeoutsAtOnce share their syncs to disk.
	timeoutsAtOnce = 32
)

// RefereeConfig is what a [Referee] works with.
type RefereeConfig struct {
	Store Store
	Bus   Bus // nil unless the site has several processes
	// Venue is the one that it keeps time for.
	Venue model.Venue
	Warn  func(error)
}

// AddReferee lets the Service take games between friends, before its first call. Without
// [Referee.Start], nothing happens in them unless it is asked for.
func (s *Service) AddReferee(config RefereeConfig) *Referee {
	r := &Referee{
		store: config.Store, bus: config.Bus, clock: &clock{store: config.Store, venue: config.Venue, shared: config.Bus != nil}, warn: config.Warn,
		rooms: map[string]*room{}, people: watchers{wakers: map[string][]waker{}},
	}
	s.referee = r
	return r
}

// Start keeps the time and acts on deadlines until the context ends; wait returns once it has
// stored that moment. If no other Referee may be keeping the venue's time, the gap since the
// last heartbeat is an outage, however short.
func (r *Referee) Start(ctx context.Context, mayBeAlone bool) (wait func(), err error) {
	running, err := r.store.RunningClocks(ctx, r.clock.venue)
	if err == nil && mayBeAlone && running > 0 {
		_, err = r.clock.beat(ctx, 0, 0)
	}
	if err != nil {
		return nil, err
	}
	var loops sync.WaitGroup
	loops.Go(func() {
		Repeat(ctx, pollInterval, func() { r.keepTime(ctx, heartbeatInterval) })
		r.keepTime(context.WithoutCancel(ctx), 0)
	})
	loops.Go(func() { Repeat(ctx, pollInterval, r.timeouts(ctx)) })
	loops.Go(func() { Repeat(ctx, catchUpInterval, r.catchUpInTurn(ctx)) })
	loops.Go(func() {
		cleanUp := func() { _ = r.store.RemoveAbandoned(ctx, time.Now().UnixMilli()) } // the next round tries again
		cleanUp()
		Repeat(ctx, cleanUpInterval, cleanUp)
	})
	if r.bus != nil {
		loops.Go(func() { r.bus.Listen(ctx, r.receive, func(connected bool) { r.busConnected(ctx, connected) }) })
	}
	return loops.Wait, nil
}

// Repeat does some work at each interval until the context ends.
func Repeat(ctx context.Context, interval time.Duration, work func()) {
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
	if running, err := r.store.RunningClocks(ctx, r.clock.venue); running > 0 {
		_, _ = r.clock.beat(ctx, age, outageTolerance)
	} else if err != nil && ctx.Err() == nil {
		r.clock.interrupted.Store(true)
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

// catchUpInTurn returns the work of checking the next few rooms against the store.
func (r *Referee) catchUpInTurn(ctx context.Context) func() {
	var unchecked map[string]*room
	return func() {
		if len(unchecked) == 0 {
			unchecked = r.openRooms()
		}
		some := map[string]*room{}
		for id, room := range unchecked {
			if len(some) == catchUpsAtOnce {
				break
			}
			some[id] = room
			delete(unchecked, id)
		}
		r.catchUp(ctx, some)
	}
}

// catchUp wakes the followers of games that another process has changed unannounced, or that have been deleted.
func (r *Referee) catchUp(ctx context.Context, rooms map[string]*room) {
	if len(rooms) == 0 {
		return
	}
	revisions, err := r.store.SharedRevisions(ctx, slices.Collect(maps.Keys(rooms)))
	if err != nil { // a later round tries again
		return
	}
	for id, room := range rooms {
		if !room.mutex.TryLock() {
			continue
		}
		if revision, exists := revisions[id]; room.state != nil && (!exists || revision > room.state.Revision) {
			room.state, room.views = nil, nil
			room.audience.wake()
		}
		room.mutex.Unlock()
	}
}
