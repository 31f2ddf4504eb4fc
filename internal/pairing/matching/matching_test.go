package matching

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// enumerate returns every perfect matching of n vertices, as the partner of each.
func enumerate(n int) (all [][]int) {
	mate := slices.Repeat([]int{none}, n)
	var extend func()
	extend = func() {
		u := slices.Index(mate, none)
		if u < 0 {
			all = append(all, slices.Clone(mate))
			return
		}
		for v := u + 1; v < n; v++ {
			if mate[v] == none {
				mate[u], mate[v] = v, u
				extend()
				mate[u], mate[v] = none, none
			}
		}
	}
	extend()
	return all
}

// cheapest returns the matchings of least cost, and that cost.
func cheapest(all [][]int, cost func(mate []int) int) (best [][]int, least int) {
	for i, mate := range all {
		c := cost(mate)
		if i == 0 || c < least {
			best, least = nil, c
		}
		if c == least {
			best = append(best, mate)
		}
	}
	return best, least
}

// randomCosts returns costs below limit. Those within a cluster are lower, which makes blossoms.
func randomCosts(r *rand.Rand, n, limit int) func(u, v int) int {
	costs, cluster := make([]int, n*n), make([]int, n)
	clusters := 1 + r.IntN(1+n/3)
	for v := range cluster {
		cluster[v] = r.IntN(clusters)
	}
	for i := range costs {
		if costs[i] = r.IntN(limit); cluster[i/n] == cluster[i%n] {
			costs[i] /= 3
		}
	}
	return func(u, v int) int { return costs[u*n+v] }
}

func TestCriteriaAgreeWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for n := 2; n <= 12; n += 2 {
		all := enumerate(n)
		for trial := range 400 {
			s, want := All(n), all
			holds := func(step string) {
				t.Helper()
				if !slices.ContainsFunc(want, func(mate []int) bool { return slices.Equal(mate, s.mate) }) {
					t.Fatalf("%d vertices, trial %d: after %s, %v is not optimal", n, trial, step, s.mate)
				}
			}
			for range 1 + r.IntN(6) {
				c := criterion{0, n, randomCosts(r, n, []int{2, 2, 3, 5, 1 << 28}[r.IntN(5)])}
				if r.IntN(3) == 0 {
					c.from = r.IntN(n)
					c.to = c.from + r.IntN(n-c.from+1)
				}
				var least int
				want, least = cheapest(want, c.total)
				if got := s.Minimize(c.from, c.to, c.cost); got != least {
					t.Fatalf("%d vertices, trial %d: cost %d, want %d", n, trial, got, least)
				}
				holds("Minimize")
			}

			clone := s.Clone()
			clone.Minimize(0, n, randomCosts(r, n, 9))
			fixed := r.IntN(n)
			s.Adopt(clone, []int{fixed})
			want = slices.DeleteFunc(slices.Clone(want), func(mate []int) bool { return mate[fixed] != clone.Mate(fixed) })
			holds("Adopt")

			for u := range n {
				if s.Mate(u) > u {
					want, _ = cheapest(want, func(mate []int) int { return mate[u] })
					s.MatchFirst(u)
					holds("MatchFirst")
				}
			}
		}
	}
}

// Graphs too large for brute force have deeply nested blossoms. Two criteria in turn must give
// what they give as the two digits of one cost, whatever the numbering of the vertices.
func TestCriteriaInTurnAgreeWithOneCombinedCost(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for trial := range 300 {
		n := 2 * (7 + r.IntN(60))
		first, second := randomCosts(r, n, 2+r.IntN(200)), randomCosts(r, n, 100)
		s := All(n)
		got := s.Minimize(0, n, first)<<14 + s.Minimize(0, n, second)
		order := r.Perm(n)
		want := All(n).Minimize(0, n, func(u, v int) int {
			u, v = min(order[u], order[v]), max(order[u], order[v])
			return first(u, v)<<14 + second(u, v)
		})
		if got != want {
			t.Fatalf("trial %d: cost %d in turn, and %d combined", trial, got, want)
		}
		for u := range n {
			if v := s.Mate(u); v == u || s.Mate(v) != u {
				t.Fatalf("trial %d: %v is not a perfect matching", trial, s.mate)
			}
		}
	}
}
