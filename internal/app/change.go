package app

import (
	"context"
	"errors"
)

// Ref names the revision of a game that a request was made from. A request from an old
// revision is refused, so that two windows or processes cannot fork a game.
type Ref struct {
	ID       string `json:"-"`
	Revision int64  `json:"revision"`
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
	if err := apply(g); err != nil {
		return nil, err
	}
	g.Revision, g.Updated = g.Revision+1, now()
	if err := a.store.Replace(ctx, g.stored()); err != nil {
		return nil, a.withCurrent(ctx, caller, ref.ID, err)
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

// Delete removes a game. The revision may be [AnyRevision].
func (a *App) Delete(ctx context.Context, caller Caller, ref Ref) error {
	if err := caller.mayUseLibrary(); err != nil {
		return err
	}
	return a.withCurrent(ctx, caller, ref.ID, a.store.Delete(ctx, ref.ID, ref.Revision))
}
