package proof

import (
	"slices"

	"github.com/sower/sower/internal/search/packed"
)

// cycleSearch decides a position for which the bounds table does not decide a threshold, so that
// the result depends on which position repeats first. It searches the graph of the undecided
// positions depth first. At each step it recomputes the bounds with the positions on the path as
// ends of the game, which cuts the cycles until one side has a strategy.
type cycleSearch struct {
	*narrowBackend
	maxStates int
	// spend counts so much work, and reports whether the search may go on.
	spend   func(work int) bool
	stopped bool
}

// side is 0 for the mover at the root of a graph, and 1 for the opponent.
type side = uint8

type cycleNode struct {
	position packed.NarrowPosition
	mover    side
}

// cycleQuery is a position with its history since the last capture, and a threshold for its mover.
type cycleQuery struct {
	history []packed.NarrowPosition
	node[packed.NarrowPosition]
	threshold int
}

func (q *cycleQuery) thresholdOf(mover side) int {
	if mover == 0 {
		return q.threshold
	}
	return 1 - q.threshold
}

// decide returns a bound that decides the threshold, and the pit to play if it is reached.
// They mean nothing if the search has stopped.
func (c *cycleSearch) decide(q *cycleQuery) (value, pit int) {
	left, kept := c.strategiesIn(q)
	switch r := c.boundsTable.Of(q.position, q.seeds); {
	case int(r.Lower) >= q.threshold && !left[0]:
		return int(r.Lower), int(r.Pit)
	case int(r.Upper) < q.threshold && !left[1]:
		return int(r.Upper), 0
	}
	g := c.graphOf(q, [2]bool{!kept[0] && !left[0], !kept[1] && !left[1]})
	if c.stopped {
		return 0, 0
	}
	root := int32(len(q.history))
	if move, won := g.search(root, c.proceed); won {
		return q.threshold, int(move)
	}
	return q.threshold - 1, 0
}

func (c *cycleSearch) proceed(work int) bool {
	c.stopped = c.stopped || !c.spend(work)
	return !c.stopped
}

// strategiesIn tells, for each side, whether the table had a strategy for it somewhere in the
// history that it then left, or one that it kept to.
func (c *cycleSearch) strategiesIn(q *cycleQuery) (left, kept [2]bool) {
	var children packed.Children[packed.NarrowPosition]
	path := append(slices.Clip(q.history), q.position)
	for i, p := range q.history {
		mover, r := side((len(q.history)-i)%2), c.boundsTable.Of(p, q.seeds)
		if int(r.Upper) < q.thresholdOf(mover) {
			kept[1-mover] = true
		} else if int(r.Lower) >= q.thresholdOf(mover) {
			kept[mover] = true
			left[mover] = left[mover] || !slices.ContainsFunc(children[:c.Expand(p, &children)], func(child packed.Child[packed.NarrowPosition]) bool {
				return child.Pit == r.Pit && child.Position == path[i+1]
			})
		}
	}
	return left, kept
}

// graphOf explores from a question's position. A side's strategies in the table end a line
// only if they are trusted, that is if they cannot run into the history.
func (c *cycleSearch) graphOf(q *cycleQuery, trusted [2]bool) *cycleGraph {
	g, numbers := new(cycleGraph), map[cycleNode]int32{}
	var states []cycleNode
	number := func(s cycleNode) int32 {
		n, known := numbers[s]
		if !known {
			n, states = int32(len(states)), append(states, s)
			numbers[s] = n
			favours := s.mover
			if s.position.Own.Sum()-s.position.Opp.Sum() < q.thresholdOf(s.mover) {
				favours = 1 - s.mover
			}
			g.states = append(g.states, graphState{mover: s.mover, favours: favours, winningPit: -1})
		}
		return n
	}
	for i, p := range q.history {
		g.states[number(cycleNode{p, side((len(q.history) - i) % 2)})].onPath = true
	}
	var children packed.Children[packed.NarrowPosition]
	for at := number(cycleNode{q.position, 0}); int(at) < len(states) && c.proceed(len(children)/2); at++ {
		if c.stopped = len(states) > c.maxStates; c.stopped {
			break
		}
		s := states[at]
		for _, child := range children[:c.Expand(s.position, &children)] {
			if winner, known := c.winnerAfter(&child, q.seeds, q.thresholdOf(s.mover), s.mover, trusted); !known {
				g.link(at, number(cycleNode{child.Position, 1 - s.mover}), child.Pit)
			} else if winner == s.mover {
				g.states[at].winningPit = int8(child.Pit)
				break
			}
		}
	}
	return g
}

// winnerAfter returns the side that a move lets succeed, unless that depends on the path.
func (c *cycleSearch) winnerAfter(child *packed.Child[packed.NarrowPosition], seeds, threshold int, mover side, trusted [2]bool) (winner side, known bool) {
	var worth Bounds
	switch left := seeds - int(child.Banked); {
	case child.Over:
		worth = boundsByRules(child, seeds)
	case child.Banked == 0:
		worth = c.tableBounds(child.Position, left).After(0, false)
	default:
		next := &cycleQuery{node: c.node(child.Position), threshold: child.Threshold(threshold)}
		after := c.probe(next.node)
		if !after.Decides(next.threshold) {
			if value, _ := c.decide(next); !c.stopped {
				after = boundOf(value, next.threshold, left)
				c.store(next.node, after, uint64(c.maxStates))
			}
		}
		worth = after.After(int(child.Gain), false)
	}
	if winner = mover; worth.Lower < threshold {
		winner = 1 - mover
	}
	return winner, child.Over || child.Banked > 0 || worth.Decides(threshold) && trusted[winner]
}

func (s *narrowBackend) tableBounds(p packed.NarrowPosition, seeds int) Bounds {
	r := s.boundsTable.Of(p, seeds)
	return Bounds{int(r.Lower), int(r.Upper)}
}

// searchCycles decides a frame that is small enough for the bounds table, if it can within the
// frame's budget. It reports whether the frame is that small.
func (w *worker[P]) searchCycles(ply int, at *frame[P]) (reached bool) {
	backend, narrow := any(w.backend).(*narrowBackend)
	if !narrow || at.seeds > backend.boundsTable.Seeds() {
		return false
	}
	frames, _ := any(w.frames).([]*frame[packed.NarrowPosition])
	f := frames[ply]
	q := &cycleQuery{node: f.node, threshold: f.threshold}
	for _, earlier := range frames[:ply] {
		if earlier.seeds == f.seeds {
			q.history = append(q.history, earlier.position)
		}
	}
	// Work on a graph is about eight times as quick as a node.
	const workPerNode, nodesPerBudget = 8, 16
	limit := w.nodes + nodesPerBudget*uint64(f.quietMoveBudget)*uint64(f.quietMoveBudget)
	c := cycleSearch{narrowBackend: backend, maxStates: w.maxPending, spend: func(work int) bool {
		if w.nodes += uint64(1 + work/workPerNode); w.nodes-w.reported >= checkEvery {
			w.checkAbort(ply)
		}
		return w.nodes < limit && w.abortPly > ply
	}}
	value, pit := c.decide(q)
	if f.best = value; c.stopped {
		f.best, f.dependsOn, f.winnerDependsOn = f.boundFor(!f.moverProves), outOfBudget, outOfBudget
	}
	count := backend.Expand(f.position, &f.children)
	f.winner = slices.IndexFunc(f.children[:count], func(child packed.Child[packed.NarrowPosition]) bool { return int(child.Pit) == pit })
	return true
}
