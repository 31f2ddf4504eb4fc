package bao

import (
	"context"
	"math"
	"time"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/mancala"
)

// CountRequest says how deep [Count] searches, and for how long at most.
type CountRequest struct {
	Turns int
	Each  bool          // score every move, and not only the best
	Time  time.Duration // 0 for no limit
	Nodes uint64        // 0 for no limit
	// Learned scores the leaves by the built-in net, with 256 for each unit of log odds.
	Learned  bool
	Progress func(fraction float64, turns int, nodes uint64)
	Report   func(CountResult) // called after each iteration that is finished
}

// CountResult is the deepest iteration that was finished. The first always is.
type CountResult struct {
	Moves    []Counted // all that are best; with Each, the rest follow, the better first
	Turns    int
	Nodes    uint64 // moves made
	TimedOut bool
}

// Counted is a move's score for the player who makes it.
type Counted struct {
	// Score is the lead in seeds, reserves included, at the end of Line, or 0 for a draw. A win
	// scores more than any lead, and a quicker one more still.
	Score int
	Lead  int // at the end of Line, however the game stands
	WinIn int
	Line  []mancala.Move // the play expected, starting with the move
}

// counter is the state of one [Count].
type counter struct {
	clock
	history
	request        CountRequest
	evaluator      *evaluator // nil to count seeds
	frames         []countFrame
	turns          int
	reachedHorizon bool
}

type countFrame struct {
	children
	killer move
	line   []move
}

// Count is a full-width alpha-beta search of a game that is not over, with iterative deepening.
// Its only error is the context's.
func Count(ctx context.Context, game *mancala.Game, request CountRequest) (CountResult, error) {
	request.Turns = max(1, request.Turns)
	c := &counter{request: request, frames: make([]countFrame, request.Turns+1)}
	var progress func()
	if request.Progress != nil {
		progress = c.showProgress
	}
	if request.Learned {
		c.evaluator = builtInEvaluator()
	}
	c.clock = newClock(newLimits(ctx, request.Time, request.Nodes), progress)
	c.begin(game)
	result := c.deepen(newRoot(game))
	if err := control.Err(ctx); err != nil {
		return CountResult{}, err
	}
	return result, nil
}

func (c *counter) showProgress() {
	const growthPerTurn = 2.5
	done := math.Pow(growthPerTurn, float64(c.turns-1-c.request.Turns))
	c.request.Progress(min(1, max(done, c.spent())), c.turns, c.counted())
}

func (c *counter) deepen(r *root) (result CountResult) {
	for c.turns = 1; c.turns <= c.request.Turns; c.turns++ {
		c.reachedHorizon = false
		if c.searchRoot(r); c.stopped && c.turns > 1 {
			result.TimedOut = true
			break
		}
		result = CountResult{Turns: c.turns, Nodes: c.counted()}
		for _, m := range r.moves {
			if c.request.Each || m.score == r.moves[0].score {
				result.Moves = append(result.Moves, Counted{m.score, r.leadAfter(m.line), winIn(m.score), r.notation(m.line)})
			}
		}
		if c.request.Report != nil {
			c.request.Report(result)
		}
		if !c.reachedHorizon || !c.request.Each && isDecided(r.moves[0].score) { // more depth would change nothing
			result.Turns = c.request.Turns
			break
		}
	}
	result.Nodes = c.counted()
	return result
}

func (c *counter) searchRoot(r *root) {
	alpha := -infinity
	for i := range r.moves {
		m := &r.moves[i]
		c.count(1)
		m.score = c.scoreMove(0, &m.position, alpha, infinity)
		m.line = append(m.line[:1], c.frames[1].line...)
		if !c.request.Each { // one below the best tells ties apart
			alpha = max(alpha, m.score-1)
		}
	}
	r.sort()
}

// scoreMove scores a move from the position at a ply, for its player.
func (c *counter) scoreMove(ply int, child *position, alpha, beta int) int {
	c.frames[ply+1].line = c.frames[ply+1].line[:0]
	if child.lost() {
		return won - ply - 1
	}
	hash := child.hash()
	switch {
	case c.draws(child, hash):
		return 0
	case ply+1 < c.turns:
		c.push(child, hash)
		score := -c.search(ply+1, child, -beta, -alpha)
		c.pop()
		return score
	}
	if c.reachedHorizon = true; c.evaluator != nil {
		score, _ := c.evaluator.estimate(child)
		return -score
	}
	return -child.lead()
}

func (c *counter) search(ply int, p *position, alpha, beta int) int {
	f := &c.frames[ply]
	lost := p.expand(&f.children)
	if c.count(f.count); lost >= 0 {
		f.line = append(f.line, f.moves[lost])
		return won - ply - 1
	}
	var order ranking
	for i := range f.count {
		gain := -2 * f.positions[i].seeds()
		if f.moves[i] == f.killer {
			gain += 3
		}
		order.add(i, gain)
	}
	best := -infinity
	for rank := 0; rank < f.count && best < beta && !c.stopped; rank++ {
		i := order.child(rank)
		if score := c.scoreMove(ply, &f.positions[i], max(alpha, best), beta); score > best {
			if best = score; score > alpha {
				f.killer, f.line = f.moves[i], append(append(f.line[:0], f.moves[i]), c.frames[ply+1].line...)
			}
		}
	}
	return best
}
