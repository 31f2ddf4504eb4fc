package sqlstore

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sower/sower/internal/text/i18n"
)

// OpenToRead opens a folder's database without writing to it, or waiting for a writer. It
// serves in a read-only folder and on a full disk, and gives what is left of a damaged
// database: see [SQLite.Salvaged].
func OpenToRead(dir string) (*SQLite, error) {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	s := newSQLite(path)
	if err == nil {
		err = s.openToRead(context.Background())
	}
	if err != nil {
		_ = s.Close() // the first fault is the one to report
		return nil, s.explain(err)
	}
	return s, nil
}

// Salvaged reports whether the database is damaged. The store then has every game that
// could be read, and a damaged one for each game that is known to be lost.
func (s *SQLite) Salvaged() bool { return s.salvaged }

func (s *SQLite) openToRead(ctx context.Context) error {
	if _, err := os.Stat(s.path); errors.Is(err, fs.ErrNotExist) {
		return s.openCopy(ctx, func(*SQLite) error { return nil })
	}
	version, err := s.openReaders(ctx, "mode=ro")
	if err != nil && !s.isDamage(err) && !s.hasLog() {
		// An immutable database needs no file beside it, but its log would be overlooked.
		version, err = s.openReaders(ctx, "mode=ro&immutable=1")
	}
	switch {
	case s.isDamage(err):
		return s.salvage(ctx)
	case err != nil || version == len(migrations):
		return err
	}
	old := s.readers
	defer func() { _ = old.Close() }() // nothing was written
	return s.openCopy(ctx, func(made *SQLite) error {
		_, err := old.ExecContext(ctx, "VACUUM INTO ?", made.path)
		return err
	})
}

func (s *SQLite) isDamage(err error) bool {
	coded, ok := errors.AsType[i18n.Coded](s.explain(err))
	return ok && coded.Code() == damaged
}

func (s *SQLite) openReaders(ctx context.Context, parameters string) (version int, err error) {
	readers, err := s.connect(parameters, 1)
	if err != nil {
		return 0, err
	}
	if version, err = s.version(ctx, readers, len(migrations)); err == nil {
		err = s.checkPages(ctx, readers)
	}
	if err != nil {
		return 0, errors.Join(err, readers.Close())
	}
	s.readers = readers
	return version, nil
}

// openCopy reads from a database in a temporary folder, which is migrated once it is filled.
func (s *SQLite) openCopy(ctx context.Context, fill func(made *SQLite) error) (err error) {
	if s.scratch, err = os.MkdirTemp("", "sower-"); err != nil {
		return err
	}
	made := newSQLite(filepath.Join(s.scratch, FileName))
	if made.writer, err = made.connect("_synchronous=OFF", 1); err != nil { // which opens nothing yet
		return err
	}
	s.readers = made.writer
	if err := fill(made); err != nil {
		return err
	}
	return made.migrate(ctx, migrations)
}
