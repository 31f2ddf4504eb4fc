package bao

import (
	"cmp"
	"context"
	"math"
	"sync/atomic"
	"time"

	"github.com/sower/sower/internal/search/control"
)

const (
	pollEvery   = 256 // nodes, which take some tens of microseconds
	reportEvery = 50 * time.Millisecond
)

// limits are what ends a search. Its threads share them.
type limits struct {
	ctx    context.Context
	budget control.Budget
	nodes  atomic.Uint64
	halted atomic.Bool
}

// newLimits takes 0 for no limit.
func newLimits(ctx context.Context, most time.Duration, nodes uint64) *limits {
	return &limits{ctx: ctx, budget: control.Budget{Started: time.Now(), Time: cmp.Or(most, math.MaxInt64), Nodes: nodes}}
}

func (l *limits) spent() float64 { return l.budget.Spent(l.nodes.Load()) }

// clock counts one thread's nodes, and tells it when to stop.
type clock struct {
	*limits
	uncounted, pollAt uint64
	stopped           bool
	progress          func() // unless nil, called now and then
	throttle          *control.Throttle
}

func newClock(l *limits, progress func()) clock {
	c := clock{limits: l, pollAt: min(cmp.Or(l.budget.Nodes, pollEvery), pollEvery), progress: progress}
	if progress != nil {
		c.throttle = control.NewThrottle(reportEvery)
	}
	return c
}

func (c *clock) count(nodes int) {
	if c.uncounted += uint64(nodes); c.uncounted >= c.pollAt {
		c.poll()
	}
}

func (c *clock) poll() {
	c.nodes.Add(c.uncounted)
	c.uncounted = 0
	c.stopped = c.stopped || control.Err(c.ctx) != nil || c.halted.Load() || c.spent() >= 1
	if c.progress != nil {
		c.throttle.Do(c.progress)
	}
}

func (c *clock) counted() uint64 { return c.nodes.Load() + c.uncounted }
