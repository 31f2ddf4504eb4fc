package clock

import (
	"cmp"
	"context"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/mancala"
)

const (
	// Lag is reserved on a clock for the answer to reach the referee.
	Lag = 50 * time.Millisecond
	// moveOverhead is reserved for each remaining move, since even an instant move takes some time.
	moveOverhead = 5 * time.Millisecond
	// minMovesLeft is the fewest remaining moves to plan for when the number is not given.
	minMovesLeft = 30
	// hardMoveFactor is how many usual moves' time the expert may spend on one.
	hardMoveFactor = 4
)

// Plan is the time to spend on a usual move, and the most to spend on a hard one. Both are zero or
// negative when the clock has no time to spare.
type Plan struct{ Usual, Most time.Duration }

// Plan divides the mover's time over a number of moves or, given 0, over the rest of the game. No move
// gets more than half of the time, since an extra move may follow on the same clock.
func (c *Clocks) Plan(position mancala.Position, moves int) Plan {
	if position.FourRows() {
		moves = cmp.Or(moves, minMovesLeft)
	}
	// Extra moves can number as many as the seeds.
	moves = cmp.Or(moves, max(minMovesLeft, position.Row(mancala.South)+position.Row(mancala.North)))
	left := c.Left[position.Turn()] - Lag - time.Duration(moves)*moveOverhead
	usual := min(left/time.Duration(moves)+c.Increment*3/4, left/2)
	return Plan{usual, min(hardMoveFactor*usual, left/2)}
}

// ApplyTo lowers the limits of a level's search to fit the plan.
func (p Plan) ApplyTo(options *engine.Options, level engine.Level) {
	limit := func(allowed time.Duration) { options.Time = min(cmp.Or(options.Time, allowed), allowed) }
	switch {
	case p.Usual <= 0:
		limit(time.Microsecond)
		options.Nodes = 1 // the search checks the time too rarely for so short a limit
	case level == engine.Expert():
		limit(p.Most)
		options.UsualTime = min(p.Usual, options.Time)
	default:
		limit(p.Usual)
	}
}

// WarmUp makes the expert allocate its memory and open its tables before any clock is running.
func WarmUp(ctx context.Context, game *mancala.Game, workspace *engine.Workspace) {
	_, _ = engine.Choose(ctx, game, engine.Expert(), engine.Options{Time: time.Millisecond, Nodes: 1, Workspace: workspace}) // a real search reports any fault
}
