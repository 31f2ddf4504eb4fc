package solve

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/endgame"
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
	if lead := game.Position().Lead(position.Turn()); !game.Over() || lead != result.Lower {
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
	if !testkit.Deep() {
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

func TestPublishedMargins(t *testing.T) {
	for name, want := range map[string][]int{"kalah:capture=always": {2, 10, 2}, "kalah:capture=both": {2, 6, 2}} {
		for i, value := range want {
			if testing.Short() && i > 1 {
				break
			}
			rules := testkit.Rules(t, fmt.Sprintf("%s,seeds=%d", name, i+1))
			if got := solved(t, newSolver(t, rules, Options{}), rules.Start(), Request{}); got.Lower != value {
				t.Errorf("%s: got %d, want %d", rules, got.Lower, value)
			}
		}
	}
}

// Moves that each keep this value can go round in a circle and end level.
func TestALineMakesProgress(t *testing.T) {
	game := testkit.Game(t, "oware:majority=no,repetition=nobody", "0-0-0-0-0-2-0-0-0-1-1-2-0-0-S")
	for name, setup := range setups {
		if got := solved(t, setup(t, game.Rules()), game.Start(), Request{}); got.Lower != -6 {
			t.Errorf("%s: got %d", name, got.Lower)
		}
	}
}

func TestValuesIgnoreAMajority(t *testing.T) {
	game := testkit.Game(t, "kalah:majority=yes", "0-0-0-0-2-1-0-0-0-0-3-0-30-2-S")
	want, _ := testkit.Minimax(t, testkit.Game(t, "kalah", game.Start().String()), 1000)
	if got := solved(t, newSolver(t, game.Rules(), Options{}), game.Start(), Request{}); !game.Over() || got.Lower != want || len(got.Line) == 0 {
		t.Errorf("got %+v, want %d", got, want)
	}
}

func TestAFinishedGameHasNoMove(t *testing.T) {
	game := testkit.Game(t, "kalah", "0-0-0-0-0-0-1-2-3-0-0-0-20-22-N")
	if got := solved(t, newSolver(t, game.Rules(), Options{}), game.Start(), Request{Each: true}); got.Lower != 8 || got.Move != (mancala.Move{}) || got.Moves != nil {
		t.Errorf("got %+v", got)
	}
}

func TestHugePitsUseTheWideBoard(t *testing.T) {
	game := testkit.Game(t, "kalah:pits=1", "700-300-0-0-S")
	want, ok := testkit.Minimax(t, game, 1000)
	if got := solved(t, newSolver(t, game.Rules(), Options{}), game.Start(), Request{}); !ok || got.Lower != want {
		t.Errorf("got %d, want %d", got.Lower, want)
	}
}

func TestAPositionMustSuitTheRules(t *testing.T) {
	_, err := newSolver(t, testkit.Rules(t, "kalah"), Options{}).Solve(t.Context(), testkit.Rules(t, "kalah:pits=4").Start(), Request{})
	if _, ok := errors.AsType[*mancala.Error](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestProgressShowsBoundsThatOnlyNarrow(t *testing.T) {
	for _, name := range []string{"kalah:seeds=6", "oware", "avalanche:pits=12,seeds=40"} {
		rules := testkit.Rules(t, name)
		ctx, cancel := context.WithCancel(t.Context())
		last, reports := Bounds{-mancala.MaxTotalSeeds, mancala.MaxTotalSeeds}, 0
		got, err := newSolver(t, rules, Options{Memory: 32 << 20}).Solve(ctx, rules.Start(), Request{Progress: func(r Result) {
			if r.Lower < last.Lower || r.Upper > last.Upper {
				t.Errorf("%s: the bounds went from %v to %v", name, last, r.Bounds)
			}
			if last, reports = r.Bounds, reports+1; reports == 3 {
				cancel()
			}
		}})
		if cancel(); err != nil || reports < 3 || got.Exact() || got.Lower < last.Lower || got.Upper > last.Upper || got.Line != nil {
			t.Errorf("%s: got %+v, %v after %d reports", name, got, err, reports)
		}
		testkit.Play(t, mancala.NewGame(rules), got.Move)
	}
}

func TestOneThreadRepeatsExactly(t *testing.T) {
	rules := testkit.Rules(t, "awari:seeds=2")
	first := solved(t, newSolver(t, rules, Options{Threads: 1}), rules.Start(), Request{})
	if second := solved(t, newSolver(t, rules, Options{Threads: 1}), rules.Start(), Request{}); !reflect.DeepEqual(first, second) {
		t.Errorf("got %+v, and then %+v", first, second)
	}
}

func TestTablesOnDisk(t *testing.T) {
	rules, data := testkit.Rules(t, "awari:seeds=2"), t.TempDir()
	if _, err := endgame.In(data).Build(t.Context(), rules, 12, 1<<30, endgame.Work{}, func(err error) { t.Error(err) }); err != nil {
		t.Fatal(err)
	}
	want := solved(t, newSolver(t, rules, Options{TableUpTo: NoTable}), rules.Start(), Request{Each: true})
	check := func(upTo int) (warnings []error) {
		warn := func(err error) { warnings = append(warnings, err) }
		got := solved(t, newSolver(t, rules, Options{Data: data, TableUpTo: upTo, Threads: 1, Warn: warn}), rules.Start(), Request{Each: true})
		if formatValues(got.Moves) != formatValues(want.Moves) || got.TableSeeds > upTo {
			t.Errorf("got %s with a table of %d; want %s", formatValues(got.Moves), got.TableSeeds, formatValues(want.Moves))
		}
		return warnings
	}
	if warnings := check(12); warnings != nil {
		t.Errorf("got %v", warnings)
	}

	path := filepath.Join(endgame.In(data).Dir(rules), "012.table")
	contents, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	clear(contents[len(contents)/4:])
	if err := os.WriteFile(path, contents, 0o600); err != nil {
		t.Fatal(err)
	}
	if warnings := check(12); len(warnings) != 1 || !strings.Contains(warnings[0].Error(), path) {
		t.Errorf("got %v", warnings)
	}
	if warnings := check(11); warnings != nil {
		t.Errorf("got %v from a layer that is not to be used", warnings)
	}
}

func TestADamagedTableIsRebuiltWithinTheMemory(t *testing.T) {
	const memory = 3 << 20 // room for layer 11, but not for all up to it
	rules, data := testkit.Rules(t, "awari:seeds=3"), t.TempDir()
	folder := endgame.In(data)
	if _, err := folder.Build(t.Context(), rules, 10, 1<<30, endgame.Work{}, nil); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(folder.Dir(rules), "001.table")
	contents, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	contents[4096]++
	if err := os.WriteFile(path, contents, 0o600); err != nil {
		t.Fatal(err)
	}
	warned := false
	got := solved(t, newSolver(t, rules, Options{Data: data, Memory: memory, Threads: 1, Warn: func(error) { warned = true }}), rules.Start(), Request{Each: true})
	if got.Lower != 0 || !warned || endgame.Size(6, got.TableSeeds) > memory*2/3 {
		t.Errorf("got %+v; warned: %t", got, warned)
	}
}

func TestATableMayComeAndGoBetweenProofs(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a mapped file cannot be cut short here")
	}
	rules, data := testkit.Rules(t, "awari"), t.TempDir()
	position := testkit.Game(t, "awari", "1-0-2-0-1-1-0-1-1-0-2-0-0-0-S").Position()
	var warnings []error
	solver := newSolver(t, rules, Options{Data: data, TableUpTo: 9, Threads: 2, Warn: func(err error) { warnings = append(warnings, err) }})
	want, path := testkit.NewOracle(t, rules).Value(position), filepath.Join(endgame.In(data).Dir(rules), "009.table")
	build := func() error {
		_, err := endgame.In(data).Build(t.Context(), rules, 9, 1<<30, endgame.Work{}, func(error) {})
		return err
	}
	for i, change := range []func() error{func() error { return nil }, build, func() error { return os.Truncate(path, 0) }, build} {
		if err := change(); err != nil {
			t.Fatal(err)
		}
		if got := solved(t, solver, position, Request{}); got.Lower != want || (got.TableSeeds == 9) != (i%2 == 1) {
			t.Errorf("step %d: got %+v, want %d", i, got, want)
		}
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0].Error(), path) {
		t.Errorf("got the warnings %v", warnings)
	}
}

func TestASolverSeesADeadlineThatNoTimerAnnounces(t *testing.T) {
	for _, name := range []string{"kalah:seeds=6", "oware", "avalanche:pits=12,seeds=40"} {
		rules := testkit.Rules(t, name)
		got, err := newSolver(t, rules, Options{Memory: 32 << 20}).Solve(testkit.SilentDeadline(20*time.Millisecond), rules.Start(), Request{})
		if err != nil || got.Exact() {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestOnlyTheMovesAskedForAreSearched(t *testing.T) {
	game := testkit.Game(t, "kalah:seeds=2", "start")
	solver := newSolver(t, game.Rules(), Options{Threads: 1, TableUpTo: NoTable})
	all, err := solver.Solve(t.Context(), game.Position(), Request{Each: true, SkipLine: true})
	one, oneErr := solver.Solve(t.Context(), game.Position(), Request{Each: true, SkipLine: true, Only: game.Legal()[2:3]})
	if err := errors.Join(err, oneErr); err != nil {
		t.Fatal(err)
	}
	for i, move := range one.Moves {
		if move.Exact() != (i == 2) || i == 2 && move != all.Moves[i] {
			t.Errorf("got %+v, of %+v", move, all.Moves[i])
		}
	}
}

func TestATableCanBeBuiltBeforeTheSearch(t *testing.T) {
	game := testkit.Game(t, "kalah", "0-0-0-0-0-12-0-0-0-0-0-1-0-0-S")
	for _, first := range []bool{false, true} {
		solver := newSolver(t, game.Rules(), Options{Threads: 1, TableUpTo: 11})
		result, err := solver.Solve(t.Context(), game.Position(), Request{AtLeast: new(-10), TableFirst: first})
		if err != nil || (result.TableSeeds == 11) != first {
			t.Errorf("with TableFirst %t, the table has %d seeds (%v)", first, result.TableSeeds, err)
		}
	}
}

func TestALimitOnNodesStopsAProofAtTheSamePoint(t *testing.T) {
	const limit = 20_000
	game := testkit.Game(t, "kalah:seeds=6", "start")
	var results [2]Result
	for i := range results {
		var err error
		if results[i], err = newSolver(t, game.Rules(), Options{Threads: 1}).Solve(t.Context(), game.Position(), Request{MaxNodes: limit}); err != nil {
			t.Fatal(err)
		}
	}
	if r := results[0]; r.Exact() || r.Nodes < limit || r.Nodes > 2*limit || !reflect.DeepEqual(r, results[1]) {
		t.Errorf("got %+v", results)
	}
}
