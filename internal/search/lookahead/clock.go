package lookahead

import (
	"math"
	"time"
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
	done       <-chan struct{}
	started    time.Time
	nextPoll   uint64
	nextReport time.Duration
	fraction   float64
	stopped    bool
}

// poll stops the search if it is cancelled or out of time or nodes, and reports progress.
func (s *search[P]) poll(ply int) {
	s.nextPoll = s.nodes + pollEvery
	elapsed := time.Since(s.started)
	select {
	case <-s.done:
		s.stopped = true
	default:
		s.stopped = elapsed >= s.request.Time
	}
	if limit := s.request.Nodes; limit > 0 {
		s.nextPoll, s.stopped = min(s.nextPoll, limit), s.stopped || s.nodes >= limit
	}
	if s.request.Progress != nil && elapsed >= s.nextReport {
		s.nextReport = elapsed + reportEvery
		s.fraction = min(1, max(s.fraction, s.workDone(ply), float64(elapsed)/float64(s.request.Time)))
		s.request.Progress(s.fraction, s.turns, s.nodes)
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
