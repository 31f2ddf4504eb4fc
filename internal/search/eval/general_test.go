package eval

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// plainInputs is the definition of a general net's pit inputs.
func plainInputs(s shape, p mancala.Position) (on []uint8) {
	for _, side := range []mancala.Side{p.Turn(), p.Turn().Other()} {
		for pit := p.Pits() - 1; pit >= 0; pit-- {
			count := p.Seeds(side, pit)
			for count > s.group-2 {
				count -= 2 * p.Pits()
			}
			if p.Claimed(side, pit) || p.Closed(side, pit) {
				count = s.group - 1
			}
			on = append(on, uint8(count))
		}
	}
	return on
}

func TestEveryBoardAndKernelGivesTheSameEstimate(t *testing.T) {
	defer func(usual bool) { vectors = usual }(vectors)
	random, fast := testkit.NewRandom(t, 1), vectors
	for _, text := range []string{"toguz", "bestemshe:claim=yes", "kalah:pits=8", "avalanche:pits=12"} {
		rules := testkit.Rules(t, text)
		s := newGeneralTrainer(rand.New(rand.NewPCG(1, 1)), Training{Rules: rules}.generalShape())
		e := Evaluator{net: s.rounded()}
		for range 300 {
			p := random.Game(rules, 1+random.IntN(packed.NarrowSeeds)).Start()
			wide := packed.NewWide(rules).Load(p)
			var in groupInputs
			if readGroups(&s.shape, wide, &in); !slices.Equal(in.on[:2*p.Pits()], plainInputs(s.shape, p)) {
				t.Fatalf("%s has the inputs %v", p, in.on)
			}
			vectors = false
			want, wantDoubt := Estimate(&e, wide)
			plain, _ := s.forwardGroups(&in)
			vectors = fast
			got, doubt := Estimate(&e, wide)
			switch packed.KindFor(rules, p) {
			case packed.NarrowKind:
				got, doubt = Estimate(&e, packed.NewNarrow(rules).Load(p))
			case packed.ToguzKind:
				got, doubt = Estimate(&e, packed.NewToguz(rules).Load(p))
			case packed.WideKind:
			}
			exact, _ := s.forwardGroups(&in)
			if got != want || doubt != wantDoubt || math.Abs(float64(exact-plain)) > 1e-3 || math.Abs(float64(exact)-float64(got)/Seed) > 0.5 {
				t.Fatalf("%s %s: got %d ± %d and %f, want %d ± %d and %f", rules, p, got, doubt, exact, want, wantDoubt, plain)
			}
		}
	}
}

func TestOnlyWeightsThatLearnedClosedPitsAreAskedAboutThem(t *testing.T) {
	rules := testkit.Rules(t, "congkak")
	board, older := packed.NewWide(rules), For(rules)
	older.net = newGeneralTrainer(rand.New(rand.NewPCG(1, 1)), generalShape(rules, 2)).rounded()
	open, closed := board.Load(rules.Start()), board.Load(testkit.Game(t, "congkak", "7-7-7-7-7-7-7-C-C-7-7-7-7-7-10-4-S").Position())
	byNet := func(e Evaluator, p packed.WidePosition) bool {
		_, expectedError := e.Wide(&p)
		return expectedError > 0
	}
	if !byNet(older, open) || byNet(older, closed) || !byNet(For(rules), closed) {
		t.Errorf("got %t, %t and %t", byNet(older, open), byNet(older, closed), byNet(For(rules), closed))
	}
}

func TestACheckpointWithoutClosedPitsKeepsItsShape(t *testing.T) {
	training := Training{Rules: testkit.Rules(t, "avalanche:pits=7"), Batches: 2}
	fresh, older := training.generalShape(), generalShape(training.Rules, valueBanks)
	training.Resume = training.encodeCheckpoint(training.newRun(blankTrainer(older)))
	if !fresh.knowsClosedPits() || training.generalShape() != older {
		t.Errorf("a new run has %+v, and a resumed one %+v", fresh, training.generalShape())
	}
}

func TestATrainingCarriesOnFromItsCheckpoint(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	var first []byte
	training := Training{Rules: testkit.Rules(t, "toguz:pits=3,seeds=3"), Batches: 2, Threads: 2, Report: func(float64, int, float64) {}}
	training.Save = func(checkpoint []byte) error {
		first = checkpoint
		return nil
	}
	whole, err := training.Value(t.Context())
	if err != nil || first == nil {
		t.Fatalf("no checkpoint (%v)", err)
	}
	reports := 0
	training.Resume, training.Report = first, func(float64, int, float64) { reports++ }
	if resumed, err := training.Value(t.Context()); err != nil || reports != 1 || !bytes.Equal(resumed.Encode(), whole.Encode()) {
		t.Errorf("it learned other weights, in %d batches (%v)", reports, err)
	}
	training.Seed++
	_, foreign := training.Value(t.Context())
	training.Seed--
	training.Resume[len(first)/2] ^= 1
	if _, damaged := training.Value(t.Context()); !errors.Is(foreign, ErrCheckpoint) || !errors.Is(damaged, ErrCheckpoint) {
		t.Errorf("got %v and %v", foreign, damaged)
	}
}
