package lookahead

import (
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// Evaluation is how a leaf is scored when the game goes on. Each is a lead in seeds, so
// that it can be compared with the result of a finished game.
type Evaluation string

// The evaluations. The zero value means Stores.
const (
	// Stores is the difference of the stores.
	Stores Evaluation = "stores"
	// OwnStore ignores what the opponent gains during the search.
	OwnStore Evaluation = "own"
	// Rows adds the difference of the rows to Stores.
	Rows Evaluation = "rows"
	// Mobility adds a seed for each legal move that a side has more than the other.
	Mobility Evaluation = "mobility"
	// Learned adds what package eval expects to be gained.
	Learned Evaluation = "learned"
)

// Evaluations returns them all.
func Evaluations() []Evaluation { return []Evaluation{Stores, OwnStore, Rows, Mobility, Learned} }

// leafScorer scores the last move of a line for the side that made it, whose store now
// holds mine. The position is as its opponent sees it.
type leafScorer[P comparable] func(position P, mine, theirs int) int

// newLeafScorer returns nil for the difference of the stores, which needs no call, and what
// a seed is worth in the scores.
func (s *search[P]) newLeafScorer(rules mancala.Rules) (scorer leafScorer[P], seed int) {
	switch s.request.Evaluation {
	case OwnStore:
		return func(_ P, mine, theirs int) int {
			if s.turns%2 == 1 { // the line ends on a move of the side that is choosing
				return mine - s.stores[1]
			}
			return s.stores[1] - theirs
		}, 1
	case Rows:
		return func(position P, mine, theirs int) int {
			theirRow, myRow := s.board.RowSums(position)
			return mine + myRow - theirs - theirRow
		}, 1
	case Mobility:
		var children packed.Children[P]
		return func(position P, mine, theirs int) int {
			return mine + s.board.Expand(nullMove(position, rules.Pits()), &children) - theirs - s.board.Expand(position, &children)
		}, 1
	case Learned:
		evaluator := eval.For(rules)
		return func(position P, mine, theirs int) int {
			value, _ := eval.Estimate(&evaluator, position)
			return mine - theirs - value
		}, eval.Seed
	case Stores:
	}
	return nil, 1
}

// nullMove returns a position with the other side to move.
func nullMove[P comparable](position P, pits int) P {
	switch p := any(&position).(type) {
	case *packed.NarrowPosition:
		p.Own, p.Opp = p.Opp, p.Own
	case *packed.ToguzPosition:
		*p = packed.ToguzPosition{Own: p.Opp, Opp: p.Own, OwnEnd: p.OppEnd, OppEnd: p.OwnEnd}
	case *packed.WidePosition:
		for i := range pits {
			p[i], p[pits+i] = p[pits+i], p[i]
		}
	}
	return position
}
