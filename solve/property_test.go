package solve

import (
	"context"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// setups are the ways to run a solver that must all give the same values.
var setups = map[string]func(testing.TB, mancala.Rules) *Solver{
	"tables":      setup(Options{Threads: 1, Memory: 16 << 20}),
	"small table": setup(Options{Threads: 2, Memory: 16 << 20, TableUpTo: 3}),
	"no table":    setup(Options{Threads: 1, Memory: 16 << 20, TableUpTo: NoTable}),
	"threads":     setup(Options{Threads: 4, Memory: 16 << 20, TableUpTo: NoTable}),
	"tiny hash":   setup(Options{Threads: 3, Memory: 16 << 10, TableUpTo: NoTable}),
	"wide board": func(t testing.TB, rules mancala.Rules) *Solver {
		solver := newSolver(t, rules, Options{Threads: 2, Memory: 1 << 20})
		solver.prover.Wide = true
		return solver
	},
}

func setup(options Options) func(testing.TB, mancala.Rules) *Solver {
	return func(t testing.TB, rules mancala.Rules) *Solver { return newSolver(t, rules, options) }
}

func withoutMajority(t testing.TB, rules mancala.Rules) mancala.Rules {
	rules, err := rules.With("majority", "no")
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// naiveValues returns each move's value by plain minimax, if that is quick enough.
func naiveValues(t testing.TB, game *mancala.Game) (moves []MoveValue, ok bool) {
	for _, move := range game.Legal() {
		testkit.Play(t, game, move)
		value, ok := testkit.Minimax(t, game, 5_000)
		if game.Position().Turn() != move.Side() {
			value = -value
		}
		if game.Undo(); !ok {
			return nil, false
		}
		moves = append(moves, MoveValue{Move: move, Bounds: Bounds{value, value}})
	}
	return moves, len(moves) > 0
}

func bestOf(moves []MoveValue) int {
	best := moves[0].Lower
	for _, move := range moves {
		best = max(best, move.Lower)
	}
	return best
}

func TestRandomRulesAgreeWithMinimax(t *testing.T) {
	random := testkit.NewRandom(t, 1)
	for checked := 0; checked < testkit.Fewer(testkit.More(120)); {
		rules := random.Rules(mancala.MaxPits)
		game := random.Game(withoutMajority(t, rules), 2+random.IntN(9))
		want, ok := naiveValues(t, game)
		if !ok {
			continue
		}
		checked++
		for name, setup := range setups {
			solver := setup(t, rules)
			// Under repetition=nobody a move's value forgets the position it was played from.
			each := rules.Option("store") == "sown" || rules.Option("repetition") == "owner"
			got := solved(t, solver, game.Start(), Request{Each: each && checked%2 == 0})
			if got.Lower != bestOf(want) || got.Moves != nil && formatValues(got.Moves) != formatValues(want) {
				t.Fatalf("%s, %s %s: got %d, %s; want %s", name, rules, game.Start(), got.Lower, formatValues(got.Moves), formatValues(want))
			}
			outcome, err := solver.Solve(t.Context(), game.Start(), Request{OutcomeOnly: true})
			if err != nil || outcome.Outcome() != got.Outcome() || !holds(outcome.Bounds, got.Lower) {
				t.Fatalf("%s, %s %s: got %+v, %v for a value of %d", name, rules, game.Start(), outcome.Bounds, err, got.Lower)
			}
			solver.Close()
		}
	}
}

func holds(b Bounds, value int) bool { return b.Lower <= value && value <= b.Upper }

// Minimax cannot finish where positions recur freely, so a second method stands in.
func TestCyclesAgreeWithAttractors(t *testing.T) {
	random := testkit.NewRandom(t, 2)
	for checked := 0; checked < testkit.Fewer(40); {
		rules := endgame.RulesOf(random.Rules(4))
		if rules.Option("store") == "sown" {
			continue
		}
		checked++
		oracle := testkit.NewOracle(t, rules)
		for name, setup := range setups {
			solver := setup(t, rules)
			for range 3 {
				position := random.Game(rules, 2+random.IntN(5)).Start()
				if got := solved(t, solver, position, Request{}); got.Lower != oracle.Value(position) {
					t.Fatalf("%s, %s %s: got %d, want %d", name, rules, position, got.Lower, oracle.Value(position))
				}
			}
			solver.Close()
		}
	}
}

// These are long enough for the threads to meet, the hash to grow and searches to be
// cut short. A table that is tested elsewhere gives the answers.
func TestLongSearchesAgreeWithTables(t *testing.T) {
	random := testkit.NewRandom(t, 3)
	for _, name := range []string{"awari:pits=4", "kalah:pits=4,capture=always", "avalanche:pits=4", "awele:pits=4", "kalah", "awari"} {
		rules := testkit.Rules(t, name)
		seeds := map[int]int{4: 20, 6: 15}[rules.Pits()]
		table := endgame.New(rules)
		if err := table.Grow(t.Context(), seeds, endgame.Work{Threads: 2}); err != nil {
			t.Fatal(err)
		}
		for range testkit.Fewer(testkit.More(4)) {
			game := random.OpenGame(rules, seeds)
			want, _ := table.Value(packed.NewNarrow(rules).Load(game.Start()))
			want += game.Start().Lead(game.Start().Turn())
			for name, setup := range setups {
				solver := setup(t, rules)
				if name != "tiny hash" {
					if got := solved(t, solver, game.Start(), Request{}); got.Lower != want {
						t.Fatalf("%s, %s %s: got %d, want %d", name, rules, game.Start(), got.Lower, want)
					}
				}
				ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
				got, err := solver.Solve(ctx, game.Start(), Request{Each: true})
				if cancel(); err != nil || !holds(got.Bounds, want) || !holds(got.Bounds, got.Estimate) {
					t.Fatalf("%s, %s %s: got %+v, %v for a value of %d", name, rules, game.Start(), got, err, want)
				}
				solver.Close()
			}
		}
		table.Close()
	}
}
