package sqlite

import (
	"context"
	"database/sql"
	"errors"
)

// Settings implements [app.Store].
func (s *Store) Settings(ctx context.Context) ([]byte, error) { return s.settingsIn(ctx, s.readers) }

func (s *Store) settingsIn(ctx context.Context, db rowQuerier) (settings []byte, err error) {
	err = db.QueryRowContext(ctx, "SELECT json FROM settings WHERE owner = 'page'").Scan(&settings)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, s.fault(damaged)
	}
	return settings, s.explain(err)
}

// ChangeSettings implements [app.Store].
func (s *Store) ChangeSettings(ctx context.Context, change func([]byte) ([]byte, error)) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		settings, err := s.settingsIn(ctx, tx)
		if err == nil {
			settings, err = change(settings)
		}
		if err == nil {
			_, err = tx.ExecContext(ctx, "UPDATE settings SET json = ? WHERE owner = 'page'", string(settings))
		}
		return err
	})
}
