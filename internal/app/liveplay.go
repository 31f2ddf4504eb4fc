package app

import (
	"context"
	"time"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// liveChange is what a request does to a game between friends, for the caller's side.
type liveChange struct {
	apply func(g *savedGame, side mancala.Side, at time.Time) error
	// ofBoard lets it through from any revision that shows the present board.
	ofBoard bool
}

var (
	errNotJoined      = i18n.NewError("not-joined", nil)
	notBetweenFriends = liveChange{apply: func(*savedGame, mancala.Side, time.Time) error { return ErrForbidden }}
)

func liveMove(text string) liveChange {
	return liveChange{ofBoard: true, apply: func(g *savedGame, side mancala.Side, at time.Time) error {
		l := g.live
		move, err := g.play.ParseMove(text)
		switch {
		case !g.play.Over() && g.play.Position().Turn() != side:
			return i18n.NewError("not-your-turn", nil)
		case l.waiting():
			return errNotJoined
		case err != nil:
			return err
		}
		if err := g.play.Play(move); err != nil {
			return err
		}
		if l.Control != nil {
			if g.play.Position().Turn() != side {
				l.Left[side] += 1000 * int64(l.Control.Increment)
			}
			l.Times = append(l.Times, l.Left[side])
			g.startClock(at)
		}
		if l.Declined = (Offer{}); l.Offer.Kind != Drawn || l.Offer.By != side.String() { // a draw may be offered with a move
			l.Offer = Offer{}
		}
		return nil
	}}
}

func liveResign(named string) liveChange {
	return liveChange{ofBoard: true, apply: func(g *savedGame, side mancala.Side, _ time.Time) error {
		switch {
		case named != "" && named != side.String():
			return ErrForbidden
		case g.live.waiting():
			return errNotJoined
		}
		return g.play.Resign(side)
	}}
}

func liveRename(seats [2]*Seat) liveChange {
	return liveChange{apply: func(g *savedGame, side mancala.Side, _ time.Time) error {
		if seats[side] == nil || seats[side.Other()] != nil || !seats[side].or(Human).IsHuman() {
			return ErrForbidden
		}
		return g.setSeat(side, seats[side].or(Human))
	}}
}

// Proposal is something that needs both friends' consent.
type Proposal string

// The proposals.
const (
	Drawn    Proposal = "draw"
	Stop     Proposal = "agree" // each side takes its own row
	Takeback Proposal = "takeback"
	Rematch  Proposal = "rematch"
)

// Offer is a proposal that waits for an answer. The zero value is none.
type Offer struct {
	Kind Proposal `json:"kind"`
	By   string   `json:"by"` // a side
}

// propose makes an offer or, if the opponent has made the same one, carries it out.
func propose(kind Proposal) liveChange {
	return liveChange{apply: func(g *savedGame, side mancala.Side, _ time.Time) error {
		l, own := g.live, Offer{kind, side.String()}
		switch {
		case l.waiting():
			return errNotJoined
		case kind == Rematch && (!g.play.Over() || l.Rematch != ""):
			return i18n.NewError("no-rematch", nil)
		case kind != Rematch && g.play.Over():
			return i18n.NewError("already-over", nil)
		case l.Offer == Offer{kind, side.Other().String()}:
			l.Offer = Offer{}
			return g.carryOut(kind, side.Other())
		case kind == Takeback && !g.hasMoved(side):
			return i18n.NewError("nothing-to-undo", nil)
		case l.Declined == own:
			return i18n.NewError("offer-declined", nil)
		}
		l.Offer = own
		return nil
	}}
}

func (g *savedGame) carryOut(kind Proposal, proposer mancala.Side) error {
	switch l := g.live; kind {
	case Drawn:
		return g.play.AgreeDraw()
	case Stop:
		return g.play.Agree()
	case Takeback:
		for g.play.Undo() && g.play.Position().Turn() != proposer {
			continue
		}
		l.Times = l.Times[:min(len(l.Times), len(g.play.Moves()))]
	case Rematch:
		l.Rematch = hashedID(l.Invitation + g.ID) // the same if its saving has to be repeated
	}
	return nil
}

func onlyBetweenFriends(*savedGame) error { return i18n.NewError("not-between-friends", nil) }

// Propose makes an offer in a game between friends, or accepts the same one.
func (a *App) Propose(ctx context.Context, caller Caller, ref Ref, kind Proposal) (*Game, error) {
	return a.change(ctx, caller, ref, onlyBetweenFriends, propose(kind))
}

// Decline refuses the opponent's offer, or withdraws the caller's own.
func (a *App) Decline(ctx context.Context, caller Caller, ref Ref) (*Game, error) {
	return a.change(ctx, caller, ref, onlyBetweenFriends, liveChange{apply: func(g *savedGame, _ mancala.Side, _ time.Time) error {
		if l := g.live; l.Offer != (Offer{}) {
			l.Declined, l.Offer = l.Offer, Offer{}
		}
		return nil
	}})
}
