package analysis

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
	"github.com/sower/sower/solve"
)

func reviewByNodes(t testing.TB, analyst *Analyst, game *mancala.Game, nodes uint64) *Review {
	t.Helper()
	r, err := analyst.Review(t.Context(), i18n.English, game, Effort{Nodes: nodes}, func(float64) {})
	must(t, err)
	return r
}

func randomGame(t testing.TB, rules string, moves int) *mancala.Game {
	t.Helper()
	game := testkit.Game(t, rules, "start")
	testkit.NewRandom(t, 8).PlayOn(game, moves)
	return game
}

func encoded(t *testing.T, r *Review) []byte {
	t.Helper()
	text, err := json.Marshal(r)
	must(t, err)
	return text
}

func TestAReviewByNodesRepeatsAndExplainsEachMistake(t *testing.T) {
	used := NewAnalyst(solve.Options{Threads: 3, Memory: 256 << 20}, new(book.Cache))
	defer used.Close()
	mistakes := 0
	for _, rules := range mancala.Games() {
		game := randomGame(t, rules.String(), 60)
		r := reviewByNodes(t, newAnalyst(t), game, 100)
		_, err := used.Analyse(t.Context(), randomGame(t, rules.String(), 3), 10*time.Millisecond, func(Evaluation) {})
		must(t, err)
		if again := reviewByNodes(t, used, game, 100); !bytes.Equal(encoded(t, r), encoded(t, again)) {
			t.Errorf("%s: got\n%s\nand then\n%s", rules, encoded(t, r), encoded(t, again))
		}
		if !rules.Options().Majority && !rules.FourRows() { // where bounds pass along every move
			wantConsistent(t, game, r)
		}
		for _, j := range r.Moves {
			if !isPercent(j.ChanceLost) || j.Verdict != Best && j.ChanceLost < inaccuracyFrom || (j.Reason != nil) != j.IsMistake() {
				t.Fatalf("%s: %+v", rules, j)
			}
			if j.IsMistake() {
				if mistakes++; j.Text != j.Summary+" "+j.Reason.Text || !strings.HasPrefix(j.PlayedLine, j.Move) {
					t.Errorf("%s: %+v", rules, j)
				}
			}
		}
	}
	if mistakes == 0 {
		t.Error("random play made no mistake")
	}
}

// This also runs in the browser. A change to a search, to its weights or to the model of chances changes
// the checksums, which must then be the same on every machine.
func TestAReviewByNodesIsTheSameOnEveryMachine(t *testing.T) {
	for rules, want := range map[string]uint32{"toguz": 0x4489c8ef, "oware": 0x510a21ce, "kalah:seeds=3": 0x2968bc49, "bao": 0xdca3b40a} {
		r := reviewByNodes(t, NewAnalyst(solve.Options{Threads: 2}, new(book.Cache)), randomGame(t, rules, 30), 50)
		var values []string
		for _, v := range r.Advantage {
			values = append(values, fmt.Sprintf("{%d %s %d %d %s}", v.Seeds, v.Certainty, v.Lower, v.Upper, v.Outcome))
			if v.Chance != nil {
				values = append(values, fmt.Sprint(*v.Chance, v.WinIn))
			}
		}
		figures := fmt.Append(nil, values, r.Chances, r.South, r.North)
		for _, j := range r.Moves {
			figures = fmt.Append(figures, j.Verdict, j.ChanceLost, j.Losses, j.Line, j.PlayedLine)
		}
		if got := crc32.ChecksumIEEE(figures); got != want {
			t.Errorf("%s: the checksum is %#x, want %#x", rules, got, want)
		}
	}
}

func TestTheCommonestFirstMovesAreNotFlagged(t *testing.T) {
	for rules, moves := range map[string]string{"toguz": "GDF", "oware": "F"} {
		for _, move := range moves {
			if j := reviewByNodes(t, newAnalyst(t), played(t, rules, "start", string(move)), 0).Moves[0]; j.Verdict != Best {
				t.Errorf("%s: %+v", rules, j)
			}
		}
	}
}

func TestALongGameSharesTheNodesOfAShortOne(t *testing.T) {
	for moves, want := range map[int]uint64{1: ReviewNodes, fullEffortMoves: ReviewNodes, 10 * fullEffortMoves: ReviewNodes / 10} {
		if got := (Effort{}).nodesEach(moves); got != want {
			t.Errorf("%d moves get %d nodes each, want %d", moves, got, want)
		}
	}
}

func TestNoSearchBeginsAfterTheCutoff(t *testing.T) {
	game := randomGame(t, "oware", 10)
	positions, err := valuesBeforeEachMove(t.Context(), game)
	must(t, err)
	job := newReviewJob(solve.Options{}, game, positions, Effort{Cutoff: time.Second}, time.Now().Add(-time.Minute))
	job.tick = func() {}
	if must(t, job.estimate(t.Context())); slices.ContainsFunc(positions, func(e *positionValues) bool { return e.depth > 0 }) {
		t.Error("a position was searched")
	}
}

func TestALossIsTheMeanOfTheLaterIterations(t *testing.T) {
	best, move := mancala.NewMove(mancala.South, 0), mancala.NewMove(mancala.South, 1)
	for want, losses := range map[float64][]float64{6: {30, 3, 5, 10}, 2: {30, 9, 9, 1}, 0: {30, 9, 9, 0}} {
		history, result := lossHistory{move: move}, expert.Result{}
		for i, nodes := range []uint64{10, 200, 400, 800} {
			result = expert.Result{Nodes: nodes, Moves: []expert.Move{{Estimate: 4, Line: []mancala.Move{best}}, {Estimate: 4 - losses[i], Line: []mancala.Move{move}}}}
			history.add(result)
		}
		if history.smooth(result); 4-result.Moves[1].Estimate != want {
			t.Errorf("%v gave %v, want %v", losses, 4-result.Moves[1].Estimate, want)
		}
	}
}

func BenchmarkReviewByNodes(b *testing.B) {
	games := map[string]*mancala.Game{"9000-moves": longGame(b, 9000)}
	for _, rules := range mancala.Games() {
		games[rules.String()] = randomGame(b, rules.String(), 120)
	}
	for name, game := range games {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				r := reviewByNodes(b, newAnalyst(b), game, 0)
				must(b, r.Annotate(i18n.English, record.New(game)))
				b.ReportMetric(float64(len(r.Moves)), "moves")
				b.ReportMetric(float64(len(slices.DeleteFunc(r.Moves, func(j Judgement) bool { return !j.Exact }))), "proven")
			}
		})
	}
}
