package cluster

import (
	"github.com/sower/sower/internal/search/proof"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// target is a position whose bounds the question asks for.
type target struct {
	*node
	window     proof.Bounds // the thresholds that matter
	guess      int
	nodesSpent [3]float64 // for the main test and the two side tests
}

// activeTest is a threshold that the job is working on. It gets 1/shareDivisor as many nodes as the
// main test.
type activeTest struct {
	*thresholdTest
	shareDivisor float64
	nodesSpent   *float64
	leaves       []*thresholdTest
}

func (j *Job) newTargets() (targets []*target) {
	window, rules := j.Question.window(j.lead), j.start.Rules()
	if !j.Question.Each {
		return []*target{{node: j.root, window: window, guess: proof.Guess(rules, j.start.Start())}}
	}
	for _, e := range j.root.edges {
		if c := j.atRoot(); e.to != nil {
			_, _ = c.follow(e.pit) // cannot fail, since the move comes from the tree
			low, high := e.threshold(window.Lower), e.threshold(window.Upper)
			targets = append(targets, &target{node: e.to, window: proof.Bounds{Lower: min(low, high), Upper: max(low, high)}, guess: proof.Guess(rules, c.game.Position())})
		}
	}
	return targets
}

// open returns the range of thresholds that are still undecided. Lower exceeds Upper once there are
// none.
func (t *target) open() proof.Bounds {
	return t.window.Intersect(proof.Bounds{Lower: t.Lower + 1, Upper: t.Upper})
}

// activeTests updates the estimates, and returns the tests to work on. Most of the work goes to the
// guessed value. A little goes to an easier threshold on each side of it, so that there are bounds to
// show early.
func (j *Job) activeTests() (activeTests []activeTest) {
	const sideTestDivisor = 16
	j.revision++
	for _, t := range j.targets {
		open := t.open()
		if open.Lower > open.Upper {
			continue
		}
		guess := max(open.Lower, min(t.guess, open.Upper))
		var asked []*thresholdTest
		for i, threshold := range []int{guess, open.Lower + (guess-open.Lower)/3, open.Upper - (open.Upper-guess)/3} {
			if j.traits.AwardsEverySeed() {
				threshold += (threshold + t.seeds) & 1
			}
			f := activeTest{thresholdTest: t.testOf(threshold), shareDivisor: 1, nodesSpent: &t.nodesSpent[i]}
			j.updateEstimates(f.thresholdTest)
			if asked = append(asked, f.thresholdTest); i > 0 {
				f.shareDivisor = sideTestDivisor
			}
			if i == 0 || f.thresholdTest != asked[0] {
				activeTests = append(activeTests, f)
			}
		}
	}
	return activeTests
}

// Status is how far a job has come.
type Status struct {
	solve.Result
	Done    bool
	Units   int
	Seconds float64 // that the workers have spent, added up
	// Threshold is the value that most of the work is testing, unless Each spreads it over the
	// moves. NodesLeft is a rough estimate for deciding that; it is 0 while there is none.
	Threshold int
	NodesLeft float64
}

// Status returns what is proven.
func (j *Job) Status() Status {
	bounds := func(b proof.Bounds) solve.Bounds {
		return solve.Bounds{Lower: b.Lower + j.lead, Upper: b.Upper + j.lead}
	}
	activeTests := j.activeTests()
	s := Status{Units: j.units, Seconds: j.seconds}
	s.Bounds, s.Move, s.Nodes, s.TableSeeds = bounds(j.root.boundsFromMoves()), j.moveAt(j.root.best().pit), j.nodes, j.tableSeeds
	guess := -mancala.MaxTotalSeeds
	for _, t := range j.targets {
		estimate := max(t.Lower, min(t.guess, t.Upper))
		for _, e := range j.root.edges {
			if e.to == t.node {
				estimate = proof.Bounds{Lower: estimate, Upper: estimate}.After(e.gain, e.extraMove).Lower
				break
			}
		}
		guess = max(guess, estimate)
	}
	s.Estimate = max(s.Lower, min(guess+j.lead, s.Upper))
	for _, e := range j.root.edges {
		if j.Question.Each {
			s.Moves = append(s.Moves, solve.MoveValue{Move: j.moveAt(e.pit), Bounds: bounds(e.value())})
		}
	}
	for _, f := range activeTests {
		if f.shareDivisor == 1 && f.nodes < noEstimate {
			s.Threshold, s.NodesLeft = f.threshold+j.lead, s.NodesLeft+f.nodes*j.calibration()
		}
	}
	if len(activeTests) == 0 {
		var at *thresholdTest
		if s.Line, at = j.perfectLine(); len(s.Line) > 0 {
			s.Move = s.Line[0]
		}
		s.Done = at == nil
	}
	return s
}
