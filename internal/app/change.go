package app

import (
	"context"
	"errors"
	"slices"
)

// Ref names the revision of a game that a request was made from. A request from an old
// revision is refused, so that two windows or processes cannot fork a game.
type Ref struct {
	ID       string `json:"-"`
	Revision int64  `json:"revision"`
	// Copy, if set, has the change made to a new copy of the game. Repeating a request with the
	// same Copy makes no second one.
	Copy string `json:"copy"`
}

// StaleError is an [ErrStale] that carries the game as it is now.
type StaleError struct{ Current *Game }

func (*StaleError) Error() string { return ErrStale.Error() }
func (*StaleError) Unwrap() error { return ErrStale }

// checkChange returns why a caller cannot change a game from a revision, if they cannot.
func (g *savedGame) checkChange(caller Caller, ref Ref) error {
	switch {
	case g.live != nil:
		return ErrForbidden
	case ref.Revision < 1:
		return BadField("revision")
	case g.Revision != ref.Revision:
		return &StaleError{g.answer(caller)}
	}
	return nil
}

// change applies a change to a game, and saves it as the next revision. A game between
// friends gets the other change, for the caller's own side.
func (a *App) change(ctx context.Context, caller Caller, ref Ref, apply func(*savedGame) error, live liveChange) (*Game, error) {
	if a.referee.has(ref.ID) {
		return a.referee.change(ctx, caller, ref, live)
	}
	g, err := a.loadToRead(ctx, caller, ref.ID)
	if err != nil {
		return nil, err
	}
	if g.live != nil {
		return a.referee.change(ctx, caller, ref, live)
	}
	if err := g.checkChange(caller, ref); err != nil {
		return nil, err
	}
	before := g.play.Moves()
	if err := apply(g); err != nil {
		return nil, err
	}
	if g.Updated, g.fingerprint = now(), ""; !slices.Equal(before, g.play.Moves()) {
		g.review = ""
	}
	if ref.Copy != "" {
		g.becomeCopy(caller.idFor(ref.Copy), Played)
		return a.add(ctx, caller, g)
	}
	return a.replace(ctx, caller, g)
}

// replace saves a game as its next revision.
func (a *App) replace(ctx context.Context, caller Caller, g *savedGame) (*Game, error) {
	g.Revision++
	stored, err := g.stored()
	if err == nil && stored.Size > smallGame {
		err = a.checkQuota(ctx, caller, 0, stored.Size)
	}
	if err == nil {
		err = a.store.Replace(ctx, stored)
	}
	if err != nil {
		return nil, a.withCurrent(ctx, caller, sharedID(g.ID), err)
	}
	return g.answer(caller), nil
}

// add saves a new game, or returns the one that an earlier copy of the request made.
func (a *App) add(ctx context.Context, caller Caller, g *savedGame) (*Game, error) {
	g.owner = caller.library()
	stored, err := g.stored()
	if err == nil {
		err = a.checkQuota(ctx, caller, 1, stored.Size)
	}
	if err != nil {
		return nil, err
	}
	added, err := a.store.Add(ctx, []StoredGame{stored})
	switch {
	case err != nil:
		return nil, err
	case !added[0], g.live != nil:
		return a.Game(ctx, caller, g.ID)
	}
	return g.answer(caller), nil
}

// withCurrent adds the game to a store's ErrStale.
func (a *App) withCurrent(ctx context.Context, caller Caller, id string, err error) error {
	if !errors.Is(err, ErrStale) {
		return err
	}
	current, err := a.Game(ctx, caller, id)
	if err != nil {
		return err
	}
	return &StaleError{current}
}
