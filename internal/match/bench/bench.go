// Package bench is the fixed workload behind "sower bench". Its node counts are
// deterministic, so they show whether a change to the code has altered a search.
package bench

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/internal/search/lookahead"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

const level, expertDepth = 6, 28

// Seeds are the seeds a pit of the games in the workload.
func Seeds() []int { return []int{4, 13, 20} }

// Part is one named piece of the workload.
type Part struct {
	Name string
	Run  func(context.Context) (Run, error)
}

// Workload returns every part. Each runs on one thread and reads no endgame table from disk.
func Workload() (parts []Part) {
	for _, board := range []string{"packed", "wide"} {
		for _, seeds := range Seeds() {
			parts = append(parts, Part{fmt.Sprintf("level %d awari:seeds=%d, %s", level, seeds, board), func(ctx context.Context) (Run, error) {
				return LevelGame(ctx, seeds, board == "wide")
			}})
		}
	}
	for _, rules := range []string{"awari:seeds=3", "awele:seeds=2"} {
		parts = append(parts, Part{"solve " + rules, func(ctx context.Context) (Run, error) { return solveStart(ctx, rules) }})
	}
	for _, rules := range []string{"awari:seeds=6", "oware"} {
		parts = append(parts, Part{"expert " + rules, func(ctx context.Context) (Run, error) { return searchStart(ctx, rules) }})
	}
	return parts
}

// searchStart has the expert search to a fixed depth, once its small endgame table is
// ready.
func searchStart(ctx context.Context, rulesText string) (Run, error) {
	rules, err := mancala.ParseRules(rulesText)
	if err != nil {
		return Run{}, err
	}
	workspace := expert.NewWorkspace(expert.Config{Threads: 1, Memory: 8 << 20})
	defer workspace.Close()
	if _, err := workspace.Search(ctx, mancala.NewGame(rules), expert.Request{Time: time.Hour, Depth: 1}); err != nil {
		return Run{}, err
	}
	started := time.Now()
	result, err := workspace.Search(ctx, mancala.NewGame(rules), expert.Request{Time: time.Hour, Depth: expertDepth})
	took := time.Since(started)
	return Run{1, result.Nodes, took, took}, err
}

// solveStart counts the building of an endgame table in its time, but not in its nodes.
func solveStart(ctx context.Context, rulesText string) (Run, error) {
	rules, err := mancala.ParseRules(rulesText)
	if err != nil {
		return Run{}, err
	}
	solver, err := solve.New(rules, solve.Options{Threads: 1, Memory: 128 << 20})
	if err != nil {
		return Run{}, err
	}
	defer solver.Close()
	started := time.Now()
	result, err := solver.Solve(ctx, rules.Start(), solve.Request{})
	took := time.Since(started)
	return Run{1, result.Nodes, took, took}, cmp.Or(err, ctx.Err())
}

// Run is the cost of searching every position of a game.
type Run struct {
	Positions int
	Nodes     uint64 // moves that a search made, or positions that the solver expanded
	Time      time.Duration
	Slowest   time.Duration // the time of one position
}

// Speed returns nodes a second.
func (r Run) Speed() float64 { return float64(r.Nodes) / max(r.Time, 1).Seconds() }

// Add returns the cost of two runs together.
func (r Run) Add(other Run) Run {
	return Run{r.Positions + other.Positions, r.Nodes + other.Nodes, r.Time + other.Time, max(r.Slowest, other.Slowest)}
}

// LevelGame plays a whole game of Awari between two level-6 players, on the narrow
// board or on the wide one. Ties go to the first move found, so the game is fixed.
func LevelGame(ctx context.Context, seeds int, wide bool) (Run, error) {
	rules, err := mancala.ParseRules(fmt.Sprintf("awari:seeds=%d", seeds))
	if err != nil {
		return Run{}, err
	}
	var run Run
	for game := mancala.NewGame(rules); !game.Over(); {
		started := time.Now()
		result, err := lookahead.Search(ctx, game, lookahead.Request{Turns: level, Time: time.Hour, Wide: wide})
		if err != nil {
			return Run{}, err
		}
		took := time.Since(started)
		run = run.Add(Run{1, result.Nodes, took, took})
		if err := game.Play(result.Lines[0][0]); err != nil {
			return Run{}, err
		}
	}
	return run, nil
}
