package expert

import (
	"cmp"
	"sync/atomic"
	"time"

	"github.com/sower/sower/internal/search/control"
)

const (
	// pollEvery is few enough moves that even long relays on the wide board notice a stop
	// within milliseconds.
	pollEvery   = 512
	reportEvery = 50 * time.Millisecond
)

// clock enforces a search's limits of time and nodes. Its threads share it.
type clock struct {
	budget    control.Budget
	nodes     atomic.Uint64
	pollEvery uint64
	// The stage under way ends at this share of the limits, or when halted.
	stageEnd float64
	halted   atomic.Bool
	// minNodes suspends the limits until the first iteration has found a whole turn.
	minNodes uint64

	depth    int // of the last iteration, for reports
	progress *control.Throttle
}

// spent returns the share of its time or its nodes that a search has used, whichever is more.
func (c *clock) spent() float64 { return c.budget.Spent(c.nodes.Load()) }

// timeForMove is finite even if the search has no limit, so that each stage gets some
// time.
func (s *search[P]) timeForMove() time.Duration {
	return min(cmp.Or(s.request.Usual, s.request.Time), s.request.Time, 10*time.Minute)
}

// shareOfMove returns the share of the limits that a move usually takes.
func (s *search[P]) shareOfMove() float64 {
	if s.request.Nodes > 0 {
		return 1
	}
	return float64(s.timeForMove()) / float64(s.request.Time)
}

// beginStage starts a stage that ends at a share of the limits. No other thread may be running.
func (s *search[P]) beginStage(share float64) {
	s.stageEnd, s.main.stopped = min(share, 1), false
	s.halted.Store(false)
}

func (w *worker[P]) poll() {
	w.nodes.Add(w.uncounted)
	w.uncounted = 0
	w.stopped = control.Err(w.ctx) != nil || w.halted.Load() || w.spent() >= w.stageEnd && w.nodes.Load() >= w.minNodes
	if w == w.main {
		w.showProgress()
	}
}

func (s *search[P]) showProgress() {
	if s.request.Progress != nil {
		s.progress.Do(func() { s.request.Progress(min(1, s.spent()), s.depth+1, s.nodes.Load()) })
	}
}

// timeManager decides, in a game on a clock, whether to begin another iteration. It allows
// more time while the best move keeps changing.
type timeManager struct{ instability float64 }

// softLimit returns the share of the usual time after which no iteration is begun.
func (p *timeManager) softLimit(before, now iteration) float64 {
	if p.instability *= 0.7; now.moves[0].child != before.moves[0].child {
		p.instability++
	}
	return 0.6 + 0.6*p.instability
}
