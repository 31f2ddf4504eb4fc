// Package lookahead is the search behind the numbered levels: full-width alpha-beta to a
// fixed number of turns, with iterative deepening, killer moves and a null window for
// later moves (PVS). Leaves are scored by the difference of the stores or another
// [Evaluation].
package lookahead

import (
	"context"
	"time"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// Request says how deep to search, and for how long at most.
type Request struct {
	Turns      int
	Evaluation Evaluation
	Time       time.Duration
	Nodes      uint64 // 0 for no limit
	Progress   func(fraction float64, turns int, nodes uint64)
	Report     func(Result) // called after each iteration that is finished
	// Wide uses the wide board even where a packed one fits, to compare the two.
	Wide bool
}

// Result is the deepest iteration that was finished.
type Result struct {
	Score    int              // in seeds, rounded towards zero
	Lines    [][]mancala.Move // one for each move that reaches Score
	Turns    int              // 0 if not even one turn could be searched in full
	Nodes    uint64           // moves made
	TimedOut bool
}

// Search looks ahead in a game that is not over. Its only error is the context's.
func Search(ctx context.Context, game *mancala.Game, request Request) (Result, error) {
	var result Result
	switch kind := packed.KindFor(game.Rules(), game.Position()); {
	case kind == packed.NarrowKind && !request.Wide:
		result = newSearch(ctx, packed.NewNarrow(game.Rules()), game, request).deepen()
	case kind == packed.ToguzKind && !request.Wide:
		result = newSearch(ctx, packed.NewToguz(game.Rules()), game, request).deepen()
	default:
		result = newSearch(ctx, packed.NewWide(game.Rules()), game, request).deepen()
	}
	if err := control.Err(ctx); err != nil {
		return Result{}, err
	}
	return result, nil
}

// deepen searches one turn deeper each time, so that there is an answer whenever the time
// runs out.
func (s *search[P]) deepen() Result {
	var result Result
	for s.turns = 1; s.turns <= s.request.Turns; s.turns++ {
		s.reachedHorizon = false
		score, lines := s.searchRoot()
		if s.stopped && s.turns > 1 {
			break
		}
		result = Result{Score: score / s.seedUnit, Lines: lines, Turns: s.turns}
		if s.stopped {
			result.Turns = 0
			break
		}
		if s.request.Report != nil {
			result.Nodes = s.nodes
			s.request.Report(result)
		}
		if !s.reachedHorizon { // every line ended the game, so more depth would change nothing
			result.Turns = s.request.Turns
			break
		}
	}
	result.Nodes, result.TimedOut = s.nodes, s.stopped
	return result
}

// searchRoot finds the best score and every move that reaches it. When stopped in the
// first iteration, where only one side moves, it returns the best found so far.
func (s *search[P]) searchRoot() (best int, lines [][]mancala.Move) {
	root := &s.stack[0]
	root.count = s.board.Expand(root.position, &root.children)
	root.rank()
	best = -infinity
	for root.tried = 0; root.tried < root.count && (lines == nil || !s.stopped); root.tried++ {
		child := root.next()
		// Scores are whole, so a window from one below the best tells ties apart.
		score := s.scoreMove(0, child, s.turns, s.stores[0], s.stores[1], best-1, infinity)
		if score > best {
			best, lines = score, nil
			root.killer = child.Pit
		}
		if score == best {
			s.extendLine(0, child)
			lines = append(lines, s.moves(root.line))
		}
	}
	return best, lines
}

func (s *search[P]) moves(line []step) []mancala.Move {
	moves := make([]mancala.Move, len(line))
	side := s.mover
	for i, step := range line {
		moves[i] = mancala.NewMove(side, int(step.pit))
		if !step.again {
			side = side.Other()
		}
	}
	return moves
}
