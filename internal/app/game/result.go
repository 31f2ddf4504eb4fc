package game

import (
	"cmp"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
)

// Mixed is the MovedBy of a side for which both a person and the computer have moved, or both a
// bot and a numbered level.
const Mixed = "mixed"

// noteMover records who made a move. Of two levels the weaker is kept, so that raising the
// level in a won game gains nothing.
func (s *State) noteMover(move mancala.Move) {
	switch seat := &s.Seats[move.Side()]; {
	case seat.MovedBy == "" || seat.MovedBy == seat.Player:
		seat.MovedBy = seat.Player
	case seat.MovedBy == Mixed || seat.MovedBy == model.Human || seat.IsHuman():
		seat.MovedBy = Mixed
	default:
		seat.MovedBy = weakerOf(seat.MovedBy, seat.Player)
	}
}

// Result returns the level that the game counts against and the person's outcome, or nothing
// unless a person has played it to its end against the computer, from a fair start.
func (s *State) Result() (level string, outcome model.Outcome) {
	mover := func(side mancala.Side) string { return cmp.Or(s.Seats[side].MovedBy, s.Seats[side].Player) }
	person := mancala.South
	if mover(person) != model.Human {
		person = mancala.North
	}
	level = mover(person.Other())
	counts := s.Kind == model.Played && !s.Unrated && s.Board.Over() && len(s.Board.Moves()) > 0 && HasFairStart(s.Board)
	switch {
	case !counts || mover(person) != model.Human || !IsLevel(level):
		return "", ""
	case s.Board.Winner() == mancala.Draw:
		return level, model.Draw
	case string(s.Board.Winner()) == person.String():
		return level, model.Win
	}
	return level, model.Loss
}

// HasFairStart reports whether a game began from the usual position or a shuffled one.
func HasFairStart(board *mancala.Game) bool { return HasUsualStart(board) || mayBeShuffled(board) }

// HasUsualStart reports whether a game began from its rules' own position, with either side to move.
func HasUsualStart(board *mancala.Game) bool {
	return board.Start().WithTurn(mancala.South) == board.Rules().Start()
}

// mayBeShuffled reports whether [mancala.Rules.ShuffledStart] can give a game's start.
func mayBeShuffled(board *mancala.Game) bool {
	start, usual := board.Start(), board.Rules().Start()
	if start.FourRows() || start.HasClosedPits() {
		return false
	}
	for pit := range start.Pits() {
		if seeds := start.Seeds(mancala.South, pit); seeds != start.Seeds(mancala.North, pit) || seeds == 0 && board.Rules().Seeds() > 1 {
			return false
		}
	}
	return start.Row(mancala.South) == usual.Row(mancala.South) && start.Total() == usual.Total()
}
