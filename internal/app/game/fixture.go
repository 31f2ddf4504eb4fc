package game

import (
	"time"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// This file has the games that an event or a club arranges.

var errInEvent = i18n.NewError("not-in-event", nil)

// Fixture is the terms of an arranged game.
type Fixture struct {
	ID    string
	Rules string
	Clock model.TimeControl // the zero value for none
	Rated bool
	Seats [2]model.Seat
	// Event and Club are as in [model.Live]. Title and Round go in the game's record.
	Event, Club  string
	Title, Round string
	// Wait is how long a game with a clock waits for its players.
	Wait time.Duration
}

// CheckRated refuses to rate games under other rules than a named game's own.
func CheckRated(rules mancala.Rules) error {
	if rules = rules.Simplified(); rules != rules.Base() {
		return i18n.NewError("rated-usual-rules", nil)
	}
	return nil
}

// Begin returns the game before its first move.
func (f Fixture) Begin(now Time) (*State, error) {
	board, err := Spec{Rules: f.Rules}.Play()
	if err != nil {
		return nil, err
	}
	live := model.Live{Paired: true, Rated: f.Rated, Clock: fullClock(f.Clock), Event: f.Event, Club: f.Club}
	live.Clock.AbortAt = now.Clock + f.Wait.Milliseconds()
	return newShared(f.ID, board, f.Seats, now, live), nil
}

// Arrive notes that a player has come to an event's game, and so wins if the other does not.
func Arrive() Action {
	return Action{private: onlyBetweenFriends, anyRevision: true, shared: func(s *State, side mancala.Side, _ Time) error {
		if s.awaits(side) {
			s.Live.Came[side] = true
		}
		return nil
	}}
}

// awaits reports whether an event's game has yet to hear from a side.
func (s *State) awaits(side mancala.Side) bool {
	return s.Live.Event != "" && !s.Over() && !s.Live.Came[side] && !s.hasMoved(side)
}

// abortWithout aborts the game because one side is not there.
func (s *State) abortWithout(absent mancala.Side) {
	if s.Live.Event != "" {
		s.Live.Came[absent], s.Live.Came[absent.Other()] = false, !s.awaits(absent.Other())
	}
	s.aborted = true
}

// CallOff returns an event's game as aborted, however far it has got, or the same State if it is over.
func (s *State) CallOff(now Time) (*State, error) {
	if s.Over() {
		return s, nil
	}
	return s.advance(now, func(next *State) error {
		next.aborted, next.Live.Came = true, [2]bool{true, true} // so that it is nobody's forfeit
		return nil
	})
}
