package bao

const (
	// turn is the depth that a move costs, so that reductions can be finer than one.
	turn       = 16
	forcedTurn = 6 // that the only legal move costs
	// MaxDepth is the most turns that the expert is asked to search.
	MaxDepth = 100
	maxPlies = 2 * MaxDepth
)

// The depth that a move loses for each swing by which its estimate is below the window or above it,
// and for each of the first three moves that came before it.
const (
	lowReduction  = 28
	highReduction = 16
	lateReduction = 4
)

// worker is one thread of the expert's search.
type worker struct {
	clock
	history
	evaluator
	table  tableView
	frames []*frame // by ply, made as they are needed
	// reachedHorizon says that an estimate has gone into the iteration's scores.
	reachedHorizon bool
	// estimates saves most calls of the net, since each iteration meets the last one's positions
	// again. A word has half of a hash, a score and a swing.
	estimates [1 << 15]uint64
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
	cached := &w.estimates[n.hash%uint64(len(w.estimates))]
	if (*cached^n.hash)>>32 != 0 || *cached == 0 {
		score, swing := w.estimate(child)
		*cached = n.hash>>32<<32 | uint64(uint16(-score))<<16 | uint64(uint16(swing))
	}
	n.score, n.swing = int(int16(*cached>>16)), int(uint16(*cached))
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
	best, chosen := w.searchMoves(ply, at.position, known.move(), depth, alpha, beta)
	switch {
	case w.stopped:
	case best >= beta:
		w.table.store(at.hash, ply, best, depth, chosen, atLeast)
	case best > alpha:
		w.table.store(at.hash, ply, best, depth, chosen, exactly)
	default:
		w.table.store(at.hash, ply, best, depth, known.move(), atMost)
	}
	return best
}

// settles reports whether an entry proves the win or the loss that is its score, at any depth.
func (e entry) settles(score int) bool {
	return score > 0 && e.bound()&atLeast != 0 || score < 0 && e.bound()&atMost != 0
}

// searchMoves tries the move that was best before, and then the others in order of their
// estimates. At the horizon they go in order of seeds, so that a cutoff saves estimating the rest.
func (w *worker) searchMoves(ply int, p *position, first move, depth, alpha, beta int) (best int, chosen move) {
	f, tried := w.frame(ply), 0
	starts, captures := p.starts()
	if depth -= turn; starts&(starts-1) == 0 {
		depth += turn - forcedTurn
	}
	if ply+1 >= maxPlies {
		depth = 0
	}
	if best = -infinity; first != noMove && starts>>(first&^safari)&1 != 0 {
		if p.play(first, captures, &f.positions[0]); f.positions[0].lost() {
			return won - ply - 1, first
		}
		w.judge(&f.positions[0], &f.nodes[0])
		if best, chosen, tried = w.searchMove(ply, &f.nodes[0], 0, depth, alpha, beta), first, 1; best >= beta {
			return best, chosen
		}
	}
	if lost := p.playEach(starts, captures, first, &f.children); lost >= 0 {
		w.count(1)
		return won - ply - 1, f.moves[lost]
	}
	var order ranking
	for i := range f.count {
		if depth <= 0 {
			order.add(i, -f.positions[i].seeds())
			continue
		}
		w.judge(&f.positions[i], &f.nodes[i])
		w.table.prefetch(f.nodes[i].hash)
		order.add(i, f.nodes[i].score)
	}
	for rank := 0; rank < f.count && best < beta && !w.stopped; rank++ {
		i := order.child(rank)
		if depth <= 0 {
			w.judge(&f.positions[i], &f.nodes[i])
		}
		if score := w.searchMove(ply, &f.nodes[i], tried+rank, depth, max(alpha, best), beta); score > best {
			best, chosen = score, f.moves[i]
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
	switch {
	case depth <= 0:
	case expectHigh && !isDecided(beta):
		reduced -= highReduction * (n.score - beta) / n.swing
	case !expectHigh && !isDecided(alpha):
		reduced -= lowReduction*max(0, alpha-n.score)/n.swing + lateReduction*min(rank, 3)
	}
	reduced = max(reduced, depth/2-turn) // so that no mistake of the net lasts for ever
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
