package clock

import (
	"cmp"
	"context"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/mancala"
)

const (
	// Lag is kept back from a clock, for the answer to travel.
	Lag = 50 * time.Millisecond
	// leastMove is kept back too for each move to come, since none is free.
	leastMove = 5 * time.Millisecond
	// movesToCome is the fewest moves that a clock must last if nobody says.
	movesToCome = 30
	// hardMove is how many usual moves' time the expert may spend on one.
	hardMove = 4
)

// Plan is the time to spend on a usual move, and on a hard one. With nothing to spare,
// neither is above zero.
type Plan struct{ Usual, Most time.Duration }

// Plan shares out the mover's time over so many moves or, given 0, over the rest of the game.
// No move gets more than half of it, since an extra move may follow on the same clock.
func (c *Clocks) Plan(position mancala.Position, moves int) Plan {
	// Extra moves can number as many as the seeds.
	moves = cmp.Or(moves, max(movesToCome, position.Row(mancala.South)+position.Row(mancala.North)))
	left := c.Left[position.Turn()] - Lag - time.Duration(moves)*leastMove
	usual := min(left/time.Duration(moves)+c.Increment*3/4, left/2)
	return Plan{usual, min(hardMove*usual, left/2)}
}

// Narrow fits the limits of a level's search to the plan.
func (p Plan) Narrow(options *engine.Options, level engine.Level) {
	limit := func(allowed time.Duration) { options.Time = min(cmp.Or(options.Time, allowed), allowed) }
	switch {
	case p.Usual <= 0:
		limit(time.Microsecond)
		options.Nodes = 1 // even the wait for the search to look at the clock is too long
	case level == engine.Expert():
		limit(p.Most)
		options.UsualTime = min(p.Usual, options.Time)
	default:
		limit(p.Usual)
	}
}

// WarmUp has the expert take its memory and open its tables while no clock is running.
func WarmUp(ctx context.Context, game *mancala.Game, workspace *engine.Workspace) {
	_, _ = engine.Choose(ctx, game, engine.Expert(), engine.Options{Time: time.Millisecond, Nodes: 1, Workspace: workspace}) // a real search reports any fault
}
