package game

import (
	"slices"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

var (
	errAlreadyOver   = i18n.NewError("already-over", nil)
	errNothingToUndo = i18n.NewError("nothing-to-undo", nil)
	errNotYourTurn   = i18n.NewError("not-your-turn", nil)
	errNotJoined     = i18n.NewError("not-joined", nil)
)

// Action is something that a caller does to a game. In a private game they act for both sides,
// and in a game between friends only for their own.
type Action struct {
	private func(s *State) error
	shared  func(s *State, side mancala.Side, now Time) error // nil if it is not allowed there
	// allowStaleRevision accepts it, between friends, from any revision that shows the present board.
	allowStaleRevision bool
	// playsOn makes an imported game's seat the caller's.
	playsOn bool
	// offersStop marks an action that the computer must consent to.
	offersStop bool
	// answersSwap and continues mark [AnswerSwap] and [NextGame].
	answersSwap, continues bool
	// anyRevision accepts it, between friends, whatever has happened since it was asked for.
	anyRevision bool
	// thought is the milliseconds that a mover says they took, or nil.
	thought *int64
}

// Ref names the revision of a game that a request was made from. A request from an old
// revision is refused, so that two windows or processes cannot fork a game.
type Ref struct {
	ID       string `json:"-"`
	Revision int64  `json:"revision" required:"true"`
	// Copy, if set, has the change made to a new analysis of the game. It is an idempotency
	// key: repeating the request makes no second one.
	Copy string `json:"copy"`
}

// CheckRevision refuses a request that was not made from a record's present revision.
func (r Ref) CheckRevision(present int64) error {
	switch {
	case r.Revision < 1:
		return model.BadField("revision")
	case r.Revision != present:
		return model.ErrStale
	}
	return nil
}

// Apply returns the game after an action, or why it is refused.
func (s *State) Apply(action Action, by model.Caller, from Ref, now Time) (*State, error) {
	if s.IsShared() {
		return s.applyShared(action, by, from, now)
	}
	if err := from.CheckRevision(s.Revision); err != nil {
		return nil, err
	}
	if s.Match.Continued && from.Copy == "" { // the next game rests on how this one ended
		return nil, errMatchContinued
	}
	next := s.Next(now.Wall)
	if seat := &next.Seats[s.resigner()]; action.playsOn && seat.IsHuman() && s.ToMove().IsHuman() {
		seat.Person = s.Owner
	}
	if err := action.private(next); err != nil {
		return nil, err
	}
	return next, nil
}

func (s *State) applyShared(action Action, by model.Caller, from Ref, now Time) (*State, error) {
	side, plays := s.SideOf(by)
	if !plays || from.Copy != "" {
		return nil, model.ErrForbidden
	}
	if action.anyRevision || action.allowStaleRevision && from.Revision >= s.Live.BoardRevision {
		from.Revision = max(from.Revision, s.Revision)
	}
	if action.thought != nil {
		now = s.withLag(now, *action.thought)
	}
	switch err := from.CheckRevision(s.Revision); {
	case err != nil:
		return nil, err
	case action.shared == nil:
		return nil, model.ErrForbidden
	case s.timeIsUp(now) && !action.anyRevision: // the timeout comes first
		return nil, model.ErrStale
	case s.aborted && !action.anyRevision:
		return nil, errAlreadyOver
	case action.continues && s.Match.Continued:
		return s, nil
	}
	return s.advance(now, func(next *State) error { return action.shared(next, side, now) })
}

// advance makes the next revision of a game between friends.
func (s *State) advance(now Time, change func(next *State) error) (*State, error) {
	next := s.Next(now.Wall)
	if err := change(next); err != nil {
		return nil, err
	}
	ends, moved, live := next.Over() && !s.Over(), !slices.Equal(s.Board.Moves(), next.Board.Moves()), &next.Live
	if ends && !moved {
		live.Clock.Left = s.timeLeft(now)
	}
	if ends {
		live.Clock.Since, live.Clock.AbortAt, live.Offer, live.Declined = 0, 0, model.Offer{}, model.Offer{}
	}
	if ends || moved {
		live.BoardRevision = next.Revision
	}
	return next, nil
}

// Move plays a move for the side to move, person or computer, and forgets the undone ones.
func Move(token string) Action {
	return Action{
		private:            func(s *State) error { return s.move(token) },
		shared:             func(s *State, side mancala.Side, now Time) error { return s.moveFor(side, token, now) },
		allowStaleRevision: true, playsOn: true,
	}
}

// TimedMove is [Move] with the milliseconds from when its player saw the position until they chose
// it. What else passed on their clock is refunded, up to an allowance.
func TimedMove(token string, thought int64) Action {
	action := Move(token)
	action.thought = &thought
	return action
}

// Undo takes back a resignation or an agreement, or else goes back to before a person's last
// move. Between friends it proposes a takeback.
func Undo() Action {
	return Action{private: (*State).undo, shared: Propose(model.TakebackProposal).shared}
}

// Redo replays undone moves up to a person's next turn.
func Redo() Action { return Action{private: (*State).redo} }

// Agree stops the game and shares out the rows. Between friends it proposes that. Against the
// computer it is refused: see [State.NeedsConsent].
func Agree() Action { return AgreeWithComputer(false) }

// AgreeWithComputer is [Agree] together with the computer's answer.
func AgreeWithComputer(consents bool) Action {
	return Action{
		private: func(s *State) error { return s.agree(consents) },
		shared:  Propose(model.StopProposal).shared, playsOn: true, offersStop: true,
	}
}

// NeedsConsent reports whether an action is an offer to stop that the computer must answer, and
// which side the computer has. The caller finds the answer, and applies [AgreeWithComputer].
func (s *State) NeedsConsent(action Action) (computer mancala.Side, needed bool) {
	computer, plays := s.soleComputer()
	return computer, plays && action.offersStop
}

// Resign ends the game as a loss for a side. Between friends the side may be left out.
func Resign(named string) Action {
	return Action{
		private: func(s *State) error {
			side, err := ParseSide("side", named)
			if err != nil {
				return err
			}
			return s.Board.Resign(side)
		},
		shared: func(s *State, side mancala.Side, _ Time) error {
			switch {
			case named != "" && named != side.String():
				return model.ErrForbidden
			case s.IsWaiting():
				return errNotJoined
			}
			return s.Board.Resign(side)
		},
		allowStaleRevision: true, playsOn: true,
	}
}

// SetSeats replaces either seat or both while the game is not over. A seat with no player keeps
// the one that it has. A friend can only change their own name.
func SetSeats(seats [2]*model.Seat) Action {
	return Action{
		private: func(s *State) error {
			if seats == [2]*model.Seat{} {
				return model.BadField("south, north")
			}
			for _, side := range Sides {
				if seats[side] == nil {
					continue
				}
				if err := s.setSeat(side, WithPlayer(*seats[side], s.Seats[side].Player)); err != nil {
					return err
				}
			}
			return nil
		},
		shared: func(s *State, side mancala.Side, _ Time) error {
			if seats[side] == nil || seats[side.Other()] != nil || !WithPlayer(*seats[side], model.Human).IsHuman() {
				return model.ErrForbidden
			}
			if s.Live.Paired || s.Seats[side].Account { // free text would be a way to write to strangers
				return model.ErrForbidden
			}
			return s.setSeat(side, WithPlayer(*seats[side], model.Human))
		},
	}
}

// ShiftLevels makes Sower's own players some levels stronger, or weaker if steps is negative.
func ShiftLevels(steps int) Action {
	return Action{private: func(s *State) error {
		if !IsLevel(s.Seats[0].Player) && !IsLevel(s.Seats[1].Player) {
			return i18n.NewError("no-computer", nil)
		}
		for _, side := range Sides {
			seat := s.Seats[side]
			if IsLevel(seat.Player) {
				seat.Player = shiftedLevel(seat.Player, steps)
			}
			if err := s.setSeat(side, seat); err != nil {
				return err
			}
		}
		return nil
	}}
}
