package proof

import (
	"math"

	"github.com/sower/sower/internal/search/packed"
)

// attempt limits a search where positions can recur. One side, the prover, must succeed
// within a budget of quiet moves: each move costs one, and each captured seed refunds
// some. So the prover's success is a proof, and its failure is one only if no line ran out
// of budget.
type attempt struct {
	moverProves     bool
	quietMoveBudget int
}

const budgetPerSeed = 3

// firstBudget is large where every move must cross, as quiet play then seldom lasts.
func firstBudget(t *packed.Traits) int {
	if t.MustCross {
		return 60
	}
	return 8
}

// What a result depends on: nothing, a line that ran out of budget, or else the visit of
// that number, which is still on the path and is assumed to go the prover's way.
const (
	proven      = math.MaxInt
	outOfBudget = 0
)

// cycleState is the part of a frame that only games with cycles use.
type cycleState struct {
	attempt
	visit           int
	dependsOn       int
	winnerDependsOn int // of the move that reached the threshold
}

// cycles is the part of a worker that only games with cycles use.
//
// Where endless play gains nothing, a side that needs no gain succeeds by returning to a
// position on the path. Results that depend on such a return (the graph-history
// interaction) stay pending until that position is decided, and are then stored or dropped
// together, like a component in Tarjan's algorithm.
type cycles[P comparable] struct {
	root          int // the ply of the root; the history comes before it
	visits        int
	pending       []pendingResult[P]
	pendingVisits map[turn[P]]int
}

// turn is a position together with whose it is.
type turn[P comparable] struct {
	position    P
	moverProves bool
}

type pendingResult[P comparable] struct {
	node        node[P]
	moverProves bool
	known       Bounds
}

func (w *worker[P]) begin(q *test[P]) {
	w.abortPly, w.root, w.visits = never, len(q.history), outOfBudget
	for ply, n := range q.history {
		w.frame(ply).node = n
	}
	w.frame(w.root).attempt = q.attempt
}

// historyFree reports whether a node's value at a ply is the one it has with no history,
// so that the transposition table applies.
func (w *worker[P]) historyFree(ply int, n node[P]) bool {
	return !w.pathDependent || ply == 0 || w.frames[ply-1].seeds > n.seeds
}

// searchCyclic is search for games whose positions can recur. It records in the frame what
// the result depends on, and passes that on to the parent.
func (w *worker[P]) searchCyclic(ply int, f *frame[P]) int {
	if ply == w.root {
		return w.visit(ply, f)
	}
	parent := w.frames[ply-1]
	f.moverProves = !parent.moverProves
	f.quietMoveBudget = min(w.frames[w.root].quietMoveBudget, parent.quietMoveBudget-1+(parent.seeds-f.seeds)*budgetPerSeed)
	value, resolved := w.resolveWithoutSearch(ply, f)
	if !resolved {
		value = w.visit(ply, f)
	}
	switch {
	case w.abortPly <= ply:
	case value >= f.threshold:
		parent.dependsOn = min(parent.dependsOn, f.dependsOn)
	default:
		parent.winnerDependsOn = f.dependsOn
	}
	return value
}

// resolveWithoutSearch decides a position that has recurred, or that has too little
// budget.
func (w *worker[P]) resolveWithoutSearch(ply int, f *frame[P]) (value int, resolved bool) {
	visit, recurs := w.earlierVisit(ply, f)
	switch {
	case recurs && w.pathDependent:
		own, opp := w.backend.RowSums(f.position)
		f.dependsOn = proven
		return own - opp, true
	case recurs && f.moverProves == (f.threshold <= 0):
		f.dependsOn = visit
		return f.boundFor(f.moverProves), true
	case recurs || f.quietMoveBudget <= 0 || w.failures.failed(f.key, f.threshold, f.attempt):
		f.dependsOn = outOfBudget
		return f.boundFor(!f.moverProves), true
	}
	return 0, false
}

// boundFor returns the weakest bound that means a success for the mover, or for the
// opponent.
func (f *frame[P]) boundFor(mover bool) int {
	if mover {
		return f.threshold
	}
	return f.threshold - 1
}

func (w *worker[P]) earlierVisit(ply int, f *frame[P]) (visit int, found bool) {
	for at := ply - 2; at >= 0 && w.frames[at].seeds == f.seeds; at -= 2 {
		if earlier := w.frames[at]; earlier.key == f.key && earlier.position == f.position {
			return earlier.visit, true
		}
	}
	if len(w.pending) > 0 {
		visit, found = w.pendingVisits[turn[P]{f.position, f.moverProves}]
	}
	return visit, found
}

func (w *worker[P]) visit(ply int, f *frame[P]) int {
	w.visits++
	firstPending, before := len(w.pending), w.nodes
	f.visit, f.dependsOn, f.winnerDependsOn = w.visits, proven, proven
	if !w.pathDependent || !w.searchCycles(ply, f) {
		w.tryMoves(ply, f)
	}
	if f.best >= f.threshold {
		f.dependsOn = f.winnerDependsOn
	}
	finished, known := w.abortPly > ply, boundOf(f.best, f.threshold, f.seeds)
	succeeded := finished && f.best >= f.threshold == f.moverProves
	if succeeded && f.dependsOn < f.visit {
		if len(w.pending) < w.maxPending {
			w.pending = append(w.pending, pendingResult[P]{f.node, f.moverProves, known})
			w.pendingVisits[turn[P]{f.position, f.moverProves}] = f.visit
		}
		return f.best
	}
	w.resolvePending(firstPending, succeeded)
	if succeeded {
		f.dependsOn = proven
	}
	switch {
	case !finished:
	case f.dependsOn != proven:
		w.failures.add(f.key, f.threshold, f.attempt)
	case w.historyFree(ply, f.node):
		w.backend.store(f.node, known, w.nodes-before)
	}
	return f.best
}

func (w *worker[P]) resolvePending(first int, confirmed bool) {
	for _, result := range w.pending[first:] {
		delete(w.pendingVisits, turn[P]{result.node.position, result.moverProves})
		if confirmed {
			w.backend.store(result.node, result.known, 1)
		}
	}
	w.pending = w.pending[:first]
}
