// Package game is the state machine of a game in progress, whether its seats are people, levels
// or both. It does no I/O and reads no clock: a [State] and an [Action] give the next State, at
// a time that the caller passes in.
package game

import (
	"slices"
	"time"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
)

// abandonedAfter is how long a visitor's unused board or invitation is kept.
const abandonedAfter = 7 * 24 * time.Hour

// Sides are South and North.
var Sides = [...]mancala.Side{mancala.South, mancala.North}

// State is a game with its moves replayed. Its methods return new states and leave it as it
// is, so goroutines can share one.
type State struct {
	model.Header
	Board  *mancala.Game
	Undone []mancala.Move // in the order that redo plays them

	aborted bool
}

// Over reports whether the game has a result or was aborted.
func (s *State) Over() bool { return s.aborted || s.Board.Over() }

// IsAborted reports whether the game was called off.
func (s *State) IsAborted() bool { return s.aborted }

func (s *State) ending() mancala.Ending {
	if s.aborted {
		return model.Aborted
	}
	return s.Board.Ending()
}

// Time is the moment of a change.
type Time struct {
	Wall  time.Time
	Clock int64 // clock time in milliseconds, which only a game with a clock needs; see [model.Heartbeat]
	// Refund is the milliseconds before Clock that the side to move is not charged for.
	Refund int64
}

// New returns a person's private game, with a new ID. Its seats hold nobody yet.
func New(owner string, board *mancala.Game, seats [2]model.Seat, now time.Time) (s *State, err error) {
	s = &State{
		Header: model.Header{ID: model.NewID(), Owner: owner, Kind: model.Played, Revision: 1, Created: now, Updated: now},
		Board:  board.Clone(),
	}
	for side, seat := range seats {
		if s.Seats[side], err = CheckSeat(seat); err != nil {
			return nil, err
		}
	}
	for _, move := range board.Moves() {
		s.noteMover(move)
	}
	return s, nil
}

// Replay rebuilds a stored game from its moves, and reports whether they lead to its stored end.
func Replay(stored model.Game) (*State, bool) {
	board, err := Spec{Rules: stored.Rules, Position: stored.Start, Moves: string(stored.Moves), PlayedOn: stored.Ending != mancala.Repetition}.Play()
	if err != nil || stored.Rules == "" || stored.Start == "" {
		return nil, false
	}
	undone, err := stored.Undone.Parse()
	state := &State{stored.Header, board, undone, stored.Ending == model.Aborted}
	if err != nil || endAsStored(board, stored) != nil || state.ending() != stored.Ending || board.Position().String() != stored.Position {
		return nil, false
	}
	return state, true
}

// endAsStored brings about the endings that the moves alone do not.
func endAsStored(board *mancala.Game, stored model.Game) error {
	loser := mancala.South
	if stored.Winner == mancala.SouthWins {
		loser = mancala.North
	}
	switch stored.Ending {
	case mancala.Resignation:
		return board.Resign(loser)
	case mancala.Forfeit:
		return board.Forfeit(loser)
	case mancala.Timeout:
		return board.LoseOnTime(loser)
	case mancala.DrawAgreed:
		return board.AgreeDraw()
	case mancala.Agreement:
		return board.Agree()
	case mancala.Majority:
		board.ClaimMajority() // unless the rules have ended it
	default:
	}
	return nil
}

// Stored returns the game as a store keeps it.
func (s *State) Stored() model.Game {
	moves := s.Board.Moves()
	return model.Game{
		Header: s.Header, Rules: s.Board.Rules().String(), Start: s.Board.Start().String(),
		Moves: model.MovesOf(moves), Undone: model.MovesOf(s.Undone),
		Position: s.Board.Position().String(), MoveCount: len(moves), Ending: s.ending(), Winner: s.Board.Winner(),
		Deadline: s.deadline(),
	}
}

func (s *State) deadline() model.Deadline {
	switch {
	case s.timeout() != 0:
		return model.Deadline{Kind: s.Venue().Timeout(), Due: s.timeout()}
	case s.aborted, s.IsWaiting() && s.Venue() == model.OnHost:
		return s.AbandonedDeadline()
	}
	return model.Deadline{}
}

// AbandonedDeadline returns when the game is removed if it stays unused.
func (s *State) AbandonedDeadline() model.Deadline {
	return model.Deadline{Kind: model.Abandoned, Due: s.Updated.Add(abandonedAfter).UnixMilli()}
}

// Next returns a copy to be changed and saved as the next revision.
func (s *State) Next(now time.Time) *State {
	next := &State{s.Header, s.Board.Clone(), slices.Clone(s.Undone), s.aborted}
	next.Live.Clock.Times = slices.Clone(s.Live.Clock.Times)
	next.Revision, next.Updated = s.Revision+1, now
	return next
}

// AsAnalysis returns a person's new analysis, which has the game's moves and points to it.
func (s *State) AsAnalysis(owner string, now time.Time) *State {
	analysis := s.Next(now)
	analysis.Header = model.Header{
		ID: model.NewID(), Owner: owner, Kind: model.Analysis, Source: s.ID, Revision: 1, Created: now, Updated: now, Unrated: true,
	}
	analysis.aborted = false
	for side, seat := range s.Seats {
		analysis.Seats[side] = model.Seat{Player: seat.Player, Name: seat.Name, MovedBy: seat.MovedBy}
	}
	return analysis
}

// HasBegun reports whether anyone has moved, even if the moves were undone.
func (s *State) HasBegun() bool { return len(s.Board.Moves())+len(s.Undone) > 0 }

// ToMove returns the seat whose turn it is.
func (s *State) ToMove() model.Seat { return s.Seats[s.turn()] }

func (s *State) turn() mancala.Side { return s.Board.Position().Turn() }
