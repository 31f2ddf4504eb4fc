package analysis

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/sower/sower/solve"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/expert"
)

const (
	// expertMemory is for each thread, at the default effort. It is fixed, since it affects the estimates.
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
	memory, threads := j.expertsMemory()
	experts := make([]*expert.Workspace, threads)
	for i := range experts {
		experts[i] = expert.NewWorkspace(expert.Config{Threads: 1, Memory: memory, Data: j.options.Data, Warn: j.options.Warn, Portable: j.nodes > 0})
		defer experts[i].Close()
	}
	for number, r := range rounds {
		suspects, err := j.suspects(r)
		if err != nil {
			return err
		}
		err = j.runRound(ctx, threads, r, suspects, number == 0, func(thread, i int, nodes uint64, limit time.Duration) (uint64, error) {
			request := expert.Request{Time: limit, Nodes: nodes, Each: true}
			if number > 0 {
				request.Compare = &j.moves[i]
			}
			return j.search(ctx, experts[thread], i, request)
		})
		if err != nil {
			return err
		}
	}
	return control.Err(ctx)
}

// expertsMemory returns the memory of each expert, and how many of them search at once.
func (j *reviewJob) expertsMemory() (memory int64, threads int) {
	available := cmp.Or(j.options.Memory, solve.DefaultMemory())
	memory = min(available, maxExpertMemory)
	if j.nodes > 0 {
		memory = min(j.memoryForNodes(expertMemory), maxExpertMemory)
	}
	return memory, max(1, min(j.options.Threads, int(available/(memory/2)))) // with one set of rules, each uses under half
}

// suspects returns the indexes of the positions that a round searches.
func (j *reviewJob) suspects(r round) (indexes []int, err error) {
	lost := make([]int, len(j.moves))
	game, err := gameAfter(j.rules, j.history[0], nil)
	for i := 0; i < len(j.moves) && err == nil; i++ {
		game.Resume()
		e := j.positions[i]
		odds := oddsIn(j.rules, e.position)
		verdict := judge(e.evaluation(game), j.moves[i], odds, 0)
		hasLines := len(e.perfectLine) > 0 && i+1 < len(j.moves) && len(j.positions[i+1].perfectLine) > 0
		settled := e.allExact() && (hasLines || !verdict.IsMistake()) // a mistake's reason needs its lines
		if !settled && r.takes(verdict, odds) {
			indexes, lost[i] = append(indexes, i), verdict.ChanceLost
		}
		err = game.Play(j.moves[i])
	}
	return r.limit(indexes, lost), err
}

// roundSearch searches the position with an index, and returns the nodes that it took.
type roundSearch func(thread, index int, nodes uint64, limit time.Duration) (uint64, error)

func (j *reviewJob) runRound(ctx context.Context, threads int, r round, indexes []int, isFirst bool, search roundSearch) error {
	nodes, end := j.nodes*r.nodesFactor, time.Now().Add(j.timeShare(r.timeShare))
	lastStart := j.deadline
	if isFirst {
		lastStart = time.Now().Add(max(0, time.Until(j.deadline)) + gracePeriod)
	}
	var extraNodes atomic.Uint64
	var begun atomic.Int64
	for batch := range slices.Chunk(indexes, batchSize) {
		err := control.ForEach(ctx, threads, len(batch), func(thread, job int) error {
			defer j.advance(r.workShare / float64(len(indexes)))
			if j.isPastCutoff() {
				return nil
			}
			limit := noTimeLimit
			if waiting := len(indexes) - int(begun.Add(1)); j.limit > 0 {
				if time.Now().After(lastStart) {
					return nil
				}
				limit = max(time.Until(end)/time.Duration(waiting/threads+1), time.Nanosecond)
			}
			used, err := search(thread, batch[job], nodes, limit)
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
	losses := lossHistory{move: j.moves[i]}
	request.Progress, request.Report = func(float64, int, uint64) { j.tick() }, losses.add
	w.Forget()
	result, err := w.Search(ctx, recent, request)
	switch {
	case err != nil:
		return 0, err
	case request.Compare == nil:
		e.addEstimates(result.Depth, true, estimatesOf(result))
	case j.limit > 0 && result.Depth < e.depth && !result.Final: // it had too little time to add anything
		return result.Nodes, nil
	default:
		losses.smooth(result)
		e.addComparison(result, losses.move)
	}
	e.noise = noiseOf(result, seedsInPlay(e.position))
	return result.Nodes, nil
}
