package analysis

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/app/chances"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

func review(t testing.TB, analyst *Analyst, game *mancala.Game, limit time.Duration) *Review {
	t.Helper()
	r, err := analyst.Review(t.Context(), i18n.English, game, Effort{Time: limit}, func(float64) {})
	must(t, err)
	if len(r.Moves) != len(game.Moves()) || len(r.Advantage) != len(r.Moves)+1 {
		t.Fatalf("%d moves got %d verdicts and %d points", len(game.Moves()), len(r.Moves), len(r.Advantage))
	}
	return r
}

func written(t *testing.T, found *record.Record) string {
	t.Helper()
	var text strings.Builder
	must(t, record.Write(&text, found))
	return text.String()
}

func TestReviewsAgreeWithTheOracle(t *testing.T) {
	random, analyst, errs := testkit.NewRandom(t, 3), newAnalyst(t), 0
	for range testkit.Fewer(100) {
		whole, oracle := smallGame(t, random)
		game := whole.Clone()
		random.PlayOn(whole, 40)
		r := review(t, analyst, whole, ample)
		for i, move := range whole.Moves() {
			j, best := r.Moves[i], -mancala.MaxTotalSeeds
			for _, other := range game.Legal() {
				best = max(best, worth(t, oracle, game, other))
			}
			for _, other := range game.Legal() {
				want := best - worth(t, oracle, game, other)
				if must(t, game.Play(other)); string(game.Winner()) == other.Side().String() {
					want = 0
				}
				if game.Undo(); j.Losses[other.String()] != want {
					t.Fatalf("%s %s %s: %s loses %d: %+v", game.Rules(), game.Start(), game.Moves(), other, want, j)
				}
			}
			if !j.Exact || j.Loss != j.Losses[move.String()] || j.Losses[j.Best] != 0 || (j.Loss == 0) != (j.Best == j.Move) ||
				r.Advantage[i].forSouth(move.Side()) != (Value{Seeds: best, Certainty: Exact, Lower: best, Upper: best}) {
				t.Fatalf("%s %s %s: %+v with %+v", game.Rules(), game.Start(), game.Moves(), j, r.Advantage[i])
			}
			errs += min(j.Loss, 1)
			must(t, game.Play(move))
		}
		must(t, r.Annotate(i18n.English, record.New(whole)))
	}
	if errs == 0 {
		t.Error("random play made no error")
	}
}

func TestAnUnprovenReviewSaysSo(t *testing.T) {
	for _, rules := range []string{"awele", "oware", "kalah:pits=12,seeds=40", "avalanche:seeds=40"} {
		game := testkit.Game(t, rules, "start")
		testkit.NewRandom(t, 4).PlayOn(game, 12)
		r := review(t, newAnalyst(t), game, 50*time.Millisecond)
		if first := r.Moves[0]; r.Exact || first.Exact || !strings.Contains(first.Text, "estimate") {
			t.Errorf("%s: %+v", rules, first)
		}
		must(t, r.Annotate(i18n.English, record.New(game)))
	}
}

func TestAReviewReportsProgressAndCanBeStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var fractions []float64
	_, err := newAnalyst(t).Review(ctx, i18n.English, played(t, "awele", "start", "DdFf"), Effort{Time: time.Hour}, func(fraction float64) {
		if fractions = append(fractions, fraction); len(fractions) == 2 {
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) || !slices.IsSorted(fractions) || fractions[0] <= 0 {
		t.Errorf("got %v after %v", err, fractions)
	}
}

// choice judges playing A where B is the other move, in a game of 48 seeds.
func choice(a, b int, exact bool) Judgement { return noisyChoice(a, b, exact, 0) }

func noisyChoice(a, b int, exact bool, noise float64) Judgement {
	value := func(seeds int) Value {
		if exact {
			return Value{Seeds: seeds, Certainty: Exact, Lower: seeds, Upper: seeds}
		}
		return Value{Seeds: seeds, Certainty: Estimated, Lower: -48, Upper: 48}
	}
	return judge(Evaluation{
		Value: value(max(a, b)), Moves: []MoveValue{{"A", value(a)}, {"B", value(b)}},
		line: []mancala.Move{mancala.NewMove(mancala.South, 1)},
	}, mancala.NewMove(mancala.South, 0), odds{chances.Model{Base: 5}, 24}, noise)
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		played, best int
		exact        bool
		want         string
	}{
		{5, 5, true, "No move is better."},
		{5, 5, false, "No move looks better (an estimate)."},
		{1, 10, true, "It loses 9 seeds, but hardly changes who is likely to win."},
		{-9, -2, true, "It loses 7 seeds, but hardly changes who is likely to win."},
		{20, 30, false, "This move hardly changes who is likely to win (an estimate)."},
		{0, 5, false, "Mistake: it loses about 5 seeds (an estimate)."},
		{-4, 4, false, "Blunder: it loses about 8 seeds (an estimate)."},
		{0, 1, true, "Mistake: it loses 1 seed. The game was won until then."},
		{-2, 0, true, "Mistake: it loses 2 seeds. A draw could still be held."},
		{-1, 1, true, "Blunder: it loses 2 seeds. The game was won until then."},
		{-1, 1, false, "Inaccuracy: it loses about 2 seeds (an estimate)."},
	} {
		if got := choice(c.played, c.best, c.exact).sentence(i18n.English); got != c.want {
			t.Errorf("%d for %d: got %q, want %q", c.played, c.best, got, c.want)
		}
	}
}

func TestALossWithinTheNoiseIsNotFlagged(t *testing.T) {
	for noise, want := range map[float64]Verdict{0: Mistake, 2: Inaccuracy, 3: Best} {
		if j := noisyChoice(-2, 2, false, noise); j.Verdict != want || j.ChanceLost != 20 || j.Loss != 4 {
			t.Errorf("a noise of %v gave %+v", noise, j)
		}
	}
	if j := noisyChoice(-1, 1, true, 3); j.Verdict != Blunder || j.ChanceLost != 100 {
		t.Errorf("a proof gave %+v", j)
	}
}

func TestAccuracyAndTheTurningPoint(t *testing.T) {
	best, slip, mistake, blunder, reversal := choice(9, 9, true), choice(8, 9, true), choice(1, 5, false), choice(1, 13, false), choice(-1, 1, true)
	forced := Judgement{Side: "south", Verdict: Best, Forced: true}
	moves := []Judgement{best, mistake, forced, blunder, best}
	// (100 + 50 + 12.5 + 100) / 4
	if got, want := performance(moves, mancala.South, 4), (Performance{66, 4, 16, 2, 0, 1, 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := performance(moves, mancala.North, 4); got != (Performance{Accuracy: 100}) {
		t.Errorf("a side with no choice got %+v", got)
	}
	if got := performance(append(slices.Repeat([]Judgement{best}, 99), slip), mancala.South, 4); got.Accuracy != 99 {
		t.Errorf("one slip in 100 got %+v", got)
	}
	for want, moves := range map[int][]Judgement{0: {best, slip}, 2: {mistake, blunder, blunder}, 3: {reversal, blunder, reversal, blunder}} {
		if got := turningPoint(moves); got != want {
			t.Errorf("the turning point is %d, want %d", got, want)
		}
	}
}

func TestAReviewAddsToAGamesOwnNotesOnce(t *testing.T) {
	found, err := record.NewReader(strings.NewReader(`[Variant "kalah"] [Event "Final"] [FEN "1-0-1-0-0-0-0-0-0-0-9-1-0-5-S"]
		1. C { Hasty. } *`)).Read()
	must(t, err)
	r := review(t, newAnalyst(t), found.Game(), ample)
	must(t, r.Annotate(i18n.English, found))
	once := written(t, found)
	for _, part := range []string{`[Event "Final"]`, `[SouthAccuracy "10"]`, "1. C { Hasty. | Blunder: it loses", "turning point. ", "] } ( 1. A+10"} {
		if !strings.Contains(strings.Join(strings.Fields(once), " "), part) {
			t.Errorf("no %q in\n%s", part, once)
		}
	}
	if must(t, r.Annotate(i18n.English, found)); written(t, found) != once {
		t.Errorf("a second review gave\n%s", written(t, found))
	}
}

func TestATreeOfNotesMakesTheSameRecord(t *testing.T) {
	found, err := record.NewReader(strings.NewReader("{ Start } 1. F { Usual. } f ( { Or } 1... c ( 1... d { Rare. } ) 2. A ) ( 1... a ) 2. B *")).Read()
	must(t, err)
	notes := NotesOf(found)
	made, err := notes.Line.Record(record.New(testkit.GameFrom(t, found.Game().Rules(), found.Game().Start())))
	must(t, err)
	if written(t, made) != written(t, found) || !reflect.DeepEqual(NotesOf(made), notes) {
		t.Errorf("got\n%swant\n%s", written(t, made), written(t, found))
	}
}
