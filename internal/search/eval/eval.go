// Package eval estimates a position's value, and the effort that a proof of it will take.
// Both come from small NNUE-style nets: sparse one-hot inputs, one hidden layer and 16-bit
// weights, though recomputed for each position and not updated incrementally. They are
// trained by self-play, the values by TD(λ), with endgame tables and the ends of games
// as the only ground truth. An estimate may choose a move or a threshold; it proves nothing.
package eval

import (
	"slices"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// Seed is one seed in the unit of every estimate.
const Seed = 64

// A six-pit value net's extra inputs are the seeds on the board and those in the mover's row.
// It has a head for each stage of the game.
const (
	boardSums  = 64
	rowSums    = 48
	stages     = 10
	stageSeeds = 5
)

func valueShape(banks int) shape {
	return shape{banks: banks, heads: stages, extras: boardSums + rowSums}
}

func valueInputs(own, opp int) extraInputs {
	return extraInputs{min((own+opp)/stageSeeds, stages-1), min(own+opp, boardSums-1), boardSums + min(own, rowSums-1)}
}

// Evaluator estimates the mover's net gain from a position on.
type Evaluator struct {
	Heuristic
	net *Net // nil where no weights suit the rules
}

// For returns the built-in evaluator that suits the given rules best.
func For(rules mancala.Rules) Evaluator {
	return Evaluator{HeuristicFor(rules), builtIn(valueName(rules) + ValueSuffix)}
}

// HasWeights reports whether the evaluator has weights.
func (e Evaluator) HasWeights() bool { return e.net != nil }

// SupportsEveryBoard reports whether the weights are those of a general net. Others work only on
// the narrow board.
func (e Evaluator) SupportsEveryBoard() bool { return e.net != nil && e.net.general() }

// outputShift takes a net's output from units of 1/weightScale² to those of Seed.
const outputShift = 10

// Value returns the estimate for a position that is not over.
func (e Evaluator) Value(p packed.NarrowPosition) int {
	value, _ := e.Narrow(p)
	return value
}

// Estimate returns the estimate for a position of any board, and its expected error. Only a
// general net predicts that; for the others it is 0.
func Estimate[P comparable](e *Evaluator, position P) (value, expectedError int) {
	switch p := any(&position).(type) {
	case *packed.NarrowPosition:
		return e.Narrow(*p)
	case *packed.ToguzPosition:
		return e.Toguz(*p)
	case *packed.WidePosition:
		return e.Wide(p)
	}
	return 0, 0
}

// Narrow is [Estimate] for the narrow board.
func (e *Evaluator) Narrow(p packed.NarrowPosition) (value, expectedError int) {
	own, opp := p.Own.Sum(), p.Opp.Sum()
	switch {
	case e.net == nil:
		return e.FromCounts(own, opp, p.Own.Occupied(), p.Opp.Occupied()), 0
	case !e.net.general():
		x, _ := e.net.forward(p, valueInputs(own, opp))
		return int(x >> outputShift), 0
	}
	var in groupInputs
	e.net.readNarrow(p, &in)
	return e.fromGroups(&in)
}

// Toguz is [Estimate] for the Toguz board.
func (e *Evaluator) Toguz(p packed.ToguzPosition) (value, expectedError int) {
	if !e.SupportsEveryBoard() {
		own, opp := p.RowSums()
		return e.FromCounts(own, opp, p.Own.Occupied()+min(p.OwnEnd.Seeds(), 1), p.Opp.Occupied()+min(p.OppEnd.Seeds(), 1)), 0
	}
	var in groupInputs
	e.net.readToguz(p, &in)
	return e.fromGroups(&in)
}

// Wide is [Estimate] for the wide board.
func (e *Evaluator) Wide(p *packed.WidePosition) (value, expectedError int) {
	if !e.SupportsEveryBoard() || e.closable && !e.net.knowsClosedPits() && slices.Contains(p[:], packed.WideClosed) {
		return e.wide(p), 0
	}
	var in groupInputs
	e.net.readWide(p, &in)
	return e.fromGroups(&in)
}

func (e *Evaluator) fromGroups(in *groupInputs) (value, expectedError int) {
	x, y := e.net.forwardGroups(in)
	return int(x >> outputShift), max(1, int(y>>outputShift))
}
