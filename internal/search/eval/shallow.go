package eval

import (
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// Infinity is beyond any estimate.
const Infinity = 1 << 20

// ShallowSearch refines estimates by a short alpha-beta search with no transposition
// table. It serves one thread.
type ShallowSearch[P comparable] struct {
	Evaluator
	Board packed.Board[P]
	Table *endgame.Table // nil but for the narrow board
	NodeCounter
	stack []packed.Children[P] // by depth
}

// Move scores a move for the player who makes it, by a search depth moves beyond it. A score
// outside the window is only a bound.
func (s *ShallowSearch[P]) Move(child *packed.Child[P], depth, alpha, beta int) int {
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
func (s *ShallowSearch[P]) Position(p P, depth, alpha, beta int) int {
	if value, found := s.probe(p); found {
		return value * Seed
	}
	if depth <= 0 || s.Stopped {
		value, _ := Estimate(&s.Evaluator, p)
		return value
	}
	s.addNode()
	if depth >= len(s.stack) { // nothing deeper is under way
		s.stack = make([]packed.Children[P], depth+1)
	}
	children := &s.stack[depth]
	_, best := s.best(children[:s.Board.Expand(p, children)], depth, alpha, beta)
	return best
}

func (s *ShallowSearch[P]) probe(position P) (value int, found bool) {
	if p, narrow := any(&position).(*packed.NarrowPosition); narrow && s.Table != nil {
		return s.Table.Value(*p)
	}
	return 0, false
}

// Deepen estimates a position by ever deeper searches, within about that many nodes.
func (s *ShallowSearch[P]) Deepen(p P, nodes uint64) int {
	const deepest = 24
	estimate, before := s.Position(p, 0, -Infinity, Infinity), 0
	for depth := 1; depth == 1 || depth <= deepest && s.Nodes < nodes/2; depth++ {
		deeper := s.Position(p, depth, -Infinity, Infinity)
		if s.Stopped {
			break
		}
		before, estimate = estimate, deeper
	}
	return (before + estimate) / 2 // searches of odd and even depth err in opposite ways
}

// best returns the index of the best move and its score, for a depth of 1 or more.
func (s *ShallowSearch[P]) best(children []packed.Child[P], depth, alpha, beta int) (index, best int) {
	var static [mancala.MaxPits]int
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
