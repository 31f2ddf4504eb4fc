package game

import (
	"slices"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// This file has the actions of a private game, which is played on one device.

func (s *State) move(token string) error {
	first := len(s.Board.Moves()) == 0
	move, err := s.Board.ParseMove(token)
	if err == nil {
		err = s.Board.Play(move)
	}
	if err != nil {
		return err
	}
	if first {
		s.Seats[0].MovedBy, s.Seats[1].MovedBy = "", ""
	}
	s.noteMover(move)
	s.passSwap()
	s.Undone = nil
	return nil
}

// resigner is the side that gives up unless told otherwise: the person's, or the side to move
// if both or neither are people.
func (s *State) resigner() mancala.Side {
	side := s.turn()
	if !s.Seats[side].IsHuman() && s.Seats[side.Other()].IsHuman() {
		return side.Other()
	}
	return side
}

func (s *State) canUndo() bool {
	for i, move := range s.Board.Moves() {
		if s.undoStopsAt(s.PlayerOf(i, move)) {
			return true
		}
	}
	return s.endedAfterMoves() || s.Swap == model.SwapTaken || s.Swap == model.SwapDeclined
}

// undo goes back by one move if two computers play. An answer to the swap counts as a move.
func (s *State) undo() error {
	if !s.canUndo() {
		return errNothingToUndo
	}
	s.noteHelp()
	if s.endedAfterMoves() {
		s.Board.Undo()
		return nil
	}
	for _, move := range slices.Backward(s.Board.Moves()) {
		if s.swapWasLast() {
			if s.reopenSwap(); s.undoStopsAt(s.turn()) {
				break
			}
		}
		s.Board.Undo()
		s.Undone = slices.Insert(s.Undone, 0, move)
		if s.undoStopsAt(move.Side()) {
			break
		}
	}
	return nil
}

func (s *State) canRedo() bool { return (len(s.Undone) > 0 || s.redoesSwap()) && !s.Board.Over() }

func (s *State) redoesSwap() bool { return s.Swap == model.SwapUndone && s.isAtSwap() }

func (s *State) redo() error {
	if !s.canRedo() {
		return i18n.NewError("nothing-to-redo", nil)
	}
	for {
		if err := s.redoOne(); err != nil || !s.canRedo() || s.undoStopsAt(s.turn()) {
			return err
		}
	}
}

func (s *State) redoOne() error {
	if s.redoesSwap() {
		return s.answerSwap(true)
	}
	if s.Swap == model.SwapDeclined {
		s.passSwap()
	}
	if err := s.Board.Play(s.Undone[0]); err != nil {
		return err
	}
	if s.Undone = s.Undone[1:]; len(s.Undone) > 0 {
		s.Board.Resume() // if this repeats a position, its players went on from here
	}
	return nil
}

// undoStopsAt reports whether undo and redo stop at a side's turn.
func (s *State) undoStopsAt(side mancala.Side) bool {
	return s.Seats[side].IsHuman() || !s.Seats[side.Other()].IsHuman()
}

// endedAfterMoves reports whether the game ended by something other than a move.
func (s *State) endedAfterMoves() bool {
	return s.Board.Ending().ByPlayers() || s.Board.Ending() == mancala.Majority && !s.Board.Rules().Options().Majority
}

// setSeat changes who plays a side. The owner takes over a side that the computer gives up.
func (s *State) setSeat(side mancala.Side, wanted model.Seat) error {
	wanted, err := CheckSeat(wanted)
	if err != nil {
		return err
	}
	if s.Board.Over() {
		return errAlreadyOver
	}
	seat := &s.Seats[side]
	replaced := seat.MovedBy != "" && wanted.Player != seat.Player
	switch {
	case !wanted.IsHuman():
		seat.Person = ""
	case !seat.IsHuman():
		seat.Person = s.Owner
	}
	seat.Player, seat.Name = wanted.Player, wanted.Name
	if replaced {
		s.noteHelp()
	}
	return nil
}

// soleComputer returns the computer's side, if it is playing against a person.
func (s *State) soleComputer() (mancala.Side, bool) {
	side := s.resigner().Other()
	return side, !s.Board.Over() && !s.Seats[side].IsHuman() && s.Seats[side.Other()].IsHuman()
}

// agree needs the consent of a computer that is playing against a person.
func (s *State) agree(computerConsents bool) error {
	if _, asked := s.soleComputer(); asked && !computerConsents {
		return i18n.NewError("offer-refused", nil)
	}
	return s.Board.Agree()
}
