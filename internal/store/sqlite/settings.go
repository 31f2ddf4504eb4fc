package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
)

// ownSettings is the row of a person's own device.
const ownSettings = "page"

// Settings implements [app.Store].
func (s *Store) Settings(ctx context.Context, owner string) ([]byte, error) {
	return s.settingsIn(ctx, s.readers, owner)
}

func (s *Store) settingsIn(ctx context.Context, db rowQuerier, owner string) (settings []byte, err error) {
	err = db.QueryRowContext(ctx, "SELECT json FROM settings WHERE owner = ?", cmp.Or(owner, ownSettings)).Scan(&settings)
	if errors.Is(err, sql.ErrNoRows) {
		return []byte("{}"), nil
	}
	return settings, s.explain(err)
}

// ChangeSettings implements [app.Store].
func (s *Store) ChangeSettings(ctx context.Context, owner string, change func([]byte) ([]byte, error)) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		settings, err := s.settingsIn(ctx, tx, owner)
		if err == nil {
			settings, err = change(settings)
		}
		if err == nil {
			_, err = tx.ExecContext(ctx, "REPLACE INTO settings VALUES (?, ?)", cmp.Or(owner, ownSettings), string(settings))
		}
		return err
	})
}
