package pairing

import (
	"slices"
	"testing"

	"github.com/sower/sower/mancala"
)

// This file applies the criteria by brute force: it gives every pairing a key, and the least wins.

// faults returns what Pair must minimise before it looks at the brackets, most important first.
func (e *swissEvent) faults(round Round) []int {
	var rematches, sides, meetings, recency, byeScore int
	for _, pair := range round.Pairs {
		times, last := e.meetings(pair)
		rematches, meetings, recency = rematches+min(times, 1), meetings+times, recency+last
		sides += oneIf(e.breaksSides(pair) && e.breaksSides(Pair{pair.North, pair.South}))
	}
	if round.Bye != 0 {
		byeScore = e.score(round.Bye)
	}
	return []int{rematches, oneIf(e.mayNotHaveBye(round.Bye)), sides, meetings, recency, byeScore}
}

// downfloaters counts the players who float past a score, and then those of each score among them,
// from the highest.
func (e *swissEvent) downfloaters(round Round, past int) []int {
	counts := make([]int, 2+2*e.Rounds)
	count := func(higher, lower int) {
		if higher >= past && lower < past {
			counts[0]++
			counts[len(counts)-1-higher]++
		}
	}
	for _, pair := range round.Pairs {
		count(max(e.score(pair.South), e.score(pair.North)), min(e.score(pair.South), e.score(pair.North)))
	}
	if round.Bye != 0 {
		count(e.score(round.Bye), -1)
	}
	return counts
}

// bestBy returns the rounds whose key is least.
func bestBy(rounds []Round, key func(Round) []int) (best []Round) {
	var least []int
	for i, round := range rounds {
		k := key(round)
		if i == 0 || slices.Compare(k, least) < 0 {
			best, least = nil, k
		}
		if slices.Equal(k, least) {
			best = append(best, round)
		}
	}
	return best
}

func hasOpponents(round Round, pair Pair) bool {
	return slices.Contains(round.Pairs, pair) || slices.Contains(round.Pairs, Pair{pair.North, pair.South})
}

// bracketView is what a pairing does in one bracket.
type bracketView struct {
	*swiss
	score        int
	pairs        [][2]*swissPlayer // the higher-ranked player first, and in their order
	downfloaters []*swissPlayer
	bye          *swissPlayer
}

func viewBracket(s *swiss, round Round, score int) bracketView {
	view := bracketView{swiss: s, score: score}
	opponent := map[int]int{}
	for _, pair := range round.Pairs {
		opponent[pair.South], opponent[pair.North] = pair.North, pair.South
	}
	for u := range s.players {
		p := &s.players[u]
		v := slices.IndexFunc(s.players, func(q swissPlayer) bool { return q.number == opponent[p.number] })
		switch {
		case p.score < score:
		case v < 0:
			view.downfloaters, view.bye = append(view.downfloaters, p), p
		case s.players[v].score < score:
			view.downfloaters = append(view.downfloaters, p)
		case u < v && s.players[v].score == score:
			view.pairs = append(view.pairs, [2]*swissPlayer{p, &s.players[v]})
		}
	}
	return view
}

// quality returns the counts of C9 to C21.
func (b bracketView) quality(rounds int) []int {
	var missed, imbalanced, repeated, denied, strongDenied int
	if b.bye != nil && len(b.downfloaters) == 1 {
		missed = -len(b.bye.games)
	}
	for _, pair := range b.pairs {
		side := b.dutchSide(pair[0], pair[1])
		for i, p := range pair {
			if side := side ^ mancala.Side(i); p.strength != noPreference && side != p.due {
				denied++
				imbalanced += oneIf(p.excess[side] > 1)
				repeated += oneIf(p.twice[side])
				strongDenied += oneIf(p.strength == strong)
			}
		}
	}
	key := []int{missed, imbalanced, repeated, denied, strongDenied}
	var byScore []int
	for back := range 2 {
		var down, up int
		downScores, upScores := make([]int, 2*rounds), make([]int, 2*rounds) // the highest first
		for _, p := range b.downfloaters {
			if p.floats[back] == downfloat {
				down += oneIf(p.score == b.score)
				downScores[2*rounds-1-p.score]++
			}
		}
		for _, pair := range b.pairs {
			if pair[0].score > b.score && pair[1].floats[back] == upfloat {
				up++
				upScores[2*rounds-1-pair[0].score]++
			}
		}
		key, byScore = append(key, down, up), slices.Concat(byScore, downScores, upScores)
	}
	return append(key, byScore...)
}

// sequence returns the place of the bracket's pairs in the sequence of exchanges and transpositions.
func (b bracketView) sequence() []int {
	var movedDown, theirOpponents, s1, s2 []int
	for _, pair := range b.pairs {
		if pair[0].score > b.score {
			movedDown, theirOpponents = append(movedDown, -1000*pair[0].score+pair[0].number), append(theirOpponents, pair[1].number)
		} else {
			s1, s2 = append(s1, pair[0].number), append(s2, pair[1].number)
		}
	}
	var leftS1, leftS2 []int
	place, difference := 0, 0
	for _, p := range b.players {
		if p.score != b.score || slices.Contains(theirOpponents, p.number) {
			continue
		}
		place++
		if was, is := place <= len(s1), slices.Contains(s1, p.number); was && !is {
			leftS1, difference = slices.Insert(leftS1, 0, -place), difference-place
		} else if is && !was {
			leftS2, difference = append(leftS2, place), difference+place
		}
	}
	return slices.Concat(movedDown, theirOpponents, []int{len(leftS1), difference}, leftS1, leftS2, s2)
}

// checkOptimal compares a round with every other pairing. No other has fewer faults. And given the
// pairs of the brackets above, none is better in a bracket, or as good and earlier in the sequence.
func (e *swissEvent) checkOptimal(t *testing.T, name string, present []int, got Round) {
	t.Helper()
	var rivals []Round
	eachRound(present, func(round Round) { rivals = append(rivals, round) })
	narrow := func(what string, key func(Round) []int) {
		t.Helper()
		if rivals = bestBy(rivals, key); !slices.Equal(key(got), key(rivals[0])) {
			t.Fatalf("%s: %+v has the %s %v, and %+v has %v", name, got, what, key(got), rivals[0], key(rivals[0]))
		}
	}
	narrow("faults", e.faults)
	s := &swiss{players: swissPlayers(e.Tournament, got.Number)}
	var scores []int
	for _, number := range present {
		scores = append(scores, e.score(number))
	}
	slices.Sort(scores)
	scores = slices.Compact(scores)
	for i, score := range slices.Backward(scores) {
		allowed := rivals
		narrow("downfloaters", func(round Round) []int {
			return append(e.downfloaters(round, score), e.downfloaters(round, scores[max(i-1, 0)])...)
		})
		narrow("quality", func(round Round) []int { return viewBracket(s, round, score).quality(e.Rounds) })
		narrow("place in the sequence", func(round Round) []int { return viewBracket(s, round, score).sequence() })
		rivals = slices.DeleteFunc(allowed, func(rival Round) bool {
			return slices.ContainsFunc(got.Pairs, func(pair Pair) bool {
				return min(e.score(pair.South), e.score(pair.North)) == score && !hasOpponents(rival, pair)
			})
		})
	}
}
