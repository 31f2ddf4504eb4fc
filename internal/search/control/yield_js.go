package control

import (
	"context"
	"runtime"
	"syscall/js"
	"time"
)

const (
	goroutineTimeSlice = 4 * time.Millisecond  // before another goroutine gets the thread
	eventLoopTimeSlice = 25 * time.Millisecond // before JavaScript gets it
	backgroundPause    = 50 * time.Millisecond // after a search, before background work goes on
)

// There is one thread, so these need no lock.
var (
	switchAt, pauseAt, searchedAt time.Time
	// eventLoopRan is closed by the next turn of the event loop. It is nil if no search has
	// yielded since the last.
	eventLoopRan chan struct{}

	onTimeout = js.FuncOf(func(js.Value, []js.Value) any {
		close(eventLoopRan)
		eventLoopRan = nil
		return nil
	})
)

// yield shares the thread. Go returns to JavaScript only when every goroutine is blocked,
// so all searches wait on one channel; with time.Sleep, two would take turns for ever.
func yield(ctx context.Context) {
	now := time.Now()
	if ctx.Value(backgroundKey{}) == nil {
		searchedAt = now
	}
	for ctx.Value(backgroundKey{}) != nil && now.Sub(searchedAt) < backgroundPause && ctx.Err() == nil {
		time.Sleep(backgroundPause)
		now = time.Now()
	}
	switch {
	case eventLoopRan == nil:
		// Set ahead, the timeout is overdue when it is awaited, and so costs no idle time.
		eventLoopRan, pauseAt = make(chan struct{}), now.Add(eventLoopTimeSlice)
		js.Global().Call("setTimeout", onTimeout, 0)
	case now.Before(switchAt):
	case now.Before(pauseAt):
		switchAt = now.Add(goroutineTimeSlice)
		runtime.Gosched()
	default:
		<-eventLoopRan
		switchAt = time.Now().Add(goroutineTimeSlice)
	}
}
