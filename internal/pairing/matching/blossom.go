package matching

import "slices"

// blossom is a vertex, or an odd cycle of smaller blossoms.
type blossom struct {
	parent int // the blossom that has it as a child, or none
	base   int // the one vertex that is not matched within it
	dual   int64
	// children are in the order of the cycle, from the one that has the base. links[i] leads from
	// children[i] to the next child, and is matched if i is odd.
	children []int
	links    []edge

	label   label
	entry   edge // the edge by which the tree reached an odd blossom
	visited int
}

// reach follows an edge from an even vertex to a blossom outside the tree, and reports whether it
// augmented the matching.
func (m *solver) reach(e edge) bool {
	if m.mate[e.v] == none {
		m.augment(e)
		return true
	}
	m.makeEven(m.top[m.mate[m.makeOdd(e)]])
	return false
}

// makeOdd labels the blossom that e enters, and returns its base.
func (m *solver) makeOdd(e edge) int {
	b := &m.blossoms[m.top[e.v]]
	b.label, b.entry = odd, e
	return b.base
}

func (m *solver) makeEven(b int) {
	m.blossoms[b].label = even
	m.enqueue(b)
}

func (m *solver) enqueue(b int) {
	if b < len(m.mate) {
		m.queue = append(m.queue, b)
	}
	for _, child := range m.blossoms[b].children {
		m.enqueue(child)
	}
}

func (m *solver) setTop(b, top int) {
	if b < len(m.mate) {
		m.top[b] = top
	}
	for _, child := range m.blossoms[b].children {
		m.setTop(child, top)
	}
}

// up returns the edge from a blossom of the tree towards the root. At the root it ends in none.
func (m *solver) up(b int) edge {
	if m.blossoms[b].label == odd {
		return m.blossoms[b].entry.reversed()
	}
	return edge{m.blossoms[b].base, m.mate[m.blossoms[b].base]}
}

// commonAncestor returns the blossom where the paths from u and v to the root meet.
func (m *solver) commonAncestor(u, v int) int {
	m.visit++
	for ; ; u, v = v, u {
		if u == none {
			continue
		}
		b := m.top[u]
		if m.blossoms[b].visited == m.visit {
			return b
		}
		m.blossoms[b].visited = m.visit
		u = m.up(b).v
	}
}

// shrink makes a blossom of the cycle that an edge between two even blossoms closes.
func (m *solver) shrink(e edge) {
	stem := m.commonAncestor(e.u, e.v)
	var children []int
	links := []edge{e}
	for b := m.top[e.u]; b != stem; b = m.top[m.up(b).v] {
		children, links = append(children, b), append(links, m.up(b).reversed())
	}
	children = append(children, stem)
	slices.Reverse(children)
	slices.Reverse(links)
	for b := m.top[e.v]; b != stem; b = m.top[m.up(b).v] {
		children, links = append(children, b), append(links, m.up(b))
	}

	b := len(m.blossoms)
	if last := len(m.unused) - 1; last >= 0 {
		b, m.unused = m.unused[last], m.unused[:last]
	} else {
		m.blossoms = append(m.blossoms, blossom{})
	}
	m.blossoms[b] = blossom{parent: none, base: m.blossoms[stem].base, children: children, links: links, label: even}
	for _, child := range children {
		m.blossoms[child].parent = b
		if m.blossoms[child].label == odd {
			m.enqueue(child)
		}
	}
	m.setTop(b, b)
}

// orient returns the index of the child of b that has v, having reversed the cycle if necessary so
// that the path from that child forwards to the base has an even length. For the child that has
// the base, it returns the length of the cycle.
func (m *solver) orient(b, v int) int {
	for m.blossoms[v].parent != b {
		v = m.blossoms[v].parent
	}
	children, links := m.blossoms[b].children, m.blossoms[b].links
	i := slices.Index(children, v)
	if i%2 == 1 {
		return i
	}
	slices.Reverse(children[1:])
	slices.Reverse(links)
	for j, link := range links {
		links[j] = link.reversed()
	}
	return len(children) - i
}

// expand replaces an odd blossom with its children. Those on the even path from its entry to its
// base stay in the tree.
func (m *solver) expand(b int) {
	old := m.blossoms[b]
	i := m.orient(b, old.entry.v)
	for _, child := range old.children {
		m.blossoms[child].parent, m.blossoms[child].label = none, outside
		m.setTop(child, child)
	}
	entry := old.entry
	for ; i < len(old.children); i += 2 {
		m.makeOdd(entry)
		m.makeEven(old.children[i+1])
		entry = old.links[i+1]
	}
	m.makeOdd(entry)
	m.unused = append(m.unused, b)
}

// dissolve replaces b with the largest blossoms in it whose dual is positive, and its other
// vertices. Between searches this is much faster than expanding them a level at a time.
func (m *solver) dissolve(b int) {
	if b < len(m.mate) || m.blossoms[b].dual > 0 {
		m.blossoms[b].parent = none
		m.setTop(b, b)
		return
	}
	for _, child := range m.blossoms[b].children {
		m.dissolve(child)
	}
	m.unused = append(m.unused, b)
}

// rebase changes the matching within b so that v is its base.
func (m *solver) rebase(b, v int) {
	if m.blossoms[b].base == v {
		return
	}
	i := m.orient(b, v)
	children, links := m.blossoms[b].children, m.blossoms[b].links
	m.rebase(children[i%len(children)], v)
	for j := i + 1; j < len(children); j += 2 {
		link := links[j]
		m.rebase(children[j], link.u)
		m.rebase(children[(j+1)%len(children)], link.v)
		m.mate[link.u], m.mate[link.v] = link.v, link.u
	}
	rotate(children, i)
	rotate(links, i)
	m.blossoms[b].base = v
}

// rotate moves the first i elements to the end.
func rotate[T any](s []T, i int) {
	slices.Reverse(s[:i])
	slices.Reverse(s[i:])
	slices.Reverse(s)
}

// augment exchanges the matched and unmatched edges on the path from the root through e, which ends
// in an unmatched vertex.
func (m *solver) augment(e edge) {
	for {
		next := m.up(m.top[e.u]).v
		m.rebase(m.top[e.u], e.u)
		m.mate[e.u], m.mate[e.v] = e.v, e.u
		if next == none {
			return
		}
		e = m.blossoms[m.top[next]].entry
		m.rebase(m.top[next], e.v)
	}
}
