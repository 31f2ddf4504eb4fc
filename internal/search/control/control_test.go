package control

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
)

func TestErrReadsTheClock(t *testing.T) {
	cancelled, cancel := context.WithCancel(testkit.SilentDeadline(0))
	cancel()
	derived, release := context.WithTimeout(testkit.SilentDeadline(0), time.Hour)
	defer release()
	for name, c := range map[string]struct {
		ctx  context.Context
		want error
	}{
		"no deadline": {t.Context(), nil},
		"ahead":       {testkit.SilentDeadline(time.Hour), nil},
		"passed":      {testkit.SilentDeadline(0), context.DeadlineExceeded},
		"a parent's":  {derived, context.DeadlineExceeded},
		"cancelled":   {cancelled, context.Canceled},
	} {
		if got := Err(c.ctx); !errors.Is(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAwaitEndsAtADeadlineAndPrefersTheChannel(t *testing.T) {
	closed := make(chan struct{})
	if Await(testkit.SilentDeadline(time.Millisecond), closed, time.Hour) {
		t.Error("an open channel was taken for closed")
	}
	close(closed)
	for range 20 {
		if !Await(testkit.SilentDeadline(0), closed, 0) {
			t.Fatal("a closed channel was missed")
		}
	}
}

func TestABudgetCountsWhicheverRunsOutFirst(t *testing.T) {
	b := Budget{Started: time.Now().Add(-time.Hour), Time: 4 * time.Hour, Nodes: 100}
	if byTime, byNodes := b.Spent(1), b.Spent(50); byTime < 0.25 || byTime > 0.3 || byNodes != 0.5 {
		t.Errorf("got %v and %v", byTime, byNodes)
	}
}

func TestForEachRunsEveryJobOnce(t *testing.T) {
	for _, threads := range []int{0, 1, 3, 200} {
		runs := make([]int, 100)
		err := ForEach(t.Context(), threads, len(runs), func(thread, job int) error {
			if runs[job]++; thread >= max(threads, 1) {
				t.Errorf("thread %d of %d ran", thread, threads)
			}
			return nil
		})
		if err != nil || slices.Min(runs) != 1 || slices.Max(runs) != 1 {
			t.Errorf("%d threads: got %v, %v", threads, runs, err)
		}
	}
}

func TestForEachStopsAtAnErrorOrADeadline(t *testing.T) {
	const endless = 1 << 30
	failure := errors.New("no more seeds")
	for want, ctx := range map[error]context.Context{failure: t.Context(), context.DeadlineExceeded: testkit.SilentDeadline(0)} {
		err := ForEach(ctx, 3, endless, func(_, job int) error {
			if job == 5 {
				return failure
			}
			return nil
		})
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestAThrottleDropsReportsThatAreEarlyOrOverlap(t *testing.T) {
	reports, eager := 0, NewThrottle(0)
	NewThrottle(time.Hour).Do(func() { t.Error("a report came early") })
	for range 2 {
		eager.Do(func() {
			reports++
			eager.Do(func() { t.Error("two reports overlap") })
		})
	}
	if reports != 2 {
		t.Errorf("got %d reports", reports)
	}
}

// The work never blocks, so under GOOS=js this also shows that Err lets the reporter run.
func TestWatchReportsWhileWorkIsBusyAndOutlastsIt(t *testing.T) {
	var ended atomic.Bool
	defer func() {
		if got := recover(); got != t || !ended.Load() {
			t.Errorf("recovered %v; the work had ended: %t", got, ended.Load())
		}
	}()
	err := Watch(t.Context(), time.Millisecond, func() { panic(t) }, func(ctx context.Context, tick func()) error {
		for Err(ctx) == nil {
			tick()
		}
		ended.Store(true)
		return nil
	})
	t.Errorf("Watch returned %v", err)
}
