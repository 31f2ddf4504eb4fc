package study

import (
	"slices"
	"sync"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/solve"
)

// analystIdleTime is how long idle analysts keep their memory.
const analystIdleTime = 2 * time.Minute

// analystPool lends out analysts, and keeps them for a while afterwards, since the next
// position is likely to need the endgame tables that they have built. There are never
// more than have been lent at once.
type analystPool struct {
	options solve.Options
	books   *book.Cache

	mutex sync.Mutex
	idle  []*analysis.Analyst // the last one back is the first out
	timer *time.Timer
}

func (p *analystPool) lend(work func(*analysis.Analyst) error) error {
	analyst := p.take()
	defer p.keep(analyst)
	return work(analyst)
}

func (p *analystPool) take() *analysis.Analyst {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	last := len(p.idle) - 1
	if last < 0 {
		return analysis.NewAnalyst(p.options, p.books)
	}
	analyst := p.idle[last]
	p.idle = slices.Delete(p.idle, last, last+1)
	return analyst
}

func (p *analystPool) keep(analyst *analysis.Analyst) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, analyst)
	if p.timer == nil {
		p.timer = time.AfterFunc(analystIdleTime, p.close)
	}
	p.timer.Reset(analystIdleTime)
}

// close releases the memory of the idle analysts.
func (p *analystPool) close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, analyst := range p.idle {
		analyst.Close()
	}
	p.idle = nil
}
