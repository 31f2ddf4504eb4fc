package cluster

import (
	"cmp"
	"math"
	"slices"
)

// test is a node and a threshold, with a forecast: will the mover reach it, and at what cost?
type test struct {
	*node
	threshold int
	chance    float64
	nodes     float64
	// replies is nil for a leaf. Once the test is split, it has those of the moves that are not
	// decided, in the order to try them.
	replies []reply
	busy    bool // its unit is with a worker
	pass    int  // the last in which it still mattered
	// offered is its greatest chance of being needed, in that pass.
	offered float64
}

type reply struct {
	*test
	again bool
	// reach is the chance that the moves before it all fail.
	reach float64
}

// succeeds returns the chance that the move is worth its position's threshold.
func (r reply) succeeds() float64 {
	if r.again {
		return r.chance
	}
	return 1 - r.chance
}

// testOf returns a node's test of a threshold. With no forecast yet, it is split at once.
func (n *node) testOf(threshold int) *test {
	threshold = max(-n.seeds, min(threshold, n.seeds+1))
	for _, t := range n.tests {
		if t.threshold == threshold {
			return t
		}
	}
	n.tests = append(n.tests, &test{node: n, threshold: threshold, chance: 0.5, nodes: unforeseen})
	return n.tests[len(n.tests)-1]
}

const unforeseen = 1e30

func (t *test) decided() bool { return t.Decides(t.threshold) }

// split replaces a test's unit by those of its moves. The node must be expanded.
func (t *test) split() {
	if t.replies != nil {
		return
	}
	t.replies = []reply{}
	for _, e := range t.edges {
		if e.to != nil {
			t.replies = append(t.replies, reply{test: e.to.testOf(e.threshold(t.threshold)), again: e.again})
		}
	}
}

// revise brings up the forecasts from below a test, and orders its moves as a search would: by
// their chance for each node.
func (j *Job) revise(t *test) {
	if t.pass == j.pass {
		return
	}
	if t.pass, t.offered = j.pass, 0; t.replies == nil {
		return
	}
	for _, r := range t.replies {
		if !r.decided() {
			j.revise(r.test)
		}
	}
	t.replies = slices.DeleteFunc(t.replies, func(r reply) bool { return r.decided() })
	const chanceWeight = 2.5 // a move that fails costs a whole refutation
	merit := func(r reply) float64 { return math.Pow(r.succeeds(), chanceWeight) / max(r.nodes, 1) }
	slices.SortStableFunc(t.replies, func(a, b reply) int { return cmp.Compare(merit(b), merit(a)) })
	// The moves' chances are correlated, so this averages the independent and the fully dependent case.
	independent, same := 1.0, 1.0
	t.nodes = 1
	for i := range t.replies {
		r := &t.replies[i]
		r.reach = (independent + same) / 2
		t.nodes += r.reach * r.nodes
		independent, same = independent*(1-r.succeeds()), min(same, 1-r.succeeds())
	}
	t.chance = 1 - (independent+same)/2
}

// idleLeaves returns the leaves below a revised test that no worker has, the likeliest to be
// needed first.
func idleLeaves(root *test) (leaves []*test) {
	const leastReach = 1e-4
	var visit func(t *test, reach float64)
	visit = func(t *test, reach float64) {
		// A shared node is entered again only for a far greater chance, to keep this linear.
		if reach < leastReach || reach <= 2*t.offered {
			return
		}
		if t.replies == nil && t.offered == 0 && !t.busy {
			leaves = append(leaves, t)
		}
		t.offered = reach
		for _, r := range t.replies {
			visit(r.test, reach*r.reach)
		}
	}
	visit(root, 1)
	slices.SortStableFunc(leaves, func(a, b *test) int { return cmp.Compare(b.offered, a.offered) })
	return leaves
}
