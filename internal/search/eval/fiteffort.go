package eval

import (
	"context"
	"math"
	"math/rand/v2"
	"sort"

	"github.com/sower/sower/internal/search/packed"
)

const (
	effortDepth  = 2 // of the look whose forecast is learned
	effortRate   = 0.012
	chanceWeight = 4 // of an error in the chance, against one in the logarithm of the nodes
	tableSizes   = 6 // the net meets the whole table, and the next few that are smaller
)

type effortSample struct {
	position         packed.Rows
	need, tableSeeds int
	forecast
}

// Effort learns the weights of an [Effort]. Its errors are in the logarithm of the nodes.
func (f Fitting) Effort(ctx context.Context) (*Net, error) {
	s, board := newStudent(f.random(0), effortShape, needs, heights), packed.NewNarrow(f.Rules)
	play := func(net *Net, random *rand.Rand, samples []effortSample) []effortSample {
		ahead := forecaster{Effort: Effort{net}, board: board, table: f.Table, tableSeeds: f.Table.Seeds() - random.IntN(tableSizes)}
		start := randomStart(random, f.Rules.Pits(), f.Rules.Seeds()+[...]int{-1, 0, 0, 0, 1, 1, 2}[random.IntN(7)])
		return ahead.descend(start, ahead.evenNeed(start)+random.IntN(9)-4, random, samples)
	}
	return fit(ctx, f, s, effortRate, play, func(sample effortSample, rate float32) float32 {
		const worst, fewest = 2, 0.3
		odds, nodes := s.pass(sample.position, effortQuery(sample.position, sample.need, sample.tableSeeds))
		miss := float32(math.Log(float64(max(sample.nodes-1, fewest)))) - nodes
		s.nudge(rate*chanceWeight*(sample.chance-1/(1+exp(int(-odds*Nat)))), rate*max(-worst, min(miss, worst)))
		return miss
	})
}

// evenNeed returns a need that the mover is about as likely to reach as not.
func (f *forecaster) evenNeed(p packed.Rows) int {
	const furthest = 16
	return sort.Search(2*furthest, func(i int) bool { return f.position(p, i-furthest, 0).chance < 0.5 }) - furthest
}

// descend follows one branch of a proof, and adds its questions to the samples.
func (f *forecaster) descend(p packed.Rows, need int, random *rand.Rand, samples []effortSample) []effortSample {
	var children packed.Children[packed.Rows]
	var room [packed.NarrowPits]option
	for range longestGame {
		whole, options := f.weigh(p, need, effortDepth, &children, room[:0])
		samples = append(samples, effortSample{p, need, f.tableSeeds, whole})
		if len(options) == 0 {
			break
		}
		child := &children[draw(options, whole, random).child]
		if p, need = child.Position, need-int(child.Gain); !child.Again {
			need = 1 - need
		}
	}
	return samples
}

// draw mostly goes where the nodes are; but a search also has to judge the moves it skips.
func draw(options []option, whole forecast, random *rand.Rand) option {
	if random.IntN(5) == 0 {
		return options[random.IntN(len(options))]
	}
	share := random.Float32() * (whole.nodes - 1)
	for _, o := range options {
		if share -= o.reach * o.nodes; share <= 0 {
			return o
		}
	}
	return options[0]
}
