package analysis

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// ample is a limit that a proof of a small position never comes near.
const ample = time.Minute

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newAnalyst(t testing.TB) *Analyst {
	t.Helper()
	memory := int64(8 << 20) // with more, the expert spends seconds on an endgame table for each set of rules
	if _, measuring := t.(*testing.B); measuring {
		memory = 256 << 20
	}
	a := NewAnalyst(solve.Options{Threads: 1, Memory: memory, Warn: func(err error) { t.Error(err) }}, new(book.Cache))
	t.Cleanup(a.Close)
	return a
}

func played(t testing.TB, rules, position, moves string) *mancala.Game {
	t.Helper()
	game := testkit.Game(t, rules, position)
	must(t, game.PlayMoves(moves))
	return game
}

// smallGame returns an unfinished game whose values the oracle knows, so it has majority=no.
func smallGame(t testing.TB, random testkit.Random) (*mancala.Game, *testkit.Oracle) {
	t.Helper()
	for {
		rules, err := random.Rules(4).With("repetition", "nobody")
		must(t, err)
		rules, err = rules.With("majority", "no")
		must(t, err)
		if game := random.Game(rules, 3+random.IntN(5)); !game.Over() {
			return game, testkit.NewOracle(t, rules)
		}
	}
}

// worth is the oracle's value of a move for its player.
func worth(t testing.TB, oracle *testkit.Oracle, game *mancala.Game, move mancala.Move) int {
	t.Helper()
	after, err := gameAfter(game.Rules(), game.Start(), append(game.Moves(), move))
	must(t, err)
	if after.Over() {
		return after.Position().Lead(move.Side())
	} else if after.Position().Turn() == move.Side() {
		return oracle.Value(after.Position())
	}
	return -oracle.Value(after.Position())
}

// wantCoherent checks what must hold of any evaluation, however early.
func wantCoherent(t *testing.T, game *mancala.Game, a Evaluation) {
	t.Helper()
	fail := func(why string) { t.Helper(); t.Fatalf("%s %s: %s: %+v", game.Rules(), game.Position(), why, a) }
	legal := ""
	for _, m := range a.Moves {
		legal += m.Move
		if v := m.Value; v.Seeds < v.Lower || v.Seeds > v.Upper || (v.Certainty == Exact) != (v.Lower == v.Upper) {
			fail("a value is outside its bounds or misnamed")
		}
		byOutcome := a.Value.Outcome == solve.Win || m.Value.Outcome == solve.Loss
		if m.Value.Seeds > a.Value.Seeds && !byOutcome || m.Move == a.Best && m.Value.Seeds != a.Value.Seeds {
			fail("the best move is not the best")
		}
	}
	if legal != mancala.FormatMoves(game.Legal()) || !strings.HasPrefix(a.Line, a.Chain) || !strings.HasPrefix(a.Chain, a.Best) || a.Best == "" {
		fail("the moves, the chain or the line are wrong")
	}
	after := game.Clone()
	for _, move := range a.line {
		must(t, after.Play(move))
	}
}

func TestEveryReportAgreesWithTheOracle(t *testing.T) {
	random, analyst := testkit.NewRandom(t, 1), newAnalyst(t)
	for range testkit.Fewer(200) {
		game, oracle := smallGame(t, random)
		if random.PlayOn(game, random.IntN(12)); game.Over() {
			game.Undo()
		}
		sound := func(a Evaluation) {
			wantCoherent(t, game, a)
			for i, move := range game.Legal() {
				if want, got := worth(t, oracle, game, move), a.Moves[i].Value; want < got.Lower || want > got.Upper || a.Done && got.Certainty != Exact {
					t.Fatalf("%s %s %s: %s is worth %d, not %+v", game.Rules(), game.Start(), game.Moves(), move, want, got)
				}
			}
		}
		last, err := analyst.Analyse(t.Context(), game, ample, sound)
		must(t, err)
		if sound(last); !last.Done {
			t.Fatal("the last report is not done")
		}
	}
}

func TestAnyPositionGetsFiguresInAnyTime(t *testing.T) {
	random, analyst := testkit.NewRandom(t, 2), newAnalyst(t)
	games := []*mancala.Game{testkit.Game(t, "avalanche:pits=12,seeds=40", "start")}
	for range testkit.Fewer(testkit.More(30)) {
		games = append(games, random.Game(random.Rules(12), 20+random.IntN(900)))
	}
	for i, game := range games {
		if !game.Over() {
			last, err := analyst.Analyse(t.Context(), game, time.Duration(i%3)*5*time.Millisecond, func(a Evaluation) { wantCoherent(t, game, a) })
			must(t, err)
			wantCoherent(t, game, last)
		}
	}
}

func TestAHairsDifferenceIsNoSeedLost(t *testing.T) {
	var result expert.Result
	for pit, runExpert := range []float64{2.55, 2.45, 1.9, -0.2} {
		result.Moves = append(result.Moves, expert.Move{Estimate: runExpert, Line: []mancala.Move{mancala.NewMove(mancala.South, pit)}})
	}
	for pit, want := range []int{3, 3, 2, 0} {
		if got := estimatesOf(result)[mancala.NewMove(mancala.South, pit)].seeds; got != want {
			t.Errorf("%v is rounded to %d, want %d", result.Moves[pit].Estimate, got, want)
		}
	}
}

func TestAnalysisStopsWhenItIsLeft(t *testing.T) {
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	reports := 0
	_, err := newAnalyst(t).Analyse(ctx, testkit.Game(t, "awele:seeds=5", "start"), time.Hour, func(a Evaluation) {
		if a.Value.Certainty == Exact {
			t.Errorf("the start of awele with five seeds is not solved: %+v", a)
		}
		if reports++; reports == 2 {
			leave()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestEveryJobSeesADeadlineThatNoTimerAnnounces(t *testing.T) {
	const soon = 50 * time.Millisecond
	analyst, game := newAnalyst(t), played(t, "awele", "start", "DdFf")
	_, analysis := analyst.Analyse(testkit.SilentDeadline(soon), game, time.Hour, func(Evaluation) {})
	_, hint := analyst.Hint(testkit.SilentDeadline(soon), i18n.English, game, time.Hour)
	_, review := analyst.Review(testkit.SilentDeadline(soon), i18n.English, game, Effort{Time: time.Hour}, func(float64) {})
	for job, err := range map[string]error{"analysis": analysis, "hint": hint, "review": review} {
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", job, err)
		}
	}
}

func TestAnalysisOfParticularPositions(t *testing.T) {
	analyse := func(game *mancala.Game) Evaluation {
		a, err := newAnalyst(t).Analyse(t.Context(), game, ample, func(Evaluation) {})
		must(t, err)
		return a
	}
	if a := analyse(testkit.Game(t, "kalah:seeds=2", "start")); a.Value != (Value{Seeds: 6, Certainty: Exact, Lower: 6, Upper: 6}) {
		t.Errorf("the published value is 6, not %+v", a.Value)
	}
	resigned := testkit.Game(t, "awari", "0-0-0-0-2-1-3-3-3-3-3-3-10-17-S")
	must(t, resigned.Resign(mancala.South))
	if a := analyse(resigned); len(a.Moves) != 2 || len(a.Chain) < 2 {
		t.Errorf("a resigned game gave %+v", a)
	}
	if a := analyse(testkit.Game(t, "awari", "0-0-0-0-0-0-1-1-1-1-1-1-2-0-S")); !a.Done || a.Value != (Value{Seeds: -4, Certainty: Exact, Lower: -4, Upper: -4}) || len(a.Moves) > 0 {
		t.Errorf("a finished game gave %+v", a)
	}
	// With no history c keeps North's win by 6, but here it would repeat the start and draw.
	circling := played(t, "oware:majority=no,repetition=nobody", "0-0-0-0-0-2-0-0-0-1-1-2-0-0-S", "FfAaBeCbDdE")
	a := analyse(circling)
	wantCoherent(t, circling, a)
	if a.Moves[0] != (MoveValue{"c", Value{Seeds: 0, Certainty: Exact, Lower: 0, Upper: 0}}) {
		t.Errorf("a repetition gave %+v", a)
	}
}

func TestHintsSayWhy(t *testing.T) {
	analyst := newAnalyst(t)
	for _, c := range []struct{ rules, position, chain, text string }{
		{"awari", "0-1-0-0-0-0-0-0-0-0-0-1-0-0-S", "B", "Pit B is your only move. With best play the game is a draw."},
		{"kalah", "0-0-0-0-2-1-0-0-0-0-0-1-0-0-S", "FEF", "Play pits F, E, F in a row, and the game is won. With best play you win by 2 seeds."},
		{"kalah", "1-0-1-0-0-0-0-0-0-0-9-1-0-0-S", "A", "Playing pit A captures 9 seeds (and the last seed sown) from your opponent’s pit e. With best play you win by 10 seeds."},
	} {
		hint, err := analyst.Hint(t.Context(), i18n.English, testkit.Game(t, c.rules, c.position), ample)
		if err != nil || hint.Chain != c.chain || hint.Text != c.text {
			t.Errorf("%s: got %+v (%v)", c.position, hint, err)
		}
	}
	// A book has one move for a position, and the reason needs a line.
	hint, err := analyst.Hint(t.Context(), i18n.English, testkit.Game(t, "kalah", "start"), ample)
	if err != nil || hint.Reason.Text != "Playing pits C, F in a row puts 2 seeds in your store in one turn." || hint.Reason.Line != "CF" {
		t.Errorf("from the start: got %+v (%v)", hint, err)
	}
}

func BenchmarkFirstFigures(b *testing.B) {
	for _, rules := range []string{"awele", "awari", "oware", "awele:pits=12,seeds=40", "avalanche:pits=12,seeds=40"} {
		b.Run(rules, func(b *testing.B) {
			game, analyst := testkit.Game(b, rules, "start"), newAnalyst(b)
			for b.Loop() {
				ctx, leave := context.WithCancel(b.Context())
				if _, err := analyst.Analyse(ctx, game, AnalysisTime, func(Evaluation) { leave() }); !errors.Is(err, context.Canceled) {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkEstimates holds estimates, given the time that a review has for one move,
// against proofs of the same positions.
func BenchmarkEstimates(b *testing.B) {
	const positions = 40
	for rules, seeds := range map[string]int{"awari": 24, "awele": 34} {
		b.Run(rules, func(b *testing.B) {
			analyst := newAnalyst(b)
			for b.Loop() {
				random, valueError, choiceLoss := testkit.NewRandom(b, 1), 0, 0
				for range positions {
					game := gameWithSeedsLeft(b, random, rules, seeds)
					s, err := newPositionValues(game)
					must(b, err)
					must(b, analyst.runExpert(b.Context(), s, game, time.Now().Add(100*time.Millisecond), func() {}))
					estimated := s.evaluation(game)
					analyst.prove(b.Context(), s, true, func() {})
					proven := s.evaluation(game)
					valueError += max(estimated.Value.Seeds-proven.Value.Seeds, proven.Value.Seeds-estimated.Value.Seeds)
					choiceLoss += judge(proven, estimated.line[0], oddsIn(game.Rules(), game.Position()), 0).Loss
				}
				b.ReportMetric(float64(valueError)/positions, "seeds-off")
				b.ReportMetric(float64(choiceLoss)/positions, "seeds-lost")
			}
		})
	}
}

// gameWithSeedsLeft plays at random until no more than so many seeds are on the board.
func gameWithSeedsLeft(t testing.TB, random testkit.Random, rules string, seeds int) *mancala.Game {
	t.Helper()
	for {
		game := testkit.Game(t, rules, "start")
		for !game.Over() && game.Position().Row(mancala.South)+game.Position().Row(mancala.North) > seeds {
			random.PlayOn(game, 1)
		}
		if len(game.Legal()) > 1 {
			return game
		}
	}
}
