package expert

import (
	"slices"

	"github.com/sower/sower/internal/search/packed"
)

const (
	// The beam widens until it holds every chain, or is as wide as the memory allows.
	firstBeam, beamGrowth = 4, 8
	smallBeam, largeBeam  = 1 << 11, 1 << 14
	largeBeamMemory       = 128 << 20
	// beamNodes is what the beam search may take beyond any limit of time or nodes. It is
	// enough for every chain from the start of Avalanche.
	beamNodes = 150_000
)

// Long turns that bank the same can differ in what they leave. If that is only a few seeds,
// a search of so many turns and nodes, also beyond any limit, chooses between them.
const (
	tieMoves, tieSeeds = 4, 20
	tieDepth, tieNodes = 24, 50_000
	mostTies           = 32 // for each first move
)

// chain is the moves of a turn so far, as a list from the last to the first.
type chain[P comparable] struct {
	before *chain[P]
	last   packed.Child[P]
	banked int
}

func (c *chain[P]) pits() (pits []int) {
	for ; c != nil; c = c.before {
		pits = append(pits, int(c.last.Pit))
	}
	slices.Reverse(pits)
	return pits
}

// greedyTurns are the turns that bank most, of those found that start with one move.
type greedyTurns[P comparable] struct {
	best       []chain[P]
	exhaustive bool
}

func (g *greedyTurns[P]) add(turn chain[P]) {
	same := func(other chain[P]) bool { return other.last.Position == turn.last.Position }
	switch {
	case len(g.best) == 0 || turn.banked > g.best[0].banked:
		g.best = append(g.best[:0], turn)
	case turn.banked == g.best[0].banked && len(g.best) < mostTies && !slices.ContainsFunc(g.best, same):
		g.best = append(g.best, turn)
	}
}

// greedyIteration is the first iteration of a search by whole turns. It scores each move
// as level 1 does, by the most that its turn can bank, so that only a deeper search can
// prefer a turn that banks less.
func (w *worker[P]) greedyIteration() iteration {
	defer func() { w.leastNodes = 0 }()
	w.allowNodes(beamNodes)
	root := &w.path[w.root()]
	turns := make([]greedyTurns[P], w.expand(root))
	for width := firstBeam; width <= smallBeam || width <= largeBeam && w.Memory >= largeBeamMemory; width *= beamGrowth {
		for i := range turns {
			if !turns[i].exhaustive {
				w.beamSearch(&root.children[i], width, &turns[i])
			}
		}
	}
	first := iteration{depth: 1}
	for i, turn := range turns {
		first.moves = append(first.moves, scoredMove{score: int32(turn.best[0].banked * seed), child: uint8(i)})
		first.lines[i] = turn.best[0].pits()
	}
	w.breakTies(&first, turns)
	return first
}

// allowNodes lets the search make so many more moves, whatever its limits.
func (w *worker[P]) allowNodes(nodes uint64) {
	if w.traits.Pits > packed.NarrowPits || w.path[w.root()].seeds > packed.NarrowSeeds {
		nodes /= 8 // relays on the wide board are far slower
	}
	w.leastNodes = w.nodes.Load() + w.uncounted + nodes
	w.poll()
}

// beamSearch looks for the best turns that start with a move. Of the chains of each length
// it extends only so many, those that have banked most. The narrowest beam is never
// stopped, so that every move has a turn.
func (w *worker[P]) beamSearch(first *packed.Child[P], width int, found *greedyTurns[P]) {
	var beam, longer []chain[P]
	add := func(before *chain[P], banked int, child *packed.Child[P]) {
		if next := (chain[P]{before, *child, banked + int(child.Gain+child.Sweep)}); child.Again && !child.Over {
			longer = append(longer, next)
		} else {
			found.add(next)
		}
	}
	add(nil, 0, first)
	var scratch frame[P]
	for found.exhaustive = true; len(longer) > 0; {
		if beam, longer = longer, beam[:0]; len(beam) > width {
			slices.SortFunc(beam, func(a, b chain[P]) int { return b.banked - a.banked })
			beam, found.exhaustive = beam[:width], false
		}
		for _, open := range beam {
			if w.stopped && width > firstBeam {
				return
			}
			scratch.position = open.last.Position
			for i := range w.expand(&scratch) {
				add(&open, open.banked, &scratch.children[i])
			}
		}
	}
}

// breakTies puts first the best of the turns that bank most. Its rivals lose the least
// unit of a score.
func (w *worker[P]) breakTies(first *iteration, turns []greedyTurns[P]) {
	most := slices.MaxFunc(first.moves, func(a, b scoredMove) int { return int(a.score - b.score) })
	var ties []chain[P]
	for _, m := range first.moves {
		if m.score == most.score {
			ties = append(ties, turns[m.child].best...)
		}
	}
	if len(ties) == 1 || len(first.lines[most.child]) < tieMoves || w.path[w.root()].seeds-ties[0].banked > tieSeeds {
		return
	}
	line := w.bestTurn(ties).pits()
	for i := range first.moves {
		if first.lines[i][0] == line[0] {
			first.lines[i] = line
		} else if first.moves[i].score == most.score {
			first.moves[i].score--
		}
	}
}

// bestTurn compares turns by iterative deepening.
func (w *worker[P]) bestTurn(turns []chain[P]) *chain[P] {
	w.allowNodes(tieNodes)
	for depth := 1; depth <= tieDepth && w.nodes.Load() < w.leastNodes; depth++ {
		best := -infinity
		for i := range turns {
			whole := turns[i].last // the turn as one move
			whole.Gain = int16(turns[i].banked) - whole.Sweep
			score, final := w.exactScore(w.root(), &whole)
			if !final {
				score = w.searchChild(w.root(), &whole, depth*ply, best, infinity)
			}
			if w.stopped {
				return &turns[0]
			}
			if score > best {
				best, turns[0], turns[i] = score, turns[i], turns[0]
			}
		}
	}
	return &turns[0]
}
