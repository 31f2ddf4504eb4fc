package sqlstore

import (
	"errors"
	"io/fs"
	"syscall"

	driver "modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/sower/sower/internal/text/i18n"
)

// The codes of faults in the database itself, as opposed to a user's input.
const (
	damaged  = "library-damaged"
	readOnly = "library-read-only"
	newer    = "library-newer"
	moved    = "library-moved"
	full     = "library-full"
	busy     = "library-busy"
	failed   = "library-failed"
)

// ExplainDir words a failure to use another file of a data folder as the
// database's own would be worded, since the cause and the way out are the same.
func ExplainDir(dir string, err error) error {
	path := dir
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		path = failure.Path
	}
	return newSQLite(path).explain(err)
}

func (s *SQLite) fault(code string) error {
	return i18n.NewError(code, i18n.Values{"path": s.Location()})
}

// explain turns an error of SQLite or the system into one that a player can act on.
func (s *SQLite) explain(err error) error {
	if needsNoExplaining(err) {
		return err
	}
	switch code := sqliteCode(err) & 0xff; {
	case s.hasMoved():
		return s.fault(moved)
	case code == sqlite3.SQLITE_CORRUPT, code == sqlite3.SQLITE_NOTADB:
		return s.fault(damaged)
	case code == sqlite3.SQLITE_READONLY, code == sqlite3.SQLITE_PERM, code == sqlite3.SQLITE_CANTOPEN,
		errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return s.fault(readOnly)
	case code == sqlite3.SQLITE_FULL, sqliteCode(err) == sqlite3.SQLITE_IOERR_SHMSIZE,
		errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return s.fault(full)
	case code == sqlite3.SQLITE_BUSY:
		return s.fault(busy)
	}
	return i18n.NewError(failed, i18n.Values{"path": s.Location(), "cause": printable(err.Error())})
}

// sqliteCode returns SQLite's extended result code, whose low byte is the primary one, or 0.
func sqliteCode(err error) int {
	if cause, ok := errors.AsType[*driver.Error](err); ok {
		return cause.Code()
	}
	return 0
}
