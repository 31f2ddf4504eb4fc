package proof

import (
	"cmp"
	"math"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

const (
	never      = math.MaxInt32
	checkEvery = 256 // nodes
	claimBits  = 12
)

// crew is what the threads share. They all search from the root, and spread out by
// leaving for later the moves that another has claimed (Weill's ABDADA).
type crew[P comparable] struct {
	space     space[P]
	workers   []*worker[P]
	cyclic    bool // positions can recur
	byPath    bool // and a value then depends on the path
	shareFrom int  // the fewest seeds at which a move is worth claiming
	mostHeld  int  // verdicts that a worker may hold
	notes     notes
	// carryOn is asked often, from every thread, whether the search is still wanted.
	carryOn func() bool
	guard   func(work func() error) error // as endgame.Table.Guard

	claims [1 << claimBits]atomic.Uint64
	nodes  atomic.Uint64 // of all the threads and runs, looks included
	limit  atomic.Uint64 // the run ends at so many nodes; 0 once any thread has stopped
}

// claim marks a position as being searched, unless it already is. Claims only steer
// the threads, so one that is lost or mistaken does no harm.
func (c *crew[P]) claim(key uint64) bool {
	slot := &c.claims[key>>(64-claimBits)]
	if slot.Load() == key|1 {
		return false
	}
	slot.Store(key | 1)
	return true
}

func (c *crew[P]) release(key uint64) { c.claims[key>>(64-claimBits)].CompareAndSwap(key|1, 0) }

// abandonIfUnwanted gives up the search if the run is over, or the part of it that another
// thread has settled.
func (w *worker[P]) abandonIfUnwanted(ply int) {
	if w.addNodes() >= w.limit.Load() || !w.carryOn() {
		w.abandon = -1
		return
	}
	for at := w.root + 1; at < min(ply, w.abandon) && w.frames[at].seeds >= w.shareFrom; at++ {
		if f := w.frames[at]; w.hashHolds(at, f.node) && w.space.probe(f.node).decides(f.need) {
			w.abandon = at
		}
	}
}

// question asks whether the mover gains at least need.
type question[P comparable] struct {
	history []node[P] // since the last capture, where values depend on it
	root    node[P]
	need    int
	attempt attempt
}

// answer is the outcome of a run that was not cut short.
type answer struct {
	value  int // as from search
	winner int // the child that reaches the need, if one does
	proven bool
}

// run puts a question to so many threads, for about so many nodes at most.
func (c *crew[P]) run(q *question[P], threads int, nodes uint64) (result answer, finished bool, err error) {
	c.limit.Store(c.nodes.Load() + nodes)
	var first sync.Once
	work := func(w *worker[P]) error {
		defer c.limit.Store(0)
		return c.guard(func() error {
			w.begin(q)
			value := w.search(w.root, q.root, q.need)
			w.addNodes()
			if f := w.frames[w.root]; w.abandon == never {
				first.Do(func() { result, finished = answer{value, f.winner, !c.cyclic || f.rests == proven}, true })
			}
			return nil
		})
	}
	var group errgroup.Group
	for _, w := range c.workers[1:threads] {
		group.Go(func() error { return work(w) })
	}
	err = cmp.Or(work(c.workers[0]), group.Wait())
	return result, finished, err
}

// addNodes adds the worker's new nodes to the crew's, and returns the total.
func (w *worker[P]) addNodes() uint64 {
	fresh := w.nodes - w.reported
	w.reported += fresh
	return w.crew.nodes.Add(fresh)
}
