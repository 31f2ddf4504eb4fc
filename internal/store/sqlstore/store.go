// Package sqlstore is the store of a computer or a host: [SQLite] in the data folder, or [Postgres].
// Both have the same tables, and every query is written once.
//
// A change is on disk before its call returns, and any number of goroutines and processes can
// share a database. Every error can be translated by the i18n package.
package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"strconv"
	"strings"
	"sync"

	"github.com/sower/sower/internal/text/i18n"
)

// Store has the queries of an open database.
type Store struct {
	engine
	readers        *sql.DB
	readStatements sync.Map // prepared on readers, by their SQL
}

// engine is what differs between SQLite and PostgreSQL.
type engine interface {
	// Location names the database in a message.
	Location() string
	// Ping reports whether the database can still be used.
	Ping(ctx context.Context) error
	// Close releases the database. Nothing is lost if it is never called.
	Close() error

	// translate turns this package's SQL into the engine's. That SQL is SQLite's, with [forUpdate].
	translate(query string) string
	// bind returns a statement's arguments as the engine takes them.
	bind(args []any) []any
	// write applies a change whole or not at all, and returns once it is on disk. It may call the change again.
	write(ctx context.Context, c change) error
	// explain turns an error of the database or the system into one that a person can act on.
	explain(err error) error
}

// A change writes to the database.
type change func(*transaction) error

// forUpdate ends a SELECT whose rows no other transaction may change before this one ends.
// SQLite has one writer at a time, and needs no such lock.
const forUpdate = " FOR NO KEY UPDATE"

// needsNoExplaining reports whether an error is a refusal, the end of a caller's context, or none.
func needsNoExplaining(err error) bool {
	_, coded := errors.AsType[i18n.Coded](err)
	return coded || err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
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
