package expert

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

const (
	ample = time.Hour // for a search that ends by itself
	// noTables is too little memory for a table beyond the empty board.
	noTables = endgameShare
)

func newWorkspace(t testing.TB, threads int, memory int64) *Workspace {
	w := NewWorkspace(Config{Threads: threads, Memory: memory, Warn: func(err error) { t.Error(err) }})
	t.Cleanup(w.Close)
	return w
}

func searched(t *testing.T, w *Workspace, game *mancala.Game, request Request) Result {
	t.Helper()
	if request.Time == 0 {
		request.Time = ample
	}
	result, err := w.Search(t.Context(), game, request)
	if err != nil {
		t.Fatal(err)
	}
	for _, move := range result.Moves {
		after := game.Clone()
		for _, step := range move.Line {
			testkit.Play(t, after, step)
		}
	}
	return result
}

func (r Result) move() mancala.Move { return r.Moves[0].Line[0] }

// worthByOracle returns what a move is worth to the player who makes it.
func worthByOracle(t *testing.T, oracle *testkit.Oracle, game *mancala.Game, move mancala.Move) int {
	after := game.Clone()
	testkit.Play(t, after, move)
	if after.Over() {
		return after.Position().Lead(move.Side())
	}
	if after.Position().Turn() == move.Side() {
		return oracle.Value(after.Position())
	}
	return -oracle.Value(after.Position())
}

func withOption(t *testing.T, rules mancala.Rules, option, value string) mancala.Rules {
	rules, err := rules.With(option, value)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// The search is selective, but one that runs its course has left nothing out. This holds
// it to the plain rules on both boards, with no table or solver to hide behind.
func TestASearchToTheEndGivesEveryMoveItsValue(t *testing.T) {
	random := testkit.NewRandom(t, 1)
	for checked := 0; checked < testkit.Fewer(testkit.More(120)); {
		rules := withOption(t, random.Rules(10), "majority", "no")
		game := random.Game(rules, 5)
		if rules.Option("store") == "unsown" && !game.Position().HasClaims() || game.Over() {
			continue
		}
		checked++
		w, oracle := newWorkspace(t, 1, noTables), testkit.NewOracle(t, rules)
		result := searched(t, w, game, Request{Each: true})
		if len(result.Moves) != len(game.Legal()) {
			t.Fatalf("%s %s: got %v", rules, game.Position(), result)
		}
		for _, move := range result.Moves {
			if want := worthByOracle(t, oracle, game, move.Line[0]); move.Estimate != float64(want) {
				t.Fatalf("%s %s: %s is worth %d, not %v", rules, game.Position(), move.Line[0], want, move.Estimate)
			}
		}
		w.Close()
	}
}

// Threads that put off each other's moves, and a cache of estimates, must not change a value.
func TestThreadsAgreeOnToguzEndings(t *testing.T) {
	w, checked := newWorkspace(t, 3, 16<<20), 0
	for _, row := range testkit.Vectors(t, "values.tsv") {
		if game := row.Game(t); game.Rules().Pits() == packed.ToguzPits && game.Position().HasClaims() {
			checked++
			if result := searched(t, w, game, Request{Each: true}); result.Moves[0].Estimate != float64(row.Int(t, "value")) {
				t.Errorf("%s is worth %s; got %+v", row.Name(), row["value"], result)
			}
		}
	}
	if checked == 0 {
		t.Error("no vector suits the test")
	}
}

func TestTheCacheOfEstimatesChangesNoSearch(t *testing.T) {
	game := testkit.Game(t, "toguz", "start")
	var results [2]Result
	for i := range results {
		w := newWorkspace(t, 1, 8<<20)
		searched(t, w, game, Request{Depth: 1})
		if v := w.variants[game.Rules()]; v.cache == nil {
			t.Fatal("there is no cache")
		} else if i == 1 {
			v.cache = nil
		}
		results[i] = searched(t, w, game, Request{Nodes: 100_000})
	}
	if !reflect.DeepEqual(results[0], results[1]) {
		t.Errorf("got %+v with it and %+v without", results[0], results[1])
	}
}

func TestItProvesTheWidestWinByTableOrSolver(t *testing.T) {
	for name, memory := range map[string]int64{"table": 8 << 20, "solver": noTables} {
		t.Run(name, func(t *testing.T) {
			random := testkit.NewRandom(t, 2)
			for _, text := range []string{"awari", "kalah", "avalanche", "kalah:pits=9", "kalah:pits=4,leftovers=finisher"} {
				rules := testkit.Rules(t, text)
				w, oracle := newWorkspace(t, 2, memory), testkit.NewOracle(t, rules)
				for checked := 0; checked < testkit.Fewer(10); {
					game := random.Game(rules, 6)
					if game.Over() || len(game.Legal()) == 1 || oracle.Value(game.Position()) < 0 {
						continue
					}
					checked++
					result, want := searched(t, w, game, Request{}), oracle.Value(game.Position())
					if !result.Proven || result.Moves[0].Estimate != float64(want) || worthByOracle(t, oracle, game, result.move()) != want {
						t.Fatalf("%s %s is worth %d; got %+v", rules, game.Position(), want, result)
					}
				}
			}
		})
	}
}

func TestItProvesWhatIsBeyondItsTable(t *testing.T) {
	w, checked := newWorkspace(t, 1, 1<<20), 0 // room for a table of 7 seeds
	for _, row := range testkit.Vectors(t, "values.tsv") {
		game, want := row.Game(t), row.Int(t, "value")
		seeds := game.Position().Row(mancala.South) + game.Position().Row(mancala.North)
		if game.Rules().Pits() != 6 || game.Rules().Option("store") != "sown" || want < 0 || seeds < 12 || len(game.Legal()) < 2 {
			continue
		}
		if result := searched(t, w, game, Request{}); !result.Proven || result.Moves[0].Estimate != float64(want) {
			t.Errorf("%s is worth %d; got %+v", row.Name(), want, result)
		}
		if checked++; checked == testkit.Fewer(10) {
			return
		}
	}
	if checked == 0 {
		t.Error("no vector suits the test")
	}
}

// Moves that each keep the value can go round in a circle and lose it.
func TestItMakesProgressWherePlayCanCircle(t *testing.T) {
	random := testkit.NewRandom(t, 3)
	for _, text := range []string{"oware:majority=no,repetition=nobody", "awele"} {
		rules := testkit.Rules(t, text)
		w, oracle := newWorkspace(t, 1, 8<<20), testkit.NewOracle(t, rules)
		games := []*mancala.Game{testkit.Game(t, text, "0-0-0-0-0-2-0-0-0-1-1-2-0-0-S")}
		for len(games) < testkit.Fewer(40) {
			if game := random.Game(rules, 6); !game.Over() {
				games = append(games, game)
			}
		}
		for _, game := range games {
			start, side, want := game.Position(), game.Position().Turn(), oracle.Value(game.Position())
			if want < start.Lead(side) { // the other side has the gains to make
				side, want = side.Other(), -want
			}
			if want < 0 { // and is not setting traps
				continue
			}
			for !game.Over() {
				legal := game.Legal()
				random.Shuffle(len(legal), func(i, j int) { legal[i], legal[j] = legal[j], legal[i] })
				move := slices.MaxFunc(legal, func(a, b mancala.Move) int {
					return worthByOracle(t, oracle, game, a) - worthByOracle(t, oracle, game, b)
				})
				if game.Position().Turn() == side {
					move = searched(t, w, game, Request{Nodes: 200_000}).move()
				}
				testkit.Play(t, game, move)
			}
			if got := game.Position().Lead(side); got < want {
				t.Errorf("%s %s: %s got %d of %d by %s", rules, start, side, got, want, mancala.FormatMoves(game.Moves()))
			}
		}
	}
}

// Under repetition=owner the tables are no guide to what a repetition brings.
func TestItSeesRepetitionsOfEarlierPositions(t *testing.T) {
	random, rules, differed := testkit.NewRandom(t, 4), testkit.Rules(t, "oware:majority=no,pits=3"), 0
	w := newWorkspace(t, 1, 1<<20)
	for range testkit.Fewer(400) {
		game := random.Game(rules, 4)
		if random.PlayOn(game, 6+random.IntN(10)); game.Over() {
			continue
		}
		for _, move := range searched(t, w, game, Request{Depth: 6, Each: true}).Moves {
			after := game.Clone()
			if testkit.Play(t, after, move.Line[0]); after.Ending() != mancala.Repetition {
				continue
			}
			want := after.Position().Lead(move.Line[0].Side())
			if move.Estimate != float64(want) {
				t.Fatalf("%s after %v: %s brings %d, not %v", game.Start(), game.Moves(), move.Line[0], want, move.Estimate)
			}
			if want != game.Position().Lead(move.Line[0].Side()) {
				differed++
			}
		}
	}
	if differed == 0 {
		t.Error("no repetition changed the score")
	}
}

func TestWhenLostItGivesUpSeedsOnlyForATrap(t *testing.T) {
	random, rules, traps := testkit.NewRandom(t, 5), testkit.Rules(t, "awari"), 0
	w, oracle := newWorkspace(t, 1, 8<<20), testkit.NewOracle(t, rules)
	// letsOff reports whether the other side's next move can throw its win away.
	var letsOff func(game *mancala.Game, side mancala.Side) bool
	letsOff = func(game *mancala.Game, side mancala.Side) bool {
		return slices.ContainsFunc(game.Legal(), func(move mancala.Move) bool {
			if move.Side() != side {
				return worthByOracle(t, oracle, game, move) <= 0
			}
			after := game.Clone()
			testkit.Play(t, after, move)
			return letsOff(after, side)
		})
	}
	for range 600 {
		game := random.Game(rules, 7)
		if game.Over() || oracle.Value(game.Position()) >= 0 {
			continue
		}
		result := searched(t, w, game, Request{Nodes: 100_000})
		score, value := worthByOracle(t, oracle, game, result.move()), oracle.Value(game.Position())
		if result.Moves[0].Estimate != float64(score) || result.Proven != (score == value) {
			t.Fatalf("%s is worth %d, and %s %d; got %+v", game.Position(), value, result.move(), score, result)
		}
		if score < value {
			testkit.Play(t, game, result.move())
			if traps++; !letsOff(game, result.move().Side()) {
				t.Fatalf("%s: %s gives up seeds for nothing", game.Start(), result.move())
			}
		}
	}
	if traps == 0 {
		t.Error("it never set a trap")
	}
}

func TestItTakesAMajorityAtOnce(t *testing.T) {
	game := testkit.Game(t, "oware", "3-0-0-0-2-1-1-0-0-6-5-0-23-7-S")
	result := searched(t, newWorkspace(t, 1, noTables), game, Request{})
	if testkit.Play(t, game, result.move()); game.Ending() != mancala.Majority || result.Moves[0].Estimate != 18 {
		t.Errorf("got %+v", result)
	}
}

func TestItRepeatsUnderALimitOfNodesOrDepth(t *testing.T) {
	for _, request := range []Request{{Nodes: 3000}, {Depth: 5}} {
		for _, text := range []string{"awari", "oware", "awele:pits=10"} {
			var games [2]string
			w := newWorkspace(t, 1, 4<<20)
			for i := range games {
				w.Forget()
				game := testkit.Game(t, text, "start")
				for request.Random = rand.New(rand.NewPCG(1, 1)); !game.Over() && len(game.Moves()) < 60; {
					result := searched(t, w, game, request)
					if result.Depth > max(request.Depth, 5) && request.Depth > 0 || request.Nodes > 0 && result.Nodes > 2*request.Nodes {
						t.Fatalf("%s: %+v went beyond %+v", text, result, request)
					}
					testkit.Play(t, game, result.move())
				}
				games[i] = mancala.FormatMoves(game.Moves())
			}
			if games[0] != games[1] {
				t.Errorf("%s under %+v:\n%s\n%s", text, request, games[0], games[1])
			}
		}
	}
}

func TestAnyRulesGetALegalLineHoweverShortTheTime(t *testing.T) {
	random, w := testkit.NewRandom(t, 6), newWorkspace(t, 2, 2<<20)
	var searches sync.WaitGroup
	for range 4 {
		var games []*mancala.Game
		for len(games) < testkit.Fewer(40) {
			game := random.Game(random.Rules(mancala.MaxPits), []int{8, 50, 900}[random.IntN(3)])
			if random.PlayOn(game, random.IntN(20)); !game.Over() {
				games = append(games, game)
			}
		}
		searches.Go(func() {
			for i, game := range games {
				result := searched(t, w, game, Request{Time: []time.Duration{1, time.Millisecond, 17 * time.Millisecond}[i%3]})
				if total := float64(game.Position().Total()); math.Abs(result.Moves[0].Estimate) > total {
					t.Errorf("%s %s: got %+v", game.Rules(), game.Position(), result)
				}
			}
		})
	}
	searches.Wait()
}

func TestCancellingEndsASearchThatHasReported(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var depths []int
	_, err := newWorkspace(t, 2, 4<<20).Search(ctx, testkit.Game(t, "oware", "start"), Request{Time: math.MaxInt64, Report: func(r Result) {
		if depths = append(depths, r.Depth); r.Depth == 6 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || len(depths) < 6 || !slices.Equal(depths[:6], []int{1, 2, 3, 4, 5, 6}) {
		t.Errorf("got %v after depths %v", err, depths)
	}
}

// Whoever stops such a search, as after pondering, must not get the move of its first moments.
func TestWithNoLimitTheSolverGetsShortTurnsFirst(t *testing.T) {
	s := search[packed.NarrowPosition]{ctx: t.Context(), request: Request{Time: math.MaxInt64}}
	s.budget.Started = time.Now()
	if limit, more := s.timeForProof(firstSlice); limit != sliceGrowth*firstSlice || !more {
		t.Errorf("the first turn is %v, and more follow: %v", limit, more)
	}
	if limit, more := s.timeForProof(time.Hour); limit >= s.timeForMove() || more {
		t.Errorf("the last turn is %v, and more follow: %v", limit, more)
	}
}

func TestOnAClockItEndsWellBeforeItsLimit(t *testing.T) {
	w := newWorkspace(t, 1, noTables)
	for _, nodes := range []uint64{0, 1 << 50} {
		if result := searched(t, w, testkit.Game(t, "oware", "start"), Request{Usual: time.Millisecond, Nodes: nodes}); result.Nodes > 100e6 {
			t.Errorf("got %+v", result)
		}
	}
	var p timeManager
	steady, changed := iteration{moves: []scoredMove{{child: 1}}}, iteration{moves: []scoredMove{{child: 2}}}
	if calm, upset, later := p.softLimit(steady, steady), p.softLimit(steady, changed), p.softLimit(changed, changed); !(calm < later && later < upset) {
		t.Errorf("the patience was %v, then %v after a change of move, then %v", calm, upset, later)
	}
}

func TestAnEntryKeepsItsFields(t *testing.T) {
	h, err := newTranspositionTable(0)
	if err != nil {
		t.Fatal(err)
	}
	defer h.block.Release()
	view := h.view()
	for i, score := range []int{-infinity, -1, 0, 77, infinity} {
		key := mix(1, uint64(i)+2)
		if view.probe(key) != noEntry {
			t.Fatal("an empty hash has an entry")
		}
		view.store(key, score, MaxDepth*ply, mancala.MaxPits-1, atLeast)
		view.store(key, 5, ply, 3, atMost) // too shallow to replace it
		if e := view.probe(key); e.score() != score || e.depth() != MaxDepth*ply || e.move() != mancala.MaxPits-1 || e.bound() != atLeast {
			t.Errorf("%d came back as %x", score, e)
		}
	}
}
