package eval

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/sower/sower/internal/search/packed"
)

const (
	valueBanks  = 2
	valueDepth  = 3 // of the search whose score is the target
	valueRate   = 0.003
	exploration = 0.15 // the share of random moves, as a search must judge bad play too
	// lambda is the λ of TD(λ): the share of a position's target that comes from the next
	// one's.
	lambda = 0.75
)

type valueSample struct {
	position packed.NarrowPosition
	seeds    float32
	// What the move played gained, and +1 if the mover moved again, -1 if the opponent
	// did, or 0 if what followed says nothing of this position.
	gain, follows int16
}

// Value learns the weights of an [Evaluator]. Its errors are in seeds.
func (f Training) Value(ctx context.Context) (*Net, error) {
	s, board := newTrainer(f.random(0), valueShape(valueBanks), boardSums, rowSums), packed.NewNarrow(f.Rules)
	play := func(net *Net, random *rand.Rand, samples []valueSample) []valueSample {
		search, seeds := ShallowSearch{Evaluator{net: net}, board, f.Table, Counter{Context: ctx}}, f.Rules.Seeds()
		if random.IntN(5) == 0 { // the weights also serve the same game with other numbers of seeds
			seeds += [...]int{-1, 1, 2}[random.IntN(3)]
		}
		return search.playOut(randomStart(random, f.Rules.Pits(), seeds), random, samples)
	}
	net, err := train(ctx, f, s, valueRate, play, func(sample valueSample, rate float32) float32 {
		const worst = 3 // errors are clipped to this, as in Huber loss
		seeds, _ := s.forward(sample.position, valueInputs(sample.position.Own.Sum(), sample.position.Opp.Sum()))
		residual := sample.seeds - seeds
		s.backward(rate*max(-worst, min(residual, worst)), 0)
		return residual
	})
	if err == nil {
		net.quantize()
	}
	return net, err
}

// playOut plays a game until it is well within the endgame table, and adds its positions
// to the samples.
func (search *ShallowSearch) playOut(p packed.NarrowPosition, random *rand.Rand, samples []valueSample) []valueSample {
	const tabledMoves = 6
	var children packed.Children[packed.NarrowPosition]
	first, tabled := len(samples), 0
	for over := search.Board.Over(p); !over && tabled < tabledMoves && len(samples)-first < longestGame; {
		count := search.Board.Expand(p, &children)
		chosen, best := search.best(children[:count], valueDepth, -Infinity, Infinity)
		sample := valueSample{p, float32(best) / Seed, children[chosen].Gain, -1}
		if children[chosen].Again {
			sample.follows = 1
		}
		if value, found := search.Table.Value(p); found {
			sample.seeds, sample.follows = float32(value), 0
			tabled++
		}
		if explored := random.IntN(count); random.Float64() < exploration && explored != chosen {
			chosen, sample.follows = explored, 0
		}
		samples = append(samples, sample)
		p, over = children[chosen].Position, children[chosen].Over
	}
	// Blend each target with the next, so that results reach the opening in fewer batches.
	for i := range slices.Backward(samples[first:max(first, len(samples)-1)]) {
		if s := &samples[first+i]; s.follows != 0 {
			s.seeds += lambda * (float32(s.gain) + float32(s.follows)*samples[first+i+1].seeds - s.seeds)
		}
	}
	return samples
}
