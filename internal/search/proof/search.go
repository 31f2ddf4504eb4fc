package proof

// worker is one thread's depth-first search.
type worker[P comparable] struct {
	*crew[P]
	frames   []*frame[P]
	nodes    uint64
	reported uint64
	// abandon is the ply of the shallowest frame whose search is no longer wanted.
	abandon int

	cycles[P]
	_ [64]byte // keeps other threads' counters off these cache lines
}

func (w *worker[P]) frame(ply int) *frame[P] {
	if ply == len(w.frames) {
		w.frames = append(w.frames, new(frame[P]))
	}
	return w.frames[ply]
}

// search tells whether the mover gains at least need from a node on. A result of need
// or more is a lower bound on the value, and anything less an upper bound. It means
// nothing if w.abandon is at this ply or before it.
func (w *worker[P]) search(ply int, n node[P], need int) int {
	f := w.frame(ply)
	f.node, f.need = n, need
	if w.cyclic {
		return w.searchAmongCycles(ply, f)
	}
	before := w.nodes
	w.tryMoves(ply, f)
	if w.abandon > ply {
		w.space.store(n, boundOf(f.best, need, n.seeds), w.nodes-before)
	}
	return f.best
}

// tryMoves searches a frame's moves until one reaches its need. A move that another
// thread is on waits until the end, when its answer may be in the hash.
func (w *worker[P]) tryMoves(ply int, f *frame[P]) {
	if w.nodes-w.reported >= checkEvery {
		w.abandonIfUnwanted(ply)
	}
	w.space.survey(f)
	if w.nodes += 1 + uint64(f.looked); f.best >= f.need {
		return
	}
	shared := f.seeds >= w.shareFrom
	var waiting [len(f.open)]choice
	waiters := 0
	for try := 0; try < f.count+waiters && w.abandon > ply; try++ {
		c := f.open[min(try, f.count-1)]
		if try >= f.count {
			c = waiting[try-f.count]
		}
		i := c.child()
		next, need := f.child(i), needAfter(&f.children[i], f.need)
		claimed := shared && w.claim(next.key)
		if shared && !claimed && try > 0 && try < f.count {
			waiting[waiters] = c
			waiters++
			continue
		}
		value := w.valueOf(ply+1, next, need, try > 0)
		if claimed {
			w.release(next.key)
		}
		if w.abandon > ply && f.settle(i, worthOf(&f.children[i], value)) {
			return
		}
	}
}

// valueOf is search, unless the hash has come to know the answer.
func (w *worker[P]) valueOf(ply int, n node[P], need int, stale bool) int {
	for {
		if stale && w.hashHolds(ply, n) {
			if known := w.space.probe(n); known.decides(need) {
				return known.verdict(need)
			}
		}
		value := w.search(ply, n, need)
		if w.abandon != ply {
			return value
		}
		w.abandon, stale = never, true
	}
}
