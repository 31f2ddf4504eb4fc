package expert

import "github.com/sower/sower/internal/search/packed"

// after searches the position after a move that is not settled, and returns the worth
// of the move. Like any alpha-beta score it is only a bound unless it lies inside the
// window, and it means nothing once the worker has stopped.
func (w *worker[P]) after(at int, child *packed.Child[P], depth, alpha, beta int) int {
	if w.hurry && child.Gain == 0 {
		alpha, beta = unshrunk(alpha), unshrunk(beta-1)+1
	}
	gain := int(child.Gain) * seed
	if alpha, beta = alpha-gain, beta-gain; !child.Again {
		alpha, beta = -beta, -alpha
	}
	next := w.enter(at, child)
	value := w.value(at+1, depth, alpha, beta)
	w.leave(next)
	return w.shrunk(child, worthOf(child, value))
}

// value searches the position at a place on the path, to a depth above 0.
func (w *worker[P]) value(at, depth, alpha, beta int) int {
	f := &w.path[at]
	if most := f.seeds * seed; most <= alpha {
		return most
	} else if -most >= beta {
		return -most
	}
	w.hash.prefetch(f.key)
	count := w.expand(f)
	known := w.hash.probe(f.key)
	if score := known.score(); known.depth() >= depth && (known.bound()&atLeast != 0 && score >= beta || known.bound()&atMost != 0 && score <= alpha) {
		w.guessed = true
		return score
	}
	if at+1 == len(w.path) {
		depth = 1
	}

	best, bestMove, first := -infinity, noMove, known.move()
	if first < count && depth > ply { // it is likely to be good enough, which saves judging the rest
		worth, final := w.settled(at, &f.children[first])
		if !final {
			worth = w.after(at, &f.children[first], depth-ply, alpha, beta)
		}
		best, bestMove = worth, first
	}
	if best < beta && depth <= ply {
		best, bestMove = w.bestAtAGlance(at, count, first, beta)
	} else if best < beta {
		for _, g := range w.rank(at, count, bestMove) {
			if worth := w.try(at, g, depth, max(alpha, best), beta); worth > best {
				best, bestMove = worth, int(g.child)
			}
			if best >= beta || w.stopped {
				break
			}
		}
	}
	switch {
	case w.stopped:
	case best >= beta:
		w.hash.store(f.key, best, depth, bestMove, atLeast)
	case best > alpha:
		w.hash.store(f.key, best, depth, bestMove, exactly)
	default:
		w.hash.store(f.key, best, depth, noMove, atMost)
	}
	return best
}

// bestAtAGlance ends a line. It starts with the move that was best before, or else with
// the one that gains most.
func (w *worker[P]) bestAtAGlance(at, count, first, beta int) (best, move int) {
	children := w.path[at].children[:count]
	if first >= count {
		first = 0
		for i := range children {
			if children[i].Gain > children[first].Gain {
				first = i
			}
		}
	}
	best, move = int(w.glanceAt(at, first).worth), first
	for i := 0; i < count && best < beta; i++ {
		if i == first {
			continue
		}
		if worth := int(w.glanceAt(at, i).worth); worth > best {
			best, move = worth, i
		}
	}
	return best, move
}

// rank glances at every move but one, and returns them with the best first.
func (w *worker[P]) rank(at, count, except int) []glance {
	ranked := w.path[at].glances[:0]
	for i := range count {
		if i == except {
			continue
		}
		g, place := w.glanceAt(at, i), len(ranked)
		for ranked = ranked[:place+1]; place > 0 && ranked[place-1].worth < g.worth; place-- {
			ranked[place] = ranked[place-1]
		}
		ranked[place] = g
	}
	return ranked
}

// cutPerSeed is the depth that a move loses for each seed by which it seems to fall short.
// Matches found no difference between 2 and 4 moves, and a loss below that.
const cutPerSeed = 5 * ply / 2

// try returns the worth of a move. The search is selective here: the further a move seems
// to fall short, the shorter its look. Only a move that then beats alpha gets the full one.
func (w *worker[P]) try(at int, g glance, depth, alpha, beta int) int {
	worth, child := int(g.worth), &w.path[at].children[g.child]
	if depth -= ply; g.final || depth <= 0 {
		return worth
	}
	if cut := (alpha - worth) * cutPerSeed / seed; cut > 0 {
		if cut < depth {
			worth = w.after(at, child, depth-cut, alpha, alpha+1)
		}
		if worth <= alpha {
			return worth
		}
	}
	return w.after(at, child, depth, alpha, beta)
}
