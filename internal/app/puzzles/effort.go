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

// reach says which proofs are tried.
type reach struct {
	seeds int // on the board, at most
	// A solver polls its context every few hundred nodes. The first proof in a position,
	// which mostly finds no puzzle, gets fewer polls unless it promises a rare theme.
	firstPolls, polls int
	// patience is how many games may go by without a puzzle, for the sake of the spread.
	patience int
}

// safeguard is more polls than any proof within reach should take.
const safeguard = 1_000_000

// reachOf suits the proofs to the rules. Where an endgame table proves values, the size of a
// position foretells its cost. Elsewhere some proofs have to be given up, and the solver's
// options are fixed so that it is the same ones on every machine.
func reachOf(rules mancala.Rules, options solve.Options) (reach, solve.Options) {
	traits, positions := packed.TraitsOf(rules), int64(2e9)
	switch {
	case traits.Claims:
	case traits.Recurs && !traits.MustCross:
		positions = 4e7
	case traits.Recurs || traits.Relay:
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
		return reach{seedsWithin(positions), 40, 500, 25}, fixed
	case traits.OwnerRepeats:
		fixed.Memory, fixed.TableUpTo = min(cmp.Or(options.Memory, math.MaxInt64), 512<<20), seedsWithin(3e6)
		return reach{seedsWithin(positions), 24, 200, 25}, fixed
	}
	return reach{seedsWithin(positions), safeguard, safeguard, 10}, options
}

// countdown is a context that ends after so many polls, which measure work and not time.
type countdown struct {
	context.Context
	cancel context.CancelFunc
	left   atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		c.cancel()
	}
	return c.Context.Err()
}

// ask runs the solver within the prover's limits. Building an endgame table takes polls too,
// so a proof that was stopped before it got to search is run again with more.
func (p *Prover) ask(ctx context.Context, position mancala.Position, request solve.Request) (result solve.Result, finished bool) {
	const leastNodesAPoll = 16
	ctx, stop := context.WithTimeout(ctx, cmp.Or(p.longest, math.MaxInt64))
	defer stop()
	for polls := int64(p.polls); !finished && p.err == nil && control.Err(ctx) == nil && result.Nodes < leastNodesAPoll*uint64(p.polls); polls *= 8 {
		limited := &countdown{}
		limited.Context, limited.cancel = context.WithCancel(ctx)
		limited.left.Store(polls)
		result, p.err = p.solver.Solve(limited, position, request)
		finished = p.err == nil && control.Err(limited.Context) == nil
		limited.cancel()
	}
	return result, finished
}
