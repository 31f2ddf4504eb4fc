package analysis

import (
	"cmp"
	"math"
	"sync/atomic"
	"time"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// Effort limits a review. With both limits, each search ends at the first that it reaches. The zero
// value stands for ReviewNodes.
type Effort struct {
	Nodes uint64        // for each position; suspect moves get a multiple of it
	Time  time.Duration // for the whole game
	// Cutoff, unless zero, is the time after which no search is begun. Unlike Time, it changes
	// nothing in a review that ends sooner.
	Cutoff time.Duration
}

// ReviewNodes is the default effort.
const ReviewNodes = 5000

const (
	// fullEffortMoves is the longest game that has the full nodes for each position. A longer one
	// shares out the same total.
	fullEffortMoves = 240
	// maxNodes keeps the multiples of an effort from overflowing.
	maxNodes = 1 << 44
	// closingPasses is how much longer judging and annotating the moves take than listing them.
	closingPasses = 4
	noTimeLimit   = time.Duration(math.MaxInt64)
)

// reviewJob is the searches of one review.
type reviewJob struct {
	options   solve.Options
	rules     mancala.Rules
	history   []mancala.Position
	moves     []mancala.Move
	positions []*positionValues

	nodes    uint64 // for each position, or 0 for no limit
	started  time.Time
	limit    time.Duration // or 0 for none
	cutoff   time.Duration
	deadline time.Time // of the searches, if there is a limit

	tick func()
	done atomic.Uint64 // in millionths of the work that is limited by nodes
}

func newReviewJob(options solve.Options, game *mancala.Game, positions []*positionValues, effort Effort, started time.Time) *reviewJob {
	moves := game.Moves()
	return &reviewJob{
		options: options, rules: game.Rules(), history: game.History(), moves: moves, positions: positions, nodes: effort.nodesEach(len(moves)),
		started: started, limit: effort.Time, cutoff: effort.Cutoff, deadline: started.Add(effort.Time - closingPasses*time.Since(started)),
	}
}

// nodesEach returns the nodes for each position of a game, or 0 for no limit.
func (e Effort) nodesEach(moves int) uint64 {
	if e.Nodes == 0 && e.Time > 0 {
		return 0
	}
	return max(1, min(cmp.Or(e.Nodes, ReviewNodes), maxNodes)*fullEffortMoves/uint64(max(moves, fullEffortMoves)))
}

func (j *reviewJob) isPastCutoff() bool { return j.cutoff > 0 && time.Since(j.started) > j.cutoff }

// timeShare returns a share of the time that is left.
func (j *reviewJob) timeShare(share float64) time.Duration {
	if j.limit == 0 {
		return noTimeLimit
	}
	return max(time.Duration(share*float64(time.Until(j.deadline))), time.Nanosecond)
}

// advance notes that a further share of the work is done.
func (j *reviewJob) advance(share float64) {
	j.done.Add(uint64(share * 1e6))
	j.tick()
}

// fraction returns how far the review has come.
func (j *reviewJob) fraction() (share float64) {
	if j.nodes > 0 {
		share = float64(j.done.Load()) / 1e6
	}
	if j.limit > 0 {
		share = max(share, float64(time.Since(j.started))/float64(j.limit))
	}
	return min(share, 1)
}
