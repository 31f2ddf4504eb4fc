package analysis

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/expert"
)

// round is one pass of the expert over a game. The first estimates every move of every position.
// The later ones compare the move played with the best one, wherever it is still suspect.
type round struct {
	nodesFactor uint64
	suspectFrom int     // the percentage points that a move must seem to lose
	timeShare   float64 // of what is left
	workShare   float64 // for the progress reports
}

var rounds = []round{{1, 0, 0.3, 0.4}, {3, 3, 0.4, 0.2}, {16, 8, 1, 0.4}}

const (
	// expertMemory is for each thread. It is fixed, since it affects the estimates.
	expertMemory = 16 << 20
	// gracePeriod is how long after the deadline positions are still given to the expert. Any
	// that remain are estimated by the stores alone.
	gracePeriod = 250 * time.Millisecond
	// Finding a whole turn in a game with long chains can take more nodes than a search was given.
	// A round ends early when it is this far over its nodes, which it checks after each batch.
	maxExtraNodes, batchSize = 8_000_000, 64
)

// estimate runs the rounds on the positions that are not fully proven. Each search has one thread
// and starts from an empty transposition table, so the order of the searches does not matter.
func (j *reviewJob) estimate(ctx context.Context) error {
	experts := make([]*expert.Workspace, max(1, min(j.options.Threads, int(j.options.Memory/(expertMemory/2)))))
	for i := range experts {
		experts[i] = expert.NewWorkspace(expert.Config{Threads: 1, Memory: expertMemory, Data: j.options.Data, Warn: j.options.Warn, Portable: true})
		defer experts[i].Close()
	}
	for number, r := range rounds {
		suspects, err := j.suspects(r)
		if err != nil {
			return err
		}
		if err := j.runRound(ctx, experts, r, suspects, number > 0); err != nil {
			return err
		}
	}
	return control.Err(ctx)
}

// suspects returns the indexes of the positions that a round searches.
func (j *reviewJob) suspects(r round) (indexes []int, err error) {
	game, err := gameAfter(j.rules, j.history[0], nil)
	for i := 0; i < len(j.moves) && err == nil; i++ {
		game.Resume()
		e := j.positions[i]
		verdict := judge(e.evaluation(game), j.moves[i], oddsIn(j.rules, e.position), 0)
		if r.suspectFrom == 0 && !e.allExact() || verdict.ChanceLost >= max(r.suspectFrom, 1) {
			indexes = append(indexes, i)
		}
		err = game.Play(j.moves[i])
	}
	return indexes, err
}

func (j *reviewJob) runRound(ctx context.Context, experts []*expert.Workspace, r round, indexes []int, compare bool) error {
	nodes, end := j.nodes*r.nodesFactor, time.Now().Add(j.timeShare(r.timeShare))
	cutoff := j.deadline
	if !compare {
		cutoff = time.Now().Add(max(0, time.Until(j.deadline)) + gracePeriod)
	}
	var extraNodes atomic.Uint64
	var begun atomic.Int64
	for batch := range slices.Chunk(indexes, batchSize) {
		err := control.ForEach(ctx, len(experts), len(batch), func(thread, job int) error {
			defer j.advance(r.workShare / float64(len(indexes)))
			request := expert.Request{Time: noTimeLimit, Nodes: nodes, Each: true}
			if waiting := len(indexes) - int(begun.Add(1)); j.limit > 0 {
				if time.Now().After(cutoff) {
					return nil
				}
				request.Time = max(time.Until(end)/time.Duration(waiting/len(experts)+1), time.Nanosecond)
			}
			if compare {
				request.Compare = &j.moves[batch[job]]
			}
			used, err := j.search(ctx, experts[thread], batch[job], request)
			extraNodes.Add(used - min(used, nodes))
			return err
		})
		if err != nil || j.limit == 0 && extraNodes.Load() > maxExtraNodes {
			return err
		}
	}
	return nil
}

// search estimates one position, and returns the nodes that it took.
func (j *reviewJob) search(ctx context.Context, w *expert.Workspace, i int, request expert.Request) (uint64, error) {
	e := j.positions[i]
	recent, err := recentHistory(e.rules, e.position, j.history, j.moves[:i])
	if err != nil {
		return 0, err
	}
	var losses []lossAt
	request.Progress = func(float64, int, uint64) { j.tick() }
	request.Report = func(result expert.Result) { losses = append(losses, lossIn(result, j.moves[i])) }
	w.Forget()
	result, err := w.Search(ctx, recent, request)
	if err != nil {
		return 0, err
	}
	if request.Compare == nil {
		e.addEstimates(result.Depth, true, estimatesOf(result))
		e.noise = noiseOf(losses, result.Final)
	} else if result.Depth >= e.depth || result.Final {
		e.addComparison(result, *request.Compare)
		e.noise = noiseOf(losses, result.Final)
	}
	if Trace != nil {
		Trace(i, request.Nodes, losses)
	}
	return result.Nodes, nil
}

var Trace func(i int, nodes uint64, losses any) // TEMP
