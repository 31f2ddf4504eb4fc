package eval

import (
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/packed"
)

// Infinity is beyond any estimate.
const Infinity = 1 << 20

// ShallowSearch refines estimates by a short alpha-beta search with no transposition
// table. It serves one thread.
type ShallowSearch struct {
	Evaluator
	Board *packed.Narrow
	Table *endgame.Table
	Counter
}

// Move scores a move for the player who makes it, by a search so many moves beyond it. A
// score outside the window is only a bound.
func (s *ShallowSearch) Move(child *packed.Child[packed.NarrowPosition], depth, alpha, beta int) int {
	gain := int(child.Gain) * Seed
	switch {
	case child.Over:
		return gain + int(child.Sweep)*Seed
	case child.Again:
		return gain + s.Position(child.Position, depth, alpha-gain, beta-gain)
	}
	return gain - s.Position(child.Position, depth, gain-beta, gain-alpha)
}

// Position is like [ShallowSearch.Move], for the side to move in a position that is not
// over.
func (s *ShallowSearch) Position(p packed.NarrowPosition, depth, alpha, beta int) int {
	if value, found := s.Table.Value(p); found {
		return value * Seed
	}
	if depth <= 0 || s.Stopped {
		return s.Value(p)
	}
	s.addNode()
	var children packed.Children[packed.NarrowPosition]
	_, best := s.best(children[:s.Board.Expand(p, &children)], depth, alpha, beta)
	return best
}

// best returns the index of the best move and its score, for a depth of 1 or more.
func (s *ShallowSearch) best(children []packed.Child[packed.NarrowPosition], depth, alpha, beta int) (index, best int) {
	var static [packed.NarrowPits]int
	best = -Infinity
	for i := range children {
		if static[i] = s.Move(&children[i], 0, alpha, beta); static[i] > best {
			index, best = i, static[i]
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
			if static[i] > static[next] {
				next = i
			}
		}
		// Reduce a move's depth by how far its static score falls short.
		rest := depth - 1 - max(0, max(alpha, best)-static[next])/reductionMargin*min(tried, 1)
		if score := s.Move(&children[next], rest, max(alpha, best), beta); score > best {
			index, best = next, score
		}
		static[next] = -Infinity
	}
	return index, best
}

const reductionMargin = 2 * Seed
