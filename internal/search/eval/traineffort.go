package eval

import (
	"context"
	"math"
	"math/rand/v2"
	"sort"

	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/packed"
)

const (
	effortDepth  = 2 // of the search whose forecast is the target
	effortRate   = 0.012
	chanceWeight = 4 // of an error in the chance, against one in the logarithm of the nodes
	tableSizes   = 6 // samples use the whole endgame table, or up to this many layers fewer
)

type effortSample struct {
	position              packed.NarrowPosition
	threshold, tableSeeds int
	forecast
}

// Effort learns the weights of an [Effort]. Its errors are in the logarithm of the nodes.
func (f Training) Effort(ctx context.Context) (*Net, error) {
	s, board := newTrainer(f.random(0), effortShape, thresholds, heights), packed.NewNarrow(f.Rules)
	play := func(net *Net, random *rand.Rand, samples []effortSample) []effortSample {
		ahead := Forecaster{
			Effort: Effort{net}, Board: board, Sure: endgame.GuaranteedSeedsFor(board),
			Table: f.Table, TableSeeds: f.Table.Seeds() - random.IntN(tableSizes), NodeCounter: NodeCounter{Context: ctx},
		}
		start := board.Load(randomStart(random, f.Rules, f.Rules.Seeds()+[...]int{-1, 0, 0, 0, 1, 1, 2}[random.IntN(7)]))
		return ahead.sampleBranch(start, ahead.evenThreshold(start)+random.IntN(9)-4, random, samples)
	}
	return train(ctx, f, s, effortRate, play, func(sample effortSample, rate float32) float32 {
		const worst, fewest = 2, 0.3
		odds, nodes := s.forward(sample.position, effortInputs(sample.position, sample.threshold, sample.tableSeeds))
		residual := float32(math.Log(float64(max(sample.nodes-1, fewest)))) - nodes
		s.backward(rate*chanceWeight*(sample.chance-1/(1+exp(int(-odds*Nat)))), rate*max(-worst, min(residual, worst)))
		return residual
	})
}

// evenThreshold returns a threshold that the mover is about as likely to reach as not.
func (f *Forecaster) evenThreshold(p packed.NarrowPosition) int {
	const furthest = 16
	return sort.Search(2*furthest, func(i int) bool { return f.position(p, i-furthest, 0).chance < 0.5 }) - furthest
}

// sampleBranch follows one branch of a proof tree, and adds a sample for each node.
func (f *Forecaster) sampleBranch(p packed.NarrowPosition, threshold int, random *rand.Rand, samples []effortSample) []effortSample {
	var children packed.Children[packed.NarrowPosition]
	var room [packed.NarrowPits]moveForecast
	for range maxGameMoves {
		whole, options := f.combineMoves(p, threshold, effortDepth, &children, room[:0])
		samples = append(samples, effortSample{p, threshold, f.TableSeeds, whole})
		if len(options) == 0 {
			break
		}
		child := &children[pickBranch(options, whole, random).child]
		p, threshold = child.Position, child.Threshold(threshold)
	}
	return samples
}

// pickBranch picks a move in proportion to its nodes. One time in five it picks uniformly,
// since the net must also judge the moves that a search skips.
func pickBranch(options []moveForecast, whole forecast, random *rand.Rand) moveForecast {
	if random.IntN(5) == 0 {
		return options[random.IntN(len(options))]
	}
	share := random.Float32() * (whole.nodes - 1)
	for _, o := range options {
		if share -= o.tryChance * o.nodes; share <= 0 {
			return o
		}
	}
	return options[0]
}
