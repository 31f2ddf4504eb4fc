package pairing

import (
	"slices"

	"github.com/sower/sower/internal/pairing/matching"
)

// bracket is a score group, whose players are its residents, with the players who moved down to it.
type bracket struct {
	*swiss
	movedDown  []int
	start, end int // the residents are start to end-1
	// candidates are the pairings of the whole round that are best for this bracket by the criteria
	// applied so far. A player of the bracket whose partner is end or later floats down.
	candidates *matching.Set
}

// pairBracket pairs the bracket of the score group that begins at start, keeps the pairings that
// have its pairs, and returns its downfloaters.
func (s *swiss) pairBracket(pairings *matching.Set, movedDown []int, start int) (downfloaters []int) {
	b := &bracket{s, movedDown, start, s.scoreGroupEnd(start), pairings.Clone()}
	b.limitDownfloaters()
	b.grantSidePreferences()
	b.avoidRepeatedFloats()
	b.pairMovedDown()
	b.pairRemainder()

	var paired []int
	for _, u := range b.withResidents(movedDown) {
		if b.floatsDown(u) {
			downfloaters = append(downfloaters, u)
		} else {
			paired = append(paired, u)
		}
	}
	pairings.Adopt(b.candidates, paired)
	return downfloaters
}

// withResidents returns the players followed by the residents.
func (b *bracket) withResidents(players []int) []int {
	players = slices.Clone(players)
	for u := b.start; u < b.end; u++ {
		players = append(players, u)
	}
	return players
}

// floatsDown reports whether the current candidate leaves u unpaired in the bracket.
func (b *bracket) floatsDown(u int) bool { return b.candidates.Mate(u) >= b.end }

// first returns the highest-ranked player of the bracket. Those between that player and the
// residents who did not move down have their pairs, so a criterion costs the same for them in
// every candidate.
func (b *bracket) first() int {
	if len(b.movedDown) > 0 {
		return b.movedDown[0]
	}
	return b.start
}

// fewest keeps the candidates that have the fewest bad pairs u < v, counting those whose u is one
// of from to to-1. It returns that number.
func (b *bracket) fewest(from, to int, bad func(u, v int) bool) int {
	return b.candidates.Minimize(from, to, func(u, v int) int { return oneIf(bad(u, v)) })
}

// fewestByScore is fewest for each score in turn, from the bracket's highest to that of player to-1.
func (b *bracket) fewestByScore(to int, bad func(u, v int) bool) {
	for from := b.first(); from < to; from = b.scoreGroupEnd(from) {
		b.fewest(from, b.scoreGroupEnd(from), bad)
	}
}

// limitDownfloaters applies C6 to C9.
func (b *bracket) limitDownfloaters() {
	// C6, C7: the fewest downfloaters, with the lowest scores.
	leaves := func(_, v int) bool { return v >= b.end }
	downfloaters := b.fewest(b.first(), b.end, leaves)
	b.fewestByScore(b.start, leaves)
	if downfloaters == 0 {
		return // the later brackets do not depend on the pairs of this one
	}

	// C8: the same for the next bracket.
	if nextEnd := b.scoreGroupEnd(b.end); nextEnd > b.end {
		leavesNext := func(_, v int) bool { return v >= nextEnd }
		b.fewest(b.first(), nextEnd, leavesNext)
		b.fewestByScore(b.end, leavesNext)
	}

	// C9: if the only downfloater has the bye, the one who has missed the fewest games.
	n := len(b.players)
	if downfloaters == 1 && n%2 == 1 && b.candidates.Mate(n) < b.end {
		most := 0
		for u := b.first(); u < b.end; u++ {
			most = max(most, len(b.players[u].games))
		}
		b.candidates.Minimize(b.first(), b.end, func(u, v int) int {
			return oneIf(b.isBye(v)) * (most - len(b.players[u].games))
		})
	}
}

// grantSidePreferences applies C10 to C13.
func (b *bracket) grantSidePreferences() {
	for _, bad := range []func(p, q *swissPlayer) bool{
		exceedsImbalance, // C10
		repeatsSide,      // C11
		func(p, q *swissPlayer) bool { return clash(p, q) != noPreference }, // C12
		func(p, q *swissPlayer) bool { return clash(p, q) == strong },       // C13
	} {
		b.fewest(b.first(), b.end, func(u, v int) bool { return v < b.end && bad(&b.players[u], &b.players[v]) })
	}
}

// avoidRepeatedFloats applies C14 to C21: first for the last round and then for the one before it,
// the fewest players who float as they did in that round; and then the lowest scores among them.
func (b *bracket) avoidRepeatedFloats() {
	downAgain := func(back int) func(u, v int) bool {
		return func(u, v int) bool { return v >= b.end && b.players[u].floats[back] == downfloat }
	}
	upAgain := func(back int) func(u, v int) bool {
		return func(_, v int) bool { return v < b.end && b.players[v].floats[back] == upfloat }
	}
	for back := range 2 {
		b.fewest(b.start, b.end, downAgain(back))   // C14, C16
		b.fewest(b.first(), b.start, upAgain(back)) // C15, C17
	}
	for back := range 2 {
		b.fewestByScore(b.start, downAgain(back)) // C18, C20; C14 and C16 have settled the residents
		b.fewestByScore(b.start, upAgain(back))   // C19, C21
	}
}
