package sqlstore

import (
	"context"
	"database/sql"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/sower/sower/internal/text/i18n"
)

// copiedTables are all but the log of changes, which starts afresh. Each comes after those that it refers to.
var copiedTables = []string{
	"people", "sessions", "device_codes", "documents", "games", "seats", "deadlines", "heartbeats", "entries",
	"accounts", "name_skeletons", "passkeys", "passkey_challenges", "ratings", "rating_history", "blocks", "seeks",
	"events", "event_followers", "clubs", "members", "homework", "work",
}

// CopyFrom copies a database as it is at one moment, all or nothing, and returns the number of rows in each table.
// It refuses to add to a database that has been used.
func (p *Postgres) CopyFrom(ctx context.Context, source *SQLite) (rows map[string]int64, err error) {
	snapshot, err := source.readers.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return nil, source.explain(err)
	}
	defer func() { _ = snapshot.Rollback() }() // nothing was written
	connection, err := pgx.ConnectConfig(ctx, p.config)
	if err != nil {
		return nil, p.explain(err)
	}
	defer func() { _ = connection.Close(ctx) }() // the commit has said how it went

	rows = map[string]int64{}
	return rows, p.explain(pgx.BeginFunc(ctx, connection, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, "LOCK "+strings.Join(copiedTables, ", ")); err != nil {
			return err
		}
		var used bool
		if err := tx.QueryRow(ctx, "SELECT EXISTS (SELECT FROM people WHERE id != 'owner' OR created != 0) OR EXISTS (SELECT FROM games)").Scan(&used); err != nil {
			return err
		} else if used {
			return i18n.NewError("migrate-not-empty", i18n.Values{"path": p.Location()})
		}
		if _, err := tx.Exec(ctx, "DELETE FROM people; DELETE FROM heartbeats; ALTER TABLE entries DISABLE TRIGGER entry_added"); err != nil {
			return err
		}
		for _, table := range copiedTables {
			if rows[table], err = copyTable(ctx, tx, snapshot, table); err != nil {
				return err
			}
		}
		_, err := tx.Exec(ctx, `ALTER TABLE entries ENABLE TRIGGER entry_added;
			SELECT setval(pg_get_serial_sequence('games', 'number'), (SELECT max(number) FROM games));
			SELECT setval(pg_get_serial_sequence('entries', 'number'), (SELECT max(number) FROM entries));
			ANALYZE `+strings.Join(copiedTables, ", "))
		return err
	}))
}

func copyTable(ctx context.Context, to pgx.Tx, from *sql.Tx, table string) (int64, error) {
	rows, err := from.QueryContext(ctx, "SELECT * FROM "+table) //nolint:sqlclosecheck // the closure below hides the deferred Close from it
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return 0, err
	}
	values, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	return to.CopyFrom(ctx, pgx.Identifier{table}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		return values, rows.Scan(targets...)
	}))
}
