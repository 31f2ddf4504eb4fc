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
	// The budget of a unit grows from the first to the second. Time limits it too.
	LeastNodes, MostNodes uint64

	*tree
	lead    int
	targets []*target
	issued  map[Place]issue
	pass    int // counts the revisions of the tree

	nodes      uint64
	seconds    float64 // of all the workers
	units      int
	tableSeeds int
	// The nodes that the decided units took, and those that were foreseen for them.
	taken, foreseen float64
}

// issue is a unit that is out, and whose account it is on.
type issue struct {
	*test
	spent  *float64
	budget float64
}

// NewJob returns a job with no work done.
func NewJob(question Question) (*Job, error) {
	game, err := question.game()
	if err != nil {
		return nil, err
	}
	const leastNodes = 1 << 21 // beside which the messages of a unit cost little
	j := &Job{Question: question, LeastNodes: leastNodes, MostNodes: math.MaxInt64, tree: newTree(game, question.Each), issued: map[Place]issue{}}
	j.lead = game.Start().Lead(game.Start().Turn())
	j.narrow(j.root, j.root.byMoves())
	j.targets = j.newTargets()
	return j, nil
}

// Next returns up to so many units that no worker has yet, given how many workers there are.
func (j *Job) Next(count, workers int) (units []Unit) {
	fronts := j.fronts()
	if len(fronts) == 0 {
		_, at := j.perfectLine()
		if at == nil {
			return nil
		} else if at.replies == nil {
			return j.lineUnits(at, count, workers)
		}
		j.revise(at) // the rest of the line was too large, so this test will name its next move
		fronts = []front{{test: at, share: 1, spent: new(float64)}}
	}
	for i := range fronts {
		fronts[i].leaves = idleLeaves(fronts[i].test)
	}
	for len(units) < count {
		var next *front
		for i := range fronts {
			if f := &fronts[i]; len(f.leaves) > 0 && (next == nil || *f.spent*f.share < *next.spent*next.share) {
				next = f
			}
		}
		if next == nil {
			break
		}
		leaf := next.leaves[0]
		if next.leaves = next.leaves[1:]; !leaf.busy {
			units = append(units, j.issue(leaf, next.spent, j.budget(workers, next.share), false))
		}
	}
	return units
}

// budget grows with the job, so that units stay few, and yet small enough to share out.
func (j *Job) budget(workers int, share float64) uint64 {
	const rounds = 16
	return max(j.LeastNodes, min(uint64(float64(j.nodes)/rounds/float64(workers)/share), j.MostNodes))
}

func (j *Job) issue(t *test, spent *float64, budget uint64, line bool) Unit {
	const hopeless, quietMoves = 16, 4
	c, _, _ := j.find(t.path()) // the path is the tree's own
	unit := Unit{Place: Place{t.path(), t.threshold, line}, Nodes: budget}
	for _, p := range append(c.game.History(), c.game.Position()) {
		if j.traits.Recurs && seedsOf(p) == t.seeds || p == c.game.Position() {
			unit.Positions = append(unit.Positions, p.String())
		}
	}
	// Quiet moves make a test no smaller, so a long run of them is split only after a search.
	if !line && (t.node == j.root || t.nodes*j.calibration() > hopeless*float64(budget) && len(unit.Positions) <= quietMoves) {
		unit.Nodes = 0
	}
	charge := min(float64(unit.Nodes), t.nodes)
	t.busy, j.issued[unit.Place] = true, issue{t, spent, charge}
	*spent += charge
	return unit
}

// calibration returns the nodes that a unit takes for each that is foreseen.
func (j *Job) calibration() float64 {
	prior := float64(j.LeastNodes)
	return (j.taken + prior) / (j.foreseen + prior)
}

// Pending returns how many units are out.
func (j *Job) Pending() int { return len(j.issued) }

// Wanted reports whether a unit that is out may still matter, as of the last call of Next.
func (j *Job) Wanted(place Place) bool {
	out, found := j.issued[place]
	return !found || place.Line || out.pass == j.pass && !out.decided()
}

// Recall forgets the units that are out, so that they are handed out again.
func (j *Job) Recall() {
	for place, out := range j.issued {
		out.busy = false
		delete(j.issued, place)
	}
}

// Record adds a result's facts to the tree. It fails if they do not fit the job, or contradict
// what is proven.
func (j *Job) Record(r Result) error {
	c, ancestors, err := j.find(r.Path)
	if err != nil {
		return err
	}
	t := c.testOf(r.Threshold)
	if out, found := j.issued[r.Place]; found {
		out.busy, *out.spent = false, *out.spent-out.budget+float64(r.Nodes)
		delete(j.issued, r.Place)
	}
	j.nodes, j.seconds, j.units, j.tableSeeds = j.nodes+r.Nodes, j.seconds+r.Seconds, j.units+1, max(j.tableSeeds, r.TableSeeds)
	known := proof.Bounds{Lower: r.Lower, Upper: r.Upper}
	if known.Decides(r.Threshold) && t.replies == nil && t.nodes < unforeseen {
		j.taken, j.foreseen = j.taken+float64(r.Nodes), j.foreseen+t.nodes
	}
	if j.narrow(c.node, known); r.Pits != nil {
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
			j.narrow(n, n.byMoves())
		}
		// Between captures a unit's bounds and those of the moves may differ, as only the
		// latter see a repetition. Each is sound for the shared node above.
		if n.shared && n.Lower > n.Upper {
			return i18n.NewError("job-contradiction", i18n.Values{"path": i18n.Quote(n.path())})
		}
	}
	return nil
}

func (j *Job) recordStep(c *cursor, t *test, step Step) {
	j.expand(c.node, c.game)
	t.split()
	for _, m := range step.Moves {
		e, err := c.edge(m.Pit)
		if err != nil {
			continue // a repetition
		}
		j.narrow(e.to, proof.Bounds{Lower: m.Lower, Upper: m.Upper})
		if next := e.to.testOf(e.threshold(t.threshold)); next.replies == nil && m.Nodes > 0 {
			const sure = 1e-6 // no forecast is certain
			next.chance, next.nodes = max(sure, min(float64(m.Chance), 1-sure)), math.Min(float64(m.Nodes), unforeseen/2)
		}
	}
}

// moveAt names a pit of the job's position.
func (j *Job) moveAt(pit int) mancala.Move { return mancala.NewMove(j.start.Start().Turn(), pit) }
