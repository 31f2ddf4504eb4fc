package server

import (
	"sync"
	"time"

	"github.com/sower/sower/internal/analysis"
	"github.com/sower/sower/solve"
)

const (
	// studiesAtOnce caps the analyses and reviews, each of which has a solver.
	studiesAtOnce = 2
	solverMemory  = 512 << 20
	// solverRest is how long an idle solver keeps its memory.
	solverRest = 2 * time.Minute
)

// analysts lends out analysts. It keeps the one last returned for a while, since the
// next position is likely to need the endgame table that it has built.
type analysts struct {
	options solve.Options

	mutex sync.Mutex
	idle  *analysis.Analyst
	timer *time.Timer
}

func newAnalysts(config Config) *analysts {
	return &analysts{options: solve.Options{
		Threads: 1, Memory: min(solverMemory, solve.DefaultMemory()/studiesAtOnce), Data: config.DataDir, Warn: config.Warn,
	}}
}

// borrow returns an analyst, to be given back with keep.
func (p *analysts) borrow() *analysis.Analyst {
	if analyst := p.swap(nil); analyst != nil {
		return analyst
	}
	return analysis.NewAnalyst(p.options)
}

// keep makes an analyst the idle one, or nil for none, and closes the one before.
func (p *analysts) keep(analyst *analysis.Analyst) {
	if old := p.swap(analyst); old != nil {
		old.Close()
	}
}

func (p *analysts) swap(analyst *analysis.Analyst) (old *analysis.Analyst) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.timer != nil {
		p.timer.Stop()
	}
	if analyst != nil {
		p.timer = time.AfterFunc(solverRest, p.close)
	}
	old, p.idle = p.idle, analyst
	return old
}

// close releases the idle analyst's memory.
func (p *analysts) close() { p.keep(nil) }
