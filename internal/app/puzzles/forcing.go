package puzzles

import (
	"context"
	"math"
	"slices"

	"github.com/sower/sower/internal/order"
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/lookahead"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// forcingNodes is the most that the search of one move may take. Only long chains of extra moves
// need more, and no person could follow those.
const forcingNodes = 150_000

// forcingSearch finds what the player can force within a tactic's turns, against every defence.
// The games that it is given start at the tactic's position.
type forcingSearch struct {
	ctx   context.Context
	turns int  // the player's
	claim bool // whether it looks for a claim, or for seeds
}

// turnsLeft counts both sides' turns up to the reply to the player's last, including the turn
// under way.
func (s forcingSearch) turnsLeft(game *mancala.Game) int {
	left, mover := 2*s.turns, game.Position().Turn()
	for _, move := range slices.Backward(game.Moves()) {
		if move.Side() != mover {
			left, mover = left-1, move.Side()
		}
	}
	return left
}

// isFinished reports whether a game has come to the point where the tactic is judged.
func (s forcingSearch) isFinished(game *mancala.Game) bool {
	return game.Over() || s.turnsLeft(game) <= 0 || s.claim && hasClaim(game.Position(), game.Start().Turn())
}

// options returns each legal move, of either side, with its value to the player and, unless it
// looks for a claim, the play that follows. It returns none if the search was cut short.
func (s forcingSearch) options(game *mancala.Game) (options []Option) {
	for _, move := range game.Legal() {
		_ = game.Play(move) // it is legal
		value, line, complete := s.value(game)
		if game.Undo(); !complete {
			return nil
		}
		options = append(options, Option{move, solve.Bounds{Lower: value, Upper: value}, mancala.FormatMoves(line)})
	}
	return options
}

func (s forcingSearch) value(game *mancala.Game) (value int, line []mancala.Move, complete bool) {
	player := game.Start().Turn()
	if s.claim {
		if forcesClaim(game, player, s.turnsLeft(game)) {
			value = 1
		}
		return value, nil, control.Err(s.ctx) == nil
	}
	if s.isFinished(game) {
		return seedsWon(game), nil, true
	} else if game.Rules().FourRows() {
		return s.valueByCount(game)
	}
	result, err := lookahead.Search(s.ctx, game, lookahead.Request{Turns: s.turnsLeft(game), Time: math.MaxInt64, Nodes: forcingNodes})
	if err != nil || result.TimedOut {
		return 0, nil, false
	} else if game.Position().Turn() != player {
		result.Score = -result.Score
	}
	return result.Score - game.Start().Lead(player), result.Lines[0], true
}

// forces reports whether the player reaches a value after a legal move.
func (s forcingSearch) forces(game *mancala.Game, move mancala.Move, least int) bool {
	_ = game.Play(move)
	defer game.Undo()
	value, _, complete := s.value(game)
	return complete && value >= least
}

// replyThatStopsClaim answers a wrong move with the reply that takes the most among those after
// which the player cannot force a claim in time. It is no move if the game is over.
func (s forcingSearch) replyThatStopsClaim(game *mancala.Game, wrong mancala.Move) mancala.Move {
	_ = game.Play(wrong) // it is legal
	defer game.Undo()
	for _, reply := range greediestFirst(game) {
		if !s.forces(game, reply, 1) {
			return reply
		}
	}
	return mancala.Move{}
}

// forcesClaim reports whether the player has a claim after some turns of both sides, whatever the
// opponent does.
func forcesClaim(game *mancala.Game, player mancala.Side, turns int) bool {
	mover := game.Position().Turn()
	if claimed := hasClaim(game.Position(), player); claimed || game.Over() || turns <= 0 || turns == 1 && mover != player {
		return claimed
	}
	for _, move := range game.Legal() {
		_ = game.Play(move) // it is legal
		left := turns
		if game.Position().Turn() != mover {
			left--
		}
		forced := forcesClaim(game, player, left)
		if game.Undo(); forced == (mover == player) {
			return forced
		}
	}
	return mover != player
}

// hasClaim reports whether a side has claimed a pit in the other's row.
func hasClaim(position mancala.Position, side mancala.Side) bool {
	for pit := range position.Pits() {
		if position.Claimed(side.Other(), pit) {
			return true
		}
	}
	return false
}

// leadAfter returns the mover's lead after a legal move.
func leadAfter(game *mancala.Game, move mancala.Move) int {
	_ = game.Play(move)
	defer game.Undo()
	return game.Position().Lead(move.Side())
}

// greediestFirst returns the legal moves, those that gain the most at once first.
func greediestFirst(game *mancala.Game) []mancala.Move {
	moves := game.Legal()
	leads := make(map[mancala.Move]int, len(moves))
	for _, move := range moves {
		leads[move] = leadAfter(game, move)
	}
	order.Stable(moves, func(a, b mancala.Move) int { return leads[b] - leads[a] })
	return moves
}
