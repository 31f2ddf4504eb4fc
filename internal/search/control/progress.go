package control

import (
	"context"
	"sync"
	"time"
)

// Throttle spaces out progress reports, which any thread may offer.
type Throttle struct {
	interval time.Duration
	mutex    sync.Mutex
	last     time.Time
}

// NewThrottle returns a throttle whose first report is due after one interval.
func NewThrottle(interval time.Duration) *Throttle {
	return &Throttle{interval: interval, last: time.Now()}
}

// Do calls report if one is due and none is under way.
func (t *Throttle) Do(report func()) {
	if !t.mutex.TryLock() {
		return
	}
	defer t.mutex.Unlock()
	if now := time.Now(); now.Sub(t.last) >= t.interval {
		t.last = now
		report()
	}
}

// Watch runs work on another goroutine, and report on this one. The work calls tick often,
// from any thread; that leads to a report at most once in each interval, and never waits
// for one.
func Watch(ctx context.Context, interval time.Duration, report func(), work func(ctx context.Context, tick func()) error) error {
	ctx, cancel := context.WithCancel(ctx)
	throttle, due, finished := NewThrottle(interval), make(chan struct{}, 1), make(chan struct{})
	tick := func() {
		throttle.Do(func() {
			select {
			case due <- struct{}{}:
			default:
			}
		})
	}
	return Parallel(2, func(thread int) error {
		if thread == 1 {
			defer close(finished)
			return work(ctx, tick)
		}
		defer cancel() // ends the work if report panics
		for {
			select {
			case <-due:
				report()
			case <-finished:
				return nil
			}
		}
	})
}
