package analysis

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/solve"
)

const (
	// A review's proofs may take this many times the nodes of one position. They get more where
	// endgame tables make them quick, since they then reach much further back.
	proofFactor, tableProofFactor = 40, 1000
	// proofTimeShare is their share of a review's time.
	proofTimeShare = 0.6
	// proofMemory is enough for the default effort. It is fixed, since it affects what a number of
	// nodes can prove.
	proofMemory = 16 << 20
)

// proofBudget is the nodes and the time that some proofs have left.
type proofBudget struct {
	nodes int64
	time  time.Duration
}

func (b proofBudget) part(divisor int) proofBudget {
	return proofBudget{b.nodes / int64(divisor), b.time / time.Duration(divisor)}
}

// backwardProver proves a game's positions from the end, where proofs are quick and help the
// earlier ones.
type backwardProver struct {
	*reviewJob
	solver *solve.Solver
	left   proofBudget
}

// prove proves as many of the last positions as the effort allows.
func (j *reviewJob) prove(ctx context.Context) {
	options, whole := j.options, proofBudget{maxNodes * tableProofFactor, j.timeShare(proofTimeShare)}
	if j.nodes > 0 {
		whole.nodes = int64(j.nodes) * proofFactor
		if endgame.Covers(j.rules) && !j.rules.Options().PathDependent() {
			whole.nodes = int64(j.nodes) * tableProofFactor
		}
		options.Threads, options.Memory = 1, j.memoryForNodes(proofMemory)
	}
	solver, err := solve.New(j.rules, options)
	if err != nil {
		j.options.Warn(err) // the estimates will stand
		return
	}
	defer solver.Close()
	p := &backwardProver{j, solver, whole}
	if j.rules.Options().Majority { // who wins is what counts, and is far cheaper than the values
		p.backwards(ctx, whole.part(2), func(e *positionValues) []solve.Request {
			return []solve.Request{{OutcomeOnly: true, Each: e.endsByHistory}, {OutcomeOnly: true, Each: true}}
		})
	}
	p.backwards(ctx, p.left, func(*positionValues) []solve.Request { return []solve.Request{{}, {Each: true, SkipLine: true}} })
}

// backwards makes two requests for each position: one about the position, and one about each of its
// moves. It ends when the budget is spent, or at the first position that is too hard, since those
// before it have no fewer seeds. A hard move does not end it, but gets only a short try.
func (p *backwardProver) backwards(ctx context.Context, budget proofBudget, requests func(*positionValues) []solve.Request) {
	reserve := proofBudget{p.left.nodes - budget.nodes, p.left.time - budget.time}
	for _, e := range slices.Backward(p.positions) {
		for i, request := range requests(e) {
			most := budget.part(3 + 3*i)
			most = proofBudget{min(most.nodes, p.left.nodes-reserve.nodes), min(most.time, p.left.time-reserve.time)}
			if !p.run(ctx, e, request, most) && i == 0 {
				return
			}
		}
	}
}

// run adds what one request proves, and reports whether the budget was enough.
func (p *backwardProver) run(ctx context.Context, e *positionValues, request solve.Request, most proofBudget) bool {
	// startNodes is about what it costs to start a proof, however small.
	const startNodes = 100
	if most.nodes <= 0 || most.time <= 0 || p.isPastCutoff() || control.Err(ctx) != nil {
		return false
	}
	if p.limit > 0 {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(ctx, most.time)
		defer stop()
		defer func(started time.Time) { p.left.time -= time.Since(started) }(time.Now())
	}
	request.MaxNodes, request.Progress = uint64(most.nodes), func(solve.Result) { p.tick() }
	result, err := p.solver.Solve(ctx, e.position, request)
	if err != nil {
		p.options.Warn(err) // the estimates will stand
		return false
	}
	e.addProof(result)
	p.tick()
	p.left.nodes -= int64(result.Nodes) + startNodes
	return result.Nodes < request.MaxNodes && control.Err(ctx) == nil
}

// memoryForNodes returns the memory for a search that is limited by nodes, given what the default
// effort needs. More effort gets more, as far as the analyst has it.
func (j *reviewJob) memoryForNodes(usual int64) int64 {
	const mostTimes = 64
	return max(usual, min(usual*int64(min(j.nodes/ReviewNodes, mostTimes)), cmp.Or(j.options.Memory, solve.DefaultMemory())))
}
