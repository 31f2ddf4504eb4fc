package game

import (
	"cmp"
	"crypto/subtle"
	"slices"
	"time"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// This file has the life of a game between friends: the invitation, moves, offers and the rematch.

// Invite returns a new game as one between friends, with the caller on one side and the other free.
func (s *State) Invite(by model.Caller, free mancala.Side, control *model.TimeControl) (*State, error) {
	switch {
	case !s.Seats[free.Other()].IsHuman():
		return nil, model.BadField("player")
	case s.Board.Over():
		return nil, errAlreadyOver
	}
	clock, err := newClock(control)
	if err != nil {
		return nil, err
	}
	invited := *s
	invited.Owner, invited.Live = "", model.Live{Invitation: model.NewSecret(), Inviter: by.Visitor, BoardRevision: 1, Clock: clock}
	invited.Seats[free] = model.Seat{Player: model.Friend, Name: s.Seats[free].Name}
	invited.Seats[free.Other()].Person = by.Person()
	return &invited, nil
}

// FreeSide returns the side that waits for a friend, if any does.
func (s *State) FreeSide() mancala.Side {
	if s.Seats[mancala.South].Player == model.Friend {
		return mancala.South
	}
	return mancala.North
}

// Join seats the caller, who has the invitation's secret, and starts the clock if told to. It
// returns the same State if they have joined already.
func (s *State) Join(by model.Caller, secret, name string, startClock bool, now Time) (*State, error) {
	seat, err := CheckSeat(model.Seat{Player: model.Human, Name: name})
	if err != nil {
		return nil, err
	}
	seated := func(person string) bool { return s.Seats[0].Person == person || s.Seats[1].Person == person }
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
	}
	return s.advance(now, func(next *State) error {
		seat.Name = cmp.Or(seat.Name, s.Seats[s.FreeSide()].Name)
		if next.Seats[s.FreeSide()] = seat; startClock {
			next.startClock(now)
		}
		return nil
	})
}

func (s *State) moveFor(side mancala.Side, token string, now Time) error {
	move, err := s.Board.ParseMove(token)
	switch {
	case !s.Board.Over() && s.turn() != side:
		return i18n.NewError("not-your-turn", nil)
	case s.IsWaiting():
		return errNotJoined
	case err != nil:
		return err
	}
	if err := s.Board.Play(move); err != nil {
		return err
	}
	s.pressClock(side, now)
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

// Propose makes an offer or, if the opponent has made the same one, accepts it.
func Propose(kind model.Proposal) Action {
	return Action{private: onlyBetweenFriends, shared: func(s *State, side mancala.Side, _ Time) error {
		live, own := &s.Live, model.Offer{Kind: kind, By: side.String()}
		switch {
		case s.IsWaiting():
			return errNotJoined
		case kind == model.RematchProposal && (!s.Board.Over() || live.Rematch != ""):
			return i18n.NewError("no-rematch", nil)
		case kind != model.RematchProposal && s.Board.Over():
			return errAlreadyOver
		case live.Offer == model.Offer{Kind: kind, By: side.Other().String()}:
			live.Offer = model.Offer{}
			return s.accept(kind, side.Other())
		case kind == model.TakebackProposal && !s.hasMoved(side):
			return errNothingToUndo
		case live.Declined == own:
			return i18n.NewError("offer-declined", nil)
		}
		live.Offer = own
		return nil
	}}
}

func (s *State) accept(kind model.Proposal, proposer mancala.Side) error {
	switch kind {
	case model.DrawProposal:
		return s.Board.AgreeDraw()
	case model.StopProposal:
		return s.Board.Agree()
	case model.TakebackProposal:
		for s.Board.Undo() && s.turn() != proposer {
			continue
		}
		times := s.Live.Clock.Times
		s.Live.Clock.Times = times[:min(len(times), len(s.Board.Moves()))]
	case model.RematchProposal:
		s.Live.Rematch = model.NewID()
	}
	return nil
}

// Decline refuses the opponent's offer, or withdraws the caller's own.
func Decline() Action {
	return Action{private: onlyBetweenFriends, shared: func(s *State, _ mancala.Side, _ Time) error {
		if live := &s.Live; live.Offer != (model.Offer{}) {
			live.Declined, live.Offer = live.Offer, model.Offer{}
		}
		return nil
	}}
}

// Rematch returns the game that both friends have agreed to play next, with the sides swapped.
func (s *State) Rematch(now time.Time) (*State, error) {
	board, err := mancala.NewGameFrom(s.Board.Rules(), s.Board.Start())
	if err != nil {
		return nil, err
	}
	return &State{Board: board, Header: model.Header{
		ID: s.Live.Rematch, Kind: model.Played, Revision: 1, Created: now, Updated: now, Unrated: s.Unrated,
		Seats: [2]model.Seat{s.Seats[mancala.North], s.Seats[mancala.South]},
		Live:  model.Live{BoardRevision: 1, Clock: fullClock(s.Live.Clock.TimeControl)},
	}}, nil
}
