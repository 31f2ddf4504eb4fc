// Package eval estimates a position's value, and the effort that a proof of it will take.
// Both come from small NNUE-style nets: sparse one-hot inputs, one hidden layer and 16-bit
// weights, though recomputed for each position and not updated incrementally. They are
// trained by self-play, the values by TD(λ), with an endgame table as the only ground
// truth. An estimate may choose a move or a threshold; it proves nothing.
package eval

import (
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// Seed is one seed in the unit of every estimate.
const Seed = 64

// A value net's extra inputs are the seeds on the board and those in the mover's row.
// It has a head for each stage of the game.
const (
	boardSums  = 64
	rowSums    = 48
	stages     = 10
	stageSeeds = 5
)

func valueShape(banks int) shape { return shape{banks, stages, boardSums + rowSums} }

func valueInputs(own, opp int) extraInputs {
	return extraInputs{min((own+opp)/stageSeeds, stages-1), min(own+opp, boardSums-1), boardSums + min(own, rowSums-1)}
}

// Evaluator estimates the mover's net gain from a position on.
type Evaluator struct {
	Heuristic
	net *Net // nil where no weights suit the rules
}

// For returns the built-in evaluator that suits some rules best.
func For(rules mancala.Rules) Evaluator {
	traits := packed.TraitsOf(rules)
	return Evaluator{HeuristicFor(rules), builtIn(builtInName(&traits) + ValueSuffix)}
}

// Learned reports whether the evaluator has weights.
func (e Evaluator) Learned() bool { return e.net != nil }

// Value returns the estimate for a position that is not over.
func (e Evaluator) Value(p packed.NarrowPosition) int {
	own, opp := p.Own.Sum(), p.Opp.Sum()
	if e.net == nil {
		return e.FromCounts(own, opp, p.Own.Occupied(), p.Opp.Occupied())
	}
	const shift = 10 // from weightScale² to Seed
	value, _ := e.net.forward(p, valueInputs(own, opp))
	return int(value >> shift)
}
