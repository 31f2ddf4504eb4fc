package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"errors"

	"github.com/sower/sower/internal/app"
)

var updateQuery = "UPDATE games SET (" + gameColumns + ") = (" + gameMarks + ") WHERE id = ? AND revision = ? AND trashed = 0"

// Add implements [app.Store].
func (s *Store) Add(ctx context.Context, games []app.StoredGame) ([]bool, error) {
	added := make([]bool, len(games))
	return added, s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		insert, err := tx.PrepareContext(ctx, "INSERT INTO games ("+gameColumns+") VALUES ("+gameMarks+") ON CONFLICT (id) DO NOTHING")
		if err != nil {
			return err
		}
		defer func() { _ = insert.Close() }() // the transaction's end reports any fault
		for i := 0; i < len(games) && err == nil; i++ {
			var count int
			count, err = rowsChanged(insert.ExecContext(ctx, gameFields(&games[i])...))
			added[i] = count == 1
		}
		return err
	})
}

func rowsChanged(result sql.Result, err error) (int, error) {
	if err != nil {
		return 0, err
	}
	count, err := result.RowsAffected()
	return int(count), err
}

// Get implements [app.Store].
func (s *Store) Get(ctx context.Context, id string) (game app.StoredGame, err error) {
	err = s.readers.QueryRowContext(ctx, "SELECT "+gameColumns+" FROM games WHERE id = ? AND trashed = 0", id).Scan(gameFields(&game)...)
	if errors.Is(err, sql.ErrNoRows) {
		return game, app.ErrNotFound
	}
	return game, s.explain(err)
}

// Replace implements [app.Store].
func (s *Store) Replace(ctx context.Context, game app.StoredGame) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		count, err := rowsChanged(tx.StmtContext(ctx, s.update).ExecContext(ctx, append(gameFields(&game), game.ID, game.Revision-1)...)) //nolint:sqlclosecheck // the transaction's end closes it
		if err == nil && count == 0 {
			return cmp.Or(checkRevision(ctx, tx, game.ID, game.Revision-1), app.ErrStale)
		}
		return err
	})
}

// Refresh implements [app.Store].
func (s *Store) Refresh(ctx context.Context, games []app.StoredGame) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		var err error
		update := tx.StmtContext(ctx, s.update) //nolint:sqlclosecheck // the transaction's end closes it
		for i := 0; i < len(games) && err == nil; i++ {
			_, err = update.ExecContext(ctx, append(gameFields(&games[i]), games[i].ID, games[i].Revision)...)
		}
		return err
	})
}

// Trash implements [app.Store].
func (s *Store) Trash(ctx context.Context, filter app.Filter, stamp, keepFrom int64) (count int, err error) {
	where, args := conditionOf(filter)
	err = s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "DELETE FROM games WHERE trashed != 0 AND trashed < ?", keepFrom)
		if err == nil {
			count, err = rowsChanged(tx.ExecContext(ctx, "UPDATE games SET trashed = ? WHERE "+where, append([]any{stamp}, args...)...))
		}
		return err
	})
	return count, err
}

// Restore implements [app.Store].
func (s *Store) Restore(ctx context.Context, owner string, stamp int64) (count int, err error) {
	err = s.write(ctx, func(ctx context.Context, tx *sql.Tx) (err error) {
		count, err = rowsChanged(tx.ExecContext(ctx, "UPDATE games SET trashed = 0 WHERE trashed != 0 AND trashed = ? AND owner = ?", stamp, owner))
		return err
	})
	return count, err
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
	err := tx.QueryRowContext(ctx, "SELECT revision FROM games WHERE id = ? AND trashed = 0", id).Scan(&saved)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return app.ErrNotFound
	case err == nil && revision != app.AnyRevision && saved != revision:
		return app.ErrStale
	}
	return err
}
