package puzzles

import (
	"cmp"
	"context"
	"math"
	"sync/atomic"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// proofLimits say which positions are small enough to prove, and how much work a proof may take.
type proofLimits struct {
	maxSeeds int // on the board, at most
	// Work is measured in polls: a solver checks its context every few hundred nodes. The first
	// proof in a position, which usually finds no puzzle, is limited to firstPolls unless the
	// position promises a rare theme.
	firstPolls, polls int
	// maxGamesWithoutPuzzle is how many games may yield nothing before the demand for variety is
	// relaxed.
	maxGamesWithoutPuzzle int
}

// unlimitedPolls is more than any proof of a small enough position should take.
const unlimitedPolls = 1_000_000

// proofLimitsFor returns the limits and the solver's options for the given rules. Where an
// endgame table proves values, the size of a position predicts the cost of its proof. Elsewhere
// some proofs must be abandoned, and the options are fixed so that the same ones are abandoned on
// every machine.
func proofLimitsFor(rules mancala.Rules, options solve.Options) (proofLimits, solve.Options) {
	if rules.FourRows() {
		return proofLimits{}, options
	}
	traits, positions := packed.TraitsOf(rules), int64(2e9)
	switch {
	case traits.Claims:
	case traits.Relay && rules.Option("capture") != "none": // captures make its chains far harder to prove
		positions = 2e7
	case traits.CanRepeat && !traits.MustCross:
		positions = 4e7
	case traits.CanRepeat || traits.Relay:
		positions = 3e8
	}
	seedsWithin := func(positions int64) (seeds int) {
		for seeds < rules.Start().Total() && endgame.Size(rules.Pits(), seeds+1) <= positions {
			seeds++
		}
		return seeds
	}
	fixed := solve.Options{Threads: 1, Memory: 16 << 20, TableUpTo: solve.NoTable}
	switch {
	case !endgame.Covers(rules):
		return proofLimits{seedsWithin(positions), 40, 500, 25}, fixed
	case traits.PathDependent:
		fixed.Memory, fixed.TableUpTo = min(cmp.Or(options.Memory, math.MaxInt64), 512<<20), seedsWithin(3e6)
		return proofLimits{seedsWithin(positions), 24, 200, 25}, fixed
	}
	return proofLimits{seedsWithin(positions), unlimitedPolls, unlimitedPolls, 10}, options
}

// maxEndingSeeds returns the most seeds on the board of an ending that the solver is asked about.
func maxEndingSeeds(rules mancala.Rules) int {
	limits, _ := proofLimitsFor(rules, solve.Options{})
	return limits.maxSeeds
}

// pollLimitedContext is a context that is cancelled after its Err method has been called a number
// of times. It limits work, and not time.
type pollLimitedContext struct {
	context.Context
	cancel context.CancelFunc
	left   atomic.Int64
}

func (c *pollLimitedContext) Err() error {
	if c.left.Add(-1) < 0 {
		c.cancel()
	}
	return c.Context.Err()
}

// runSolver runs the solver within the prover's limits. Building an endgame table takes polls too,
// so a proof that was stopped before it got to search is run again with more.
func (p *Prover) runSolver(ctx context.Context, position mancala.Position, request solve.Request) (result solve.Result, finished bool) {
	const leastNodesAPoll = 16
	ctx, stop := context.WithTimeout(ctx, cmp.Or(p.timeLimit, math.MaxInt64))
	defer stop()
	for polls := int64(p.polls); !finished && p.err == nil && control.Err(ctx) == nil && result.Nodes < leastNodesAPoll*uint64(p.polls); polls *= 8 {
		limited := &pollLimitedContext{}
		limited.Context, limited.cancel = context.WithCancel(ctx)
		limited.left.Store(polls)
		result, p.err = p.solver.Solve(limited, position, request)
		finished = p.err == nil && control.Err(limited.Context) == nil
		limited.cancel()
	}
	return result, finished
}
