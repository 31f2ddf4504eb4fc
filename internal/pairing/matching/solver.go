package matching

import "math"

const (
	none     = -1
	infinite = math.MaxInt64
)

// label is the place of an outermost blossom in the alternating tree.
type label uint8

const (
	outside label = iota
	even          // the root, or reached by a matched edge
	odd           // reached by an unmatched edge
)

type edge struct{ u, v int }

func (e edge) reversed() edge { return edge{e.v, e.u} }

// solver is the primal-dual blossom algorithm for a perfect matching of minimum cost. It grows one
// alternating tree at a time.
type solver struct {
	*Set
	criterion
	// penalty is the cost of leaving one of the odd sets of the earlier criteria. Every matching
	// leaves each of them once, and it is so high that no optimal matching does so more often.
	penalty int64

	blossoms []blossom // the vertices, and then the blossoms proper
	unused   []int     // blossoms that have been expanded
	queue    []int     // even vertices that are still to be scanned
	visit    int       // the last value of blossom.visited

	// For each vertex:
	top       []int   // its outermost blossom
	potential []int64 // its own dual, plus those of the blossoms that have it
	nearest   []int   // the even vertex of another blossom to which it has the least slack
	slack     []int64 // that slack, or infinite
}

// newSolver returns a solver for s, whose current matching costs bound.
func newSolver(s *Set, c criterion, bound int) *solver {
	n := len(s.mate)
	m := &solver{
		Set: s, criterion: c, penalty: int64(bound),
		blossoms: make([]blossom, n, n+n/2),
		top:      make([]int, n), potential: make([]int64, n),
		nearest: make([]int, n), slack: make([]int64, n),
	}
	for v := range n {
		m.top[v] = v
		m.blossoms[v] = blossom{parent: none, base: v}
	}
	return m
}

// weight is twice the cost of an edge, which keeps the duals whole numbers.
func (m *solver) weight(u, v int) int64 {
	w := m.penalty * m.odd.between(u, v)
	if first := min(u, v); m.from <= first && first < m.to {
		w += int64(m.cost(first, max(u, v)))
	}
	return 2 * w
}

// solve starts from duals of zero and the part of the current matching that costs nothing.
func (m *solver) solve() {
	for u, v := range m.mate {
		if u < v && m.weight(u, v) > 0 {
			m.mate[u], m.mate[v] = none, none
		}
	}
	for root := range m.mate {
		if m.mate[root] == none {
			m.search(root)
		}
	}
	m.keepOptimal()
}

// search grows a tree from root until it has augmented the matching.
func (m *solver) search(root int) {
	for v := range m.top {
		if b := m.top[v]; b != v && m.blossoms[b].dual == 0 {
			m.dissolve(b)
		}
		m.blossoms[m.top[v]].label, m.slack[v] = outside, infinite
	}
	m.queue = m.queue[:0]
	m.makeEven(root)
	for {
		for scanned := 0; scanned < len(m.queue); { // a scan adds to the queue
			if m.scan(m.queue[scanned]) {
				return
			}
			scanned++
		}
		m.queue = m.queue[:0]
		if m.advance() {
			return
		}
	}
}

// scan follows the edges of an even vertex that have no slack, and notes the slack of the others.
// It reports whether it augmented the matching.
func (m *solver) scan(u int) bool {
	m.slack[u] = infinite
	for v := range m.neighbours(u, 0) {
		if m.top[u] == m.top[v] {
			continue
		}
		slack := m.weight(u, v) - m.potential[u] - m.potential[v]
		switch label := m.blossoms[m.top[v]].label; {
		case label == even && slack == 0:
			m.shrink(edge{u, v})
		case label == even:
			if slack < m.slack[u] {
				m.slack[u], m.nearest[u] = slack, v
			}
		case label == outside && slack == 0:
			if m.reach(edge{u, v}) {
				return true
			}
		case slack < m.slack[v]:
			m.slack[v], m.nearest[v] = slack, u
		}
	}
	return false
}

// advance changes the duals until the tree can change, and changes it. It reports whether it
// augmented the matching. The graph has a perfect matching, so the tree can always change.
func (m *solver) advance() bool {
	step, v := int64(infinite), none
	for u, b := range m.top {
		limit := m.slack[u]
		if blossom := &m.blossoms[b]; blossom.label == odd {
			if limit = blossom.dual; b == u {
				continue // the dual of a vertex may be negative
			}
		} else if blossom.label == even && limit != infinite {
			limit /= 2
		}
		if limit < step {
			step, v = limit, u
		}
	}
	switch b := m.top[v]; m.blossoms[b].label {
	case outside:
		m.changeDuals(step)
		return m.reach(edge{m.nearest[v], v})
	case odd:
		m.changeDuals(step)
		m.expand(b)
	case even:
		// If the nearest vertex has joined the same blossom, the slack is only a lower bound.
		if m.top[m.nearest[v]] != b {
			m.changeDuals(step)
		}
		m.queue = append(m.queue, v)
	}
	return false
}

// changeDuals raises the duals of the even blossoms by step, and lowers those of the odd ones.
func (m *solver) changeDuals(step int64) {
	if step == 0 {
		return
	}
	changes := [...]int64{outside: 0, even: step, odd: -step}
	for v, b := range m.top {
		blossom := &m.blossoms[b]
		change := changes[blossom.label]
		m.potential[v] += change
		if blossom.base == v {
			blossom.dual += change
		}
		if m.slack[v] != infinite {
			m.slack[v] -= step + change
		}
	}
}

// keepOptimal narrows the set to the matchings that satisfy complementary slackness.
func (m *solver) keepOptimal() {
	n := len(m.mate)
	positive := newFamily(n)
	for v, b := range m.top {
		if m.blossoms[b].base == v {
			m.collect(&positive, b, 0)
		}
	}
	for u := range n {
		for v := range m.neighbours(u, u+1) {
			if m.weight(u, v) != m.blossoms[u].dual+m.blossoms[v].dual+positive.between(u, v) {
				m.remove(u, v)
			}
		}
	}
	for i := range positive.sets {
		positive.sets[i].weight = 1
	}
	m.odd = positive
}

// collect adds to f, inside the set parent, the blossoms in b whose dual is positive.
func (m *solver) collect(f *family, b, parent int) {
	if b < len(m.mate) {
		f.innermost[b] = parent
		return
	}
	if dual := m.blossoms[b].dual; dual > 0 {
		f.sets = append(f.sets, subset{parent, dual})
		parent = len(f.sets) - 1
	}
	for _, child := range m.blossoms[b].children {
		m.collect(f, child, parent)
	}
}
