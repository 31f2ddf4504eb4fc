// Package eval guesses what a position is worth and how hard that is to prove, and
// learns both by self-play. A guess may order moves or pick a threshold; it proves nothing.
package eval

import (
	"github.com/sower/sower/internal/packed"
	"github.com/sower/sower/mancala"
)

// Seed is one seed in the unit of every estimate.
const Seed = 64

// Evaluator estimates the mover's net gain from a position on.
type Evaluator struct {
	net     *Net // nil where no weights suit the rules
	rowSeed int  // without a net: what a seed more in the mover's row is worth
}

// For returns the evaluator that suits some rules best.
func For(rules mancala.Rules) Evaluator {
	traits := packed.TraitsOf(rules)
	general := Evaluator{rowSeed: (traits.Sweep(0, 1) - traits.Sweep(1, 0)) * -Seed / 8}
	general.net = load(nearestFitted(&traits) + ValueSuffix)
	return general
}

// Value returns the estimate for a position that is not over.
func (e Evaluator) Value(p packed.Rows) int {
	if e.net == nil {
		return e.rowSeed * (p.Own.Sum() - p.Opp.Sum())
	}
	value, _ := e.net.pass(p, 0, 1)
	return int(value) / (weightScale * weightScale / Seed)
}
