// Package library keeps games and settings in an SQLite database in the data folder.
//
// A change is on disk before its call returns. Each game has a revision, and a
// change made from an old one is refused, so any number of goroutines and
// processes can share a folder without forking a game. Every error can be
// translated by the i18n package.
package library

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// FileName is the name of the database in the data folder.
const FileName = "sower.db"

// Library is an open database. Its methods may run concurrently.
type Library struct {
	path    string
	file    fs.FileInfo // what was at path when it was opened
	readers *sql.DB
	writer  *sql.DB // nil if it was opened only to be read
	writes  writeQueue
}

// Open opens the library in a data folder, creating both if need be. A database
// that is damaged, read-only or from a newer version is refused and left as it is.
func Open(dir string) (*Library, error) {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	l := &Library{path: path}
	if err == nil {
		err = l.open(context.Background())
	}
	if err != nil {
		_ = l.Close() // the first fault is the one to report
		return nil, l.explain(err)
	}
	return l, nil
}

// OpenToRead is Open for a caller that changes nothing. It also serves where nothing can
// be written, so that games can be rescued from a read-only folder or a full disk.
func OpenToRead(dir string) (*Library, error) {
	l, refusal := Open(dir)
	if refusal == nil {
		return l, nil
	}
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if coded, ok := errors.AsType[i18n.Coded](refusal); err != nil || !ok || coded.Code() == damaged {
		return nil, refusal
	}
	l = &Library{path: path}
	// An immutable database needs no file beside it, but its log would be overlooked.
	if l.openReaders("mode=ro") || !l.hasLog() && l.openReaders("mode=ro&immutable=1") {
		return l, nil
	}
	return nil, refusal
}

// openReaders reports whether the database can be read, without a migration.
func (l *Library) openReaders(parameters string) bool {
	readers, err := l.connect(parameters, 1)
	if err != nil {
		return false
	}
	if version, err := l.version(context.Background(), readers, len(migrations)); err != nil || version != len(migrations) {
		_ = readers.Close() // nothing was written
		return false
	}
	l.readers = readers
	return true
}

func (l *Library) open(ctx context.Context) (err error) {
	if err := PrepareDir(l.Dir()); err != nil {
		return err
	}
	if err := l.inspect(ctx); err != nil {
		return err
	}
	if l.writer, err = l.connect("_txlock=immediate&_synchronous=FULL&_foreign_keys=on&_pragma=fullfsync(on)", 1); err != nil {
		return err
	}
	if err := l.migrate(ctx, migrations); err != nil {
		return err
	}
	if l.file, err = os.Stat(l.path); err != nil {
		return err
	}
	l.readers, err = l.connect("mode=rw&_query_only=on", 4) // "rw" never creates the file
	return err
}

func (l *Library) connect(parameters string, connections int) (*sql.DB, error) {
	// A URI keeps a "?" in the folder's name from being read as parameters.
	path := "/" + strings.TrimPrefix(filepath.ToSlash(l.path), "/")
	uri := url.URL{Scheme: "file", Path: path, RawQuery: "_busy_timeout=10000&" + parameters}
	db, err := sql.Open("sqlite", uri.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

// Dir returns the data folder.
func (l *Library) Dir() string { return filepath.Dir(l.path) }

// Close releases the database. Nothing is lost if it is never called.
func (l *Library) Close() error {
	var err error
	for _, db := range []*sql.DB{l.readers, l.writer} {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	return l.explain(err)
}

// each visits the rows of a query.
func (l *Library) each(ctx context.Context, query string, args []any, visit func(*sql.Rows) error) error {
	rows, err := l.readers.QueryContext(ctx, query, args...)
	if err != nil {
		return l.explain(err)
	}
	defer func() { _ = rows.Close() }() // Err reports any fault
	for rows.Next() {
		if err := visit(rows); err != nil {
			return l.explain(err)
		}
	}
	return l.explain(rows.Err())
}
