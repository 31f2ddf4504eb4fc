package puzzles

import (
	"context"
	"slices"
	"strconv"

	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/search/bao"
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/mancala"
)

// This file has the searches that tactics use on four rows. What is shipped depends only on the
// exact values of searches that count seeds, so a newly trained net cannot make it untrue.

const (
	// gameValue is what winning the game is worth in a tactic: more than all the seeds.
	gameValue = 100
	// clearChances is how many points of winning chances make one move the expert's clear choice.
	clearChances = 10
)

// seedsWon returns how many seeds the first player of a game has won since its start. On four rows
// a captured seed changes sides, and so moves the lead by 2.
func seedsWon(game *mancala.Game) int {
	start := game.Start()
	player := start.Turn()
	switch {
	case !start.FourRows():
		return game.Position().Lead(player) - start.Lead(player)
	case !game.Over():
		return (game.Position().Lead(player) - start.Lead(player)) / 2
	case game.Winner() == mancala.Draw:
		return -start.Lead(player) / 2
	case hasWon(game, player):
		return gameValue
	}
	return -gameValue
}

func hasWon(game *mancala.Game, side mancala.Side) bool {
	return string(game.Winner()) == side.String()
}

// bestByCount returns the moves that leave the most seeds after some turns of both sides, in the
// order of the legal moves. It returns none if the context has ended.
func bestByCount(ctx context.Context, game *mancala.Game, turns int) []mancala.Move {
	result, _ := bao.Count(ctx, game, bao.CountRequest{Turns: turns})
	return slices.DeleteFunc(game.Legal(), func(move mancala.Move) bool {
		return !slices.ContainsFunc(result.Moves, func(best bao.Counted) bool { return best.Line[0] == move })
	})
}

// valueByCount plays the first of the best moves until the tactic is judged.
func (s forcingSearch) valueByCount(start *mancala.Game) (value int, line []mancala.Move, complete bool) {
	game := start.Clone()
	for !s.isFinished(game) {
		best := bestByCount(s.ctx, game, s.turnsLeft(game))
		if len(best) == 0 {
			return 0, nil, false
		}
		line = append(line, best[0])
		_ = game.Play(best[0]) // it is legal
	}
	return seedsWon(game), line, true
}

// estimatesByCount returns, for each move, half of the lead that it keeps, the best first. It looks
// one turn of each side further for every tenfold of nodes, which is about what that costs.
func estimatesByCount(ctx context.Context, game *mancala.Game, nodes uint64) (estimates []expert.Move) {
	turns := 2 * (len(strconv.FormatUint(nodes, 10)) - 1)
	result, _ := bao.Count(ctx, game, bao.CountRequest{Turns: turns, Each: true}) // callers watch the context
	for _, move := range game.Legal() {
		for _, counted := range result.Moves {
			if counted.Line[0] == move {
				seeds := counted.Score / 2
				if counted.WinIn != 0 {
					seeds = gameValue * max(-1, min(counted.WinIn, 1))
				}
				estimates = append(estimates, expert.Move{Line: counted.Line, Estimate: float64(seeds)})
			}
		}
	}
	order.Stable(estimates, func(a, b expert.Move) int { return int(b.Estimate - a.Estimate) })
	return estimates
}

// chanceEstimates returns the expert's winning chances after each move, in points, the best first.
// It returns none if the search failed.
func (f *tacticFinder) chanceEstimates(ctx context.Context, game *mancala.Game, nodes uint64) (estimates []expert.Move) {
	f.fourRows.Forget()
	result, err := f.fourRows.Search(ctx, game, bao.Request{Nodes: nodes, Each: true})
	if err != nil && control.Err(ctx) == nil {
		f.err = err
	}
	for _, m := range result.Moves {
		estimates = append(estimates, expert.Move{Line: m.Line, Estimate: 100 * m.Chance})
	}
	return estimates
}

// fourRowPuzzle returns the puzzle of a game with no moves, or nil: a win, or else a tactic, or else
// the expert's choice.
func (f *tacticFinder) fourRowPuzzle(ctx context.Context, game *mancala.Game) *Puzzle {
	if win := findWin(ctx, game); win != nil {
		return win.finish(ctx)
	}
	if best, _ := f.confirmedChoice(ctx, game); best != (mancala.Move{}) {
		if tactic := f.tacticFor(ctx, game, best); tactic != nil {
			return tactic
		}
	}
	estimates := f.chanceEstimates(ctx, game, confirmNodes)
	if _, isClear := clearChoice(estimates, clearChances); !isClear {
		return nil
	}
	return expertsChoice(ctx, game, estimates)
}

// fourRowMistake returns the puzzle of a position, if its solution is far better for the player's
// chances than the move that was played.
func (f *tacticFinder) fourRowMistake(ctx context.Context, game *mancala.Game, played mancala.Move) *Puzzle {
	puzzle := f.fourRowPuzzle(ctx, game)
	if puzzle == nil {
		return nil
	}
	estimates := f.chanceEstimates(ctx, game, confirmNodes)
	if chanceLost(game, estimates, played)-chanceLost(game, estimates, puzzle.moves()[0]) < minChanceLost {
		return nil
	}
	return puzzle
}
