package eval

import (
	"math"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// The extra inputs of an effort net: the need, and the seeds above the endgame table.
const (
	needs   = 48
	heights = 48
)

var effortShape = shape{banks: 1, heads: 1, extras: needs + heights}

// Nat is a factor of e, in the unit of every logarithm here.
const Nat = 64

// Effort foresees how a proof will go: how likely the mover is to gain what it needs,
// and how many nodes it will take to find out. Trying moves by their chance of success
// for each node spent is what makes a proof small; their strength is only part of that.
type Effort struct{ net *Net }

// EffortFor returns the weights that suit some rules best, if any do.
func EffortFor(rules mancala.Rules) (e Effort, found bool) {
	traits := packed.TraitsOf(rules)
	name := nearestFitted(&traits)
	if name == "kalah" && traits.Capture == packed.Always { // the values are alike, but the proofs are not
		name = "kalah-always"
	}
	e.net = builtIn(name + EffortSuffix)
	return e, e.net != nil
}

func effortQuery(p packed.Rows, need, tableSeeds int) query {
	seeds := p.Own.Sum() + p.Opp.Sum()
	need += (need + seeds) & 1 // a value has the parity of the seeds, in the games that are fitted
	return query{extraA: max(0, min(need+needs/2, needs-1)), extraB: needs + max(0, min(seeds-tableSeeds, heights-1))}
}

// Foresee returns the logarithms of the odds that the mover gains need, and of the nodes.
func (e Effort) Foresee(p packed.Rows, need, tableSeeds int) (odds, nodes int) {
	x, y := e.net.pass(p, effortQuery(p, need, tableSeeds))
	const shift = 10 // from weightScale² to Nat
	return int(x >> shift), int(y >> shift)
}

// LogChance turns the logarithm of odds into that of a probability.
func LogChance(odds int) int {
	return min(odds, 0) - int(softness[min(max(odds, -odds), len(softness)-1)])
}

var softness = func() (table [5 * Nat]uint8) {
	for i := range table {
		table[i] = uint8(math.Round(Nat * math.Log1p(math.Exp(-float64(i)/Nat))))
	}
	return table
}()
