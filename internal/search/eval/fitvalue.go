package eval

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/sower/sower/internal/search/packed"
)

const (
	valueBanks = 2
	valueDepth = 3 // of the look whose result is learned
	valueRate  = 0.003
	strayShare = 0.15 // of the moves are random, as a search must judge bad play too
	// hindsight is the share of a position's target that comes from how the game went on.
	hindsight = 0.75
)

type valueSample struct {
	position packed.Rows
	seeds    float32
	// What the move played gained, and +1 if the mover moved again, -1 if the opponent
	// did, or 0 if what followed says nothing of this position.
	gain, follows int16
}

// Value learns the weights of an [Evaluator]. Its errors are in seeds.
func (f Fitting) Value(ctx context.Context) (*Net, error) {
	s, board := newStudent(f.random(0), valueShape(valueBanks), boardSums, rowSums), packed.NewNarrow(f.Rules)
	play := func(net *Net, random *rand.Rand, samples []valueSample) []valueSample {
		looker, seeds := Looker{Evaluator: Evaluator{net: net}, Board: board, Table: f.Table}, f.Rules.Seeds()
		if random.IntN(5) == 0 { // the weights also serve the same game with other numbers of seeds
			seeds += [...]int{-1, 1, 2}[random.IntN(3)]
		}
		return looker.playOut(randomStart(random, f.Rules.Pits(), seeds), random, samples)
	}
	net, err := fit(ctx, f, s, valueRate, play, func(sample valueSample, rate float32) float32 {
		const worst = 3 // a larger error pulls no harder
		seeds, _ := s.pass(sample.position, valueQuery(sample.position.Own.Sum(), sample.position.Opp.Sum()))
		miss := sample.seeds - seeds
		s.nudge(rate*max(-worst, min(miss, worst)), 0)
		return miss
	})
	if err == nil {
		net.coarsen()
	}
	return net, err
}

// playOut plays a game until it is well within the table, and adds its positions to the samples.
func (l *Looker) playOut(p packed.Rows, random *rand.Rand, samples []valueSample) []valueSample {
	const tabledMoves = 6
	var children packed.Children[packed.Rows]
	first, tabled := len(samples), 0
	for over := l.Board.Over(p); !over && tabled < tabledMoves && len(samples)-first < longestGame; {
		count := l.Board.Expand(p, &children)
		chosen, best := l.best(children[:count], valueDepth, -Infinity, Infinity)
		sample := valueSample{p, float32(best) / Seed, children[chosen].Gain, -1}
		if children[chosen].Again {
			sample.follows = 1
		}
		if value, found := l.Table.Value(p); found {
			sample.seeds, sample.follows = float32(value), 0
			tabled++
		}
		if stray := random.IntN(count); random.Float64() < strayShare && stray != chosen {
			chosen, sample.follows = stray, 0
		}
		samples = append(samples, sample)
		p, over = children[chosen].Position, children[chosen].Over
	}
	// Each target is drawn towards the next, so that what is found late reaches the opening sooner.
	for i := range slices.Backward(samples[first:max(first, len(samples)-1)]) {
		if s := &samples[first+i]; s.follows != 0 {
			s.seeds += hindsight * (float32(s.gain) + float32(s.follows)*samples[first+i+1].seeds - s.seeds)
		}
	}
	return samples
}
