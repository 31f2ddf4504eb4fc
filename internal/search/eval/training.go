package eval

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

const (
	// BatchSize is about how many positions are played with the same weights.
	BatchSize = 100_000
	// A batch is played in parts, each with its own random numbers, so that the number
	// of threads does not change what is learned.
	parts       = 16
	longestGame = 200
)

// Training is a run of self-play, for rules of at most [NetPits] pits.
type Training struct {
	Rules   mancala.Rules
	Table   *endgame.Table // the only ground truth
	Batches int
	Time    time.Duration // unless zero, ends the run sooner
	Threads int
	Seed    uint64
	// Report gets the share of the run that is done, the positions so far, and the mean
	// error on the last batch, measured before learning from it.
	Report func(fraction float64, positions int, meanError float64)
}

func (f Training) random(stream int) *rand.Rand { return rand.New(rand.NewPCG(f.Seed, uint64(stream))) }

// train runs self-play and fits the net to the results of its own searches. It learns from
// one batch while it plays the next. The learning rate falls linearly from firstRate to
// zero.
func train[S any](
	ctx context.Context, f Training, s *trainer, firstRate float32,
	play func(*Net, *rand.Rand, []S) []S, learn func(S, float32) (residual float32),
) (*Net, error) {
	var played [parts][]S
	var samples []S
	started, order, positions := time.Now(), f.random(1), 0
	for batch, fraction := 0, 0.0; fraction < 1; batch++ {
		net, total := s.rounded(), 0.0
		jobs := 1 + parts
		if batch == f.Batches { // nothing would learn from more games
			jobs = 1
		}
		err := control.ForEach(ctx, f.Threads, jobs, func(_, job int) error {
			if job == 0 {
				order.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
				for _, sample := range samples {
					total += math.Abs(float64(learn(sample, firstRate*float32(1-fraction))))
				}
				return nil
			}
			i := job - 1
			random := f.random(2 + batch*parts + i)
			for played[i] = played[i][:0]; len(played[i]) < BatchSize/parts && control.Err(ctx) == nil; {
				played[i] = play(net, random, played[i])
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		if batch > 0 {
			if fraction = float64(batch) / float64(f.Batches); f.Time > 0 {
				fraction = min(1, max(fraction, float64(time.Since(started))/float64(f.Time)))
			}
			positions += len(samples)
			f.Report(fraction, positions, total/float64(len(samples)))
		}
		samples = samples[:0]
		for _, part := range played {
			samples = append(samples, part...)
		}
	}
	return s.rounded(), nil
}

// randomStart returns an even board with some of its seeds moved. It may be over.
func randomStart(random *rand.Rand, pits, seeds int) packed.NarrowPosition {
	each := packed.Row(max(1, min(seeds, packed.NarrowSeeds/(2*pits)))) * (0x0101010101010101 >> (64 - 8*pits))
	rows := [2]packed.Row{each, each}
	for range 2 + random.IntN(12) {
		if side, slot := random.IntN(2), random.IntN(pits); rows[side].At(slot) > 1 {
			rows[side] -= packed.Seed(slot)
			rows[random.IntN(2)] += packed.Seed(random.IntN(pits))
		}
	}
	return packed.NarrowPosition{Own: rows[0], Opp: rows[1]}
}
