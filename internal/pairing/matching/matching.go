// Package matching finds the perfect matching of a graph that is best by a list of criteria, in
// which each criterion only breaks the ties that those before it leave.
//
// The usual way is one maximum-weight matching, with weights of hundreds of bits that have a field
// for each criterion. Here each criterion is a minimum-cost matching of its own, by Edmonds's
// blossom algorithm. Its dual solution describes all the optimal matchings: they use only edges
// without slack, and have exactly one edge leaving each blossom whose dual is positive. The next
// criterion is solved within that description. So any number of criteria fit 64 bits, and a graph
// takes one bit for each pair of vertices.
package matching

import (
	"iter"
	"math/bits"
	"slices"
)

// Set is a set of perfect matchings of the vertices 0 to n-1. It is never empty, and one of its
// matchings is the current one.
type Set struct {
	words int      // in a row of edges
	edges []uint64 // the adjacency matrix
	odd   family   // the sets of vertices that exactly one edge must leave, each of weight 1
	mate  []int    // the current matching
}

// All returns every perfect matching of n vertices. It panics if n is odd.
func All(n int) *Set {
	if n%2 != 0 {
		panic("matching: an odd number of vertices")
	}
	s := &Set{words: (n + 63) / 64, odd: newFamily(n), mate: make([]int, n)}
	s.edges = make([]uint64, n*s.words)
	for u := range n {
		s.mate[u] = u ^ 1
		row := s.row(u)
		for i := range row {
			row[i] = ^uint64(0) >> max(0, 64*(i+1)-n)
		}
		s.remove(u, u)
	}
	return s
}

// Clone returns a copy that can be narrowed without changing s.
func (s *Set) Clone() *Set {
	return &Set{words: s.words, edges: slices.Clone(s.edges), odd: s.odd, mate: slices.Clone(s.mate)}
}

// Mate returns the partner of u in the current matching.
func (s *Set) Mate(u int) int { return s.mate[u] }

// Minimize keeps the matchings of least cost, and returns that cost. An edge u < v costs cost(u, v)
// if from <= u < to, and otherwise nothing. No cost may be negative, and no matching may cost more
// than 1<<32. The more edges cost nothing, the faster it is.
func (s *Set) Minimize(from, to int, cost func(u, v int) int) int {
	c := criterion{from, to, cost}
	current := c.total(s.mate)
	if current > 0 {
		newSolver(s, c, current).solve()
		return c.total(s.mate)
	}
	for u := from; u < to; u++ {
		for v := range s.neighbours(u, u+1) {
			if cost(u, v) > 0 {
				s.remove(u, v)
			}
		}
	}
	return 0
}

// MatchFirst keeps the matchings that give u the lowest-numbered partner that it can have. That
// partner must be known to have a higher number than u.
func (s *Set) MatchFirst(u int) {
	for first := range s.neighbours(u, u+1) {
		if s.mate[u] != first && !s.swap(u, first) {
			s.Minimize(u, u+1, func(_, v int) int { return v - first })
		}
		break
	}
	s.fix(u)
}

// Adopt keeps the matchings that give the vertices the partners that they have in the current
// matching of subset, which is a clone of s that has been narrowed.
func (s *Set) Adopt(subset *Set, vertices []int) {
	copy(s.mate, subset.mate)
	for _, u := range vertices {
		s.fix(u)
	}
}

// swap matches u with v, and their partners with each other, if that matching is in the set.
func (s *Set) swap(u, v int) bool {
	x, y := s.mate[u], s.mate[v]
	if s.row(x)[y/64]>>(y%64)&1 == 0 ||
		s.odd.between(u, v)+s.odd.between(x, y) != s.odd.between(u, x)+s.odd.between(v, y) {
		return false
	}
	s.mate[u], s.mate[v], s.mate[x], s.mate[y] = v, u, y, x
	return true
}

// fix removes every edge of u and of its partner but the one between them.
func (s *Set) fix(u int) {
	for _, end := range [...]int{u, s.mate[u]} {
		for v := range s.neighbours(end, 0) {
			if v != s.mate[end] {
				s.remove(end, v)
			}
		}
	}
}

func (s *Set) row(u int) []uint64 { return s.edges[u*s.words : (u+1)*s.words] }

func (s *Set) remove(u, v int) {
	s.edges[u*s.words+v>>6] &^= 1 << (v & 63)
	s.edges[v*s.words+u>>6] &^= 1 << (u & 63)
}

// neighbours yields in order the neighbours of u that are numbered from or higher.
func (s *Set) neighbours(u, from int) iter.Seq[int] {
	return func(yield func(int) bool) {
		row, mask := s.row(u), ^uint64(0)<<(from&63)
		for i := from >> 6; i < len(row); i++ {
			for word := row[i] & mask; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
			mask = ^uint64(0)
		}
	}
}

// criterion is the arguments of Minimize.
type criterion struct {
	from, to int
	cost     func(u, v int) int
}

func (c *criterion) total(mate []int) int {
	sum := 0
	for u := c.from; u < c.to; u++ {
		if u < mate[u] {
			sum += c.cost(u, mate[u])
		}
	}
	return sum
}

// family is a laminar family of weighted sets of vertices: two sets are disjoint, or one contains
// the other. Set 0 has all the vertices, and a set comes after those that contain it. A family is
// not changed once it is built, so clones share it.
type family struct {
	innermost []int // for each vertex, the smallest set that has it
	sets      []subset
}

type subset struct {
	parent int
	weight int64
}

func newFamily(n int) family { return family{make([]int, n), make([]subset, 1)} }

// between returns the total weight of the sets that have one of u and v but not the other.
func (f *family) between(u, v int) (weight int64) {
	for a, b := f.innermost[u], f.innermost[v]; a != b; a = f.sets[a].parent {
		if a < b {
			a, b = b, a
		}
		weight += f.sets[a].weight
	}
	return weight
}
