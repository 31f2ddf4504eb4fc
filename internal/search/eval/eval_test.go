package eval

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

func grown(t *testing.T, rules mancala.Rules, seeds int) *endgame.Table {
	table := endgame.New(rules)
	t.Cleanup(table.Close)
	if err := table.Grow(t.Context(), seeds, endgame.Work{Threads: 2}); err != nil {
		t.Fatal(err)
	}
	return table
}

// positions returns positions that are not over.
func positions(t *testing.T, rules mancala.Rules, seeds, count int) (all []packed.NarrowPosition) {
	random, board := testkit.NewRandom(t, 1), packed.NewNarrow(rules)
	for len(all) < count {
		if p := board.Load(random.OpenGame(rules, seeds).Start()); !board.Over(p) {
			all = append(all, p)
		}
	}
	return all
}

func TestEveryFormOfAPassAgrees(t *testing.T) {
	s := newTrainer(rand.New(rand.NewPCG(1, 1)), valueShape(2), boardSums, rowSums)
	net := s.rounded()
	for i, p := range positions(t, testkit.Rules(t, "kalah"), 150, 500) {
		q := extraInputs{i % stages, i % boardSums, boardSums + i%rowSums}
		x, y := net.forward(p, q)
		var wantX, wantY int32
		for _, b := range net.bank {
			dx, dy := inferPortable(b.pits, capped(p.Own), capped(p.Opp), &b.extras[q.extraA], &b.extras[q.extraB], (*[2]weights)(b.outputs[2*q.head:]))
			wantX, wantY = wantX+dx, wantY+dy
		}
		if x != wantX || y != wantY {
			t.Fatalf("%x: got %d and %d, want %d and %d", p, x, y, wantX, wantY)
		}
		if exact, _ := s.forward(p, q); math.Abs(float64(exact)-float64(x)/weightScale/weightScale) > 0.5 {
			t.Fatalf("%x: %f was rounded to %d", p, exact, x)
		}
	}
}

func TestEveryFormOfLearningAgrees(t *testing.T) {
	defer func(usual bool) { vectors = usual }(vectors)
	var trainers [2]*trainer
	for i, form := range []bool{vectors, false} {
		vectors, trainers[i] = form, newTrainer(rand.New(rand.NewPCG(1, 1)), valueShape(2), boardSums, rowSums)
		for _, p := range positions(t, testkit.Rules(t, "kalah"), 40, 20) {
			x, y := trainers[i].forward(p, valueInputs(p.Own.Sum(), p.Opp.Sum()))
			trainers[i].backward((3-x)/300, (1-y)/500)
		}
	}
	for i := range trainers[0].rows {
		for u, got := range trainers[0].rows[i] {
			if want := trainers[1].rows[i][u]; math.Abs(float64(got-want)) > 1e-4 {
				t.Fatalf("weight %d of row %d is %f, want %f", u, i, got, want)
			}
		}
	}
}

func TestEffortTrainingLearns(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	rules := testkit.Rules(t, "kalah")
	training := Training{Rules: rules, Table: grown(t, rules, 12), Batches: 2, Threads: 2, Report: func(float64, int, float64) {}}
	net, err := training.Effort(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	small, large := positions(t, rules, 14, 100), positions(t, rules, 30, 100)
	var byThreshold, bySize int
	for i := range small {
		easyOdds, fewNodes := Effort{net}.Predict(small[i], -6, 12)
		hardOdds, _ := Effort{net}.Predict(small[i], 6, 12)
		_, manyNodes := Effort{net}.Predict(large[i], -6, 12)
		byThreshold, bySize = byThreshold+easyOdds-hardOdds, bySize+manyNodes-fewNodes
	}
	if byThreshold < 100*Nat/2 || bySize < 100*Nat/2 {
		t.Errorf("the odds rise by %d for a lower threshold, and the nodes by %d for more seeds", byThreshold/100, bySize/100)
	}
}

func TestAShallowSearchToTheEndIsExact(t *testing.T) {
	rules := testkit.Rules(t, "awari")
	table := grown(t, rules, 6)
	search := ShallowSearch[packed.NarrowPosition]{
		Evaluator: For(rules), Board: packed.NewNarrow(rules), Table: grown(t, rules, 4), NodeCounter: NodeCounter{Context: t.Context()},
	}
	for _, p := range positions(t, rules, 6, 100) {
		if want, _ := table.Value(p); search.Position(p, 1000, -Infinity, Infinity) != want*Seed {
			t.Errorf("%x: got %d, want %d", p, search.Position(p, 1000, -Infinity, Infinity), want*Seed)
		}
	}
}

func TestABatchAgreesWithSinglePredictions(t *testing.T) {
	rules := testkit.Rules(t, "kalah")
	effort, _ := EffortFor(rules)
	for _, seeds := range []int{20, 120} {
		for some := range slices.Chunk(positions(t, rules, seeds, 200), packed.NarrowPits) {
			var batch Batch
			for i, p := range some {
				batch.Add(p, seeds, 9*i-30, 15)
			}
			effort.PredictAll(&batch)
			for i, p := range some {
				odds, nodes := batch.Answer(i)
				if wantOdds, wantNodes := effort.Predict(p, 9*i-30, 15); odds != wantOdds || nodes != wantNodes {
					t.Fatalf("%x: got %d and %d, want %d and %d", p, odds, nodes, wantOdds, wantNodes)
				}
			}
		}
	}
}
