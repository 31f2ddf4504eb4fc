package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

// applicationID marks the file as Sower's: "Sowr" in ASCII.
const applicationID = 0x536f7772

// migrations[n] takes a database from user_version n to n+1. Add to the list, and
// never edit an entry that has been released.
var migrations = []string{`
CREATE TABLE games (
	id           TEXT PRIMARY KEY,
	revision     INTEGER NOT NULL,
	created      INTEGER NOT NULL, -- microseconds since 1970
	updated      INTEGER NOT NULL,
	rules        TEXT NOT NULL,    -- the canonical string
	start        TEXT NOT NULL,
	south_player TEXT NOT NULL,
	south_name   TEXT NOT NULL,
	south_mover  TEXT NOT NULL,    -- who has moved for the side: the weakest level, 'human', 'mixed' or ''
	north_player TEXT NOT NULL,
	north_name   TEXT NOT NULL,
	north_mover  TEXT NOT NULL,
	ending       TEXT NOT NULL,
	winner       TEXT NOT NULL,
	-- The next six follow from the rest, and spare the list and the record a replay.
	game         TEXT NOT NULL,    -- the name in the rules
	position     TEXT NOT NULL,
	move_count   INTEGER NOT NULL,
	listed       INTEGER NOT NULL,
	level        TEXT NOT NULL,    -- whom the result counts against, or ''
	outcome      TEXT NOT NULL,    -- 'win', 'draw' or 'loss' for the person, or ''
	moves        TEXT NOT NULL,
	undone       TEXT NOT NULL
) STRICT;
CREATE INDEX games_by_date ON games (updated, id) WHERE listed = 1;
CREATE INDEX games_by_level ON games (level, outcome, game) WHERE level != '';

CREATE TABLE settings (
	owner TEXT PRIMARY KEY,
	json  TEXT NOT NULL
) STRICT;
INSERT INTO settings VALUES ('page', '{}');
`, `
-- The fingerprint lets an import skip what an earlier one saved. Any change to the game clears it.
ALTER TABLE games ADD COLUMN fingerprint BLOB;
-- An imported game as it was read, with its tags, comments and variations, or ''.
ALTER TABLE games ADD COLUMN ogn TEXT NOT NULL DEFAULT '';
CREATE UNIQUE INDEX games_by_fingerprint ON games (fingerprint) WHERE fingerprint IS NOT NULL;
`, `
-- The new columns are those of app.StoredGame. Package app fills in the keys of older rows.
ALTER TABLE games ADD COLUMN owner      TEXT    NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN idle       INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN clocked    INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN size       INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN live       TEXT    NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN origin     TEXT    NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN unrated    INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN trashed    INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN keys       INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN date       TEXT    NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN caption    TEXT    NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN south_key  TEXT    NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN north_key  TEXT    NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN south_loss INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN north_loss INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN digest     BLOB;
ALTER TABLE games ADD COLUMN words      TEXT    NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN review     TEXT    NOT NULL DEFAULT '';
UPDATE games SET origin = 'imported' WHERE ogn != '';

DROP INDEX games_by_date;
DROP INDEX games_by_level;
DROP INDEX games_by_fingerprint;
-- A search reads only this index, which is a fraction of the table.
CREATE INDEX games_to_search ON games (owner, updated, id, game, rules, winner, date, south_key, north_key,
	south_loss, north_loss, south_name, north_name, listed, trashed, words) WHERE listed = 1 AND trashed = 0;
CREATE INDEX games_by_level ON games (owner, level, outcome, game, trashed) WHERE level != '' AND trashed = 0;
CREATE INDEX games_by_fingerprint ON games (fingerprint, owner) WHERE fingerprint IS NOT NULL;
CREATE INDEX games_by_digest ON games (digest, owner) WHERE digest IS NOT NULL;
CREATE INDEX games_by_keys ON games (keys) WHERE listed = 1 AND trashed = 0;
CREATE INDEX games_in_trash ON games (trashed) WHERE trashed != 0;
CREATE INDEX games_by_owner ON games (owner, listed, trashed, size);
CREATE INDEX games_left_idle ON games (updated) WHERE idle = 1 AND owner != '';
CREATE INDEX games_on_the_clock ON games (id) WHERE clocked = 1;
CREATE INDEX games_with_friends ON games (owner) WHERE origin = 'friend' AND listed = 1 AND ending = '';
`, `
-- The latest thousand changes to listed games, from which an index in memory catches up.
CREATE TABLE changes (number INTEGER PRIMARY KEY, id TEXT NOT NULL) STRICT;
CREATE TRIGGER game_added AFTER INSERT ON games WHEN new.listed BEGIN INSERT INTO changes (id) VALUES (new.id); END;
CREATE TRIGGER game_changed AFTER UPDATE ON games WHEN old.listed OR new.listed BEGIN INSERT INTO changes (id) VALUES (new.id); END;
CREATE TRIGGER game_removed AFTER DELETE ON games WHEN old.listed BEGIN INSERT INTO changes (id) VALUES (old.id); END;
CREATE TRIGGER changes_trimmed AFTER INSERT ON changes WHEN new.number % 100 = 0 BEGIN DELETE FROM changes WHERE number < new.number - 1000; END;
`}

// inspect refuses a database that must not be written, without writing to it.
func (s *Store) inspect(ctx context.Context) error {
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

func (s *Store) checkPages(ctx context.Context, db rowQuerier) error {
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
func (s *Store) hasLog() bool {
	log, err := os.Stat(s.path + "-wal")
	return err == nil && log.Size() > 0
}

type rowQuerier interface {
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// version returns how many migrations the database has had, if it is Sower's and
// has had no more than are known.
func (s *Store) version(ctx context.Context, db rowQuerier, known int) (int, error) {
	var version, application, objects, tables int
	err := db.QueryRowContext(ctx, `SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema),
		(SELECT count(*) FROM sqlite_schema WHERE name IN ('games', 'settings'))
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
func (s *Store) migrate(ctx context.Context, steps []string) error {
	if err := s.startLog(ctx); err != nil {
		return err
	}
	return s.transact(ctx, func(tx *sql.Tx) error {
		version, err := s.version(ctx, tx, len(steps))
		for ; err == nil && version < len(steps); version++ {
			stamp := fmt.Sprintf("; PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, version+1)
			_, err = tx.ExecContext(ctx, steps[version]+stamp)
		}
		return err
	})
}

// startLog turns on the write-ahead log, with which readers never wait. When two
// processes do so at once SQLite fails one of them instead of making it wait.
func (s *Store) startLog(ctx context.Context) error {
	for deadline := time.Now().Add(10 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		_, err := s.writer.ExecContext(ctx, "PRAGMA journal_mode = WAL")
		if sqliteCode(err)&0xff != sqlite3.SQLITE_BUSY || time.Now().After(deadline) {
			return err
		}
	}
}
