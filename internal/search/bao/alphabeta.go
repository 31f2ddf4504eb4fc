package bao

const (
	// turn is the depth that a move costs, so that reductions can be finer than one.
	turn = 16
	// MaxDepth is the most turns that the expert is asked to search.
	MaxDepth = 60
	maxPlies = 2 * MaxDepth
)

type tuning struct{ Forced, Low, High, Late, Fixed, Cap, Pair, Lazy, Window int }

var Tuning = tuning{Forced: 4, Low: 16, High: 16, Late: 4, Cap: 16, Pair: 16, Lazy: 16}

// worker is one thread of the expert's search.
type worker struct {
	clock
	history
	evaluator
	table  tableView
	frames []*frame // by ply, made as they are needed
	// reachedHorizon says that an estimate has gone into the iteration's scores.
	reachedHorizon bool
	t              *tuning
}

type frame struct {
	children
	nodes [maxMoves]node
}

// node is a move as its player judges it without searching.
type node struct {
	position *position
	hash     uint64
	score    int
	swing    int // 0 if the move ends the game
}

func (w *worker) frame(ply int) *frame {
	for len(w.frames) <= ply {
		w.frames = append(w.frames, new(frame))
	}
	return w.frames[ply]
}

// judge fills in a node for a move from a ply that does not win at once.
func (w *worker) judge(child *position, n *node) {
	n.position, n.hash = child, child.hash()
	if w.count(1); w.draws(child, n.hash) {
		n.score, n.swing = 0, 0
		return
	}
	score, swing := w.estimate(child)
	n.score, n.swing = -score, swing
}

// search is a fail-soft principal variation search of the last position in the history.
func (w *worker) search(ply int, at *node, depth, alpha, beta int) int {
	if beta = min(beta, won-ply-1); alpha >= beta {
		return beta
	}
	known := w.table.probe(at.hash)
	if score := known.score(ply); known.depth() >= depth || isDecided(score) && known.settles(score) {
		if kind := known.bound(); kind&atLeast != 0 && score >= beta || kind&atMost != 0 && score <= alpha || kind == exactly && known.depth() >= depth {
			w.reachedHorizon = w.reachedHorizon || !isDecided(score)
			return score
		}
	}
	f := w.frame(ply)
	if at.position.expand(&f.children) >= 0 {
		w.count(1)
		return won - ply - 1
	}
	next := depth - turn
	switch f.count {
	case 1:
		next = depth - w.t.Forced
	case 2:
		next = depth - w.t.Pair
	}
	if ply+1 >= maxPlies {
		next = 0
	}
	best, chosen := w.searchMoves(ply, f, known.child(), next, alpha, beta)
	switch {
	case w.stopped:
	case best >= beta:
		w.table.store(at.hash, ply, best, depth, chosen, atLeast)
	case best > alpha:
		w.table.store(at.hash, ply, best, depth, chosen, exactly)
	default:
		w.table.store(at.hash, ply, best, depth, known.child(), atMost)
	}
	return best
}

// settles reports whether an entry proves the win or the loss that is its score, at any depth.
func (e entry) settles(score int) bool {
	return score > 0 && e.bound()&atLeast != 0 || score < 0 && e.bound()&atMost != 0
}

// searchMoves tries the move that was best before, and then the others in order of their
// estimates. Near the horizon they go in order of seeds, so that a cutoff saves estimating the rest.
func (w *worker) searchMoves(ply int, f *frame, first, depth, alpha, beta int) (best, chosen int) {
	best, tried := -infinity, 0
	if first < f.count {
		w.judge(&f.positions[first], &f.nodes[first])
		if best, chosen = w.searchMove(ply, &f.nodes[first], 0, depth, alpha, beta), first; best >= beta {
			return best, chosen
		}
		tried++
	}
	var order ranking
	lazy := depth < w.t.Lazy-15
	for i := range f.count {
		switch {
		case i == first:
		case lazy:
			order.add(i, -f.positions[i].seeds())
		default:
			w.judge(&f.positions[i], &f.nodes[i])
			w.table.prefetch(f.nodes[i].hash)
			order.add(i, f.nodes[i].score)
		}
	}
	for rank := 0; rank < order.count && best < beta && !w.stopped; rank++ {
		i := order.child(rank)
		if lazy {
			w.judge(&f.positions[i], &f.nodes[i])
		}
		if score := w.searchMove(ply, &f.nodes[i], tried+rank, depth, max(alpha, best), beta); score > best {
			best, chosen = score, i
		}
	}
	return best, chosen
}

// searchMove scores a move for its player, with the depth that is left after it. The further its
// estimate is from the window, the less deeply it is searched, unless that search disagrees.
func (w *worker) searchMove(ply int, n *node, rank, depth, alpha, beta int) int {
	if n.swing == 0 {
		return n.score
	}
	reduced, expectHigh := depth, n.score >= beta
	swing := n.swing
	if w.t.Fixed > 0 {
		swing = w.t.Fixed
	}
	switch {
	case depth <= 0:
	case expectHigh && !isDecided(beta):
		reduced -= min(w.t.High*(n.score-beta)/swing, depth*w.t.Cap/16+turn)
	case !expectHigh && !isDecided(alpha):
		reduced -= min(w.t.Low*max(0, alpha-n.score)/swing+w.t.Late*min(rank, 3), depth*w.t.Cap/16+turn)
	}
	if reduced < depth && expectHigh {
		if score := w.descend(ply, n, reduced, beta-1, beta); score >= beta {
			return score
		}
	} else if reduced < depth {
		if score := w.descend(ply, n, reduced, alpha, alpha+1); score <= alpha {
			return score
		}
	}
	if rank > 0 && beta > alpha+1 && depth > 0 {
		if score := w.descend(ply, n, depth, alpha, alpha+1); score <= alpha || score >= beta {
			return score
		}
	}
	return w.descend(ply, n, depth, alpha, beta)
}

func (w *worker) descend(ply int, n *node, depth, alpha, beta int) int {
	if depth <= 0 {
		w.reachedHorizon = true
		return n.score
	}
	w.push(n.position, n.hash)
	score := -w.search(ply+1, n, depth, -beta, -alpha)
	w.pop()
	return score
}
