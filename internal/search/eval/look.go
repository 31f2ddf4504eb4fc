package eval

import (
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/packed"
)

// Infinity is beyond any estimate.
const Infinity = 1 << 20

// Looker sharpens estimates by a short search. It serves one thread.
type Looker struct {
	Evaluator
	Board *packed.Narrow
	Table *endgame.Table
	Nodes uint64 // positions expanded
}

// Worth returns what a move is worth to the player who makes it, by a look so many
// moves beyond it. A result outside the window is only a bound.
func (l *Looker) Worth(child *packed.Child[packed.Rows], depth, alpha, beta int) int {
	gain := int(child.Gain) * Seed
	switch {
	case child.Over:
		return gain + int(child.Sweep)*Seed
	case child.Again:
		return gain + l.Look(child.Position, depth, alpha-gain, beta-gain)
	}
	return gain - l.Look(child.Position, depth, gain-beta, gain-alpha)
}

// Look is like [Looker.Worth], for the side to move in a position that is not over.
func (l *Looker) Look(p packed.Rows, depth, alpha, beta int) int {
	if value, found := l.Table.Value(p); found {
		return value * Seed
	}
	if depth <= 0 {
		return l.Value(p)
	}
	l.Nodes++
	var children packed.Children[packed.Rows]
	_, best := l.best(children[:l.Board.Expand(p, &children)], depth, alpha, beta)
	return best
}

// best returns the index of the best move and its worth, by a look of depth 1 or more.
func (l *Looker) best(children []packed.Child[packed.Rows], depth, alpha, beta int) (index, best int) {
	var first [packed.NarrowPits]int
	best = -Infinity
	for i := range children {
		if first[i] = l.Worth(&children[i], 0, alpha, beta); first[i] > best {
			index, best = i, first[i]
		}
		if depth == 1 && best >= beta {
			break
		}
	}
	if depth == 1 {
		return index, best
	}
	best = -Infinity
	for tried := 0; tried < len(children) && best < beta; tried++ {
		next := 0
		for i := range children {
			if first[i] > first[next] {
				next = i
			}
		}
		// A move that looks poor at first sight gets a shorter look.
		rest := depth - 1 - max(0, max(alpha, best)-first[next])/poorBy*min(tried, 1)
		if worth := l.Worth(&children[next], rest, max(alpha, best), beta); worth > best {
			index, best = next, worth
		}
		first[next] = -Infinity
	}
	return index, best
}

const poorBy = 2 * Seed
