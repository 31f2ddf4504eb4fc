package eval

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/sower/sower/mancala"
)

// A chance net serves a game that is won or lost with no margin. It is a general net whose inputs
// the game's own search chooses. Its outputs are the log odds that the side to move wins, and how
// far a short search tends to move them.
const (
	ChanceGroups = 26
	ChanceGroup  = 64 // inputs in each group
	ChanceHeads  = 8
	// LogOdds is one unit of a chance net's outputs.
	LogOdds = outputsPerLogOdds * Seed

	// outputsPerLogOdds gives the weights the size that they have in a net that counts seeds.
	outputsPerLogOdds = 4
)

var chanceShape = shape{banks: 1, heads: ChanceHeads, pits: ChanceGroups/2 - 1, group: ChanceGroup}

// ChanceInputs are a position as a chance net reads it.
type ChanceInputs struct{ in groupInputs }

// On returns the input that is on in each group, for the caller to set.
func (c *ChanceInputs) On() *[ChanceGroups]uint8 { return (*[ChanceGroups]uint8)(c.in.on[:]) }

// SetHead chooses the output weights.
func (c *ChanceInputs) SetHead(head int) { c.in.head = head }

// Chance returns the outputs of a chance net, in units of 1/LogOdds.
func (n *Net) Chance(c *ChanceInputs) (logOdds, swing int) {
	x, y := n.forwardGroups(&c.in)
	return int(x >> outputShift), int(y >> outputShift)
}

func (s *shape) estimatesChances() bool {
	return s.pits == chanceShape.pits && s.group == ChanceGroup && s.heads == ChanceHeads
}

// BuiltInChances returns the net of the four-row games, or nil if the site cannot fetch it.
func BuiltInChances() *Net { return builtIn("bao" + ValueSuffix) }

// TrainedChances is [Trained] for a four-row game.
func TrainedChances(data string, rules mancala.Rules) (*Net, error) {
	net, err := trainedNet(data, rules)
	if net == nil {
		net = BuiltInChances()
	}
	return net, err
}

// ChanceSample is a position with the outputs to learn.
type ChanceSample struct {
	Inputs ChanceInputs
	Chance float32 // from 0 to 1
	Swing  float32 // in log odds
}

// Chances learns a chance net from the games that play adds to the samples. Its errors are in
// percentage points.
func (f Training) Chances(ctx context.Context, play func(*Net, *rand.Rand, []ChanceSample) []ChanceSample) (*Net, error) {
	const firstRate, chanceWeight, swingWeight = 0.002, 8, 0.1
	s, random := blankTrainer(chanceShape), f.random(0)
	for _, b := range s.bank {
		// The other inputs start at zero, so that those that never occur take no room in the file.
		for i := range b.inputs {
			for u := 0; u < hidden && i%ChanceGroup == 0; u++ {
				b.inputs[i][u] = float32(random.NormFloat64() * 0.15)
			}
		}
		initOutputs(b.outputs)
	}
	net, err := train(ctx, f, s, firstRate, play, func(sample ChanceSample, rate float32) float32 {
		x, y := s.forwardGroups(&sample.Inputs.in)
		residual := sample.Chance - float32(1/(1+math.Exp(float64(-x/outputsPerLogOdds)))) // the gradient of cross-entropy
		s.backward(rate*chanceWeight*residual, rate*swingWeight*max(-4, min(sample.Swing*outputsPerLogOdds-y, 4)))
		return 100 * residual
	})
	if err == nil {
		net.quantize()
	}
	return net, err
}
