package analysis

import (
	"context"
	"time"

	"github.com/sower/sower/internal/lookahead"
	"github.com/sower/sower/mancala"
)

// deepestLook is reached only in endgames with hardly a choice.
const deepestLook = 100

// guess is an estimate of a move, for the player who makes it.
type guess struct {
	seeds int
	line  []mancala.Move // the play expected, starting with the move
}

// estimate guesses at every legal move of a game, in sowing order, and reports again
// each time it has looked a turn further. It reports at least once, however near the
// deadline, unless the context ends. It is the only place where estimates come from.
func estimate(ctx context.Context, game *mancala.Game, deadline time.Time, report func(turns int, guesses []guess)) {
	game = game.Clone()
	var previous look
	for turns := 1; turns <= deepestLook; turns++ {
		next, err := lookAtEach(ctx, game, turns, deadline)
		switch {
		case err != nil, next.cutShort && turns > 1:
			return
		case next.cutShort:
			report(0, next.guesses)
			return
		case turns > 1:
			// A look flatters whoever moves last in it, so take the mean with the one before.
			for i := range next.guesses {
				next.guesses[i].seeds -= (next.best - previous.best) / 2
			}
		}
		report(turns, next.guesses)
		if turns > 2 && next.nodes == previous.nodes { // every line has ended the game
			return
		}
		previous = next
	}
}

// look is the level search's score of each move.
type look struct {
	guesses  []guess
	best     int
	nodes    uint64
	cutShort bool
}

func lookAtEach(ctx context.Context, game *mancala.Game, turns int, deadline time.Time) (look, error) {
	l, legal := look{best: -mancala.MaxTotalSeeds}, game.Legal()
	for i, move := range legal {
		if err := game.Play(move); err != nil {
			return l, err
		}
		request, sign := lookahead.Request{Turns: turns, Time: time.Until(deadline)}, 1
		if game.Position().Turn() != move.Side() {
			request.Turns, sign = turns-1, -1
		}
		if turns == 1 { // one turn can be endless, and every move needs a figure
			request.Time /= time.Duration(len(legal) - i)
		} else if l.cutShort || request.Time <= 0 {
			game.Undo()
			return look{cutShort: true}, nil
		}
		g := guess{game.Position().Lead(move.Side()), []mancala.Move{move}}
		if !game.Over() && request.Turns > 0 {
			result, err := lookahead.Search(ctx, game, request)
			if err != nil {
				return l, err
			}
			g = guess{sign * result.Score, append(g.line, result.Lines[0]...)}
			l.nodes, l.cutShort = l.nodes+result.Nodes, l.cutShort || result.TimedOut
		}
		game.Undo()
		l.guesses, l.best = append(l.guesses, g), max(l.best, g.seeds)
	}
	return l, nil
}
