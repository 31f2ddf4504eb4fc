package cluster

import (
	"cmp"
	"math"
	"slices"
)

// thresholdTest asks whether the mover at a node can gain at least a threshold. It holds estimates of
// the chance that the answer is yes, and of the nodes needed to find out.
type thresholdTest struct {
	*node
	threshold int
	chance    float64
	nodes     float64
	// children is nil for a leaf. Once the test is split, it holds the tests of the undecided moves,
	// in the order to try them.
	children []moveTest
	busy     bool // a worker has its unit
	revision int  // the last revision in which the proof still depended on it
	// maxChanceNeeded is the greatest chance, over all paths in that revision, that the proof needs
	// this test.
	maxChanceNeeded float64
}

type moveTest struct {
	*thresholdTest
	extraMove bool
	// chanceNeeded is the chance that the moves before it all fail.
	chanceNeeded float64
}

// successChance returns the chance that the move is worth its position's threshold.
func (r moveTest) successChance() float64 {
	if r.extraMove {
		return r.chance
	}
	return 1 - r.chance
}

// testOf returns a node's test of a threshold, and creates it if needed. A new test has no estimate,
// so it will be split without a search.
func (n *node) testOf(threshold int) *thresholdTest {
	threshold = max(-n.seeds, min(threshold, n.seeds+1))
	for _, t := range n.tests {
		if t.threshold == threshold {
			return t
		}
	}
	n.tests = append(n.tests, &thresholdTest{node: n, threshold: threshold, chance: 0.5, nodes: noEstimate})
	return n.tests[len(n.tests)-1]
}

const noEstimate = 1e30

func (t *thresholdTest) decided() bool { return t.Decides(t.threshold) }

// split replaces a test's unit by those of its moves. The node must be expanded.
func (t *thresholdTest) split() {
	if t.children != nil {
		return
	}
	t.children = []moveTest{}
	for _, e := range t.edges {
		if e.to != nil {
			t.children = append(t.children, moveTest{thresholdTest: e.to.testOf(e.threshold(t.threshold)), extraMove: e.extraMove})
		}
	}
}

// updateEstimates recomputes a test's estimates from its children, and sorts the children by their
// chance of success per node searched.
func (j *Job) updateEstimates(t *thresholdTest) {
	if t.revision == j.revision {
		return
	}
	if t.revision, t.maxChanceNeeded = j.revision, 0; t.children == nil {
		return
	}
	for _, r := range t.children {
		if !r.decided() {
			j.updateEstimates(r.thresholdTest)
		}
	}
	t.children = slices.DeleteFunc(t.children, func(r moveTest) bool { return r.decided() })
	const chanceWeight = 2.5 // a move that fails costs a whole refutation
	priority := func(r moveTest) float64 { return math.Pow(r.successChance(), chanceWeight) / max(r.nodes, 1) }
	slices.SortStableFunc(t.children, func(a, b moveTest) int { return cmp.Compare(priority(b), priority(a)) })
	// The moves' chances are correlated, so this averages the independent and the fully dependent case.
	independent, same := 1.0, 1.0
	t.nodes = 1
	for i := range t.children {
		r := &t.children[i]
		r.chanceNeeded = (independent + same) / 2
		t.nodes += r.chanceNeeded * r.nodes
		independent, same = independent*(1-r.successChance()), min(same, 1-r.successChance())
	}
	t.chance = 1 - (independent+same)/2
}

// idleLeaves returns the leaves below a test that no worker has, those most likely to be needed first.
// The test's estimates must be up to date.
func idleLeaves(root *thresholdTest) (leaves []*thresholdTest) {
	const minChanceNeeded = 1e-4
	var visit func(t *thresholdTest, chanceNeeded float64)
	visit = func(t *thresholdTest, chanceNeeded float64) {
		// A shared node is entered again only for a far greater chance, to keep this linear.
		if chanceNeeded < minChanceNeeded || chanceNeeded <= 2*t.maxChanceNeeded {
			return
		}
		if t.children == nil && t.maxChanceNeeded == 0 && !t.busy {
			leaves = append(leaves, t)
		}
		t.maxChanceNeeded = chanceNeeded
		for _, r := range t.children {
			visit(r.thresholdTest, chanceNeeded*r.chanceNeeded)
		}
	}
	visit(root, 1)
	slices.SortStableFunc(leaves, func(a, b *thresholdTest) int { return cmp.Compare(b.maxChanceNeeded, a.maxChanceNeeded) })
	return leaves
}
