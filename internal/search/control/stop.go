// Package control is the plumbing that every search shares: deadlines, worker threads and
// progress reports.
//
// None of it waits for a timer. Under GOOS=js there is one thread and no pre-emption, so
// no timer fires while a search runs, and a context's deadline passes unseen. A search
// calls [Err] every millisecond or so instead, which reads the clock and, in that build,
// lets other goroutines and the JavaScript event loop run.
package control

import (
	"context"
	"time"
)

// Err is ctx.Err, except that it reads the clock to see whether the deadline has passed.
//
// Under GOOS=js it may block until the event loop has run. A search must therefore have
// a goroutine of its own, and not run inside a js.Func, which holds up that loop.
func Err(ctx context.Context) error {
	yield(ctx)
	if err := ctx.Err(); err != nil {
		return err
	}
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) <= 0 {
		return context.DeadlineExceeded
	}
	return nil
}

type backgroundKey struct{}

// InBackground marks work that can wait. Where there is one thread, it pauses while a search runs.
func InBackground(ctx context.Context) context.Context {
	return context.WithValue(ctx, backgroundKey{}, true)
}

// AwaitDone waits briefly for a context whose deadline has passed to become done. [Err] can
// notice the deadline before the context's timer fires, and callers use ctx.Err to learn why a
// search ended.
func AwaitDone(ctx context.Context) {
	const grace = 20 * time.Millisecond
	if ctx.Err() == nil && Err(ctx) != nil {
		Await(context.WithoutCancel(ctx), ctx.Done(), grace)
	}
}

// Await blocks until a channel is closed, and reports whether it was. It gives up after
// limit, or when the context ends.
func Await(ctx context.Context, closed <-chan struct{}, limit time.Duration) bool {
	if deadline, ok := ctx.Deadline(); ok {
		limit = min(limit, time.Until(deadline))
	}
	select {
	case <-closed:
	case <-ctx.Done():
	case <-time.After(limit): // timers do fire while a goroutine is blocked
	}
	select {
	case <-closed:
		return true
	default:
		return false
	}
}

// Budget is the time and the nodes that a search may use. Unlike the end of its context,
// running out of them is no error.
type Budget struct {
	Started time.Time
	Time    time.Duration
	Nodes   uint64 // 0 for no limit
}

// Elapsed returns the time since the search started.
func (b *Budget) Elapsed() time.Duration { return time.Since(b.Started) }

// Spent returns the share of the time or of the nodes that is used, whichever is more.
// The budget has run out at 1.
func (b *Budget) Spent(nodes uint64) float64 {
	share := float64(b.Elapsed()) / float64(max(b.Time, 1))
	if b.Nodes > 0 {
		share = max(share, float64(nodes)/float64(b.Nodes))
	}
	return share
}
