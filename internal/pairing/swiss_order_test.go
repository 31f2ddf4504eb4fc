package pairing

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Events seldom exchange several players at once. These brackets must, since they allow only the
// pairs of three random pairings, all of which have two pairs within the top half.
func TestExchangesOfSeveralPlayersFollowTheSequence(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	numbers := []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	var all []Round
	eachRound(numbers, func(round Round) { all = append(all, round) })
	shuffle := func(s []int) { r.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] }) }
	for range 500 {
		order := slices.Clone(numbers)
		shuffle(order[:5])
		var allowed Round
		for range 3 {
			shuffle(order[4:])
			allowed.Pairs = append(allowed.Pairs, roundInOrder(order).Pairs...)
		}
		s := &swiss{}
		for _, number := range numbers {
			p := swissPlayer{number: number}
			for _, opponent := range numbers {
				if !hasOpponents(allowed, Pair{number, opponent}) {
					p.games = append(p.games, playedGame{opponent: opponent})
				}
			}
			s.players = append(s.players, p)
		}
		pairings := s.allowedPairings()
		s.pairBracket(pairings, nil, 0)
		got := s.round(1, pairings)

		rivals := slices.DeleteFunc(slices.Clone(all), func(round Round) bool {
			return slices.ContainsFunc(round.Pairs, func(pair Pair) bool { return !hasOpponents(allowed, pair) })
		})
		want := bestBy(rivals, func(round Round) []int { return viewBracket(s, round, 0).sequence() })[0]
		if slices.ContainsFunc(want.Pairs, func(pair Pair) bool { return !hasOpponents(got, pair) }) {
			t.Fatalf("allowing %v: %v, want %v", allowed.Pairs, got.Pairs, want.Pairs)
		}
	}
}
