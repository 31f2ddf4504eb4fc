package pairing_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/mancala"
)

// schedule pairs every round of a round robin.
func schedule(t *testing.T, players, cycles int, first mancala.Side) (rounds []pairing.Round) {
	event := &pairing.Tournament{System: pairing.RoundRobin, Rounds: cycles * pairing.CycleRounds(players), FirstSide: first, Players: make([]pairing.Player, players)}
	for number := range event.Rounds {
		round, err := event.Pair()
		if err != nil || round.Number != number+1 || round.Relaxed == nil {
			t.Fatalf("%d players: got %+v, %v", players, round, err)
		}
		for i := range event.Players {
			event.Players[i].Results = append(event.Players[i].Results, pairing.Result{Outcome: pairing.Absent})
		}
		for _, pair := range round.Pairs {
			event.Players[pair.South-1].Results[number] = pairing.Result{Opponent: pair.North, Outcome: pairing.Draw}
			event.Players[pair.North-1].Results[number] = pairing.Result{Opponent: pair.South, Side: mancala.North, Outcome: pairing.Draw}
		}
		rounds = append(rounds, round)
	}
	return rounds
}

func TestBergerTables(t *testing.T) {
	for _, c := range []struct {
		players, cycles int
		first           mancala.Side
		want            string
	}{
		{6, 1, mancala.South, "[{1 6} {2 5} {3 4}]0 [{6 4} {5 3} {1 2}]0 [{2 6} {3 1} {4 5}]0 [{6 5} {1 4} {2 3}]0 [{3 6} {4 2} {5 1}]0 "},
		{3, 2, mancala.South, "[{2 3}]1 [{1 2}]3 [{3 1}]2 [{3 2}]1 [{2 1}]3 [{1 3}]2 "},
		{2, 3, mancala.North, "[{2 1}]0 [{1 2}]0 [{2 1}]0 "},
	} {
		got := ""
		for _, round := range schedule(t, c.players, c.cycles, c.first) {
			got += fmt.Sprintf("%v%d ", round.Pairs, round.Bye)
		}
		if got != c.want {
			t.Errorf("%d players: got %s, want %s", c.players, got, c.want)
		}
	}
}

func TestTwoCyclesGiveEveryGameFromBothSides(t *testing.T) {
	for players := 2; players <= 30; players++ {
		games, count := map[pairing.Pair]bool{}, 0
		for _, round := range schedule(t, players, 2, mancala.South) {
			seated := map[int]bool{round.Bye: true, 0: true}
			for _, pair := range round.Pairs {
				games[pair], seated[pair.South], seated[pair.North] = true, true, true
				count++
			}
			if len(seated) != players+1 {
				t.Fatalf("%d players: %+v leaves some out", players, round)
			}
		}
		if len(games) != players*(players-1) || count != len(games) {
			t.Errorf("%d players have %d games, %d of them different", players, count, len(games))
		}
	}
}

func TestARoundRobinInAnotherOrderIsRefused(t *testing.T) {
	if _, err := crossTable(pairing.RoundRobin, "w2", "l1", "w4", "l3").Pair(); err == nil || !strings.Contains(err.Error(), "already met in round 1") {
		t.Errorf("got %v", err)
	}
}
