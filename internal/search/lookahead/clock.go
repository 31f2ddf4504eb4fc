package lookahead

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/sower/sower/internal/search/control"
)

const (
	// pollEvery is few enough nodes that even long relays on the wide board notice
	// a stop within milliseconds.
	pollEvery   = 512
	reportEvery = 50 * time.Millisecond
	// growthPerTurn is the effective branching factor: about how many times more work each
	// further turn takes.
	growthPerTurn = 3
)

type clock struct {
	ctx      context.Context
	budget   control.Budget
	progress *control.Throttle
	nextPoll uint64
	fraction float64
	stopped  bool
}

func newClock(ctx context.Context, request Request) clock {
	return clock{
		ctx:      ctx,
		budget:   control.Budget{Started: time.Now(), Time: request.Time, Nodes: request.Nodes},
		progress: control.NewThrottle(reportEvery),
		nextPoll: min(cmp.Or(request.Nodes, pollEvery), pollEvery),
	}
}

// poll stops the search if it is cancelled or out of time or nodes, and reports progress.
func (s *search[P]) poll(ply int) {
	s.nextPoll = min(s.nodes+pollEvery, cmp.Or(s.request.Nodes, math.MaxUint64))
	s.stopped = control.Err(s.ctx) != nil || s.budget.Spent(s.nodes) >= 1
	if s.request.Progress != nil {
		s.progress.Do(func() {
			s.fraction = min(1, max(s.fraction, s.workDone(ply), s.budget.Spent(0)))
			s.request.Progress(s.fraction, s.turns, s.nodes)
		})
	}
}

// workDone estimates the share of all the iterations that is finished, from the moves that
// have been tried on the way to a ply.
func (s *search[P]) workDone(ply int) float64 {
	done, share := 0.0, 1.0
	for i := range s.stack[:ply] {
		share /= float64(s.stack[i].count)
		done += share * float64(s.stack[i].tried)
	}
	through := func(turns int) float64 { return math.Pow(growthPerTurn, float64(turns)) - 1 }
	before := through(s.turns - 1)
	return (before + done*(through(s.turns)-before)) / through(s.request.Turns)
}
