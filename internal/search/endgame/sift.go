package endgame

import (
	"math"

	"github.com/sower/sower/internal/search/packed"
)

// Sifter sorts a position's moves by what it takes to tell whether they reach a threshold.
type Sifter struct {
	Board *packed.Narrow
	Sure  *SureSeeds // nil for most rules
	wide  *wideSifter
}

// NewSifter returns a sifter for positions of up to 127 seeds.
func NewSifter(board *packed.Narrow) Sifter {
	s := Sifter{Board: board, Sure: SureSeedsFor(board)}
	if s.Sure != nil {
		s.wide = newWideSifter(board, s.Sure)
	}
	return s
}

// Sift lists the moves, and returns the greatest bound on those that the rules and the sure seeds
// decide. If that reaches the threshold, inTable has one bit, for a move that does. Otherwise each
// undecided move has a bit, by whether a table of so many seeds has its position.
func (s *Sifter) Sift(p packed.NarrowPosition, seeds, threshold, tableSeeds int, children *packed.Children[packed.NarrowPosition]) (best int, inTable, open uint) {
	best = math.MinInt16
	for i := range s.Board.Expand(p, children) {
		child := &children[i]
		gain := int(child.Gain)
		left := seeds - gain
		lower, upper := gain-left, gain+left
		if s.Sure != nil { // only the side that needs fewer seeds is worth looking up
			row, turn := child.Position.Opp, waiting
			if threshold <= 0 == child.Again {
				row, turn = child.Position.Own, moving
			}
			if sure := 2 * int(s.Sure.cells[s.Sure.index(row)][turn]); threshold <= 0 {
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

// SiftQuickly is Sift for a caller that names no move. It makes all the moves at once where the
// processor can. The children keep their order, but may have gaps between them, and only those
// that are undecided are filled in, without Banked and Pit.
func (s *Sifter) SiftQuickly(p packed.NarrowPosition, seeds, threshold, tableSeeds int, children *packed.Children[packed.NarrowPosition]) (best int, inTable, open uint) {
	if s.wide != nil {
		return siftVectors(s.wide, p.Own, p.Opp, seeds, threshold, tableSeeds, children)
	}
	return s.Sift(p, seeds, threshold, tableSeeds, children)
}
