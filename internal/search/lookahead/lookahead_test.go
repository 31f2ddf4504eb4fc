package lookahead

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

func mustSearch(t *testing.T, game *mancala.Game, request Request) Result {
	t.Helper()
	if request.Time == 0 {
		request.Time = time.Hour
	}
	result, err := Search(t.Context(), game, request)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func bestMoves(result Result) string {
	var letters []string
	for _, line := range result.Lines {
		letters = append(letters, line[0].String())
	}
	slices.Sort(letters)
	return strings.Join(letters, "")
}

func TestLevelVectors(t *testing.T) {
	for _, row := range testkit.Vectors(t, "levels.tsv") {
		for _, wide := range []bool{false, true} {
			result := mustSearch(t, row.Game(t), Request{Turns: row.Int(t, "level"), Wide: wide})
			if result.Score != row.Int(t, "score") || bestMoves(result) != row["best"] {
				t.Errorf("%v, wide %t: got %d %s", row, wide, result.Score, bestMoves(result))
			}
		}
	}
}

// plainScore is the definition of an evaluation, for the side to move at the start.
func plainScore(t *testing.T, evaluation Evaluation, start mancala.Position, game *mancala.Game) float64 {
	now, own, other := game.Position(), start.Turn(), start.Turn().Other()
	lead := float64(now.Store(own) - now.Store(other))
	switch {
	case game.Over():
	case evaluation == OwnStore:
		return float64(now.Store(own) - start.Store(other))
	case evaluation == Rows:
		return lead + float64(now.Row(own)-now.Row(other))
	case evaluation == Mobility:
		return lead + float64(legalMoves(t, game.Rules(), now.WithTurn(own))-legalMoves(t, game.Rules(), now.WithTurn(other)))
	case evaluation == Learned:
		evaluator := eval.For(game.Rules())
		estimate, _ := eval.Estimate(&evaluator, packed.NewWide(game.Rules()).Load(now))
		if packed.KindFor(game.Rules(), start) == packed.NarrowKind {
			estimate = evaluator.Value(packed.NewNarrow(game.Rules()).Load(now))
		}
		value := float64(estimate) / eval.Seed
		if now.Turn() == other {
			value = -value
		}
		return lead + value
	}
	return lead
}

func legalMoves(t *testing.T, rules mancala.Rules, position mancala.Position) int {
	game, err := mancala.NewGameFrom(rules, position)
	if err != nil {
		t.Fatal(err)
	}
	return len(game.Legal())
}

// plainLook is the definition of a level.
func plainLook(t *testing.T, game *mancala.Game, turns int, evaluation Evaluation, start mancala.Position) (best float64, moves string) {
	mover := game.Position().Turn()
	best = -infinity
	for _, move := range game.Legal() {
		testkit.Play(t, game, move)
		var score float64
		switch {
		case !game.Over() && game.Position().Turn() == mover:
			score, _ = plainLook(t, game, turns, evaluation, start)
		case !game.Over() && turns > 1:
			score, _ = plainLook(t, game, turns-1, evaluation, start)
			score = -score
		case mover == start.Turn():
			score = plainScore(t, evaluation, start, game)
		default:
			score = -plainScore(t, evaluation, start, game)
		}
		game.Undo()
		if score > best {
			best, moves = score, ""
		}
		if score == best {
			moves += move.String()
		}
	}
	return best, moves
}

func TestBothBoardsAgreeWithAPlainLook(t *testing.T) {
	random := testkit.NewRandom(t, 2)
	repetitions := 0
	for i := range 3000 {
		maxPits, seeds, turns := mancala.MaxPits, 14, 3
		if i%3 > 0 { // small boards, where positions recur
			maxPits, seeds, turns = 3, 7, 7
		}
		game := random.Game(random.Rules(maxPits), 2+random.IntN(seeds))
		if random.PlayOn(game, random.IntN(10)); game.Over() {
			continue
		}
		turns = 1 + random.IntN(turns)
		score, moves := plainLook(t, game, turns, Stores, game.Position())
		for _, wide := range []bool{false, true} {
			result := mustSearch(t, game, Request{Turns: turns, Wide: wide})
			if result.Score != int(score) || bestMoves(result) != moves {
				t.Fatalf("%s %s %s, %d turns, wide %t: got %d %s, want %v %s", game.Rules(), game.Start(),
					mancala.FormatMoves(game.Moves()), turns, wide, result.Score, bestMoves(result), score, moves)
			}
			if checkLines(t, game, result).Ending() == mancala.Repetition {
				repetitions++
			}
		}
	}
	if repetitions == 0 {
		t.Error("no line ended by repetition")
	}
}

func TestAPositionFarBackInTheGameCanRecur(t *testing.T) {
	random, distant := testkit.NewRandom(t, 4), 0
	for range 300 {
		// Few seeds go round for long without a capture, and a repetition gives each side its row.
		game := testkit.Game(t, "oware:majority=no", "1-0-1-0-0-0-0-1-0-0-1-0-0-0-S")
		if random.PlayOn(game, maxRecent+random.IntN(30)); game.Over() {
			continue
		}
		score, moves := plainLook(t, game, 5, Stores, game.Position())
		if result := mustSearch(t, game, Request{Turns: 5}); result.Score != int(score) || bestMoves(result) != moves {
			t.Fatalf("%s: got %d %s, want %v %s", mancala.FormatMoves(game.Moves()), result.Score, bestMoves(result), score, moves)
		}
		forgetful := newSearch(t.Context(), packed.NewNarrow(game.Rules()), game, Request{Turns: 5, Time: time.Hour})
		clear(forgetful.older[:])
		if result := forgetful.deepen(); result.Score != int(score) || bestMoves(result) != moves {
			distant++
		}
	}
	if distant == 0 {
		t.Error("no choice depended on a position far back")
	}
}

func TestEveryEvaluationAgreesWithAPlainLook(t *testing.T) {
	random := testkit.NewRandom(t, 3)
	for i := range 600 {
		game := random.Game(random.Rules([]int{3, mancala.MaxPits}[i%2]), 2+random.IntN(14))
		if i%3 == 0 { // the games that have weights
			game = mancala.NewGame(testkit.Rules(t, []string{"awele", "awari", "kalah", "oware", "toguz"}[i%5]))
			random.PlayOn(game, random.IntN(40))
		}
		if random.PlayOn(game, random.IntN(10)); game.Over() {
			continue
		}
		turns := 1 + random.IntN(3)
		for _, evaluation := range Evaluations() {
			score, moves := plainLook(t, game, turns, evaluation, game.Position())
			wide := evaluation != Learned && random.IntN(2) == 0
			result := mustSearch(t, game, Request{Turns: turns, Evaluation: evaluation, Wide: wide})
			if result.Score != int(score) || bestMoves(result) != moves {
				t.Fatalf("%s %s %s, %s, %d turns, wide %t: got %d %s, want %v %s", game.Rules(), game.Start(),
					mancala.FormatMoves(game.Moves()), evaluation, turns, wide, result.Score, bestMoves(result), score, moves)
			}
		}
	}
}

// checkLines replays every line to the score, and returns the last one's game.
func checkLines(t *testing.T, game *mancala.Game, result Result) (after *mancala.Game) {
	t.Helper()
	for _, line := range result.Lines {
		after = game.Clone()
		for _, move := range line {
			testkit.Play(t, after, move)
		}
		if got := after.Position().Lead(game.Position().Turn()); got != result.Score {
			t.Fatalf("%s %s: %s gives %d, not %d", game.Rules(), game.Position(), line, got, result.Score)
		}
	}
	return after
}

func TestOutOfTimeGivesTheDeepestFinishedLook(t *testing.T) {
	game := testkit.Game(t, "awari:seeds=13", "start")
	cut := mustSearch(t, game, Request{Turns: 12, Time: time.Nanosecond})
	whole := mustSearch(t, game, Request{Turns: cut.Turns})
	if !cut.TimedOut || cut.Turns == 0 || cut.Turns == 12 || cut.Score != whole.Score || bestMoves(cut) != bestMoves(whole) {
		t.Errorf("got %+v, and in full %+v", cut, whole)
	}
}

func TestOutOfTimeInTheFirstTurnGivesTheBestFound(t *testing.T) {
	game := testkit.Game(t, "avalanche:seeds=40", "start")
	result := mustSearch(t, game, Request{Turns: 1, Time: time.Nanosecond})
	if !result.TimedOut || result.Turns != 0 || len(result.Lines) == 0 {
		t.Fatalf("got %+v", result)
	}
	checkLines(t, game, result)
}

func TestCancellingStopsAtTheNextPoll(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	game := testkit.Game(t, "awari:seeds=20", "start")
	var cancelledAt uint64
	request := Request{Turns: 12, Time: time.Hour, Progress: func(_ float64, _ int, nodes uint64) {
		cancelledAt = nodes
		cancel()
	}}
	if result := newSearch(ctx, packed.NewNarrow(game.Rules()), game, request).deepen(); result.Nodes > cancelledAt+2*pollEvery {
		t.Errorf("cancelled at %d nodes, stopped at %d", cancelledAt, result.Nodes)
	}
	if _, err := Search(ctx, game, request); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAllocationsDoNotGrowWithNodes(t *testing.T) {
	game := testkit.Game(t, "awari", "start")
	for _, wide := range []bool{false, true} {
		var nodes uint64
		allocations := testing.AllocsPerRun(1, func() { nodes = mustSearch(t, game, Request{Turns: 8, Wide: wide}).Nodes })
		if nodes < 50_000 || allocations > 100 {
			t.Errorf("wide %t: %v allocations for %d nodes", wide, allocations, nodes)
		}
	}
}
