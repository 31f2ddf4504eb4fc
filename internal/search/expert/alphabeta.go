package expert

import (
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
)

// searchChild searches the position after a move that has no exact score, and returns the
// move's score. Like any alpha-beta score it is only a bound unless it lies inside the
// window, and it means nothing once the worker has stopped.
func (w *worker[P]) searchChild(at int, child *packed.Child[P], depth, alpha, beta int) int {
	if w.discountQuiet && child.Banked == 0 {
		alpha, beta = undiscounted(alpha), undiscounted(beta-1)+1
	}
	gain := int(child.Gain) * seed
	if alpha, beta = alpha-gain, beta-gain; !child.Again {
		alpha, beta = -beta, -alpha
	}
	next := w.enter(at, child)
	shared := w.marks != nil && depth >= minSharedDepth
	if shared {
		w.marks.slot(next.key).Store(next.key)
	}
	value := w.searchPosition(at+1, depth, alpha, beta)
	if shared {
		w.marks.slot(next.key).Store(0)
	}
	w.leave(next)
	return w.discounted(child, moveScore(child, value))
}

// searchPosition is fail-soft negamax for the position at a place on the path, to a depth
// above 0.
func (w *worker[P]) searchPosition(at, depth, alpha, beta int) int {
	f := &w.path[at]
	if most := f.seeds * seed; most <= alpha {
		return most
	} else if -most >= beta {
		return -most
	}
	w.tt.prefetch(f.key)
	count := w.expand(f)
	known := w.tt.probe(f.key)
	if score := known.score(); known.depth() >= depth && (known.bound()&atLeast != 0 && score >= beta || known.bound()&atMost != 0 && score <= alpha) {
		w.inexact = true
		return score
	}
	if at+1 == len(w.path) {
		depth = 1
	}

	best, bestMove, first := -infinity, noMove, known.move()
	if first < count && depth > ply { // the stored move often cuts off, which saves evaluating the rest
		score, final := w.exactScore(at, &f.children[first])
		if !final {
			score = w.searchChild(at, &f.children[first], w.depthAfter(&f.children[first], depth), alpha, beta)
		}
		best, bestMove = score, first
	}
	if best < beta && depth <= ply {
		best, bestMove = w.bestStaticScore(at, count, first, beta)
	} else if best < beta {
		ranked := w.rank(at, count, bestMove, beta)
		for i := range ranked {
			if w.marks != nil && depth > minSharedDepth && best > -infinity { // every thread needs the first move's score
				w.deferBusyMove(at, ranked[i:])
			}
			m := ranked[i]
			if score := w.searchReduced(at, m, depth, max(alpha, best), beta); score > best {
				best, bestMove = score, int(m.child)
			}
			if best >= beta || w.stopped {
				break
			}
		}
	}
	switch {
	case w.stopped:
	case best >= beta:
		w.tt.store(f.key, best, depth, bestMove, atLeast)
	case best > alpha:
		w.tt.store(f.key, best, depth, bestMove, exactly)
	default:
		w.tt.store(f.key, best, depth, noMove, atMost)
	}
	return best
}

// bestStaticScore searches a node at the horizon. It starts with the stored move, or else
// with the one that gains most.
func (w *worker[P]) bestStaticScore(at, count, first, beta int) (best, move int) {
	children := w.path[at].children[:count]
	if first >= count {
		first = 0
		for i := range children {
			if children[i].Gain > children[first].Gain {
				first = i
			}
		}
	}
	best, move = int(w.staticScore(at, first, beta).score), first
	for i := 0; i < count && best < beta; i++ {
		if i == first {
			continue
		}
		if score := int(w.staticScore(at, i, beta).score); score > best {
			best, move = score, i
		}
	}
	return best, move
}

// rank scores every move but one statically, and returns them with the best first.
func (w *worker[P]) rank(at, count, except, beta int) []scoredMove {
	ranked := w.path[at].scored[:0]
	for i := range count {
		if i == except {
			continue
		}
		m, place := w.staticScore(at, i, beta), len(ranked)
		for ranked = ranked[:place+1]; place > 0 && ranked[place-1].score < m.score; place-- {
			ranked[place] = ranked[place-1]
		}
		ranked[place] = m
	}
	return ranked
}

// reductionPerSeed is the depth that a move loses for each seed by which its static score
// is below alpha. Matches found no difference between 2 and 4 moves, and a loss below
// that.
const reductionPerSeed = 5 * ply / 2

// reductionFor returns the depth that a move loses by falling short. Where the net says how
// far off it tends to be, the shortfall is measured against half a seed and half of that.
// Matches found no difference between half and twice this scale.
func reductionFor(shortfall, expectedError int) int {
	if expectedError == 0 {
		return shortfall * reductionPerSeed / seed
	}
	return shortfall * reductionPerSeed / ((seed + expectedError*seed/eval.Seed) / 2)
}

// searchReduced scores a move. One whose static score is below alpha gets a reduced
// null-window search first, and the full search only if it then beats alpha.
func (w *worker[P]) searchReduced(at int, m scoredMove, depth, alpha, beta int) int {
	score, child := int(m.score), &w.path[at].children[m.child]
	if m.final || depth <= ply {
		return score
	}
	needed := depth - ply // a search that is reduced by this much would give the static score
	depth = w.depthAfter(child, depth)
	if reduction := reductionFor(alpha-score, int(m.expectedError)); reduction > 0 {
		if reduction < needed {
			score = w.searchChild(at, child, depth-reduction, alpha, alpha+1)
		}
		if score <= alpha {
			return score
		}
	}
	return w.searchChild(at, child, depth, alpha, beta)
}
