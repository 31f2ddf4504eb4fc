package game

import (
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// This file has what needs both friends' consent: draws, stopping, takebacks and the rematch.

// Propose makes an offer or, if the opponent has made the same one, accepts it.
func Propose(kind model.Proposal) Action {
	return Action{private: onlyBetweenFriends, shared: func(s *State, side mancala.Side, now Time) error {
		live, own := &s.Live, model.Offer{Kind: kind, By: side.String()}
		switch {
		case s.IsWaiting():
			return errNotJoined
		case live.Event != "" && (kind == model.RematchProposal || kind == model.TakebackProposal):
			return errInEvent
		case kind == model.RematchProposal && (!s.Board.Over() || live.Rematch != "" || s.outcome() == "" || s.Match.Continued):
			return i18n.NewError("no-rematch", nil)
		case kind != model.RematchProposal && s.Board.Over():
			return errAlreadyOver
		case kind == model.RematchProposal && s.Seats[side.Other()].Person == "":
			return model.ErrUnavailable
		case kind == model.TakebackProposal && live.Rated:
			return i18n.NewError("rated-no-takeback", nil)
		case live.Offer == model.Offer{Kind: kind, By: side.Other().String()}:
			live.Offer, live.Declined = model.Offer{}, model.Offer{}
			return s.accept(kind, side.Other(), now)
		case kind == model.TakebackProposal && !s.canTakeBack(side):
			return errNothingToUndo
		case live.Declined == own && kind == model.RematchProposal:
			return i18n.NewError("rematch-declined", nil)
		case live.Declined == own:
			return i18n.NewError("offer-declined", nil)
		}
		live.Offer = own
		return nil
	}}
}

func (s *State) accept(kind model.Proposal, proposer mancala.Side, now Time) error {
	switch kind {
	case model.DrawProposal:
		return s.Board.AgreeDraw()
	case model.StopProposal:
		return s.Board.Agree()
	case model.TakebackProposal:
		for s.Board.Undo() && s.turn() != proposer {
			continue
		}
		s.restoreClock(now)
	case model.RematchProposal:
		s.Live.Rematch = model.NewID()
	}
	return nil
}

// Decline refuses the opponent's offer, or withdraws the caller's own, which can then be made again.
func Decline() Action {
	return Action{private: onlyBetweenFriends, shared: func(s *State, side mancala.Side, _ Time) error {
		if s.Live.Offer.By == side.Other().String() {
			s.Live.Declined = s.Live.Offer
		}
		s.Live.Offer = model.Offer{}
		return nil
	}}
}

// score returns each side's half points from this game or match, if it has a result, and those before it.
func (s *State) score() [2]int {
	score, winner := s.Live.Score, s.outcome()
	for _, side := range Sides {
		score[side] += halfPoints(winner, side)
	}
	return score
}

// HalfPoints returns 2 if a side has won, 1 for a draw, and otherwise 0.
func (s *State) HalfPoints(side mancala.Side) int { return halfPoints(s.Board.Winner(), side) }

func halfPoints(winner mancala.Winner, side mancala.Side) int {
	switch string(winner) {
	case side.String():
		return 2
	case string(mancala.Draw):
		return 1
	}
	return 0
}

// Rematch returns the game or match that both friends have agreed to play next, in which the other one begins.
func (s *State) Rematch(now Time) (*State, error) {
	board, err := mancala.NewGameFrom(s.Board.Rules(), s.RematchStart())
	if err != nil {
		return nil, err
	}
	next := newShared(s.Live.Rematch, board, s.Seats, now, model.Live{
		Paired: s.Live.Paired, Rated: s.Live.Rated, Club: s.Live.Club, Clock: fullClock(s.Live.Clock.TimeControl), Score: s.score(),
	})
	if s.RematchChangesSides() {
		next.exchangeSeats()
	}
	next.Unrated, next.Swap = s.Unrated, s.SwapOption()
	if terms := s.MatchTerms(); terms != nil {
		err = next.BeginMatch(*terms)
	}
	return next, err
}
