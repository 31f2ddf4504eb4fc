package sqlite

import (
	"context"
	"database/sql"
	"errors"

	"github.com/sower/sower/internal/app"
)

// Add implements [app.Store].
func (s *Store) Add(ctx context.Context, games []app.StoredGame) ([]string, error) {
	ids := make([]string, len(games))
	err := s.write(ctx, func(ctx context.Context, tx *sql.Tx) (err error) {
		for i := 0; i < len(games) && err == nil; i++ {
			ids[i], err = add(ctx, tx, &games[i])
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return ids, nil
}

func add(ctx context.Context, tx *sql.Tx, game *app.StoredGame) (id string, err error) {
	if game.Fingerprint != "" {
		err := tx.QueryRowContext(ctx, "SELECT id FROM games WHERE fingerprint = ?", []byte(game.Fingerprint)).Scan(&id)
		if !errors.Is(err, sql.ErrNoRows) {
			return id, err
		}
	}
	_, err = tx.ExecContext(ctx, "INSERT INTO games ("+gameColumns+") VALUES ("+gameMarks+")", gameFields(game)...)
	return game.ID, err
}

// Get implements [app.Store].
func (s *Store) Get(ctx context.Context, id string) (game app.StoredGame, err error) {
	err = s.readers.QueryRowContext(ctx, "SELECT "+gameColumns+" FROM games WHERE id = ?", id).Scan(gameFields(&game)...)
	if errors.Is(err, sql.ErrNoRows) {
		return game, app.ErrNotFound
	}
	return game, s.explain(err)
}

// Replace implements [app.Store].
func (s *Store) Replace(ctx context.Context, game app.StoredGame) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := checkRevision(ctx, tx, game.ID, game.Revision-1); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, "UPDATE games SET ("+gameColumns+") = ("+gameMarks+") WHERE id = ?", append(gameFields(&game), game.ID)...)
		return err
	})
}

// Delete implements [app.Store].
func (s *Store) Delete(ctx context.Context, id string, revision int64) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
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
		return app.ErrNotFound
	case err == nil && revision != app.AnyRevision && saved != revision:
		return app.ErrStale
	}
	return err
}
