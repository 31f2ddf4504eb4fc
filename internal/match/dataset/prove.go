package dataset

import (
	"context"
	"slices"
	"time"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// nodeBudget is the most nodes of a proof that might otherwise never end.
const nodeBudget = 20_000

var everyMove = solve.Request{Each: true, SkipLine: true}

// mayNotEnd reports whether positions can recur with no endgame table to settle them.
func mayNotEnd(rules mancala.Rules) bool {
	traits := packed.TraitsOf(rules)
	return traits.CanRepeat && (traits.PathDependent || !endgame.Covers(rules))
}

// UsualMaxSeeds returns the most seeds on the board with which a position is proven in about
// a millisecond, going by the number of ways to spread them.
func UsualMaxSeeds(rules mancala.Rules) (seeds int) {
	const most = 24
	limit := 1e8
	switch {
	case mayNotEnd(rules):
		return min(6, rules.Start().Total())
	case packed.TraitsOf(rules).CanRepeat:
		limit = 2e6
	}
	for arrangements := 1.0; seeds < min(most, rules.Start().Total()); seeds++ {
		if arrangements *= float64(2*rules.Pits()+seeds) / float64(seeds+1); arrangements > limit {
			break
		}
	}
	return seeds
}

// proveEach proves positions on one thread. Each proof is too small to gain from more.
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
		switch rules := j.From.Rules(); {
		case rules.FourRows():
			result, err = proveFourRows(ctx, rules, next.position)
		case mayNotEnd(rules):
			result, err = proveWithinBudget(ctx, rules, next.position)
		default:
			result, err = solver.Solve(ctx, next.position, everyMove)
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

// proveWithinBudget returns no moves if the proof needs more than nodeBudget nodes. The solver has
// only a time limit, so it is retried with a doubled limit until it finishes or exceeds the budget. A
// new single-threaded solver always searches the same nodes, so the outcome does not depend on the
// machine's speed.
func proveWithinBudget(ctx context.Context, rules mancala.Rules, position mancala.Position) (solve.Result, error) {
	for limit := 10 * time.Millisecond; ; limit *= 2 {
		solver, err := solve.New(rules, solve.Options{Threads: 1, Memory: SolverBytes, TableUpTo: solve.NoTable})
		if err != nil {
			return solve.Result{}, err
		}
		try, cancel := context.WithTimeout(ctx, limit)
		result, err := solver.Solve(try, position, everyMove)
		timedOut := control.Err(try) != nil
		cancel()
		solver.Close()
		if err != nil || ctx.Err() != nil || result.Nodes > nodeBudget {
			return solve.Result{}, err
		} else if !timedOut {
			return result, nil
		}
	}
}
