package solve

import (
	"bytes"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

// One solver serves positions with different pits closed, as in the rounds of a match.
func TestRelaysFoursAndClosedPitsAgreeWithThePlainRules(t *testing.T) {
	random := testkit.NewRandom(t, 6)
	for i := range testkit.Fewer(testkit.More(60)) {
		game := testkit.Rules(t, []string{"pallanguzhi", "congkak:fours=owner", "awele:fours=owner"}[i%3])
		rules := withoutMajority(t, random.Variant(game, 3))
		solver, oracle := setups[[]string{"tables", "small table", "no table", "wide board"}[i%4]](t, rules), testkit.NewOracle(t, rules)
		for range 4 {
			game := random.Game(rules, 4+random.IntN(3))
			var want int
			known := true
			if rules.Options().PathDependent() {
				want, known = testkit.Minimax(t, game, 5_000)
			} else {
				want = oracle.Value(game.Start())
			}
			if !known {
				continue
			}
			if got := solved(t, solver, game.Start(), Request{}); got.Lower != want {
				t.Fatalf("%s %s: got %d, want %d", rules, game.Start(), got.Lower, want)
			}
			certified(t, solver, game.Start(), want)
		}
		solver.Close()
	}
}

func certified(t *testing.T, solver *Solver, position mancala.Position, value int) {
	t.Helper()
	var file bytes.Buffer
	if err := solver.Certify(t.Context(), &file, position, Bounds{value, value}, nil); err != nil {
		t.Fatalf("%s %s: %v", solver.rules, position, err)
	}
	if got, err := Verify(t.Context(), &file, nil); err != nil || got.Position != position {
		t.Fatalf("%s %s: got %+v, %v", solver.rules, position, got, err)
	}
}

// These have too many seeds for the solver's short keys.
func TestTheStartsOfTheRelayGamesHaveCertificates(t *testing.T) {
	values := map[string]int{"pallanguzhi": 2}
	if testkit.Deep() {
		values["congkak"] = 98
	}
	for name, value := range values {
		rules := testkit.Rules(t, name)
		certified(t, newSolver(t, rules, Options{Threads: 1, Memory: 256 << 20}), rules.Start(), value)
	}
}
