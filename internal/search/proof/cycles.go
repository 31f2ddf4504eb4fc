package proof

import "math"

// attempt limits a search where positions can recur. One side, the prover, must make
// its case before the fuel runs out: a move burns one unit, and a captured seed gives some back.
// So the prover's success is a proof, and its failure is one only if no line ran dry.
type attempt struct {
	moverProves bool
	fuel        int
}

const (
	firstFuel   = 8
	fuelPerSeed = 3
)

// What a verdict rests on: nothing, a line that ran dry, or else the visit of that
// number, which is still under way and is assumed to go the prover's way.
const (
	proven = math.MaxInt
	ranDry = 0
)

// cycleState is the part of a frame that only games with cycles use.
type cycleState struct {
	attempt
	visit         int
	rests         int
	restsOfWinner int // of the move that reached the need
}

// cycles is the part of a worker that only games with cycles use.
//
// Where endless play gains nothing, a side that needs no gain succeeds by coming back
// to the path. What rests on such a return is held until the position returned to is
// settled, and then stored or dropped as a whole, like a component in Tarjan's algorithm.
type cycles[P comparable] struct {
	root       int // the ply of the root; the history comes before it
	visits     int
	held       []heldVerdict[P]
	heldVisits map[turn[P]]int
}

// turn is a position together with whose it is.
type turn[P comparable] struct {
	position    P
	moverProves bool
}

type heldVerdict[P comparable] struct {
	node        node[P]
	moverProves bool
	known       Bounds
}

func (w *worker[P]) begin(q *question[P]) {
	w.abandon, w.root, w.visits = never, len(q.history), ranDry
	for ply, n := range q.history {
		w.frame(ply).node = n
	}
	w.frame(w.root).attempt = q.attempt
}

// hashHolds reports whether a node's value at a ply is the one it has with no history.
func (w *worker[P]) hashHolds(ply int, n node[P]) bool {
	return !w.byPath || ply == 0 || w.frames[ply-1].seeds > n.seeds
}

// searchAmongCycles is search for games whose positions can recur. It leaves what
// its verdict rests on in the frame, and passes that on to the frame before.
func (w *worker[P]) searchAmongCycles(ply int, f *frame[P]) int {
	if ply == w.root {
		return w.visit(ply, f)
	}
	parent := w.frames[ply-1]
	f.moverProves = !parent.moverProves
	f.fuel = min(w.frames[w.root].fuel, parent.fuel-1+(parent.seeds-f.seeds)*fuelPerSeed)
	value, judged := w.judgeAtOnce(ply, f)
	if !judged {
		value = w.visit(ply, f)
	}
	switch {
	case w.abandon <= ply:
	case value >= f.need:
		parent.rests = min(parent.rests, f.rests)
	default:
		parent.restsOfWinner = f.rests
	}
	return value
}

// judgeAtOnce settles a position that has recurred, or that has too little fuel.
func (w *worker[P]) judgeAtOnce(ply int, f *frame[P]) (value int, judged bool) {
	visit, recurs := w.earlierVisit(ply, f)
	switch {
	case recurs && w.byPath:
		own, opp := w.space.Rows(f.position)
		f.rests = proven
		return own - opp, true
	case recurs && f.moverProves == (f.need <= 0):
		f.rests = visit
		return f.verdictFor(f.moverProves), true
	case recurs || f.fuel <= 0 || w.notes.failed(f.key, f.need, f.attempt):
		f.rests = ranDry
		return f.verdictFor(!f.moverProves), true
	}
	return 0, false
}

// verdictFor returns the least that a success of the mover's, or of the opponent's, claims.
func (f *frame[P]) verdictFor(mover bool) int {
	if mover {
		return f.need
	}
	return f.need - 1
}

func (w *worker[P]) earlierVisit(ply int, f *frame[P]) (visit int, found bool) {
	for at := ply - 2; at >= 0 && w.frames[at].seeds == f.seeds; at -= 2 {
		if earlier := w.frames[at]; earlier.key == f.key && earlier.position == f.position {
			return earlier.visit, true
		}
	}
	if len(w.held) > 0 {
		visit, found = w.heldVisits[turn[P]{f.position, f.moverProves}]
	}
	return visit, found
}

func (w *worker[P]) visit(ply int, f *frame[P]) int {
	w.visits++
	firstHeld, before := len(w.held), w.nodes
	f.visit, f.rests, f.restsOfWinner = w.visits, proven, proven
	w.tryMoves(ply, f)
	if f.best >= f.need {
		f.rests = f.restsOfWinner
	}
	finished, known := w.abandon > ply, boundOf(f.best, f.need, f.seeds)
	succeeded := finished && f.best >= f.need == f.moverProves
	if succeeded && f.rests < f.visit {
		if len(w.held) < w.mostHeld {
			w.held = append(w.held, heldVerdict[P]{f.node, f.moverProves, known})
			w.heldVisits[turn[P]{f.position, f.moverProves}] = f.visit
		}
		return f.best
	}
	w.releaseHeld(firstHeld, succeeded)
	if succeeded {
		f.rests = proven
	}
	switch {
	case !finished:
	case f.rests != proven:
		w.notes.add(f.key, f.need, f.attempt)
	case w.hashHolds(ply, f.node):
		w.space.store(f.node, known, w.nodes-before)
	}
	return f.best
}

func (w *worker[P]) releaseHeld(first int, confirmed bool) {
	for _, held := range w.held[first:] {
		delete(w.heldVisits, turn[P]{held.node.position, held.moverProves})
		if confirmed {
			w.space.store(held.node, held.known, 1)
		}
	}
	w.held = w.held[:first]
}
