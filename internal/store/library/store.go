package library

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/sower/sower/mancala"
)

// Create saves a new game, which may have moves already.
func (l *Library) Create(ctx context.Context, play *mancala.Game, south, north Seat) (*Game, error) {
	g, err := newGame(play, south, north)
	if err == nil {
		err = l.write(ctx, func(ctx context.Context, tx *sql.Tx) error { return g.put(ctx, tx) })
	}
	if err != nil {
		return nil, err
	}
	return g, nil
}

func newGame(play *mancala.Game, south, north Seat) (g *Game, err error) {
	const idLength = 12 // 60 random bits
	g = &Game{play: play.Clone()}
	g.Header = Header{ID: strings.ToLower(rand.Text()[:idLength]), Revision: 1, Created: now()}
	g.Updated = g.Created
	for side, seat := range []Seat{south, north} {
		if g.Seats[side], err = seat.canonical(); err != nil {
			return nil, err
		}
	}
	for _, move := range play.Moves() {
		g.credit(move)
	}
	return g, nil
}

// Get returns a game, or ErrNotFound.
func (l *Library) Get(ctx context.Context, id string) (*Game, error) {
	var g Game
	var row storedGame
	err := l.readers.QueryRowContext(ctx, "SELECT "+gameColumns+" FROM games WHERE id = ?", id).Scan(row.gameFields(&g)...)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrNotFound
	} else if err != nil {
		return nil, l.explain(err)
	}
	if !row.replay(&g) {
		return nil, l.fault(damaged)
	}
	return &g, nil
}

// Update applies a change to a game and saves it as the next revision. If the game
// is no longer at the given revision it returns the game as it is now, and ErrStale.
// After any error the saved game is as it was.
func (l *Library) Update(ctx context.Context, id string, revision int64, apply func(*Game) error) (*Game, error) {
	g, err := l.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	if g.Revision != revision {
		return g, ErrStale
	}
	// The replay and the change stay outside the lock, which is held only to compare and write.
	if err := apply(g); err != nil {
		return nil, err
	}
	g.Revision, g.Updated = revision+1, now()
	err = l.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := checkRevision(ctx, tx, id, revision); err != nil {
			return err
		}
		return g.put(ctx, tx)
	})
	if errors.Is(err, ErrStale) {
		if g, err = l.Get(ctx, id); err == nil {
			return g, ErrStale
		}
	}
	if err != nil {
		return nil, err
	}
	return g, nil
}

// AnyRevision makes [Library.Delete] remove a game however it has changed.
const AnyRevision = 0

// Delete removes a game, or returns ErrNotFound or ErrStale.
func (l *Library) Delete(ctx context.Context, id string, revision int64) error {
	return l.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := checkRevision(ctx, tx, id, revision); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, "DELETE FROM games WHERE id = ?", id)
		return err
	})
}

func checkRevision(ctx context.Context, tx *sql.Tx, id string, revision int64) error {
	var saved int64
	err := tx.QueryRowContext(ctx, "SELECT revision FROM games WHERE id = ?", id).Scan(&saved)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return ErrNotFound
	case err == nil && revision != AnyRevision && saved != revision:
		return ErrStale
	}
	return err
}

// now is the time as precisely as it is stored.
func now() time.Time { return time.UnixMicro(time.Now().UnixMicro()) }
