package library

import (
	"context"
	"errors"
	"io/fs"
	"strconv"
	"strings"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/sower/sower/internal/text/i18n"
)

var (
	// ErrNotFound means that no game has the ID.
	ErrNotFound error = i18n.NewError("no-such-game", nil)
	// ErrStale means that the game has changed since the given revision.
	ErrStale error = i18n.NewError("stale-game", nil)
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

// IsFault reports whether an error lies with the database or the disk, and not
// with what was asked of it.
func IsFault(err error) bool {
	coded, ok := errors.AsType[i18n.Coded](err)
	return ok && strings.HasPrefix(coded.Code(), "library-")
}

// ExplainDir words a failure to use another file of a data folder as the
// library's own would be worded, since the cause and the way out are the same.
func ExplainDir(dir string, err error) error {
	path := dir
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		path = failure.Path
	}
	return (&Library{path: path}).explain(err)
}

func (l *Library) fault(code string) error {
	return i18n.NewError(code, i18n.Values{"path": printable(l.path)})
}

// explain turns an error of SQLite or the system into one that a player can act on.
func (l *Library) explain(err error) error {
	if _, coded := errors.AsType[i18n.Coded](err); coded || err == nil ||
		errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	switch code := sqliteCode(err) & 0xff; {
	case l.hasMoved():
		return l.fault(moved)
	case code == sqlite3.SQLITE_CORRUPT, code == sqlite3.SQLITE_NOTADB:
		return l.fault(damaged)
	case code == sqlite3.SQLITE_READONLY, code == sqlite3.SQLITE_PERM, code == sqlite3.SQLITE_CANTOPEN,
		errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return l.fault(readOnly)
	case code == sqlite3.SQLITE_FULL, sqliteCode(err) == sqlite3.SQLITE_IOERR_SHMSIZE,
		errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return l.fault(full)
	case code == sqlite3.SQLITE_BUSY:
		return l.fault(busy)
	}
	return i18n.NewError(failed, i18n.Values{"path": printable(l.path), "cause": printable(err.Error())})
}

// sqliteCode returns SQLite's extended result code, whose low byte is the primary one, or 0.
func sqliteCode(err error) int {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		return cause.Code()
	}
	return 0
}

// printable keeps a message on one line, and escape sequences out of a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if strconv.IsGraphic(r) {
			return r
		}
		return '?'
	}, text)
}
