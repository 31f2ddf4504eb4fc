package server

import (
	"sync"
	"time"

	"github.com/sower/sower/internal/analysis"
	"github.com/sower/sower/solve"
)

// solverRest is how long an idle solver keeps its memory.
const solverRest = 2 * time.Minute

// analysts lends out analysts. It keeps the one last returned for a while, since the
// next position is likely to need the endgame table that it has built.
type analysts struct {
	options solve.Options

	mutex sync.Mutex
	idle  *analysis.Analyst
	timer *time.Timer
}

// lend calls work with the idle analyst, or else a new one.
func (p *analysts) lend(work func(*analysis.Analyst) error) error {
	analyst := p.swap(nil)
	if analyst == nil {
		analyst = analysis.NewAnalyst(p.options)
	}
	defer p.keep(analyst)
	return work(analyst)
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
