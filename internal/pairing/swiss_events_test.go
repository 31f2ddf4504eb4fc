package pairing

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sower/sower/mancala"
)

// swissEvent plays a Swiss with random results.
type swissEvent struct {
	*Tournament
	rand *rand.Rand
	// The percentages of games that are drawn and forfeited, and of rounds that a player misses.
	draws, forfeits, absences int
}

func newSwissEvent(seed uint64, players, rounds int) *swissEvent {
	return &swissEvent{
		Tournament: &Tournament{System: Swiss, Rounds: rounds, Players: make([]Player, players)},
		rand:       rand.New(rand.NewPCG(seed, 0)), draws: 20,
	}
}

func (e *swissEvent) add(number int, result Result) {
	e.Players[number-1].Results = append(e.Players[number-1].Results, result)
}

func (e *swissEvent) addGame(pair Pair, south, north Outcome) {
	e.add(pair.South, Result{pair.North, mancala.South, south})
	e.add(pair.North, Result{pair.South, mancala.North, north})
}

// excuse leaves some players out of the next round, and returns the others, who are at least two.
func (e *swissEvent) excuse() (present []int) {
	for i, player := range e.rand.Perm(len(e.Players)) {
		if i >= 2 && e.rand.IntN(100) < e.absences {
			e.add(player+1, Result{Outcome: []Outcome{Absent, Absent, HalfBye, HalfBye, FullBye}[e.rand.IntN(5)]})
		} else {
			present = append(present, player+1)
		}
	}
	return present
}

func (e *swissEvent) pair(tb testing.TB) Round {
	tb.Helper()
	round, err := e.Pair()
	if err != nil {
		tb.Fatal(err)
	}
	return round
}

// play gives a round its results. The better seed wins two of three decisive games.
func (e *swissEvent) play(round Round) {
	for _, pair := range round.Pairs {
		south, north := Win, Loss
		if chance := e.rand.IntN(100); chance < e.forfeits {
			south, north = []Outcome{ForfeitWin, ForfeitWin, ForfeitLoss}[e.rand.IntN(3)], ForfeitLoss
		} else if chance < e.forfeits+e.draws {
			south, north = Draw, Draw
		}
		if (e.rand.IntN(3) == 0) == (pair.South < pair.North) {
			south, north = north, south
		}
		e.addGame(pair, south, north)
	}
	if round.Bye != 0 {
		e.add(round.Bye, Result{Outcome: Bye})
	}
}

// roundInOrder pairs each two players of a list, as an arbiter might by hand.
func roundInOrder(players []int) (round Round) {
	for pair := range slices.Chunk(players, 2) {
		if len(pair) == 1 {
			round.Bye = pair[0]
		} else {
			round.Pairs = append(round.Pairs, Pair{pair[0], pair[1]})
		}
	}
	return round
}

// The rest of this file states the rules again, from the results alone.

func (e *swissEvent) score(number int) int {
	return scoreAfter(&e.Players[number-1], len(e.Players[number-1].Results))
}

func (e *swissEvent) meetings(pair Pair) (times, lastRound int) {
	for i, result := range e.Players[pair.South-1].Results {
		if result.Opponent == pair.North && result.Outcome.IsPlayed() {
			times, lastRound = times+1, i+1
		}
	}
	return times, lastRound
}

func (e *swissEvent) mayNotHaveBye(number int) bool {
	return number != 0 && slices.ContainsFunc(e.Players[number-1].Results, func(r Result) bool {
		return r.Outcome == Bye || r.Outcome == FullBye || r.Outcome == ForfeitWin
	})
}

func (e *swissEvent) mayNotHaveSide(number int, side mancala.Side) bool {
	running, excess := 1, 1
	for _, result := range e.Players[number-1].Results {
		switch {
		case !result.Outcome.IsPlayed():
		case result.Side == side:
			running, excess = running+1, excess+1
		default:
			running, excess = 1, excess-1
		}
	}
	return running > 2 || excess > 2
}

func (e *swissEvent) breaksSides(pair Pair) bool {
	past := len(e.Players[pair.South-1].Results)
	if past == e.Rounds-1 && max(e.score(pair.South), e.score(pair.North)) > past {
		return false // a topscorer in the last round
	}
	return e.mayNotHaveSide(pair.South, mancala.South) || e.mayNotHaveSide(pair.North, mancala.North)
}

func (e *swissEvent) brokenRules(round Round) []Rule {
	broken := []Rule{}
	if slices.ContainsFunc(round.Pairs, e.breaksSides) {
		broken = append(broken, SideRule)
	}
	if e.mayNotHaveBye(round.Bye) {
		broken = append(broken, ByeRule)
	}
	if slices.ContainsFunc(round.Pairs, func(pair Pair) bool { times, _ := e.meetings(pair); return times > 0 }) {
		broken = append(broken, RematchRule)
	}
	return broken
}

// eachRound calls visit with every pairing of the players, with one choice of sides.
func eachRound(players []int, visit func(Round)) {
	order := slices.Clone(players)
	if len(order)%2 == 1 {
		order = append(order, 0)
	}
	var extend func(i int, round Round)
	extend = func(i int, round Round) {
		if i == len(order) {
			visit(round)
		}
		for j := i + 1; j < len(order); j++ {
			order[i+1], order[j] = order[j], order[i+1]
			next, a, b := round, order[i], order[i+1]
			if a == 0 || b == 0 {
				next.Bye = a + b
			} else {
				next.Pairs = append(slices.Clip(round.Pairs), Pair{a, b})
			}
			extend(i+2, next)
			order[i+1], order[j] = order[j], order[i+1]
		}
	}
	extend(0, Round{})
}
