//go:build !purego

package endgame

import (
	"golang.org/x/sys/cpu"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// vectorClassifier is what classifyVectors needs to make six moves at once, one in each 64-bit lane of
// AVX-512. The assembly reads its fields through go_asm.h.
type vectorClassifier struct {
	sowings [maxSeeds + 1][packed.NarrowPits]vectorSowing // by seeds and slot
	// gathers turn six sowings into a vector for each field, and scatters turn vectors into children.
	gathers  [6][8]uint64
	scatters [4][8]uint64
	// All ones if a capture takes the last seed too, and if it does so even when the facing pit is empty.
	takesLast, takesAlone packed.Row
	// A row's pattern is its pits up to their caps, weighted within each pair and then by the pair.
	caps, withinPairs packed.Row
	byPair            [4]uint16
	cells             *patternCell
}

type vectorSowing struct {
	own, opp packed.Row // to add
	// If the last seed falls in the mover's row, masks of that slot and of the one facing it. The
	// top bit of facing, which no row reaches, marks an extra move.
	last, facing packed.Row
}

func newVectorClassifier(board *packed.Narrow, sure *GuaranteedSeeds) *vectorClassifier {
	if !cpu.X86.HasAVX512BW || !cpu.X86.HasAVX512DQ || !cpu.X86.HasAVX512VL {
		return nil
	}
	w := &vectorClassifier{
		gathers: [6][8]uint64{
			{0, 4, 8, 12, 1, 5, 9, 13}, {2, 6, 10, 14, 3, 7, 11, 15},
			{0, 1, 2, 3, 8, 12}, {4, 5, 6, 7, 9, 13}, {0, 1, 2, 3, 10, 14}, {4, 5, 6, 7, 11, 15},
		},
		scatters: [4][8]uint64{{0, 8, 0, 0, 1, 9}, {2, 10, 0, 0, 3, 11}, {4, 12, 0, 0, 5, 13}, {0, 0, 0, 0, 0, 0, 1}},
		cells:    &sure.cells[0],
	}
	if board.Facing != mancala.FacingOnly {
		w.takesLast = ^packed.Row(0)
	}
	if board.Facing == mancala.FacingAlways {
		w.takesAlone = ^packed.Row(0)
	}
	for slot := range board.Pits {
		pair := sure.terms[slot&^1][1]
		w.caps += packed.Row(slot+2) * packed.Seed(slot)
		w.withinPairs += packed.Row(sure.terms[slot][1]/pair) * packed.Seed(slot)
		w.byPair[slot/2] = pair
		for seeds := 1; seeds <= maxSeeds; seeds++ {
			s := board.Sowing(slot, seeds)
			wide := &w.sowings[seeds][slot]
			if wide.own, wide.opp = s.Own, s.Opp; s.Last == packed.Store {
				wide.facing = 1 << 63
			} else if s.Last < packed.OppSlots {
				wide.last, wide.facing = 0xff*packed.Seed(int(s.Last)), 0xff*packed.Seed(board.Pits-1-int(s.Last))
			}
		}
	}
	return w
}

//go:noescape
func classifyVectors(w *vectorClassifier, own, opp packed.Row, seeds, threshold, tableSeeds int, children *packed.Children[packed.NarrowPosition]) (best int, inTable, open uint)
