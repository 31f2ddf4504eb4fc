package app

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/sower/sower/internal/text/i18n"
)

const (
	// While a clock runs, the time is saved every pulse, under the settings of pulseOwner. After a
	// kill, a mover is charged only up to the last.
	pulseOwner   = "~referee"
	refereePulse = time.Second
	// A visitor's unused boards, invitations and deleted games are kept for idleTime.
	idleTime   = 7 * 24 * time.Hour
	pruneEvery = time.Hour
)

// StartReferee lets the App take games between friends, before its first call. The clocks that
// were running go on from where they were when the last referee stopped. The Referee works
// until the context ends; wait returns once it has noted that moment.
func (a *App) StartReferee(ctx context.Context, warn func(error)) (r *Referee, wait func(), err error) {
	store, ok := a.store.(SharedStore)
	if !ok {
		return nil, nil, i18n.NewError("no-friends-here", nil)
	}
	r = &Referee{app: a, store: store, warn: warn, rooms: map[string]*room{}}
	if err := r.resumeClocks(ctx); err != nil {
		return nil, nil, err
	}
	a.referee = r
	done := make(chan struct{})
	go func() {
		defer close(done)
		r.keepTime(ctx)
	}()
	return r, func() { <-done }, nil
}

func (r *Referee) resumeClocks(ctx context.Context) error {
	ids, err := r.store.Clocked(ctx)
	if err != nil || len(ids) == 0 {
		return err
	}
	saved, err := r.store.Settings(ctx, pulseOwner)
	if err != nil {
		return err
	}
	lastPulse, _ := strconv.ParseInt(string(saved), 10, 64) // with none, nothing is charged
	var games []*savedGame
	for _, id := range ids {
		if g, err := r.app.load(ctx, id); err != nil {
			r.warn(err)
		} else {
			g.charge(time.UnixMilli(lastPulse))
			games = append(games, g)
		}
	}
	rows := make([]StoredGame, len(games))
	for i, g := range games {
		g.live.Since = time.Now().UnixMilli()
		if rows[i], err = g.stored(); err != nil {
			return err
		}
	}
	if err := r.store.Refresh(ctx, rows); err != nil {
		return err
	}
	for _, g := range games {
		room := r.enter(g.ID)
		room.mutex.Lock()
		room.game = g
		r.watchFlag(room)
		room.mutex.Unlock()
		r.exit(g.ID, room)
	}
	return nil
}

// watchFlag sets a room's timer for its mover's flag, and keeps the room for as long as it is set.
func (r *Referee) watchFlag(watched *room) {
	g := watched.game
	left := time.Duration(g.leftAt(time.Now())[g.play.Position().Turn()]+1) * time.Millisecond
	switch running := g.live.Since != 0; {
	case running && watched.flag != nil:
		watched.flag.Reset(left)
	case running:
		r.countClock(watched, 1)
		watched.flag = time.AfterFunc(left, func() { r.onFlag(g.ID) })
	case watched.flag != nil:
		watched.flag.Stop()
		watched.flag = nil
		r.countClock(watched, -1)
	}
}

func (r *Referee) countClock(of *room, change int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	of.users, r.clocks = of.users+change, r.clocks+change
}

func (r *Referee) onFlag(id string) {
	r.mutex.Lock()
	stopped := r.stopped
	r.mutex.Unlock()
	if stopped {
		return
	}
	ctx := context.Background()
	if err := r.withRoom(ctx, id, func(room *room) error {
		err := r.dropFlag(ctx, room, time.Now())
		if err == nil {
			r.watchFlag(room)
		} else if room.flag != nil {
			room.flag.Reset(refereePulse)
		}
		return err
	}); err != nil && !errors.Is(err, ErrBusy) {
		r.warn(err)
	}
}

func (r *Referee) keepTime(ctx context.Context) {
	pulse, lasting := time.NewTicker(refereePulse), context.WithoutCancel(ctx)
	defer pulse.Stop()
	var pruned time.Time
	for stopping := false; !stopping; {
		select {
		case <-ctx.Done():
			stopping = true
		case <-pulse.C:
		}
		r.mutex.Lock()
		r.stopped = stopping
		clocks := r.clocks
		r.mutex.Unlock()
		// A fault of the store is reported by the moves that meet it.
		if clocks > 0 {
			_ = r.store.ChangeSettings(lasting, pulseOwner, func([]byte) ([]byte, error) { return strconv.AppendInt(nil, time.Now().UnixMilli(), 10), nil })
		}
		if time.Since(pruned) > pruneEvery && !stopping {
			pruned, _ = time.Now(), r.store.Prune(ctx, time.Now().Add(-idleTime))
		}
	}
}
