package sqlstore

import (
	"context"
	"database/sql"
	sqldriver "database/sql/driver"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"time"

	driver "modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
)

// applicationID marks the file as Sower's: "Sowr" in ASCII.
const applicationID = 0x536f7772

//go:embed migrations/sqlite/*.sql
var migrationFiles embed.FS

// migrations[n] is migrations/sqlite/<n+1>.sql, and takes a database from user_version n to n+1. Add a
// file for each change, and never edit one that has been released.
var migrations = func() (steps []string) {
	for {
		step, err := migrationFiles.ReadFile(fmt.Sprintf("migrations/sqlite/%d.sql", len(steps)+1))
		if err != nil {
			return steps
		}
		steps = append(steps, string(step))
	}
}()

func init() {
	// Until version 5, a list of moves had no spaces.
	driver.MustRegisterDeterministicScalarFunction("space_moves", 1, func(_ *driver.FunctionContext, args []sqldriver.Value) (sqldriver.Value, error) {
		list, _ := args[0].(string)
		return strings.Join(mancala.SplitMoves(list), " "), nil
	})
}

// inspect refuses a database that must not be written, without writing to it.
func (s *SQLite) inspect(ctx context.Context) error {
	logged := s.hasLog()
	file, err := os.Stat(s.path)
	const smallestPage = 512
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case file.Mode()&0o222 == 0:
		return s.fault(readOnly)
	case !file.Mode().IsRegular(), file.Size() < smallestPage && (file.Size() > 0 || logged):
		return s.fault(damaged) // SQLite would take some such files for new ones
	}

	db, err := s.connect("mode=ro", 1)
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }() // nothing was written
	_, err = s.version(ctx, db, len(migrations))
	if sqliteCode(err) == sqlite3.SQLITE_READONLY_ROLLBACK {
		return nil // its creation was cut short, which only a writer can mend
	} else if err != nil {
		return err
	}
	return s.checkPages(ctx, db)
}

func (s *SQLite) checkPages(ctx context.Context, db rowQuerier) error {
	var verdict string
	if err := db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return s.fault(damaged)
	}
	return nil
}

// hasLog reports whether the write-ahead log may hold changes that the database lacks.
func (s *SQLite) hasLog() bool {
	log, err := os.Stat(s.path + "-wal")
	return err == nil && log.Size() > 0
}

type rowQuerier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// version returns how many migrations the database has had, if it is Sower's and
// has had no more than are known.
func (s *SQLite) version(ctx context.Context, db rowQuerier, known int) (int, error) {
	var version, application, objects, tables int
	err := db.QueryRowContext(ctx, `SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema),
		(SELECT count(*) FROM sqlite_schema WHERE name IN ('games', 'settings', 'entries'))
		FROM pragma_user_version, pragma_application_id`).Scan(&version, &application, &objects, &tables)
	switch {
	case err != nil:
		return 0, err
	case version == 0 && application == 0 && objects == 0:
		return 0, nil
	case application != applicationID || version < 1:
		return 0, s.fault(damaged)
	case version > known:
		return 0, s.fault(newer)
	case tables != 2:
		return 0, s.fault(damaged)
	}
	return version, nil
}

// migrate applies the steps that the database lacks, all or none.
func (s *SQLite) migrate(ctx context.Context, steps []string) error {
	if err := s.startLog(ctx); err != nil {
		return err
	}
	return s.transact(ctx, func(tx *transaction) error {
		version, err := s.version(ctx, tx, len(steps))
		outdated := version < len(steps) && len(steps) >= len(migrations)
		for ; err == nil && version < len(steps); version++ {
			stamp := fmt.Sprintf("; PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, version+1)
			_, err = tx.ExecContext(ctx, steps[version]+stamp)
		}
		if err == nil && outdated {
			err = tx.reindex()
		}
		return err
	})
}

// reindex works out anew the index of each entry that an earlier version stored.
func (tx *transaction) reindex() error {
	for after := int64(0); ; {
		rows, err := scanAll(tx.query("SELECT e.number, g.number, "+itemColumns+" FROM "+itemTables+
			" WHERE e.number > ? AND e.index_version < ? ORDER BY e.number LIMIT 100", after, library.IndexVersion),
			func(r *numberedItem) []any { return append([]any{&r.entry, &r.game}, itemFields(&r.Item)...) })
		if err != nil || len(rows) == 0 {
			return err
		}
		var replaying sync.WaitGroup
		for i := range rows {
			replaying.Go(func() { rows[i].Item = library.Reindex(rows[i].Item) })
		}
		replaying.Wait()
		for _, row := range rows {
			item := row.Item
			if _, err := tx.updateEntry(&item.Game, &item.Entry, item.Entry.Revision); err != nil {
				return err
			}
			if err := tx.updateGame(row.game, &item.Game, item.Game.Revision); err != nil {
				return err
			}
			after = row.entry
		}
	}
}

type numberedItem struct {
	model.Item
	entry, game int64
}

// startLog turns on the write-ahead log, with which readers never wait. When two
// processes do so at once SQLite fails one of them instead of making it wait.
func (s *SQLite) startLog(ctx context.Context) error {
	for deadline := time.Now().Add(10 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		_, err := s.writer.ExecContext(ctx, "PRAGMA journal_mode = WAL")
		if sqliteCode(err)&0xff != sqlite3.SQLITE_BUSY || time.Now().After(deadline) {
			return err
		}
	}
}
