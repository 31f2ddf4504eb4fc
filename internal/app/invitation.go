package app

import (
	"cmp"
	"context"
	"crypto/subtle"
	"slices"
	"strings"
	"time"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// invitationMark puts the secret in a link's fragment, which a browser sends to no server or log.
const invitationMark = "#invitation="

// invite makes a new game one between friends, with a side free.
func (r *Referee) invite(ctx context.Context, caller Caller, g *savedGame, free mancala.Side, control *Control) error {
	switch {
	case r == nil:
		return i18n.NewError("no-friends-here", nil)
	case !g.Seats[free.Other()].IsHuman():
		return BadField("player")
	case g.play.Over():
		return i18n.NewError("already-over", nil)
	case control != nil && (control.Seconds < 1 || control.Seconds > maxClockSeconds || control.Increment < 0 || control.Increment > maxIncrement):
		return i18n.NewError("bad-clock", i18n.Values{"seconds": maxClockSeconds, "increment": maxIncrement})
	}
	var holders [2]string
	holders[free.Other()], g.Seats[free].Player = holderOf(caller), Friend
	g.makeLive(holders, control)
	g.live.Inviter = caller.Visitor
	return r.checkRoom(ctx, caller)
}

func (g *savedGame) makeLive(holders [2]string, control *Control) {
	g.origin, g.live = WithFriend, &live{Version: liveVersion, Holders: holders, Invitation: randomText(), BoardRevision: 1, Control: control}
	if control != nil {
		g.live.Left = [2]int64{1000 * int64(control.Seconds), 1000 * int64(control.Seconds)}
	}
}

func (r *Referee) checkRoom(ctx context.Context, caller Caller) error {
	unfinished, err := r.store.WithFriends(ctx, caller.library())
	if err == nil && len(unfinished) >= MaxFriendGames {
		return i18n.NewError("too-many-friends", i18n.Values{"max": MaxFriendGames})
	}
	return err
}

// JoinRequest takes the free seat of a game.
type JoinRequest struct {
	ID         string `json:"-"`
	Invitation string `json:"invitation"` // the whole link
	Name       string `json:"name"`
}

// Join seats the caller. Whoever has joined may ask again, and nothing changes.
func (a *App) Join(ctx context.Context, caller Caller, request JoinRequest) (*Game, error) {
	seat, err := Seat{Human, request.Name}.canonical()
	if err != nil {
		return nil, err
	}
	link := strings.TrimSpace(request.Invitation)
	secret := link[strings.LastIndex(link, "=")+1:]
	return a.referee.inRoom(ctx, caller, request.ID, func(room *room, g *savedGame, at time.Time) (changed bool, err error) {
		l := g.live
		switch {
		case caller.Visitor == "" || subtle.ConstantTimeCompare([]byte(secret), []byte(l.Invitation)) != 1:
			return false, i18n.NewError("bad-invitation", nil)
		case caller.Visitor == l.Inviter:
			return false, i18n.NewError("own-invitation", nil)
		case slices.Contains(l.Holders[:], caller.Visitor):
			return false, nil
		case !l.waiting():
			return false, i18n.NewError("invitation-used", nil)
		}
		side := sides[slices.Index(l.Holders[:], "")]
		l.Holders[side], g.Seats[side] = caller.Visitor, Seat{Human, cmp.Or(seat.Name, g.Seats[side].Name)}
		// An inviter who has left the page, perhaps to send the link, is waited for.
		if other := side.Other(); room.present[other] > 0 || !room.came[other] {
			g.startClock(at)
		}
		return true, cmp.Or(a.referee.checkRoom(ctx, caller), a.checkQuota(ctx, caller, 1, 0))
	})
}

// rematchOf returns the game that follows one, with the sides swapped.
func rematchOf(old *savedGame) (*savedGame, error) {
	play, err := mancala.NewGameFrom(old.play.Rules(), old.play.Start())
	if err != nil {
		return nil, err
	}
	g, err := newSavedGame(play, [2]Seat{old.Seats[mancala.North], old.Seats[mancala.South]})
	if err != nil {
		return nil, err
	}
	g.ID, g.owner, g.unrated = old.live.Rematch, old.owner, old.unrated
	g.makeLive([2]string{old.live.Holders[mancala.North], old.live.Holders[mancala.South]}, old.live.Control)
	return g, nil
}
