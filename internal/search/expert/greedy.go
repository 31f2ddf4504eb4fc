package expert

import (
	"math"
	"slices"
	"time"

	"github.com/sower/sower/internal/search/lookahead"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

const (
	// The beam widens until it holds every chain, or has taken its share of the limits.
	firstBeam, beamGrowth, maxBeam = 4, 8, 1 << 11
	beamShare                      = 1.0 / 8
	// The beam search and level 1's search may each take this many nodes beyond any limit. That
	// is enough for every chain from the start of Avalanche.
	minTurnNodes = 75_000
)

// chain is the moves of a turn so far, as a list from the last to the first.
type chain[P comparable] struct {
	before *chain[P]
	last   packed.Child[P]
	gained int
}

func (c *chain[P]) pits() (pits []int) {
	for ; c != nil; c = c.before {
		pits = append(pits, int(c.last.Pit))
	}
	slices.Reverse(pits)
	return pits
}

// greedyTurns are the turns that gain most, of those found that start with one move.
type greedyTurns[P comparable] struct {
	best       []chain[P]
	exhaustive bool
}

func (g *greedyTurns[P]) add(turn chain[P]) {
	same := func(other chain[P]) bool { return other.last.Position == turn.last.Position }
	switch {
	case len(g.best) == 0 || turn.gained > g.best[0].gained:
		g.best = append(g.best[:0], turn)
	case turn.gained == g.best[0].gained && len(g.best) < maxTies && !slices.ContainsFunc(g.best, same):
		g.best = append(g.best, turn)
	}
}

// greedyIteration is the first iteration of a search by whole turns. It scores each move as level
// 1 does, by the most that its turn can score, so that only a deeper search can prefer a turn
// that scores less.
func (w *worker[P]) greedyIteration() iteration {
	defer func() { w.minNodes = 0 }()
	w.beginStage(beamShare * w.shareOfMove())
	w.allowNodes(minTurnNodes)
	root := &w.path[w.root()]
	turns := make([]greedyTurns[P], w.expand(root))
	for width := firstBeam; width <= maxBeam; width *= beamGrowth {
		for i := range turns {
			if !turns[i].exhaustive {
				w.beamSearch(&root.children[i], width, &turns[i])
			}
		}
	}
	w.beginStage(1)
	partial := slices.ContainsFunc(turns, func(found greedyTurns[P]) bool { return !found.exhaustive })
	if partial && !w.searchAsLevel1(turns, math.MaxInt64, w.scaledToBoard(minTurnNodes)) && w.spent() < w.shareOfMove() {
		w.report(iterationOf(turns)) // whoever cancels the long search still has a move
		w.searchAsLevel1(turns, w.timeForMove()-w.budget.Elapsed(), w.budget.Nodes-min(w.budget.Nodes, w.nodes.Load()))
	}
	first := iterationOf(turns)
	w.breakTies(&first, turns)
	return first
}

func iterationOf[P comparable](turns []greedyTurns[P]) iteration {
	first := iteration{depth: 1}
	for i, turn := range turns {
		first.moves = append(first.moves, scoredMove{score: int32(turn.best[0].gained * seed), child: uint8(i)})
		first.lines[i] = turn.best[0].pits()
	}
	sortByScore(first.moves)
	return first
}

// allowNodes lets the search use this many more nodes, whatever its limits.
func (w *worker[P]) allowNodes(nodes uint64) {
	w.minNodes = w.nodes.Load() + w.uncounted + w.scaledToBoard(nodes)
	w.poll()
}

// scaledToBoard allows fewer nodes on the wide board, whose relays are far slower.
func (w *worker[P]) scaledToBoard(nodes uint64) uint64 {
	if w.kind == packed.WideKind {
		return nodes / 4
	}
	return nodes
}

// searchAsLevel1 adds the turns that level 1 finds, and reports whether it tried them all. Where
// there are too many chains for the beam, its depth-first search often scores more.
func (w *worker[P]) searchAsLevel1(turns []greedyTurns[P], limit time.Duration, nodes uint64) (finished bool) {
	result, _ := lookahead.Search(w.ctx, w.game, lookahead.Request{ // run returns the context's error
		Turns: 1, Time: limit, Nodes: nodes, Progress: func(float64, int, uint64) { w.showProgress() },
	})
	w.nodes.Add(result.Nodes)
	for _, line := range result.Lines {
		first, turn := w.chainOf(line)
		turns[first].add(*turn)
	}
	return !result.TimedOut
}

// chainOf replays a turn from the root, and returns it with the child that it starts with.
func (w *worker[P]) chainOf(line []mancala.Move) (first int, turn *chain[P]) {
	var children packed.Children[P]
	position, gained := w.path[w.root()].position, 0
	for _, move := range line {
		count := w.board.Expand(position, &children)
		i := slices.IndexFunc(children[:count], func(child packed.Child[P]) bool { return int(child.Pit) == move.Pit() })
		if turn == nil {
			first = i
		}
		position, gained = children[i].Position, gained+int(children[i].Gain+children[i].Sweep)
		turn = &chain[P]{turn, children[i], gained}
	}
	return first, turn
}

// beamSearch looks for the best turns that start with a move. Of the chains of each length it
// extends only width of them, those that have scored most. The narrowest beam is never stopped,
// so that every move has a turn.
func (w *worker[P]) beamSearch(first *packed.Child[P], width int, found *greedyTurns[P]) {
	var beam, longer []chain[P]
	add := func(before *chain[P], gained int, child *packed.Child[P]) {
		if next := (chain[P]{before, *child, gained + int(child.Gain+child.Sweep)}); child.Again && !child.Over {
			longer = append(longer, next)
		} else {
			found.add(next)
		}
	}
	add(nil, 0, first)
	var scratch frame[P]
	for found.exhaustive = true; len(longer) > 0; {
		if beam, longer = longer, beam[:0]; len(beam) > width {
			slices.SortFunc(beam, func(a, b chain[P]) int { return b.gained - a.gained })
			beam, found.exhaustive = beam[:width], false
		}
		for _, open := range beam {
			if w.stopped && width > firstBeam {
				found.exhaustive = false
				return
			}
			scratch.position = open.last.Position
			for i := range w.expand(&scratch) {
				add(&open, open.gained, &scratch.children[i])
			}
		}
	}
}
