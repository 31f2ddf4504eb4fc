package proof

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/sower/sower/internal/search/control"
)

const (
	never      = math.MaxInt32
	checkEvery = 256 // nodes
	claimBits  = 12
)

// sharedState is what the threads share. They all search from the root, and spread out by
// deferring the moves that another has claimed (Weill's ABDADA).
type sharedState[P comparable] struct {
	backend       backend[P]
	workers       []*worker[P]
	cyclic        bool // positions can recur
	pathDependent bool // and a value then depends on the path
	shareFrom     int  // the fewest seeds at which a move is worth claiming
	maxPending    int  // pending results that a worker may hold
	failures      failureCache
	// keepGoing is polled by every thread, and stops the search by returning false.
	keepGoing func() bool
	guard     func(work func() error) error // as endgame.Table.Guard

	claims [1 << claimBits]atomic.Uint64
	nodes  atomic.Uint64 // of all the threads and runs, move ordering included
	limit  atomic.Uint64 // the run ends at this many nodes; 0 once any thread has stopped
}

// claim marks a position as being searched, unless it already is. Claims affect only
// move order, so a race or a collision does no harm.
func (c *sharedState[P]) claim(key uint64) bool {
	slot := &c.claims[key>>(64-claimBits)]
	if slot.Load() == key|1 {
		return false
	}
	slot.Store(key | 1)
	return true
}

func (c *sharedState[P]) release(key uint64) { c.claims[key>>(64-claimBits)].CompareAndSwap(key|1, 0) }

// checkAbort aborts the search if the run is over, or the subtree that another thread has
// already decided.
func (w *worker[P]) checkAbort(ply int) {
	if w.addNodes() >= w.limit.Load() || !w.keepGoing() {
		w.abortPly = -1
		return
	}
	for at := w.root + 1; at < min(ply, w.abortPly) && w.frames[at].seeds >= w.shareFrom; at++ {
		if f := w.frames[at]; w.historyFree(at, f.node) && w.backend.probe(f.node).Decides(f.threshold) {
			w.abortPly = at
		}
	}
}

// test is one null-window search: does the mover gain at least threshold?
type test[P comparable] struct {
	history   []node[P] // since the last capture, where values depend on it
	root      node[P]
	threshold int
	attempt   attempt
}

// testResult is the outcome of a test that was not cut short.
type testResult struct {
	value  int // as from search
	winner int // the child that reaches the threshold, if one does
	proven bool
}

// run works on a test with the given number of threads, for about that many nodes at most.
func (c *sharedState[P]) run(q *test[P], threads int, nodes uint64) (result testResult, finished bool, err error) {
	c.limit.Store(c.nodes.Load() + nodes)
	var first sync.Once
	err = control.Parallel(threads, func(thread int) error {
		w := c.workers[thread]
		defer c.limit.Store(0)
		return c.guard(func() error {
			w.begin(q)
			value := w.search(w.root, q.root, q.threshold, 0)
			w.addNodes()
			if f := w.frames[w.root]; w.abortPly == never {
				first.Do(func() { result, finished = testResult{value, f.winner, !c.cyclic || f.dependsOn == proven}, true })
			}
			return nil
		})
	})
	return result, finished, err
}

// addNodes adds the worker's new nodes to the shared count, and returns the total.
func (w *worker[P]) addNodes() uint64 {
	fresh := w.nodes - w.reported
	w.reported += fresh
	return w.sharedState.nodes.Add(fresh)
}
