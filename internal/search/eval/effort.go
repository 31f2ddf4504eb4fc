package eval

import (
	"math"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// The extra inputs of an effort net: the threshold, and the seeds above the endgame table.
const (
	thresholds = 48
	heights    = 48
)

var effortShape = shape{banks: 1, heads: 1, extras: thresholds + heights}

// Nat is the fixed-point unit of natural logarithms: ln(e).
const Nat = 64

// Effort predicts a null-window search: how likely the mover is to reach a threshold, and
// how many nodes it takes to find out. A proof is smallest when moves are tried in order
// of chance for each node spent, which is not their order of strength.
type Effort struct{ net *Net }

// EffortFor returns the weights that suit the given rules best, if any do.
func EffortFor(rules mancala.Rules) (e Effort, found bool) {
	traits := packed.TraitsOf(rules)
	name := builtInName(&traits)
	if traits.Even && traits.FitsNarrow() {
		name = valueName(rules)
	}
	if name == "kalah" && traits.Facing == mancala.FacingAlways { // the values are alike, but the proofs are not
		name = "kalah-always"
	}
	e.net = builtIn(name + EffortSuffix)
	return e, e.net != nil
}

func effortInputs(p packed.NarrowPosition, threshold, tableSeeds int) extraInputs {
	seeds := p.Own.Sum() + p.Opp.Sum()
	return extraInputs{extraA: int(thresholdInput(seeds, threshold)), extraB: int(heightInput(seeds, tableSeeds))}
}

func thresholdInput(seeds, threshold int) int32 {
	threshold += (threshold + seeds) & 1 // in the games that have weights, a value has the parity of the seeds
	return int32(max(0, min(threshold+thresholds/2, thresholds-1)))
}

func heightInput(seeds, tableSeeds int) int32 {
	return int32(thresholds + max(0, min(seeds-tableSeeds, heights-1)))
}

const effortShift = 10 // from weightScale² to Nat

// Predict returns the log-odds that the mover gains at least threshold, and the logarithm
// of the nodes needed to find out.
func (e Effort) Predict(p packed.NarrowPosition, threshold, tableSeeds int) (odds, nodes int) {
	x, y := e.net.forward(p, effortInputs(p, threshold, tableSeeds))
	return int(x >> effortShift), int(y >> effortShift)
}

// LogChance turns log-odds into the logarithm of the probability.
func LogChance(odds int) int {
	return min(odds, 0) - int(softplus[min(max(odds, -odds), len(softplus)-1)])
}

var softplus = func() (values [5 * Nat]uint8) {
	for i := range values {
		values[i] = uint8(math.Round(Nat * math.Log1p(math.Exp(-float64(i)/Nat))))
	}
	return values
}()
