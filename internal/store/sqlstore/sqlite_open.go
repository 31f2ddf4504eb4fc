package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// FileName is the name of the database in the data folder.
const FileName = "sower.db"

// SQLite is a database in a data folder.
type SQLite struct {
	Store
	path   string
	file   fs.FileInfo // what was at path when it was opened
	writer *sql.DB     // nil if it was opened only to be read
	writes writeQueue

	writeStatements sync.Map // prepared on the writer, by their SQL

	scratch  string // a folder to remove on closing, with a copy that is read in place of path
	salvaged bool
}

func newSQLite(path string) *SQLite {
	s := &SQLite{path: path}
	s.engine = s
	return s
}

func (*SQLite) translate(query string) string { return strings.ReplaceAll(query, forUpdate, "") }
func (*SQLite) bind(args []any) []any         { return args }

// Open opens the database in a data folder, creating both if need be. A database
// that is damaged, read-only or from a newer version is refused and left as it is.
func Open(dir string) (*SQLite, error) {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	s := newSQLite(path)
	if err == nil {
		err = s.open(context.Background())
	}
	if err != nil {
		_ = s.Close() // the first fault is the one to report
		return nil, s.explain(err)
	}
	return s, nil
}

func (s *SQLite) open(ctx context.Context) (err error) {
	if err := PrepareDir(s.Dir()); err != nil {
		return err
	}
	if err := s.inspect(ctx); err != nil {
		return err
	}
	// With secure_delete, a deleted game leaves no trace in the file, where a salvage could find it.
	if s.writer, err = s.connect("_txlock=immediate&_synchronous=FULL&_foreign_keys=on&_pragma=fullfsync(on)&_pragma=secure_delete(on)", 1); err != nil {
		return err
	}
	if err := s.migrate(ctx, migrations); err != nil {
		return err
	}
	if s.file, err = os.Stat(s.path); err != nil {
		return err
	}
	s.readers, err = s.connect("mode=rw&_query_only=on", 4) // "rw" never creates the file
	return err
}

func (s *SQLite) connect(parameters string, connections int) (*sql.DB, error) {
	return connect(s.path, parameters, connections)
}

func connect(path, parameters string, connections int) (*sql.DB, error) {
	// A URI keeps a "?" in the folder's name from being read as parameters.
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	uri := url.URL{Scheme: "file", Path: path, RawQuery: "_busy_timeout=10000&" + parameters}
	db, err := sql.Open("sqlite", uri.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

// Location returns the path of the database.
func (s *SQLite) Location() string { return printable(s.path) }

// Dir returns the data folder.
func (s *SQLite) Dir() string { return filepath.Dir(s.path) }

// Close releases the database. Nothing is lost if it is never called.
func (s *SQLite) Close() error {
	var err error
	for _, db := range []*sql.DB{s.readers, s.writer} {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	if s.scratch != "" {
		err = errors.Join(err, os.RemoveAll(s.scratch))
	}
	return s.explain(err)
}

// Ping reports whether the database can still be read, and is still where it was.
func (s *SQLite) Ping(ctx context.Context) error {
	if s.hasMoved() {
		return s.fault(moved)
	}
	_, err := s.version(ctx, s.readers, len(migrations))
	return s.explain(err)
}

// Backup writes the database as it is at one moment to an empty file, while others go on writing.
func (s *SQLite) Backup(ctx context.Context, path string) error {
	literal := path
	if strings.HasPrefix(path, "file:") || strings.HasPrefix(path, ":") { // which SQLite would take for a URI, or for ":memory:"
		literal = "./" + path
	}
	_, err := s.readers.ExecContext(ctx, "VACUUM INTO ?", literal)
	return newSQLite(path).explain(err)
}
