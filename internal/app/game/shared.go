package game

import (
	"cmp"
	"crypto/subtle"
	"slices"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// This file has the life of a game between friends: the invitation or the pairing, and the moves.

// Invite returns a new game as one between friends, with the caller on one side and the other free.
func (s *State) Invite(by model.Caller, free mancala.Side, control *model.TimeControl) (*State, error) {
	switch {
	case !s.Seats[free.Other()].IsHuman():
		return nil, model.BadField("player")
	case s.Board.Over():
		return nil, errAlreadyOver
	}
	var clock model.Clock
	if control != nil {
		if err := CheckTimeControl(*control); err != nil {
			return nil, err
		}
		clock = fullClock(*control)
	}
	invited := *s
	invited.Owner, invited.Live = "", model.Live{Invitation: model.NewSecret(), Inviter: by.Visitor, BoardRevision: 1, Clock: clock}
	invited.Seats[free] = model.Seat{Player: model.Friend, Name: s.Seats[free].Name}
	invited.Seats[free.Other()] = WithAccount(s.Seats[free.Other()], by.Account)
	invited.Seats[free.Other()].Person = by.Person()
	return &invited, nil
}

// WithAccount returns a seat under the name of its person's account, if they have one.
func WithAccount(seat model.Seat, name string) model.Seat {
	if name != "" {
		seat.Name, seat.Account = name, true
	}
	return seat
}

func newShared(id string, board *mancala.Game, seats [2]model.Seat, now Time, live model.Live) *State {
	live.BoardRevision = 1
	s := &State{Board: board, Header: model.Header{ID: id, Kind: model.Played, Revision: 1, Created: now.Wall, Updated: now.Wall, Seats: seats, Live: live}}
	s.runClock(now)
	return s
}

// FreeSide returns the side that waits for a friend, if any does.
func (s *State) FreeSide() mancala.Side {
	if s.Seats[mancala.South].Player == model.Friend {
		return mancala.South
	}
	return mancala.North
}

// Join seats the caller, who has the invitation's secret. It returns the same State if they have joined already.
func (s *State) Join(by model.Caller, secret, name string, now Time) (*State, error) {
	seat, err := CheckSeat(model.Seat{Player: model.Human, Name: name})
	if err != nil {
		return nil, err
	}
	seated := func(person string) bool { return s.Seats[0].Person == person || s.Seats[1].Person == person }
	seat = WithAccount(seat, by.Account)
	seat.Person, seat.Guest = by.Person(), !by.HasLibrary()
	if ownerInvited := seated(model.OwnerID) && !seated(s.Live.Inviter); ownerInvited && by.Role == model.Owner {
		seat.Person, seat.Guest = by.Visitor, true // a second browser on the owner's device
	}
	switch {
	case by.Visitor == "" || s.Live.Invitation == "" || subtle.ConstantTimeCompare([]byte(secret), []byte(s.Live.Invitation)) != 1:
		return nil, i18n.NewError("bad-invitation", nil)
	case by.Visitor == s.Live.Inviter:
		return nil, i18n.NewError("own-invitation", nil)
	case seated(seat.Person):
		return s, nil
	case !s.IsWaiting():
		return nil, i18n.NewError("invitation-used", nil)
	case s.aborted:
		return nil, errAlreadyOver
	}
	return s.advance(now, func(next *State) error {
		seat.Name = cmp.Or(seat.Name, s.Seats[s.FreeSide()].Name)
		next.Seats[s.FreeSide()] = seat
		return nil
	})
}

func (s *State) moveFor(side mancala.Side, token string, now Time) error {
	move, err := s.Board.ParseMove(token)
	switch {
	case !s.Board.Over() && s.turn() != side:
		return errNotYourTurn
	case s.IsWaiting():
		return errNotJoined
	case err != nil:
		return err
	}
	left := s.timeLeft(now)
	if err := s.Board.Play(move); err != nil {
		return err
	}
	s.passSwap()
	s.pressClock(side, left, now)
	ownDrawOffer := model.Offer{Kind: model.DrawProposal, By: side.String()} // which may come with a move
	if s.Live.Declined = (model.Offer{}); s.Live.Offer != ownDrawOffer {
		s.Live.Offer = model.Offer{}
	}
	return nil
}

func (s *State) hasMoved(side mancala.Side) bool {
	return slices.ContainsFunc(s.Board.Moves(), func(move mancala.Move) bool { return move.Side() == side })
}

func onlyBetweenFriends(*State) error { return i18n.NewError("not-between-friends", nil) }
