package game

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// This file has the swap, or pie rule: after the first whole turn, the second player may take over
// the first player's side in place of moving. It changes the seats, and never the board.

// SwapStatus is how the swap stands in a game that has it.
type SwapStatus struct {
	// Open says that the side to move may swap now. Making a move declines it.
	Open  bool `json:"open"`
	Taken bool `json:"taken"`
	// Answered says that it has just been taken or declined, and nobody has moved since.
	Answered bool `json:"answered"`
}

func (s *State) swapStatus() *SwapStatus {
	if s.Swap == "" {
		return nil
	}
	return &SwapStatus{s.SwapIsOpen(), s.Swap == model.SwapTaken, s.swapWasLast() && !s.Over()}
}

// SwapOption returns the Swap with which another game like this one begins.
func (s *State) SwapOption() model.Swap {
	if s.Swap == "" {
		return ""
	}
	return model.SwapAllowed
}

// firstTurnLength returns how many moves the first turn had, or 0 while it lasts.
func (s *State) firstTurnLength() int {
	moves, opener := s.Board.Moves(), s.Board.Start().Turn()
	if at := slices.IndexFunc(moves, func(move mancala.Move) bool { return move.Side() != opener }); at >= 0 {
		return at
	} else if s.turn() == opener {
		return 0
	}
	return len(moves)
}

// HasHadFirstTurn reports whether the game has got as far as a swap.
func (s *State) HasHadFirstTurn() bool { return s.firstTurnLength() > 0 }

// isAtSwap is never so in a later round, where a swap would hand over the seeds of the earlier ones.
func (s *State) isAtSwap() bool {
	return s.Swap != "" && !s.isLaterRound() && s.HasHadFirstTurn() && s.firstTurnLength() == len(s.Board.Moves())
}

// SwapIsOpen reports whether the side to move may swap.
func (s *State) SwapIsOpen() bool {
	return (s.Swap == model.SwapAllowed || s.Swap == model.SwapUndone) && !s.Over() && s.isAtSwap()
}

// swapWasLast reports whether an answer to the swap is the last thing that a player did.
func (s *State) swapWasLast() bool {
	return (s.Swap == model.SwapTaken || s.Swap == model.SwapDeclined) && s.isAtSwap()
}

// AnswerSwap takes the first player's side, or declines to. The computer gives its own answer,
// whatever this one is: see [State.AsksComputerToSwap].
func AnswerSwap(take bool) Action {
	return Action{
		private: func(s *State) error {
			if take || s.Swap == model.SwapUndone {
				s.Undone = nil
			}
			return s.answerSwap(take)
		},
		shared: func(s *State, side mancala.Side, now Time) error {
			if s.SwapIsOpen() && s.turn() != side {
				return errNotYourTurn
			}
			err := s.answerSwap(take)
			s.Live.BoardRevision = s.Revision
			s.runClock(now)
			return err
		},
		allowStaleRevision: true, playsOn: true, answersSwap: true,
	}
}

// AsksComputerToSwap reports whether an action is an answer that one of Sower's levels must give.
// The caller finds it, and applies [AnswerSwap] with it.
func (s *State) AsksComputerToSwap(action Action) bool {
	return action.answersSwap && s.SwapIsOpen() && IsLevel(s.ToMove().Player)
}

func (s *State) answerSwap(take bool) error {
	if !s.SwapIsOpen() {
		return i18n.NewError("no-swap", nil)
	}
	if s.Swap = model.SwapDeclined; take {
		s.Swap = model.SwapTaken
		s.exchangeSeats()
	}
	return nil
}

// reopenSwap takes back the answer.
func (s *State) reopenSwap() {
	if s.Swap != model.SwapTaken {
		s.Swap = model.SwapAllowed
		return
	}
	s.Swap = model.SwapUndone
	s.exchangeSeats()
}

// passSwap follows a new move, which settles a swap that was not taken.
func (s *State) passSwap() {
	if s.Swap != model.SwapTaken {
		s.Swap = s.SwapOption()
	}
}

// PlayerOf returns the side at which the player who made one of the moves now sits.
func (s *State) PlayerOf(index int, move mancala.Move) mancala.Side {
	if s.Swap == model.SwapTaken && move.Side() == s.Board.Start().Turn() && index < s.firstTurnLength() {
		return move.Side().Other()
	}
	return move.Side()
}

// canTakeBack reports whether a friend has a move to take back. A swap between friends is final.
func (s *State) canTakeBack(side mancala.Side) bool {
	moves := s.Board.Moves()
	if s.Swap == model.SwapTaken {
		moves = moves[s.firstTurnLength():]
	}
	return slices.ContainsFunc(moves, func(move mancala.Move) bool { return move.Side() == side })
}

// exchangeSeats has the players change sides, with all that is theirs.
func (s *State) exchangeSeats() {
	live := &s.Live
	s.Seats[0], s.Seats[1] = s.Seats[1], s.Seats[0]
	live.Score[0], live.Score[1] = live.Score[1], live.Score[0]
	live.Clock.Left[0], live.Clock.Left[1] = live.Clock.Left[1], live.Clock.Left[0]
	live.Offer, live.Declined = model.Offer{}, model.Offer{}
	remarks := s.remarks()
	live.Chat = ""
	for _, remark := range remarks {
		side, _ := ParseSide("", remark.By) // Say wrote it
		live.Chat = strings.TrimSpace(live.Chat + " " + side.Other().String() + ":" + string(remark.Phrase))
	}
}
