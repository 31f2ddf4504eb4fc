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

// loadToChange returns a game if the caller may change it, and it is still at the revision.
func (a *App) loadToChange(ctx context.Context, caller Caller, ref Ref) (*savedGame, error) {
	if err := caller.mayUseLibrary(); err != nil {
		return nil, err
	}
	if ref.Revision < 1 {
		return nil, BadField("revision")
	}
	g, err := a.load(ctx, ref.ID)
	if err == nil && g.Revision != ref.Revision {
		return nil, &StaleError{g.answer(caller)}
	}
	return g, err
}

// change applies a change to a game, and saves it as the next revision.
func (a *App) change(ctx context.Context, caller Caller, ref Ref, apply func(*savedGame) error) (*Game, error) {
	g, err := a.loadToChange(ctx, caller, ref)
	if err != nil {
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
		g.becomeCopy(ref.Copy, Played)
		return a.add(ctx, caller, g)
	}
	return a.replace(ctx, caller, g)
}

// replace saves a game as its next revision.
func (a *App) replace(ctx context.Context, caller Caller, g *savedGame) (*Game, error) {
	g.Revision++
	stored, err := g.stored()
	if err == nil {
		err = a.store.Replace(ctx, stored)
	}
	if err != nil {
		return nil, a.withCurrent(ctx, caller, g.ID, err)
	}
	return g.answer(caller), nil
}

// add saves a new game, or returns the one that an earlier copy of the request made.
func (a *App) add(ctx context.Context, caller Caller, g *savedGame) (*Game, error) {
	stored, err := g.stored()
	if err != nil {
		return nil, err
	}
	added, err := a.store.Add(ctx, []StoredGame{stored})
	switch {
	case err != nil:
		return nil, err
	case !added[0]:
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
