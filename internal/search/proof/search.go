package proof

// worker is one thread's depth-first search.
type worker[P comparable] struct {
	*sharedState[P]
	frames   []*frame[P]
	nodes    uint64
	reported uint64
	// abortPly is the ply of the shallowest frame whose search is aborted.
	abortPly int

	leaves leafSearch
	cycles[P]
	_ [64]byte // keeps other threads' counters off these cache lines
}

func (w *worker[P]) frame(ply int) *frame[P] {
	if ply == len(w.frames) {
		w.frames = append(w.frames, &frame[P]{leaves: &w.leaves})
	}
	return w.frames[ply]
}

// search is a fail-soft null-window search. A result of threshold or more is a lower bound
// on the mover's gain, and anything less an upper bound. It means nothing if w.abortPly is
// at this ply or before it.
func (w *worker[P]) search(ply int, n node[P], threshold int, reachedBy orderedMove) int {
	f := w.frame(ply)
	f.node, f.threshold, f.reachedBy = n, threshold, reachedBy
	if w.cyclic {
		return w.searchCyclic(ply, f)
	}
	before := w.nodes
	w.tryMoves(ply, f)
	if w.abortPly > ply {
		w.backend.store(n, boundOf(f.best, threshold, n.seeds), w.nodes-before)
	}
	return f.best
}

// tryMoves searches a frame's moves until one reaches its threshold. A move that another
// thread has claimed is deferred to the end, when its result may be in the transposition
// table.
func (w *worker[P]) tryMoves(ply int, f *frame[P]) {
	if w.nodes-w.reported >= checkEvery {
		w.checkAbort(ply)
	}
	w.backend.expandAndOrder(f)
	if w.nodes += 1 + uint64(f.orderingNodes); f.best >= f.threshold {
		return
	}
	shared := f.seeds >= w.shareFrom
	var waiting [len(f.open)]orderedMove
	waiters := 0
	for try := 0; try < f.count+waiters && w.abortPly > ply; try++ {
		c := f.open[min(try, f.count-1)]
		if try >= f.count {
			c = waiting[try-f.count]
		}
		i := c.child()
		next, threshold := f.child(i), f.children[i].Threshold(f.threshold)
		claimed := shared && w.claim(next.key)
		if shared && !claimed && try > 0 && try < f.count {
			waiting[waiters] = c
			waiters++
			continue
		}
		value := w.valueOf(ply+1, next, threshold, c, try > 0)
		if claimed {
			w.release(next.key)
		}
		if w.abortPly > ply && f.record(i, moveScore(&f.children[i], value)) {
			return
		}
	}
}

// valueOf is search, after a new probe if the transposition table may have gained the
// result.
func (w *worker[P]) valueOf(ply int, n node[P], threshold int, reachedBy orderedMove, stale bool) int {
	for {
		if stale && w.historyFree(ply, n) {
			if known := w.backend.probe(n); known.Decides(threshold) {
				return known.decidingBound(threshold)
			}
		}
		value := w.search(ply, n, threshold, reachedBy)
		if w.abortPly != ply {
			return value
		}
		w.abortPly, stale = never, true
	}
}
