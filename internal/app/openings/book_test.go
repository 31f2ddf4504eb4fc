package openings_test

import (
	"bytes"
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/openings"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func solverFor(t *testing.T, rules mancala.Rules) *solve.Solver {
	solver, err := solve.New(rules, solve.Options{Memory: 512 << 20})
	check(t, err)
	t.Cleanup(solver.Close)
	return solver
}

// oneLine has the books that hold only a job's line.
var oneLine = []string{"awele", "kalah:seeds=6", "kalah:seeds=6,capture=always"}

// mostSeeds has the games whose larger positions take too long to prove without a table on disk.
var mostSeeds = map[string]int{"awele": 24, "bestemshe": 22, "kalah:seeds=6": 44, "kalah:seeds=6,capture=always": 44}

func TestASampleOfEachBookAgreesWithTheSolver(t *testing.T) {
	most, count := 30, 3 // seeds on the board, and positions
	if testkit.Deep() {
		most, count = 48, 8
	}
	checked := 0
	for _, rules := range book.Starts("") {
		t.Run(rules.String(), func(t *testing.T) {
			b, solver := new(book.Cache).For(rules), solverFor(t, rules)
			var positions []mancala.Position
			for position := range b.All() {
				if position.Total() <= min(most, cmp.Or(mostSeeds[rules.String()], most)) {
					positions = append(positions, position)
				}
			}
			for _, i := range testkit.NewRandom(t, 1).Perm(len(positions))[:min(count, len(positions))] {
				e, _ := b.Find(positions[i])
				check(t, openings.Verify(t.Context(), solver, rules, positions[i], e))
				checked++
			}
		})
	}
	if checked < 2*len(book.Starts("")) {
		t.Errorf("only %d positions were checked", checked)
	}
}

// This reaches the positions that are too large for a sample.
func TestNoMoveInABookIsWorthMoreThanItsPosition(t *testing.T) {
	for _, rules := range book.Starts("") {
		b := new(book.Cache).For(rules)
		for position, e := range b.All() {
			game := testkit.GameFrom(t, rules, position)
			for _, move := range game.Legal() {
				testkit.Play(t, game, move)
				after, found := b.Find(game.Position())
				if game.Position().Turn() != move.Side() {
					after.Value = -after.Value
				}
				if game.Undo(); found && (after.Value > e.Value || move == e.Move && after.Value != e.Value) {
					t.Errorf("%s: %s has %+v, but %s is worth %d", rules, position, e, move, after.Value)
				}
			}
		}
	}
}

func TestAWrongEntryFailsItsCheck(t *testing.T) {
	rules := testkit.Rules(t, "awari:seeds=1") // where F alone is worth +2
	solver, a, f := solverFor(t, rules), mancala.NewMove(mancala.South, 0), mancala.NewMove(mancala.South, 5)
	check(t, openings.Verify(t.Context(), solver, rules, rules.Start(), book.Entry{Value: 2, Move: f}))
	for _, wrong := range []book.Entry{{Value: 4, Move: f}, {Value: 2, Move: a}, {Value: -2, Move: a}} {
		if openings.Verify(t.Context(), solver, rules, rules.Start(), wrong) == nil {
			t.Errorf("%+v passed", wrong)
		}
	}
}

func build(t *testing.T, rules mancala.Rules, positions int, known *book.Book) *book.Book {
	file, count, err := openings.Build{Rules: rules, Positions: positions, Known: known, Solver: solve.Options{Threads: 1}, Progress: func(int) {}}.Run(t.Context())
	check(t, err)
	body, err := book.Format.Open("built", bytes.NewReader(file))
	b, sound := book.Decode(rules, body)
	if check(t, err); !sound || b.Len() != count {
		t.Fatalf("%d positions were read back of %d", b.Len(), count)
	}
	return b
}

func TestABuildAgreesWithMinimaxAndKeepsWhatItHad(t *testing.T) {
	rules := testkit.Rules(t, "kalah:pits=3,seeds=2")
	small := build(t, rules, 5, nil)
	large := build(t, rules, 60, small)
	for position, e := range large.All() {
		if want, ok := testkit.Minimax(t, testkit.GameFrom(t, rules, position), 1e7); !ok || e.Value != want {
			t.Errorf("%s is worth %d, not %d", position, want, e.Value)
		}
	}
	if again := build(t, rules, 5, large); large.Len() <= small.Len() || !maps.Equal(maps.Collect(again.All()), maps.Collect(large.All())) {
		t.Errorf("%d positions, then %d, then %d", small.Len(), large.Len(), again.Len())
	}
}

func TestTheExpertAndTheHintsPlayFromTheBookWithNoSearch(t *testing.T) {
	random, analyst := testkit.NewRandom(t, 1), analysis.NewAnalyst(solve.Options{Threads: 1}, new(book.Cache))
	defer analyst.Close()
	for _, rules := range book.Starts("") {
		for _, side := range []mancala.Side{mancala.South, mancala.North} {
			game := mancala.NewGame(rules)
			for game.Position().Turn() != side && !game.Over() {
				e, _ := new(book.Cache).For(rules).Find(game.Position())
				if !slices.Contains(oneLine, rules.String()) {
					e.Move = random.Move(game)
				}
				testkit.Play(t, game, e.Move)
			}
			e, found := new(book.Cache).For(rules).Find(game.Position())
			if !found {
				if len(game.Moves()) <= 1 && !game.Over() {
					t.Errorf("the book of %s lacks %v", rules, game.Moves())
				}
				continue
			}
			// No search could prove these in a nanosecond.
			choice, err := engine.Choose(t.Context(), game, engine.Expert(), engine.Options{Time: 1, Random: rand.New(rand.NewPCG(1, 1))})
			check(t, err)
			hint, err := analyst.Hint(t.Context(), i18n.English, game, 1)
			check(t, err)
			if !choice.Proven || choice.Nodes != 0 || choice.Move != e.Move || choice.Score != e.Value || hint.Move != e.Move.String() {
				t.Errorf("%s after %v: the book has %+v, the expert %+v and the hint %+v", rules, game.Moves(), e, choice, hint)
			}
		}
	}
}

func TestTheBooksBoundsHoldEachMovesValue(t *testing.T) {
	rules, random := testkit.Rules(t, "kalah:seeds=2"), testkit.NewRandom(t, 2)
	b, solver, exact := new(book.Cache).For(rules), solverFor(t, rules), 0
	for i := range 40 {
		game := mancala.NewGame(rules)
		random.PlayOn(game, i%6)
		_, values, err := analysis.BookValues(b, game)
		check(t, err)
		truth, err := solver.Solve(t.Context(), game.Position(), solve.Request{Each: true, SkipLine: true})
		check(t, err)
		if !slices.EqualFunc(values, truth.Moves, func(got analysis.MoveValue, want solve.MoveValue) bool {
			if got.Value.Certainty == analysis.Exact {
				exact++
			}
			return got.Value.Lower <= want.Lower && want.Upper <= got.Value.Upper && (i > 0 || got.Value.Certainty == analysis.Exact)
		}) {
			t.Errorf("after %v the book has %+v, and the solver %+v", game.Moves(), values, truth.Moves)
		}
	}
	if exact < 60 {
		t.Errorf("only %d values were exact", exact)
	}
}

// BenchmarkBook plays each side's strategy against random moves until it leaves the book. It
// reports the mean of the turns played from the book, and of the seeds then on the board.
func BenchmarkBook(b *testing.B) {
	for _, rules := range book.Starts("") {
		b.Run(rules.String(), func(b *testing.B) {
			opening, random := new(book.Cache).For(rules), testkit.NewRandom(b, 1)
			var games, turns, seeds float64
			for ; b.Loop(); games++ {
				game, side := mancala.NewGame(rules), mancala.Side(int(games)%2)
				for !game.Over() {
					e, found := opening.Find(game.Position())
					if game.Position().Turn() != side {
						e.Move = random.Move(game)
					} else if !found {
						break
					}
					if testkit.Play(b, game, e.Move); e.Move.Side() == side && (game.Over() || game.Position().Turn() != side) {
						turns++
					}
				}
				seeds += float64(game.Position().Row(side) + game.Position().Row(side.Other()))
			}
			b.ReportMetric(turns/games, "turns")
			b.ReportMetric(seeds/games, "seeds-left")
		})
	}
}

// BenchmarkPerfectGames plays the expert against level 4, with about what it has on a phone: one
// thread, 32 MiB, and 300 ms a move. It reports the share of its choices that were proven.
func BenchmarkPerfectGames(b *testing.B) {
	for _, rules := range []string{"kalah", "awari", "mangala"} {
		b.Run(rules, func(b *testing.B) {
			workspace := engine.NewWorkspace(engine.Resources{Threads: 1, Memory: 32 << 20})
			defer workspace.Close()
			four, _ := engine.ParseLevel("4")
			options := engine.Options{Time: 300 * time.Millisecond, Workspace: workspace, Random: testkit.NewRandom(b, 1).Rand}
			var choices, proven float64
			for side := mancala.South; b.Loop(); side = side.Other() {
				for game := testkit.Game(b, rules, "start"); !game.Over(); {
					level := map[bool]engine.Level{true: engine.Expert(), false: four}[game.Position().Turn() == side]
					choice, err := engine.Choose(b.Context(), game, level, options)
					if check(b, err); level == engine.Expert() && len(game.Legal()) > 1 {
						if choices++; choice.Proven {
							proven++
						}
					}
					testkit.Play(b, game, choice.Move)
				}
			}
			b.ReportMetric(100*proven/choices, "%proven")
		})
	}
}
