package solve

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/testkit"
	"github.com/sower/sower/mancala"
)

func newSolver(t testing.TB, rules mancala.Rules, options Options) *Solver {
	t.Helper()
	solver, err := New(rules, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(solver.Close)
	return solver
}

// solved fails the test unless the value is proven and its line replays to it.
func solved(t testing.TB, solver *Solver, position mancala.Position, request Request) Result {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute) // only so that a fault names its position
	defer cancel()
	result, err := solver.Solve(ctx, position, request)
	if err != nil || !result.Exact() {
		t.Fatalf("%s %s: got %+v, %v", solver.rules, position, result, err)
	}
	game := testkit.GameFrom(t, solver.rules, position)
	for _, move := range result.Line {
		testkit.Play(t, game, move)
	}
	if lead := testkit.Lead(game.Position(), position.Turn()); !game.Over() || lead != result.Lower {
		t.Fatalf("%s %s is worth %d, but %s ends by %q at %d", solver.rules, position, result.Lower, mancala.FormatMoves(result.Line), game.Ending(), lead)
	}
	if len(result.Line) > 0 && result.Line[0] != result.Move {
		t.Fatalf("%s %s: %s does not start with %s", solver.rules, position, mancala.FormatMoves(result.Line), result.Move)
	}
	return result
}

func formatValues(moves []MoveValue) string {
	var values []string
	for _, move := range moves {
		if values = append(values, fmt.Sprintf("%s=%d", move.Move, move.Lower)); !move.Exact() {
			values = append(values, fmt.Sprint("to ", move.Upper))
		}
	}
	return strings.Join(values, " ")
}

func TestValueVectors(t *testing.T) {
	solvers := map[string]*Solver{}
	for i, row := range testkit.Vectors(t, "values.tsv") {
		if testing.Short() && i%10 != 0 {
			continue
		}
		game := row.Game(t)
		if solvers[row["rules"]] == nil {
			solvers[row["rules"]] = newSolver(t, game.Rules(), Options{Memory: 256 << 20})
		}
		result := solved(t, solvers[row["rules"]], game.Start(), Request{Each: true})
		if result.Lower != row.Int(t, "value") || formatValues(result.Moves) != row["moves"] {
			t.Errorf("%s: got %d, %s; want %s, %s", row.Name(), result.Lower, formatValues(result.Moves), row["value"], row["moves"])
		}
	}
}

func TestDeepVectors(t *testing.T) {
	if os.Getenv("SOWER_DEEP") == "" {
		t.Skip("set SOWER_DEEP=1 to solve the deep positions")
	}
	for _, row := range testkit.Vectors(t, "deep.tsv") {
		t.Run(row.Name(), func(t *testing.T) {
			game := row.Game(t)
			if result := solved(t, newSolver(t, game.Rules(), Options{Memory: 1 << 30}), game.Start(), Request{}); result.Lower != row.Int(t, "value") {
				t.Errorf("got %d, want %s", result.Lower, row["value"])
			}
		})
	}
}
