package expert

import (
	"math"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
)

// The positions have the same seeds in the same pits, and differ in which empty pits are closed.
func TestAWorkspaceTellsClosedPitsFromEmptyOnes(t *testing.T) {
	w := newWorkspace(t, 1, 8<<20)
	for _, rules := range []string{"congkak:pits=4", "pallanguzhi:pits=4", "congkak:pits=4,fours=owner"} {
		oracle, values := testkit.NewOracle(t, testkit.Rules(t, rules)), map[int]bool{}
		for _, position := range []string{"0-3-0-1-0-2-1-0-0-0-S", "C-3-0-1-0-2-1-0-0-0-S", "0-3-C-1-C-2-1-0-0-0-S", "C-3-C-1-C-2-1-C-0-0-S", "0-3-0-1-0-2-1-C-0-0-S"} {
			game := testkit.Game(t, rules, position)
			want := oracle.Value(game.Position())
			values[want] = true
			for _, request := range []Request{{Depth: 40}, {}} {
				result := searched(t, w, game, request)
				if got := result.Moves[0].Estimate; int(math.Round(got)) != want || worthByOracle(t, oracle, game, result.move()) != want {
					t.Errorf("%s %s: %s is said to be worth %v, and the value is %d", rules, position, result.move(), got, want)
				}
			}
		}
		if len(values) < 2 {
			t.Errorf("%s: the closed pits change no value", rules)
		}
	}
}

func TestCongkaksHugeTurnsKeepToTheLimitAndWin(t *testing.T) {
	const nodes, mostBeyond = 20_000, 200_000
	w := newWorkspace(t, 1, noTables)
	for _, position := range []string{"start", "7-7-7-7-7-7-7-C-C-7-7-7-7-7-10-4-S"} {
		game := testkit.Game(t, "congkak", position)
		result := searched(t, w, game, Request{Nodes: nodes})
		after := afterTurn(t, game, result.Moves[0].Line).Position()
		if result.Nodes > nodes+mostBeyond || 2*after.Store(game.Position().Turn()) <= after.Total() {
			t.Errorf("%s: %d nodes led to %s", position, result.Nodes, after)
		}
	}
}
