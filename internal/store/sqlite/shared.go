package sqlite

import (
	"context"
	"database/sql"
	"time"
)

// Clocked implements [app.SharedStore].
func (s *Store) Clocked(ctx context.Context) ([]string, error) {
	return collect(ctx, s, itself[string], "SELECT id FROM games INDEXED BY games_on_the_clock WHERE clocked = 1")
}

// WithFriends implements [app.SharedStore].
func (s *Store) WithFriends(ctx context.Context, owner string) ([]string, error) {
	return collect(ctx, s, itself[string], `SELECT id FROM games INDEXED BY games_with_friends
		WHERE origin = 'friend' AND listed = 1 AND ending = '' AND owner = ? AND trashed = 0`, owner)
}

// Usage implements [app.SharedStore].
func (s *Store) Usage(ctx context.Context, owner string) (games int, bytes int64, err error) {
	err = s.readers.QueryRowContext(ctx, "SELECT count(*), coalesce(sum(size), 0) FROM games WHERE owner = ? AND trashed = 0", owner).Scan(&games, &bytes)
	return games, bytes, s.explain(err)
}

// Prune implements [app.SharedStore].
func (s *Store) Prune(ctx context.Context, since time.Time) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "DELETE FROM games WHERE idle = 1 AND owner != '' AND updated < ?", since.UnixMicro())
		if err == nil {
			_, err = tx.ExecContext(ctx, "DELETE FROM games WHERE trashed != 0 AND trashed < ? AND owner != ''", since.UnixMicro())
		}
		return err
	})
}

// Ping reports whether the database can still be read, and is still where it was.
func (s *Store) Ping(ctx context.Context) error {
	if s.hasMoved() {
		return s.fault(moved)
	}
	_, err := s.version(ctx, s.readers, len(migrations))
	return s.explain(err)
}

// Backup writes the database as it is at one moment to an empty file, while others go on writing.
func (s *Store) Backup(ctx context.Context, path string) error {
	_, err := s.readers.ExecContext(ctx, "VACUUM INTO ?", path)
	return (&Store{path: path}).explain(err)
}
