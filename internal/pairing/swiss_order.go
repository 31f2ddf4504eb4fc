package pairing

import "slices"

// Of the candidates that the criteria cannot separate, the rules take the one that their sequence
// of exchanges and transpositions generates first. This file finds that one without generating the
// others.

// pairMovedDown pairs the highest-ranked of the players who moved down that can be paired, each
// with the highest-ranked resident that they can have.
func (b *bracket) pairMovedDown() {
	for _, u := range b.movedDown {
		b.fewest(u, u+1, func(_, v int) bool { return v >= b.end })
	}
	for _, u := range b.movedDown {
		if !b.floatsDown(u) {
			b.candidates.MatchFirst(u)
		}
	}
}

// pairRemainder pairs the residents who are left. S1 has the higher-ranked player of each pair.
// Once the exchanges have settled who is in it, the first transposition gives each of them in turn
// the highest-ranked opponent that they can have.
func (b *bracket) pairRemainder() {
	remainder := slices.DeleteFunc(b.withResidents(nil), func(u int) bool { return b.candidates.Mate(u) < b.start })
	pairs := 0
	for _, u := range remainder {
		pairs += oneIf(b.inS1(u))
	}
	if pairs == 0 {
		return
	}
	b.exchange(remainder, pairs)
	inS1 := make([]bool, b.end)
	for _, u := range remainder {
		inS1[u] = b.inS1(u)
	}
	// No candidate has a pair within S1. Saying so once saves finding it out for each player.
	b.fewest(b.start, b.end, func(_, v int) bool { return v < b.end && inS1[v] })
	for _, u := range remainder {
		if inS1[u] {
			b.candidates.MatchFirst(u)
		}
	}
}

// inS1 reports whether the current candidate pairs u with a lower-ranked resident.
func (b *bracket) inS1(u int) bool { return u < b.candidates.Mate(u) && !b.floatsDown(u) }

// exchange keeps the candidates that need the earliest exchange between the original S1, which is
// the first players of the remainder, one for each pair, and the original S2, which is the rest.
func (b *bracket) exchange(remainder []int, pairs int) {
	s1, s2 := remainder[:pairs], remainder[pairs:]

	// changesHalf returns the player who leaves S1 or S2 if u < v are matched, if there is one.
	changesHalf := func(u, v int) (player int, ok bool) {
		if v < s2[0] {
			return v, true
		}
		return u, (u < s2[0]) == (v >= b.end)
	}

	// The fewest players exchanged.
	exchanged := b.fewest(b.start, b.end, func(u, v int) bool { _, ok := changesHalf(u, v); return ok }) / 2
	if exchanged == 0 {
		return
	}

	// The least difference between the sums of the places in the remainder of those who leave S2
	// and of those who leave S1. It is the sum of their distances from the top of S2.
	distance := make([]int, b.end)
	for place, u := range remainder {
		distance[u] = max(place-pairs, pairs-place)
	}
	b.candidates.Minimize(b.start, b.end, func(u, v int) int {
		if player, ok := changesHalf(u, v); ok {
			return distance[player]
		}
		return 0
	})

	// The lowest-ranked players leave S1.
	for i, left := len(s1)-1, exchanged; left > 0; i-- {
		b.fewest(s1[i], s1[i]+1, func(_, v int) bool { return v < b.end })
		left -= oneIf(!b.inS1(s1[i]))
	}

	// The highest-ranked players leave S2. The sum decides the last of them.
	for i, left := 0, exchanged; left > 1; i++ {
		player := s2[i]
		b.fewest(b.start, player+1, func(u, v int) bool { return v == player || u == player && v >= b.end })
		left -= oneIf(b.inS1(player))
	}
}
