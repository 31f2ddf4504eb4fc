package train

import (
	"bytes"
	"context"
	"errors"
	"math"
	"testing"
	"time"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/disk"
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// meanError is in seeds, on positions of the endgame table's last layer.
func meanError(t *testing.T, e eval.Evaluator, rules mancala.Rules, truth *endgame.Table) float64 {
	const count = 500
	random, board, sum := testkit.NewRandom(t, 1), packed.NewNarrow(rules), 0.0
	for done := 0; done < count; {
		if p := board.Load(random.Game(rules, truth.Seeds()).Start()); !board.Over(p) {
			value, _ := truth.Value(p)
			sum, done = sum+math.Abs(float64(e.Value(p))/eval.Seed-float64(value)), done+1
		}
	}
	return sum / count
}

func TestAShortTrainingBeatsTheHeuristicWhateverTheThreads(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	rules, data := testkit.Rules(t, "kalah:pits=4,seeds=3"), t.TempDir()
	// The memory allows an endgame table of 12 seeds, so positions of 16 must be learned by play.
	job := Job{Rules: rules, Positions: 2 * eval.BatchSize, Threads: 2, Memory: 300 << 10, Seed: 1}
	var last Progress
	weights, err := job.Learn(t.Context(), func(p Progress) { last = p })
	if err != nil || last.Fraction != 1 || last.Positions < job.Positions {
		t.Fatalf("got %v after %+v", err, last)
	}
	job.Threads = 1
	if alone, err := job.Learn(t.Context(), func(Progress) {}); err != nil || !bytes.Equal(alone, weights) {
		t.Errorf("one thread learned other weights than two (%v)", err)
	}

	truth := endgame.New(rules)
	defer truth.Close()
	if err := errors.Join(disk.Save(eval.TrainedPath(data, rules), weights), truth.Grow(t.Context(), 16, endgame.Work{})); err != nil {
		t.Fatal(err)
	}
	trained, err := eval.Trained(data, rules)
	before, after := meanError(t, eval.For(rules), rules, truth), meanError(t, trained, rules, truth)
	if err != nil || after > 0.75*before {
		t.Errorf("the mean error went from %.2f to %.2f seeds (%v)", before, after, err)
	}
}

func TestTrainingSeesADeadlineThatNoTimerAnnounces(t *testing.T) {
	job := Job{Rules: testkit.Rules(t, "kalah"), Positions: 1 << 30, Threads: 2, Memory: 1 << 10}
	if _, err := job.Learn(testkit.SilentDeadline(10*time.Millisecond), func(Progress) {}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
