package dataset

import (
	"context"
	"slices"

	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// budget is the most nodes of a proof that might otherwise never end.
const budget = 100_000

// mayNotEnd reports whether positions can recur with no endgame table to settle them.
func mayNotEnd(rules mancala.Rules) bool {
	traits := packed.TraitsOf(rules)
	return traits.Recurs && (traits.OwnerRepeats || !endgame.Covers(rules))
}

// UsualMaxSeeds returns the most seeds on the board with which a position is proven in about
// a millisecond, going by the number of ways to spread them.
func UsualMaxSeeds(rules mancala.Rules) (seeds int) {
	const most = 24
	limit := 1e8
	switch {
	case mayNotEnd(rules):
		return min(6, rules.Start().Total())
	case packed.TraitsOf(rules).Recurs:
		limit = 2e6
	}
	for spreads := 1.0; seeds < min(most, rules.Start().Total()); seeds++ {
		if spreads *= float64(2*rules.Pits()+seeds) / float64(seeds+1); spreads > limit {
			break
		}
	}
	return seeds
}

// proveEach is one thread. The proofs are too small for threads to share one.
func (j Job) proveEach(ctx context.Context, work <-chan task, memory int64) error {
	options := j.Solver
	options.Threads, options.Memory = 1, memory
	solver, err := solve.New(j.From.Rules(), options)
	if err != nil {
		return err
	}
	defer solver.Close()
	for next := range work {
		var result solve.Result
		if mayNotEnd(j.From.Rules()) {
			result, err = proveWithinBudget(ctx, j.From.Rules(), next.position)
		} else {
			result, err = solver.Solve(ctx, next.position, solve.Request{Each: true, SkipLine: true})
		}
		if err != nil || ctx.Err() != nil {
			return err
		}
		row := Row{Position: next.position, Value: result.Lower}
		if result.Exact() && !slices.ContainsFunc(result.Moves, func(move solve.MoveValue) bool { return !move.Exact() }) {
			row.Moves = result.Moves
		}
		next.row <- row
	}
	return nil
}

// proveWithinBudget returns no moves for a proof over the budget. A new solver on one thread
// always takes the same nodes, so the verdict is the same whether or not a slow machine
// has noticed the excess before the proof ended.
func proveWithinBudget(ctx context.Context, rules mancala.Rules, position mancala.Position) (solve.Result, error) {
	solver, err := solve.New(rules, solve.Options{Threads: 1, Memory: SolverBytes, TableUpTo: solve.NoTable})
	if err != nil {
		return solve.Result{}, err
	}
	defer solver.Close()
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	result, err := solver.Solve(ctx, position, solve.Request{Each: true, SkipLine: true, Progress: func(sofar solve.Result) {
		if sofar.Nodes > budget {
			giveUp()
		}
	}})
	if result.Nodes > budget {
		result.Moves = nil
	}
	return result, err
}
