package control

import (
	"runtime"
	"syscall/js"
	"time"
)

const (
	goroutineSlice = 4 * time.Millisecond  // before another goroutine gets the thread
	eventLoopSlice = 25 * time.Millisecond // before JavaScript gets it
)

// There is one thread, so these need no lock.
var (
	switchAt, pauseAt time.Time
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
func yield() {
	switch now := time.Now(); {
	case eventLoopRan == nil:
		// Set ahead, the timeout is overdue when it is awaited, and so costs no idle time.
		eventLoopRan, pauseAt = make(chan struct{}), now.Add(eventLoopSlice)
		js.Global().Call("setTimeout", onTimeout, 0)
	case now.Before(switchAt):
	case now.Before(pauseAt):
		switchAt = now.Add(goroutineSlice)
		runtime.Gosched()
	default:
		<-eventLoopRan
		switchAt = time.Now().Add(goroutineSlice)
	}
}
