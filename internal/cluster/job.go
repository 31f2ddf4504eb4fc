package cluster

import (
	"math"
	"slices"

	"github.com/sower/sower/internal/search/proof"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Job is the state of a long proof. It hands out units and takes their results, and does no
// search itself. Its methods must not run concurrently.
type Job struct {
	Question Question
	// A unit's node budget grows from MinUnitNodes to MaxUnitNodes as the job goes on. A unit also
	// stops after maxUnitTime.
	MinUnitNodes, MaxUnitNodes uint64

	*tree
	lead     int
	targets  []*target
	pending  map[UnitKey]pendingUnit
	revision int // incremented each time the estimates are updated

	nodes      uint64
	seconds    float64 // search time, summed over all workers
	units      int
	tableSeeds int
	// The nodes that the decided units really searched, and the nodes that were estimated for them.
	actualNodes, estimatedNodes float64
}

// pendingUnit is a unit that a worker has. Its budget is charged to nodesSpent until the result gives
// the real count.
type pendingUnit struct {
	*thresholdTest
	nodesSpent *float64
	budget     float64
}

// NewJob returns a job with no work done.
func NewJob(question Question) (*Job, error) {
	game, err := question.game()
	if err != nil {
		return nil, err
	}
	const minUnitNodes = 1 << 21 // large enough that a unit's messages cost little beside its search
	j := &Job{Question: question, MinUnitNodes: minUnitNodes, MaxUnitNodes: math.MaxInt64, tree: newTree(game, question.Each), pending: map[UnitKey]pendingUnit{}}
	j.lead = game.Start().Lead(game.Start().Turn())
	j.addBounds(j.root, j.root.boundsFromMoves())
	j.targets = j.newTargets()
	return j, nil
}

// Next returns at most count units that no worker has yet. The total number of workers sets their
// budget.
func (j *Job) Next(count, workers int) (units []Unit) {
	activeTests := j.activeTests()
	if len(activeTests) == 0 {
		_, at := j.perfectLine()
		if at == nil {
			return nil
		} else if at.children == nil {
			return j.lineUnits(at, count, workers)
		}
		j.updateEstimates(at) // the rest of the line exceeded one unit's budget, so find only its next move
		activeTests = []activeTest{{thresholdTest: at, shareDivisor: 1, nodesSpent: new(float64)}}
	}
	for i := range activeTests {
		activeTests[i].leaves = idleLeaves(activeTests[i].thresholdTest)
	}
	for len(units) < count {
		var next *activeTest
		for i := range activeTests {
			if f := &activeTests[i]; len(f.leaves) > 0 && (next == nil || *f.nodesSpent*f.shareDivisor < *next.nodesSpent*next.shareDivisor) {
				next = f
			}
		}
		if next == nil {
			break
		}
		leaf := next.leaves[0]
		if next.leaves = next.leaves[1:]; !leaf.busy {
			units = append(units, j.issueUnit(leaf, next.nodesSpent, j.budget(workers, next.shareDivisor), false))
		}
	}
	return units
}

// budget grows with the job, so that units stay few, and yet small enough to share out.
func (j *Job) budget(workers int, shareDivisor float64) uint64 {
	const rounds = 16
	return max(j.MinUnitNodes, min(uint64(float64(j.nodes)/rounds/float64(workers)/shareDivisor), j.MaxUnitNodes))
}

func (j *Job) issueUnit(t *thresholdTest, nodesSpent *float64, budget uint64, line bool) Unit {
	const splitFactor, maxQuietMoves = 16, 4
	c, _, _ := j.find(t.path()) // cannot fail, since the path comes from the tree
	unit := Unit{UnitKey: UnitKey{t.path(), t.threshold, line}, Nodes: budget}
	for _, p := range append(c.game.History(), c.game.Position()) {
		if j.traits.CanRepeat && seedsOf(p) == t.seeds || p == c.game.Position() {
			unit.Positions = append(unit.Positions, p.String())
		}
	}
	// A test that is far over the budget is split without a search. Moves that capture nothing make a
	// test no smaller, so after a long run of them it is searched first.
	if !line && (t.node == j.root || t.nodes*j.calibration() > splitFactor*float64(budget) && len(unit.Positions) <= maxQuietMoves) {
		unit.Nodes = 0
	}
	charge := min(float64(unit.Nodes), t.nodes)
	t.busy, j.pending[unit.UnitKey] = true, pendingUnit{t, nodesSpent, charge}
	*nodesSpent += charge
	return unit
}

// calibration returns the ratio of nodes really searched to nodes estimated.
func (j *Job) calibration() float64 {
	prior := float64(j.MinUnitNodes)
	return (j.actualNodes + prior) / (j.estimatedNodes + prior)
}

// Pending returns how many units have been handed out and have no result yet.
func (j *Job) Pending() int { return len(j.pending) }

// Wanted reports whether the result of a pending unit could still affect the proof, as of the last
// call of Next.
func (j *Job) Wanted(key UnitKey) bool {
	out, found := j.pending[key]
	return !found || key.Line || out.revision == j.revision && !out.decided()
}

// Record adds a result's facts to the tree. It fails if they do not fit the job, or contradict
// what is proven.
func (j *Job) Record(r Result) error {
	c, ancestors, err := j.find(r.Path)
	if err != nil {
		return err
	}
	t := c.testOf(r.Threshold)
	if out, found := j.pending[r.UnitKey]; found {
		out.busy, *out.nodesSpent = false, *out.nodesSpent-out.budget+float64(r.Nodes)
		delete(j.pending, r.UnitKey)
	}
	j.nodes, j.seconds, j.units, j.tableSeeds = j.nodes+r.Nodes, j.seconds+r.Seconds, j.units+1, max(j.tableSeeds, r.TableSeeds)
	known := proof.Bounds{Lower: r.Lower, Upper: r.Upper}
	if known.Decides(r.Threshold) && t.children == nil && t.nodes < noEstimate {
		j.actualNodes, j.estimatedNodes = j.actualNodes+float64(r.Nodes), j.estimatedNodes+t.nodes
	}
	if j.addBounds(c.node, known); r.Pits != nil {
		c.line = r.Pits
	}
	touched := append(ancestors, c.node) //nolint:gocritic // ancestors is not used again
	for i, step := range r.Steps {
		if i > 0 {
			e, err := c.follow(r.Steps[i-1].Next)
			if err != nil {
				break // the tree ends the line at a repetition, which a search need not
			}
			t, touched = c.testOf(e.threshold(t.threshold)), append(touched, c.node)
		}
		j.recordStep(c, t, step)
	}
	for _, n := range slices.Backward(touched) {
		if n.edges != nil {
			j.addBounds(n, n.boundsFromMoves())
		}
		// Between captures, a unit's bounds may differ from those derived from its moves, because only
		// the tree detects repetitions. So contradictions are checked only at shared nodes, where both
		// are valid.
		if n.shared && n.Lower > n.Upper {
			return i18n.NewError("job-contradiction", i18n.Values{"path": i18n.Quote(n.path())})
		}
	}
	return nil
}

func (j *Job) recordStep(c *cursor, t *thresholdTest, step Step) {
	j.expand(c.node, c.game)
	t.split()
	for _, m := range step.Moves {
		e, err := c.edge(m.Pit)
		if err != nil {
			continue // a repetition
		}
		j.addBounds(e.to, proof.Bounds{Lower: m.Lower, Upper: m.Upper})
		if next := e.to.testOf(e.threshold(t.threshold)); next.children == nil && m.Nodes > 0 {
			const epsilon = 1e-6 // keeps an estimated chance away from 0 and 1
			next.chance, next.nodes = max(epsilon, min(float64(m.Chance), 1-epsilon)), math.Min(float64(m.Nodes), noEstimate/2)
		}
	}
}

// moveAt returns the move that plays a pit in the job's position.
func (j *Job) moveAt(pit int) mancala.Move { return mancala.NewMove(j.start.Start().Turn(), pit) }
