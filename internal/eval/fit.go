package eval

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/sower/sower/internal/endgame"
	"github.com/sower/sower/internal/packed"
	"github.com/sower/sower/mancala"
)

const (
	batchSize   = 100_000 // positions played before the net learns from them
	longestGame = 150
)

// Fitting is a course of self-play, for rules of six pits.
type Fitting struct {
	Rules   mancala.Rules
	Table   *endgame.Table // the only ground truth
	Batches int
	Random  *rand.Rand
	// Report gets the mean error on each batch, taken before learning from it.
	Report func(batch int, meanError float64)
}

// fit lets a net play, and teaches it to give at once what it found by looking ahead.
// The rate of learning falls evenly from firstRate to nothing.
func fit[S any](ctx context.Context, f Fitting, s *student, firstRate float32, play func(*Net, []S) []S, learn func(S, float32) (miss float32)) (*Net, error) {
	var samples []S
	for batch := range f.Batches {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		net := s.rounded()
		for samples = samples[:0]; len(samples) < batchSize; {
			samples = play(net, samples)
		}
		f.Random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		rate, total := firstRate*float32(f.Batches-batch)/float32(f.Batches), 0.0
		for _, sample := range samples {
			total += math.Abs(float64(learn(sample, rate)))
		}
		f.Report(batch, total/float64(len(samples)))
	}
	return s.rounded(), nil
}

// randomStart returns an even board of 3 to 6 seeds a pit with some of them moved.
func randomStart(random *rand.Rand) packed.Rows {
	each := packed.Row([...]int{3, 4, 4, 4, 5, 5, 6}[random.IntN(7)]) * 0x010101010101
	rows := [2]packed.Row{each, each}
	for range 2 + random.IntN(12) {
		if side, slot := random.IntN(2), random.IntN(netPits); rows[side].At(slot) > 1 {
			rows[side] -= packed.Seed(slot)
			rows[random.IntN(2)] += packed.Seed(random.IntN(netPits))
		}
	}
	return packed.Rows{Own: rows[0], Opp: rows[1]}
}
