package pairing

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/sower/sower/mancala"
)

// pairChecked pairs the next round, and checks what holds for every round of every Swiss.
func (e *swissEvent) pairChecked(t *testing.T, name string, present []int) Round {
	t.Helper()
	round := e.pair(t)
	var seen []int
	for _, pair := range round.Pairs {
		seen = append(seen, pair.South, pair.North)
	}
	if round.Bye != 0 {
		seen = append(seen, round.Bye)
	}
	if slices.Sort(seen); !slices.Equal(seen, slices.Sorted(slices.Values(present))) {
		t.Fatalf("%s: %+v does not have each of %v once", name, round, present)
	}
	if want := len(e.Players[present[0]-1].Results) + 1; round.Number != want {
		t.Fatalf("%s: round %d, want %d", name, round.Number, want)
	}
	if broken := e.brokenRules(round); !reflect.DeepEqual(round.Relaxed, broken) {
		t.Fatalf("%s: %+v breaks %v", name, round, broken)
	}
	place := func(pair Pair) []int {
		higher, lower := pair.South, pair.North
		if cmp.Or(e.score(lower)-e.score(higher), higher-lower) > 0 {
			higher, lower = lower, higher
		}
		return []int{-e.score(higher), -e.score(lower), higher}
	}
	if !slices.IsSortedFunc(round.Pairs, func(a, b Pair) int { return slices.Compare(place(a), place(b)) }) {
		t.Fatalf("%s: the boards of %+v are out of order", name, round)
	}
	return round
}

func TestSwissKeepsTheAbsoluteRules(t *testing.T) {
	for seed := range 50 {
		e := newSwissEvent(uint64(seed), 24+seed*3/2, 5+seed%5)
		e.draws, e.forfeits, e.absences = seed%50, seed%11, seed%7
		for range e.Rounds {
			name := fmt.Sprint("seed ", seed)
			round := e.pairChecked(t, name, e.excuse())
			if len(round.Relaxed) > 0 {
				t.Fatalf("%s: %+v", name, round)
			}
			if again := e.pair(t); !reflect.DeepEqual(again, round) {
				t.Fatalf("%s: %+v, and then %+v", name, round, again)
			}
			e.play(round)
		}
	}
}

func TestSwissBeginsWithTopHalfAgainstBottomHalf(t *testing.T) {
	for players := 2; players <= 130; players++ {
		e := newSwissEvent(0, players, 5)
		e.FirstSide = mancala.Side(players / 2 % 2)
		want := Round{Number: 1, Bye: players % 2 * players, Relaxed: []Rule{}}
		for board := range players / 2 {
			pair := Pair{board + 1, board + 1 + players/2}
			if (board%2 == 0) != (e.FirstSide == mancala.South) {
				pair = Pair{pair.North, pair.South}
			}
			want.Pairs = append(want.Pairs, pair)
		}
		if got := e.pair(t); !reflect.DeepEqual(got, want) {
			t.Fatalf("%d players: %+v, want %+v", players, got, want)
		}
	}
}

func TestSmallSwissIsOptimalEvenWhenItRunsOut(t *testing.T) {
	relaxed := map[Rule]int{}
	for seed := range 240 {
		players := 2 + seed%8
		e := newSwissEvent(uint64(seed), players, players+2)
		e.forfeits, e.absences = seed%3*8, seed%5*3
		for range e.Rounds {
			name, present := fmt.Sprint("seed ", seed), e.excuse()
			round := e.pairChecked(t, name, present)
			e.checkOptimal(t, name, present, round)
			for _, rule := range round.Relaxed {
				relaxed[rule]++
			}
			e.play(round)
		}
	}
	if len(relaxed) != 3 {
		t.Errorf("the events relaxed only %v", relaxed)
	}
}

// Many draws keep the score groups large, so that they need exchanges.
func TestSwissOfTenIsOptimal(t *testing.T) {
	for seed := range 100 {
		e := newSwissEvent(uint64(seed), 9+seed%2, 4+seed%4)
		e.draws, e.forfeits = seed, 5
		for range e.Rounds {
			name, present := fmt.Sprint("seed ", seed), e.excuse()
			round := e.pairChecked(t, name, present)
			if round.Number > 1 {
				e.checkOptimal(t, name, present, round)
			}
			e.play(round)
		}
	}
}

// If every game is drawn and everyone has had a free point, the last round is one bracket of
// topscorers. Random earlier rounds leave it with rare side preferences and few possible opponents.
func TestLastRoundOfTopscorersIsOptimal(t *testing.T) {
	for seed := range 400 {
		e := newSwissEvent(uint64(seed), 10, 4+seed%7)
		for _, number := range e.excuse() {
			e.add(number, Result{Outcome: FullBye})
		}
		for range e.Rounds - 2 {
			for _, pair := range roundInOrder(e.excuse()).Pairs {
				if e.mayNotHaveSide(pair.South, mancala.South) || e.mayNotHaveSide(pair.North, mancala.North) {
					pair = Pair{pair.North, pair.South}
				}
				if e.mayNotHaveSide(pair.South, mancala.South) || e.mayNotHaveSide(pair.North, mancala.North) {
					e.add(pair.South, Result{Outcome: HalfBye})
					e.add(pair.North, Result{Outcome: HalfBye})
				} else {
					e.addGame(pair, Draw, Draw)
				}
			}
		}
		name, present := fmt.Sprint("seed ", seed), e.excuse()
		e.checkOptimal(t, name, present, e.pairChecked(t, name, present))
	}
}

func TestSwissCopesWithRoundsPairedByHand(t *testing.T) {
	for seed := range 150 {
		e := newSwissEvent(uint64(seed), 2+seed%30, 12)
		e.forfeits, e.absences = 5, 5
		for range e.Rounds {
			name, present := fmt.Sprint("seed ", seed), e.excuse()
			round := e.pairChecked(t, name, present)
			// Only the bye could spare a player who may have neither side, and that does not earn it.
			hasNoSide := func(number int) bool {
				return e.mayNotHaveSide(number, mancala.South) && e.mayNotHaveSide(number, mancala.North)
			}
			if len(present) <= 8 && !slices.ContainsFunc(present, hasNoSide) {
				e.checkOptimal(t, name, present, round)
			}
			if e.rand.IntN(3) > 0 {
				round = roundInOrder(present)
			}
			e.play(round)
		}
	}
}

func TestRematchExchangesTheSides(t *testing.T) {
	e := newSwissEvent(0, 4, 9)
	e.play(roundInOrder([]int{1, 2, 3, 4}))
	e.play(roundInOrder([]int{4, 1, 2, 3}))
	e.play(roundInOrder([]int{3, 1, 4, 2}))
	round := e.pair(t)
	// Player 1 may not have North a third time running, so this rematch keeps its sides.
	if !slices.Contains(round.Pairs, Pair{1, 2}) || !slices.Equal(round.Relaxed, []Rule{RematchRule}) {
		t.Errorf("%+v, want the first round again with 1 as South", round)
	}
	for seed := range 60 {
		e := newSwissEvent(uint64(seed), 2+seed%6, 12)
		for range e.Rounds {
			round := e.pair(t)
			for _, pair := range round.Pairs {
				_, last := e.meetings(pair)
				same := last > 0 && e.Players[pair.South-1].Results[last-1].Side == mancala.South
				if same && !e.mayNotHaveSide(pair.South, mancala.North) && !e.mayNotHaveSide(pair.North, mancala.South) {
					t.Fatalf("seed %d, round %d: %v had the same sides in round %d", seed, round.Number, pair, last)
				}
			}
			e.play(round)
		}
	}
}

func BenchmarkSwiss(b *testing.B) {
	for _, players := range []int{100, 1000} {
		e := newSwissEvent(1, players, 9)
		e.forfeits, e.absences = 5, 2
		for number := 1; number <= e.Rounds; number++ {
			e.excuse()
			if number == 1 || number == 2 || number == 5 || number == 9 {
				b.Run(fmt.Sprintf("players=%d/round=%d", players, number), func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						e.pair(b)
					}
				})
			}
			e.play(e.pair(b))
		}
	}
}
