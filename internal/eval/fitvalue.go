package eval

import (
	"context"
	"math/rand/v2"

	"github.com/sower/sower/internal/packed"
)

const (
	valueDepth = 3 // of the look whose result is learned
	valueRate  = 0.004
	lastSeeds  = 10   // a game is left there, since any table has the rest
	strayShare = 0.35 // of the moves are random, as half of a proof's moves are any at all
)

type valueSample struct {
	position packed.Rows
	seeds    float32
}

// Value learns the weights of an [Evaluator]. Its errors are in seeds.
func (f Fitting) Value(ctx context.Context) (*Net, error) {
	s, looker := newStudent(f.Random, 1, 1), Looker{Board: packed.NewNarrow(f.Rules), Table: f.Table}
	play := func(net *Net, samples []valueSample) []valueSample {
		looker.net = net
		return looker.playOut(randomStart(f.Random), f.Random, samples)
	}
	return fit(ctx, f, s, valueRate, play, func(sample valueSample, rate float32) float32 {
		const worst = 3 // a larger error pulls no harder
		seeds, _ := s.pass(sample.position, 0, 1)
		s.nudge(rate*max(-worst, min(sample.seeds-seeds, worst)), 0)
		return sample.seeds - seeds
	})
}

// playOut plays a game and adds its positions to the samples.
func (l *Looker) playOut(p packed.Rows, random *rand.Rand, samples []valueSample) []valueSample {
	var children packed.Children[packed.Rows]
	for range longestGame {
		seeds := p.Own.Sum() + p.Opp.Sum()
		count, chosen, best := l.Board.Expand(p, &children), 0, -Infinity
		for i := range count {
			if worth := l.Worth(&children[i], valueDepth-1, best, Infinity); worth > best {
				chosen, best = i, worth
			}
		}
		if seeds > l.Table.Seeds() || random.IntN(4) == 0 { // small positions matter less
			samples = append(samples, valueSample{p, float32(best) / Seed})
		}
		if random.Float64() < strayShare {
			chosen = random.IntN(count)
		}
		if children[chosen].Over || seeds <= lastSeeds {
			break
		}
		p = children[chosen].Position
	}
	return samples
}
