package game

import (
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// This file has the ways in which a game between friends ends because a player is not there.

const (
	// leastAbsence is the fewest milliseconds after which a player can be said to have left.
	leastAbsence = 30_000
	// longestClaimable is the longest clock, in seconds, at which players are expected to stay.
	longestClaimable = 2 * 60 * 60
)

// Presence says, by side, who is following a game, and for how many milliseconds the others are known not to have been.
type Presence struct {
	Here [2]bool
	Away [2]int64
}

func (s *State) canAbort() bool {
	return !s.Over() && !s.IsWaiting() && s.Match.Number() == 1 && (!s.hasMoved(mancala.South) || !s.hasMoved(mancala.North))
}

// Abort calls a game off, with no result, until both sides have moved. A match can be called
// off only in its first game.
func Abort() Action {
	return Action{private: onlyBetweenFriends, allowStaleRevision: true, shared: func(s *State, _ mancala.Side, _ Time) error {
		switch {
		case s.IsWaiting():
			return errNotJoined
		case s.Live.Event != "":
			return errInEvent
		case !s.canAbort():
			return i18n.NewError("too-late-to-abort", nil)
		}
		s.aborted = true
		return nil
	}}
}

// claimWait returns the milliseconds until a side may claim the game, if its opponent is away
// while their clock runs. They must have been for a tenth of the game's time.
func (s *State) claimWait(side mancala.Side, presence Presence, now Time) (wait int64, applies bool) {
	clock, absent := &s.Live.Clock, side.Other()
	applies = clock.IsRealTime() && clock.Seconds <= longestClaimable && clock.Since != 0 && s.turn() == absent && !s.canAbort() && !presence.Here[absent]
	return max(max(leastAbsence, 100*int64(clock.Seconds))-min(presence.Away[absent], s.elapsed(now)), 0), applies
}

// Claim wins, or draws, a game whose other player has left.
func Claim(presence Presence, asDraw bool) Action {
	return Action{private: onlyBetweenFriends, allowStaleRevision: true, shared: func(s *State, side mancala.Side, now Time) error {
		switch wait, applies := s.claimWait(side, presence, now); {
		case !applies || wait > 0:
			return i18n.NewError("no-claim", nil)
		case asDraw:
			return s.Board.AgreeDraw()
		}
		return s.Board.Forfeit(side.Other())
	}}
}

// Withdraw returns the game after a person's account has been closed or deleted: aborted if it
// can be, and otherwise resigned. It returns the same State if the game is over.
func (s *State) Withdraw(person string, now Time) (*State, error) {
	side, plays := s.SideOf(model.Caller{Visitor: person})
	if !plays || s.Over() {
		return s, nil
	}
	return s.advance(now, func(next *State) error {
		if s.canAbort() || s.IsWaiting() {
			next.abortWithout(side)
			next.Live.Came[side.Other()] = s.Live.Event != "" // they have had no chance to
			return nil
		}
		return next.Board.Resign(side)
	})
}

// Rename returns the game with a person's seat under their account's new name. For "" the
// account is gone, and the seat of a finished game is nobody's.
func (s *State) Rename(person, name string) *State {
	side, plays := s.SideOf(model.Caller{Visitor: person})
	if !plays || name == "" && !s.Over() || name != "" && (!s.Seats[side].Account || s.Seats[side].Name == name) {
		return s
	}
	next := s.Next(s.Updated) // which leaves it in its place in the lists
	if next.Seats[side].Name = name; name == "" {
		seat := &next.Seats[side]
		seat.Person, seat.Account, seat.Guest, next.Live.Offer = "", false, true, model.Offer{}
		if next.Live.Inviter == person {
			next.Live.Inviter = ""
		}
	}
	return next
}
