package puzzles

import (
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/solve"
)

func verify(t *testing.T, solver *solve.Solver, puzzle *Puzzle) error {
	verifier := NewVerifier()
	defer verifier.Close()
	return verifier.Verify(t.Context(), solver, puzzle)
}

// The first needs the whole table. In the second, a threshold that is claimed for one move is very
// hard to decide for another.
func TestHardOwarePuzzlesAreVerifiedWithNoProofsBeforeThem(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds an endgame table")
	}
	rules := testkit.Rules(t, "oware")
	solver, err := solve.New(rules, VerifierOptions(rules, solve.Options{}))
	check(t, err)
	defer solver.Close()
	pack := Pack{Puzzles: builtIn(t, rules)}
	for _, text := range []string{"0-0-3-0-4-2-1-0-2-0-0-0-19-17-S", "2-1-0-0-4-1-0-0-0-0-4-1-17-18-S"} {
		check(t, verify(t, solver, pack.Find(testkit.Game(t, "oware", text).Position())))
	}
}
