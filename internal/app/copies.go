package app

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// A game between friends is stored once for play, and once more in each player's library,
// where it can be found, annotated and deleted without the other. Callers see only the shared ID.

func copyID(id, owner string) string { return id + "." + owner }

func sharedID(id string) string {
	shared, _, _ := strings.Cut(id, ".")
	return shared
}

func libraryOf(holder string) string {
	if holder == ownerHolder {
		return ""
	}
	return holder
}

// copyFor returns a game between friends as it goes into a library.
func (g *savedGame) copyFor(owner string, revision int64) (StoredGame, error) {
	found, err := g.record()
	if err != nil {
		return StoredGame{}, err
	}
	own := *g
	own.ID, own.Revision, own.owner, own.live, own.ogn = copyID(g.ID, owner), revision, owner, nil, textOf(found)
	return own.storedAs(found, own.ogn), nil
}

func (r *Referee) addCopies(ctx context.Context, g *savedGame, with ...StoredGame) error {
	for _, holder := range g.live.Holders {
		copied, err := g.copyFor(libraryOf(holder), 1)
		if err != nil {
			return err
		}
		with = append(with, copied)
	}
	_, err := r.store.Add(ctx, with)
	return err
}

// updateCopy brings an owner's copy up to the game, unless they have deleted it.
func (r *Referee) updateCopy(ctx context.Context, g *savedGame, owner string) error {
	old, err := r.store.Get(ctx, copyID(g.ID, owner))
	if err == nil && (old.Moves != mancala.FormatMoves(g.play.Moves()) || old.Ending != g.play.Ending() || old.Ending == "" && old.Seats != g.Seats) {
		var copied StoredGame
		if copied, err = g.copyFor(owner, old.Revision+1); err == nil {
			err = r.store.Replace(ctx, copied)
		}
	}
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

// eachUnfinished visits the games between friends that a caller's copies show as unfinished.
func (r *Referee) eachUnfinished(ctx context.Context, caller Caller, visit func(*savedGame) error) error {
	if r == nil || holderOf(caller) == "" {
		return nil
	}
	ids, err := r.store.WithFriends(ctx, caller.library())
	for _, id := range ids {
		if fault := r.withRoom(ctx, sharedID(id), func(room *room) error { return visit(room.game) }); !errors.Is(fault, ErrNotFound) {
			err = errors.Join(err, fault)
		}
	}
	return err
}

// updateCopies spares each move the writing of two copies: they catch up when a library is looked at.
func (r *Referee) updateCopies(ctx context.Context, caller Caller) {
	// The library can still be read with a copy that is behind.
	_ = r.eachUnfinished(ctx, caller, func(g *savedGame) error { return r.updateCopy(ctx, g, caller.library()) })
}

// checkStudy refuses a player advice on a game that they are playing against a friend: on its
// position, or on any line through it.
func (r *Referee) checkStudy(ctx context.Context, caller Caller, studied *mancala.Game) error {
	playing := false
	err := r.eachUnfinished(ctx, caller, func(g *savedGame) error {
		now := g.play.Position()
		through := len(g.play.Moves()) > 0 && slices.Contains(studied.History(), now)
		playing = playing || !g.play.Over() && g.play.Rules().Name() == studied.Rules().Name() && (studied.Position() == now || through)
		return nil
	})
	if playing {
		return i18n.NewError("game-is-live", nil)
	}
	return err
}

// leave withdraws an invitation, or deletes a player's copy of a finished game.
func (r *Referee) leave(ctx context.Context, caller Caller, id string) error {
	return r.withRoom(ctx, id, func(room *room) error {
		g := room.game
		switch _, plays := g.live.sideOf(caller); {
		case !plays:
			return ErrForbidden
		case g.play.Over():
			return r.store.Delete(ctx, copyID(id, caller.library()), AnyRevision)
		case !g.live.waiting():
			return i18n.NewError("resign-first", nil)
		}
		err := r.store.Delete(ctx, id, g.Revision)
		room.set(nil)
		return err
	})
}
