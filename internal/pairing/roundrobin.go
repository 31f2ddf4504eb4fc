package pairing

import (
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// CycleRounds is how many rounds it takes for every player to meet every other once.
func CycleRounds(players int) int {
	if players < 2 {
		return 0
	}
	return players + players%2 - 1
}

// pairRoundRobin reads a round from FIDE's Berger tables. It fails if earlier rounds were paired
// in another way, so that two players would meet twice in one cycle.
func pairRoundRobin(t *Tournament, number int) (Round, error) {
	round := Round{Number: number, Pairs: []Pair{}, Relaxed: []Rule{}}
	cycle := CycleRounds(len(t.Players))
	if cycle == 0 {
		round.Bye = len(t.Players)
		return round, nil
	}
	step := (number - 1) % cycle
	exchanged := ((number-1)/cycle%2 == 1) != (t.FirstSide == mancala.North)
	for _, pair := range bergerRound(cycle, step) {
		if max(pair.South, pair.North) > len(t.Players) {
			round.Bye = min(pair.South, pair.North)
			continue
		}
		for earlier := number - step; earlier < number; earlier++ {
			if t.Players[pair.South-1].ResultIn(earlier).Opponent == pair.North {
				return Round{}, i18n.NewError("trf-not-berger", i18n.Values{"player": pair.South, "opponent": pair.North, "round": earlier})
			}
		}
		if exchanged {
			pair.South, pair.North = pair.North, pair.South
		}
		round.Pairs = append(round.Pairs, pair)
	}
	return round, nil
}

// bergerRound pairs cycle+1 players in the round that is step rounds after the first. The last
// player stays on the first board, and the others sit in a circle that turns half-way each round.
func bergerRound(cycle, step int) []Pair {
	boards := (cycle + 1) / 2
	first := step * boards % cycle
	pairs := []Pair{{South: first + 1, North: cycle + 1}}
	if step%2 == 1 {
		pairs[0] = Pair{South: cycle + 1, North: first + 1}
	}
	for board := 1; board < boards; board++ {
		pairs = append(pairs, Pair{South: (first+board)%cycle + 1, North: (first-board+cycle)%cycle + 1})
	}
	return pairs
}
