package proof

import (
	"context"
	"math"
	"math/bits"
	"time"

	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// Unit is a piece of a long proof: one null-window test, with a budget.
type Unit struct {
	Position  mancala.Position
	History   []mancala.Position // since the last capture
	Threshold int                // a net gain for the mover
	// Line says that Threshold is the value, and asks for perfect play.
	Line bool
	// The search stops after this many nodes or so long, the growth of tables aside.
	Nodes uint64
	Time  time.Duration
}

// Finding is the result of a unit.
type Finding struct {
	Bounds
	Line []int
	// Steps, if the unit was too large, is the path that the search had reached, from the unit's
	// position on. With it, others can carry on where this search stopped.
	Steps      []Step
	Nodes      uint64
	TableSeeds int
}

// Step is a position of a path, by its moves.
type Step struct {
	Moves []Prospect
	Next  int // the pit that leads to the next step, if there is one
}

// Prospect is what is proven and predicted of the position after a move that does not end the
// game.
type Prospect struct {
	Pit int
	Bounds
	// Unless the bounds decide its threshold: the chance that its mover reaches that, and the
	// nodes that it will take to find out.
	Chance, Nodes float64
}

// Work does a unit, whose position must be one that can follow root. The transposition table
// is kept for the next unit with that root.
func (p *Prover) Work(ctx context.Context, root mancala.Position, unit Unit) (finding Finding, err error) {
	p.retryOnDamagedTables(func() {
		if p.unitSession == nil || p.unitRoot != root {
			p.closeUnitSession()
			if p.unitSession, err = p.open(ctx, root, Goal{}); err != nil {
				return
			}
			p.unitRoot = root
		}
		finding, err = p.unitSession.workOn(ctx, unit)
	})
	return finding, err
}

func (p *Prover) closeUnitSession() {
	if p.unitSession != nil {
		p.unitSession.close()
		p.unitSession = nil
	}
}

// Nodes returns the nodes of the units so far. It may be called while one is under way.
func (p *Prover) Nodes() uint64 { return p.unitNodes.Load() }

func (s *session[P]) workOn(ctx context.Context, unit Unit) (finding Finding, err error) {
	before, counted := s.nodes.Load(), s.unitNodes.Load()
	s.ctx, s.nodeLimit, s.timeLimit = ctx, before+unit.Nodes, time.Now().Add(unit.Time)
	s.backend.setContext(ctx)
	s.keepGoing = func() bool {
		s.unitNodes.Store(counted + s.nodes.Load() - before)
		return s.running()
	}
	n := s.backend.node(s.backend.Load(unit.Position))
	var history []node[P]
	for i := 0; s.pathDependent && i < len(unit.History); i++ {
		history = append(history, s.backend.node(s.backend.Load(unit.History[i])))
	}
	err = s.guard(func() error {
		finding.Bounds = trivialBounds(n.seeds)
		if unit.Line {
			finding.Line = s.line(history, n, unit.Threshold)
		} else if unit.Nodes > 0 {
			chance, _ := s.backend.forecast(n, unit.Threshold)
			finding.Bounds = s.test(history, n, unit.Threshold, chance > 0.5).known
		}
		if finding.Line == nil && (unit.Line || !finding.Decides(unit.Threshold)) {
			finding.Steps = s.pathReached(n, unit.Threshold, s.nodes.Load()-before)
		}
		return s.err
	})
	finding.Nodes, finding.TableSeeds = s.nodes.Load()-before, s.tableSeeds
	s.unitNodes.Store(counted + finding.Nodes)
	return finding, err
}

// pathReached follows the moves that a search would try next, for as long as it has finished
// sizeable subtrees beside them.
func (s *session[P]) pathReached(n node[P], threshold int, spent uint64) (steps []Step) {
	const longest, sizeableShare = 64, 16
	sizeable := bits.Len64(max(spent/sizeableShare, leafNodes))
	var path []*frame[P]
	length := 1
	for len(path) < longest {
		f := &frame[P]{node: n, threshold: threshold, leaves: &s.workers[0].leaves}
		s.backend.expandAndOrder(f)
		path = append(path, f)
		if f.count == 0 || f.best >= threshold || spent == 0 {
			break
		}
		for i := range s.backend.Expand(n.position, &f.children) {
			child := &f.children[i]
			next := s.backend.node(child.Position)
			if !child.Over && s.knownOf(f, child).Decides(child.Threshold(threshold)) && s.backend.work(next) >= sizeable {
				length = len(path)
			}
		}
		first := &f.children[f.open[0].child()]
		n, threshold = s.backend.node(first.Position), first.Threshold(threshold)
	}
	for _, f := range path[:length] {
		steps = append(steps, s.stepOf(f))
	}
	return steps
}

// knownOf returns the bounds of the position after a move, but for any that might not hold
// after the moves that led there.
func (s *session[P]) knownOf(f *frame[P], child *packed.Child[P]) Bounds {
	if s.pathDependent && child.Banked == 0 {
		return trivialBounds(f.seeds)
	}
	return s.backend.probe(s.backend.node(child.Position))
}

func (s *session[P]) stepOf(f *frame[P]) (step Step) {
	for i := range s.backend.Expand(f.position, &f.children) {
		if child := &f.children[i]; !child.Over {
			p := Prospect{Pit: int(child.Pit), Bounds: s.knownOf(f, child)}
			if threshold := child.Threshold(f.threshold); !p.Decides(threshold) {
				p.Chance, p.Nodes = s.backend.forecast(s.backend.node(child.Position), threshold)
			}
			step.Moves = append(step.Moves, p)
		}
	}
	step.Next = int(f.children[f.open[0].child()%len(f.children)].Pit)
	return step
}

// forecastByValue stands in for a net of effort: a test is the more open, and so the larger,
// the nearer its threshold is to the estimate.
func forecastByValue[P comparable](b backend[P], n node[P], threshold, height int) (chance, nodes float64) {
	const searchNodes, natsPerSeed, natsPerMargin = 400, 0.45, 0.4
	estimate, _ := b.estimate(n.position, searchNodes)
	margin := float64(estimate)/eval.Seed - float64(threshold) + 0.5
	size := natsPerSeed*float64(height) - natsPerMargin*math.Abs(margin)
	return 1 / (1 + math.Exp(-margin/(0.5+float64(height)/20))), math.Exp(max(0, min(size, 60)))
}
