package expert

import (
	"slices"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/packed"
)

const (
	// The beam widens until it holds every chain, or until it would take too much memory.
	firstBeam, beamGrowth, widestBeam = 4, 8, 1 << 14
	// greedyNodes is what the search for the greedy turn may take beyond any limit of time
	// or nodes. It is enough for every chain from the start of Avalanche.
	greedyNodes = 150_000
)

// chain is the moves of a turn so far, as a list from the last to the first.
type chain struct {
	before *chain
	pit    uint8
}

func (c *chain) pits() (pits []int) {
	for ; c != nil; c = c.before {
		pits = append(pits, int(c.pit))
	}
	slices.Reverse(pits)
	return pits
}

// openChain is a chain whose player has another move.
type openChain[P comparable] struct {
	chain
	position P
	banked   int
}

// greedyTurn is the turn that banks most of those found that start with one move.
type greedyTurn struct {
	*chain
	banked     int
	exhaustive bool
}

// greedyIteration is the first iteration of a search by whole turns. It scores each move
// as level 1 does, by the most that its turn can bank, so that only a deeper search can
// prefer another turn.
func (w *worker[P]) greedyIteration() iteration {
	root := &w.path[w.root()]
	turns := make([]greedyTurn, w.expand(root))
	for width, more := firstBeam, true; more && width <= widestBeam; width *= beamGrowth {
		more = false
		for i := range turns {
			if turn := &turns[i]; !turn.exhaustive && (turn.chain == nil || w.mayWidenBeam()) {
				w.beamSearch(&root.children[i], width, turn)
				more = more || !turn.exhaustive
			}
		}
	}
	first := iteration{depth: 1}
	for i, turn := range turns {
		first.moves = append(first.moves, scoredMove{score: int32(turn.banked * seed), child: uint8(i)})
		first.lines[i] = turn.pits()
	}
	return first
}

func (w *worker[P]) mayWidenBeam() bool {
	least := uint64(greedyNodes)
	if w.traits.Pits > packed.NarrowPits || w.path[w.root()].seeds > packed.NarrowSeeds {
		least /= 8 // relays on the wide board are far slower
	}
	return control.Err(w.ctx) == nil && (!w.stopped || w.nodes.Load() < least)
}

// beamSearch improves on the best turn that starts with a move. Of the chains of each
// length it extends only so many, those that have banked most.
func (w *worker[P]) beamSearch(first *packed.Child[P], width int, best *greedyTurn) {
	var beam, longer []openChain[P]
	add := func(before *chain, banked int, child *packed.Child[P]) {
		if banked += int(child.Gain + child.Sweep); child.Again && !child.Over {
			longer = append(longer, openChain[P]{chain{before, child.Pit}, child.Position, banked})
		} else if best.chain == nil || banked > best.banked {
			best.chain, best.banked = &chain{before, child.Pit}, banked
		}
	}
	add(nil, 0, first)
	var scratch frame[P]
	for best.exhaustive = true; len(longer) > 0; {
		if beam, longer = longer, beam[:0]; len(beam) > width {
			slices.SortFunc(beam, func(a, b openChain[P]) int { return b.banked - a.banked })
			beam, best.exhaustive = beam[:width], false
		}
		for _, open := range beam {
			if w.stopped && width > firstBeam && !w.mayWidenBeam() {
				best.exhaustive = false
				return
			}
			scratch.position = open.position
			before := open.chain
			for i := range w.expand(&scratch) {
				add(&before, open.banked, &scratch.children[i])
			}
		}
	}
}
