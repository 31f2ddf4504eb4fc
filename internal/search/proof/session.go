package proof

import (
	"context"
	"slices"
	"time"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

const reportEvery = 100 * time.Millisecond

// session is the work on one position.
type session[P comparable] struct {
	*Prover
	traits packed.Traits // from the position on
	sharedState[P]
	ctx        context.Context
	goal       Goal
	tableSeeds int   // of the endgame table in use or being built
	err        error // of getting memory, or of reading the endgame table

	// The budget of a unit, which unlike the context lets a table finish growing.
	nodeLimit uint64
	timeLimit time.Time

	root     *target[P]
	children packed.Children[P]
	// replies has a target for each move: the position that it leads to, or nil if it
	// ends the game. They are worked on only if the goal has Each.
	replies []*target[P]

	progress *control.Throttle
}

func newSession[P comparable](ctx context.Context, p *Prover, backend backend[P], traits packed.Traits, goal Goal) *session[P] {
	s := &session[P]{Prover: p, traits: traits, ctx: ctx, goal: goal, tableSeeds: -1, progress: control.NewThrottle(reportEvery)}
	s.backend, s.cyclic, s.pathDependent = backend, traits.CanRepeat, traits.PathDependent
	s.guard = p.endgames.Guard
	s.keepGoing = func() bool {
		s.showProgress()
		return s.running()
	}
	for range p.Threads {
		s.workers = append(s.workers, &worker[P]{sharedState: &s.sharedState, cycles: cycles[P]{pendingVisits: map[turn[P]]int{}}})
	}
	return s
}

func (s *session[P]) running() bool {
	if s.goal.MaxNodes > 0 && s.nodes.Load() >= s.goal.MaxNodes {
		return false
	}
	return s.err == nil && control.Err(s.ctx) == nil && (s.timeLimit.IsZero() || s.nodes.Load() < s.nodeLimit && time.Now().Before(s.timeLimit))
}

func (s *session[P]) prove(position mancala.Position) (report Report, err error) {
	err = s.guard(func() error {
		report = s.work(position)
		return s.err
	})
	return report, err
}

func (s *session[P]) guess(position mancala.Position) int {
	n := s.backend.node(s.backend.Load(position))
	estimate, _ := s.backend.estimate(n.position, min(maxGuessNodes, uint64(1)<<min(n.seeds/2, 30)))
	return inSeeds(estimate + eval.Seed/2)
}

func (s *session[P]) close() {
	s.spent += s.nodes.Load()
	s.backend.release()
	s.failures.block.Release()
}

func (s *session[P]) work(position mancala.Position) Report {
	s.root = s.newTarget(nil, s.backend.node(s.backend.Load(position)), s.goal.Window)
	for i := range s.backend.Expand(s.root.position, &s.children) {
		s.replies = append(s.replies, s.reply(i))
	}
	for s.running() {
		next := s.nextTarget()
		if next == nil {
			break
		}
		s.advance(next)
	}
	report := s.summary()
	if s.goal.Line && report.Exact() {
		if report.Line = s.line(nil, s.root.node, report.Lower); report.Line != nil {
			report.Pit = report.Line[0]
		}
		report.Nodes = s.nodes.Load()
	}
	return report
}

func (s *session[P]) reply(i int) *target[P] {
	child := &s.children[i]
	if child.Over {
		return nil
	}
	var history []node[P]
	if s.pathDependent && child.Banked == 0 {
		history = []node[P]{s.root.node}
	}
	low, high := child.Threshold(s.goal.Window.Lower), child.Threshold(s.goal.Window.Upper)
	return s.newTarget(history, s.backend.node(child.Position), Bounds{min(low, high), max(low, high)})
}

// moveBounds returns what is proven of a move.
func (s *session[P]) moveBounds(i int) Bounds {
	child := &s.children[i]
	if child.Over {
		return boundsByRules(child, s.root.seeds)
	}
	return s.replies[i].known.After(int(child.Gain), child.Again)
}

// nextTarget returns the unfinished target that has had the least work, or nil.
func (s *session[P]) nextTarget() (next *target[P]) {
	if !s.goal.Each {
		if s.root.winner >= 0 && s.goal.Enough(s.root.known) {
			return nil
		}
		return s.root
	}
	for i, reply := range s.replies {
		wanted := len(s.goal.OnlyPits) == 0 || slices.Contains(s.goal.OnlyPits, int(s.children[i].Pit))
		if wanted && reply != nil && !s.goal.Enough(s.moveBounds(i)) && (next == nil || reply.nodes < next.nodes) {
			next = reply
		}
	}
	return next
}

func (s *session[P]) summary() Report {
	report := Report{Bounds: s.root.known, Nodes: s.nodes.Load(), TableSeeds: s.tableSeeds}
	best, upper, estimate := 0, -s.root.seeds, s.root.guess
	for i := range s.replies {
		if s.moveBounds(i).Lower > s.moveBounds(best).Lower {
			best = i
		}
		upper = max(upper, s.moveBounds(i).Upper)
	}
	report.Bounds = report.Intersect(Bounds{s.moveBounds(best).Lower, upper})
	if s.root.winner >= 0 && s.root.known.Lower >= report.Lower {
		best = s.root.winner
	}
	if s.goal.Each {
		estimate = -eval.Infinity
		for i, reply := range slices.Backward(s.replies) {
			known := s.moveBounds(i)
			report.Moves = append(report.Moves, MoveReport{int(s.children[i].Pit), known})
			guess := 0
			if reply != nil {
				guess = moveScore(&s.children[i], inSeeds(reply.guess))
			}
			estimate = max(estimate, known.clamp(guess)*eval.Seed)
		}
	}
	report.Pit, report.Estimate = int(s.children[best].Pit), report.clamp(inSeeds(estimate))
	return report
}

// inSeeds rounds an estimate.
func inSeeds(estimate int) int {
	return (estimate+eval.Infinity+eval.Seed/2)/eval.Seed - eval.Infinity/eval.Seed
}

// showProgress may be called from any thread, while the targets are not changing.
func (s *session[P]) showProgress() {
	if s.goal.Progress != nil {
		s.progress.Do(func() { s.goal.Progress(s.summary()) })
	}
}
