package pairing

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/sower/sower/internal/text/i18n"
)

func TestPairSaysWhyItCannot(t *testing.T) {
	for name, c := range map[string]struct {
		players, rounds int
		prepare         func(e *swissEvent)
		code            string
		values          map[string]string
	}{
		"nobody":     {0, 3, func(*swissEvent) {}, "too-few-players", nil},
		"one player": {1, 3, func(*swissEvent) {}, "too-few-players", nil},
		"one present": {3, 3, func(e *swissEvent) {
			e.add(1, Result{Outcome: Absent})
			e.add(3, Result{Outcome: HalfBye})
		}, "too-few-players", nil},
		"no result": {2, 3, func(e *swissEvent) {
			e.addGame(Pair{1, 2}, Win, Loss)
			e.addGame(Pair{2, 1}, Pending, Pending)
		}, "round-unfinished", map[string]string{"round": "2"}},
		"finished": {2, 1, func(e *swissEvent) { e.addGame(Pair{1, 2}, Draw, Draw) }, "no-rounds-left", map[string]string{"rounds": "1"}},
	} {
		e := newSwissEvent(0, c.players, c.rounds)
		c.prepare(e)
		_, err := e.Pair()
		if coded, ok := errors.AsType[i18n.Coded](err); !ok || coded.Code() != c.code || !maps.Equal(coded.Values(), c.values) {
			t.Errorf("%s: %v, want %s with %v", name, err, c.code, c.values)
		}
	}
}

func TestPairLeavesOutPlayersWhoHaveTheirRound(t *testing.T) {
	e := newSwissEvent(0, 8, 3)
	e.addGame(Pair{1, 2}, Pending, Pending)
	e.add(5, Result{Outcome: HalfBye})
	e.pairChecked(t, "a pair fixed by hand", []int{3, 4, 6, 7, 8})
}

func TestPairFollowsTheSystem(t *testing.T) {
	e := newSwissEvent(0, 6, 5)
	e.System = RoundRobin
	if round := e.pair(t); !hasOpponents(round, Pair{1, 6}) {
		t.Errorf("%+v, want the first round of the Berger table", round)
	}
}

func TestSafeRoundsIsTheLastThatRarelyBreaksARule(t *testing.T) {
	const events = 100
	simulate := func(players, rounds int) (broken, rematches int) {
		for seed := range uint64(events) {
			e := newSwissEvent(seed, players, rounds)
			var relaxed []Rule
			for range rounds {
				round := e.pair(t)
				relaxed = append(relaxed, round.Relaxed...)
				e.play(round)
			}
			broken += oneIf(len(relaxed) > 0)
			rematches += oneIf(slices.Contains(relaxed, RematchRule))
		}
		return broken, rematches
	}
	for players := 2; players <= 12; players++ {
		safe := SafeRounds(players)
		within, _ := simulate(players, safe)
		beyond, rematches := simulate(players, safe+1)
		t.Logf("%d players: of %d events, %d break a rule in %d rounds, and %d in one more (%d with a rematch)",
			players, events, within, safe, beyond, rematches)
		if within > events/50 || beyond < events/20 {
			t.Errorf("%d rounds are not the most that are safe for %d players", safe, players)
		}
	}
}
