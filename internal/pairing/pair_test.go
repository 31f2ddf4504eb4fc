package pairing

import (
	"errors"
	"maps"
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
