package eval

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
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
	parts        = 16
	maxGameMoves = 200
	saveEvery    = 3 * time.Second
)

// Training is a run of self-play.
type Training struct {
	Rules   mancala.Rules
	Table   *endgame.Table // nil for rules that can have none
	Batches int
	Time    time.Duration // unless zero, ends the run sooner
	Threads int
	Seed    uint64
	// Report gets the share of the run that is done, the positions so far, and the mean
	// error on the last batch, measured before learning from it.
	Report func(fraction float64, positions int, meanError float64)
	// Save, if set, is given a checkpoint every few seconds. A run that gets one as Resume
	// carries on from there, and learns what it would have without the break.
	Save   func(checkpoint []byte) error
	Resume []byte
}

// run is the state of a training between two batches.
type run struct {
	*trainer
	playing          *Net // the weights that played the last batch
	order            *rand.PCG
	batch, positions int
}

func (f Training) newRun(s *trainer) *run {
	return &run{trainer: s, playing: s.rounded(), order: rand.NewPCG(f.Seed, 1)}
}

func (f Training) random(stream int) *rand.Rand { return rand.New(rand.NewPCG(f.Seed, uint64(stream))) }

// train runs self-play and fits the net to the results of its own searches. It learns from
// one batch while it plays the next. The learning rate falls linearly from firstRate to
// zero.
func train[S any](
	ctx context.Context, f Training, s *trainer, firstRate float32,
	play func(*Net, *rand.Rand, []S) []S, learn func(S, float32) (residual float32),
) (*Net, error) {
	r := f.newRun(s)
	if f.Resume != nil {
		if err := f.decodeCheckpoint(f.Resume, r); err != nil {
			return nil, err
		}
	}
	var played [parts][]S
	var samples []S
	started, saved := time.Now(), time.Now()
	for fraction := 0.0; fraction < 1; r.batch++ {
		total, jobs := 0.0, 1+parts
		if r.batch == f.Batches { // nothing would learn from more games
			jobs = 1
		}
		err := control.ForEach(ctx, f.Threads, jobs, func(_, job int) error {
			if job == 0 {
				rand.New(r.order).Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
				for _, sample := range samples {
					total += math.Abs(float64(learn(sample, firstRate*float32(1-fraction))))
				}
				return nil
			}
			i := job - 1
			random := f.random(2 + r.batch*parts + i)
			for played[i] = played[i][:0]; len(played[i]) < BatchSize/parts && control.Err(ctx) == nil; {
				played[i] = play(r.playing, random, played[i])
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		if fraction = float64(r.batch) / float64(f.Batches); len(samples) > 0 {
			if f.Time > 0 {
				fraction = min(1, max(fraction, float64(time.Since(started))/float64(f.Time)))
			}
			r.positions += len(samples)
			f.Report(fraction, r.positions, total/float64(len(samples)))
		}
		if f.Save != nil && fraction < 1 && (r.batch == 1 || time.Since(saved) > saveEvery) {
			if saved, err = time.Now(), f.Save(f.encodeCheckpoint(r)); err != nil {
				return nil, err
			}
		}
		r.playing, samples = s.rounded(), samples[:0]
		for _, part := range played {
			samples = append(samples, part...)
		}
	}
	return r.playing, nil
}

// randomStart returns an even board with some of its seeds moved. It may be over.
func randomStart(random *rand.Rand, rules mancala.Rules, seeds int) mancala.Position {
	pits := rules.Pits()
	counts := append(slices.Repeat([]int{max(1, min(seeds, packed.NarrowSeeds/(2*pits)))}, 2*pits), 0, 0)
	return scattered(random, rules, counts)
}

// randomLaterRound is like randomStart, for a round after one that a side lost by any margin.
func randomLaterRound(random *rand.Rand, rules mancala.Rules) mancala.Position {
	counts, total := make([]int, 2*rules.Pits()+2), rules.Start().Total()
	south := rules.Seeds() + random.IntN(total-2*rules.Seeds()+1)
	counts[len(counts)-2], counts[len(counts)-1] = south, total-south
	end, _ := rules.NewPosition(counts, mancala.South) // the counts are within the limits
	start, _ := rules.NextRound(end, end)              // each side can fill a pit
	return scattered(random, rules, start.Counts())
}

// scattered returns a position with some of its seeds moved to other pits.
func scattered(random *rand.Rand, rules mancala.Rules, counts []int) mancala.Position {
	pits := rules.Pits()
	anyPit := func() *int { return &counts[(random.IntN(2)+1)*pits-1-random.IntN(pits)] }
	for range 2 + random.IntN(12) {
		if from := anyPit(); *from > 1 {
			if to := anyPit(); *to != mancala.ClosedPit {
				*from--
				*to++
			}
		}
	}
	start, _ := rules.NewPosition(counts, mancala.South) // the counts are within the limits
	return start
}
