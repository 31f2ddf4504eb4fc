package endgame

import (
	"math"

	"github.com/sower/sower/internal/search/packed"
)

// MoveClassifier sorts a position's moves by what it takes to tell whether they reach a
// threshold: nothing, a look-up in the endgame table, or a search.
type MoveClassifier struct {
	Board      *packed.Narrow
	Guaranteed *GuaranteedSeeds // nil for most rules
	wide       *vectorClassifier
}

// NewMoveClassifier returns a classifier for positions of up to 127 seeds.
func NewMoveClassifier(board *packed.Narrow) MoveClassifier {
	s := MoveClassifier{Board: board, Guaranteed: GuaranteedSeedsFor(board)}
	if s.Guaranteed != nil {
		s.wide = newVectorClassifier(board, s.Guaranteed)
	}
	return s
}

// Classify lists the moves, and returns the greatest bound among those that the rules and the
// guaranteed seeds decide. If that reaches the threshold, inTable has one bit, for a move that
// does. Otherwise each undecided move has a bit: in inTable if a table of tableSeeds seeds has
// its position, and else in open.
func (s *MoveClassifier) Classify(p packed.NarrowPosition, seeds, threshold, tableSeeds int, children *packed.Children[packed.NarrowPosition]) (best int, inTable, open uint) {
	best = math.MinInt16
	for i := range s.Board.Expand(p, children) {
		child := &children[i]
		gain := int(child.Gain)
		left := seeds - int(child.Banked)
		lower, upper := gain-left, gain+left
		if s.Guaranteed != nil { // only the side that needs fewer seeds is worth looking up
			row, turn := child.Position.Opp, waiting
			if threshold <= 0 == child.Again {
				row, turn = child.Position.Own, moving
			}
			if sure := 2 * int(s.Guaranteed.cells[s.Guaranteed.index(row)][turn]); threshold <= 0 {
				lower += sure
			} else {
				upper -= sure
			}
		}
		if child.Over {
			lower, upper = gain+int(child.Sweep), gain+int(child.Sweep)
		}
		if lower >= threshold {
			return lower, 1 << (i & 7), 0
		}
		bit, bound := uint(1)<<(i&7), math.MinInt16
		if upper < threshold {
			bit, bound = 0, upper
		}
		best, open = max(best, bound), open|bit
		if left <= tableSeeds {
			inTable |= bit
		}
	}
	return best, inTable, open &^ inTable
}

// ClassifyVectorized is Classify for a caller that does not need to know which pit wins. It makes
// all the moves at once where the processor can. The children keep their order, but may have gaps
// between them, and only those that are undecided are filled in, without Banked and Pit.
func (s *MoveClassifier) ClassifyVectorized(p packed.NarrowPosition, seeds, threshold, tableSeeds int, children *packed.Children[packed.NarrowPosition]) (best int, inTable, open uint) {
	if s.wide != nil {
		return classifyVectors(s.wide, p.Own, p.Opp, seeds, threshold, tableSeeds, children)
	}
	return s.Classify(p, seeds, threshold, tableSeeds, children)
}
