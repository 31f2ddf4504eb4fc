package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// oneTableVersion is the last in which a game was one row, in the table at oneTableRoot.
	oneTableVersion = 4
	oneTableRoot    = 2
	// The games of version 1 had firstGameWidth columns, and those of version 2 had an OGN as their last.
	firstGameWidth, secondGameWidth = 22, 24
)

// earlierWidths has the tables of the rows that versions 5 and 6 wrote, by their width.
var earlierWidths = map[int]string{39: "games", 43: "games", 34: "entries"}

// fillGaps makes a whole game of what is left of one. Where its moves or its entry are gone it
// has no rules, so that an export names it as lost.
const fillGaps = `
	INSERT INTO games (number, id, owner) SELECT game, id, person FROM entries WHERE game NOT IN (SELECT number FROM games) GROUP BY game;
	INSERT OR IGNORE INTO seats (game, side, player, name)
		SELECT game, 0, iif(south_key LIKE '@%' AND south_name = '', substr(south_key, 2), 'human'), south_name FROM entries
		UNION ALL SELECT game, 1, iif(north_key LIKE '@%' AND north_name = '', substr(north_key, 2), 'human'), north_name FROM entries`

// salvage gathers the rows of a damaged database into a new one. SQLite reads each page of rows
// as if it were a whole table, so that no damage elsewhere can hide it.
func (s *SQLite) salvage(ctx context.Context) error {
	s.salvaged = true
	return s.openCopy(ctx, func(made *SQLite) error {
		wreck := filepath.Join(s.scratch, "damaged.db")
		if err := errors.Join(copyFile(s.path, wreck), copyFile(s.path+"-wal", wreck+"-wal")); err != nil {
			return err
		}
		indexed := indexedGames(ctx, wreck)
		pages, err := replaceSchema(ctx, wreck)
		if err != nil {
			return err
		}
		db, err := connect(wreck, "_synchronous=OFF&_pragma=journal_mode(off)&_pragma=writable_schema(on)", 1)
		if err != nil {
			return err
		}
		defer func() { _ = db.Close() }() // it is a copy

		// Only the games and entries of later versions begin with a rowid, which is stored as NULL.
		version := oneTableVersion
		for _, row := range rowsOn(ctx, db, pages) {
			if row[0] == nil && len(row) >= firstGameWidth {
				version = len(migrations)
				break
			}
		}
		// If the tree of games is whole, it is a better guide than the list of free pages.
		if version == oneTableVersion && pointAt(ctx, db, oneTableRoot) == nil && db.QueryRowContext(ctx, "SELECT count(*) FROM any_rows").Scan(new(int)) == nil {
			pages = []int64{oneTableRoot}
		}
		if err := made.migrate(ctx, migrations[:version]); err != nil {
			return err
		}
		return made.transact(ctx, func(tx *transaction) error {
			if found, err := tx.copyRows(db, pages, version); err != nil {
				return err
			} else if found == 0 {
				return s.fault(damaged)
			}
			return tx.nameLostGames(indexed, version)
		})
	})
}

// copyRows puts each row in the table that it fits, and returns how many games and entries there were.
func (tx *transaction) copyRows(from *sql.DB, pages []int64, version int) (found int, err error) {
	tables := []string{"games", "entries", "seats", "documents"}
	columns := map[string][]string{}
	for _, table := range tables {
		if columns[table], err = scanAll(tx.query("SELECT name FROM pragma_table_info(?) ORDER BY cid", table), itself[string]); err != nil {
			return 0, err
		}
	}
	for rowid, row := range rowsOn(tx.ctx, from, pages) {
		at := slices.IndexFunc(tables, func(table string) bool {
			return len(columns[table]) == len(row) || version > oneTableVersion && earlierWidths[len(row)] == table
		})
		if version == oneTableVersion && len(row) >= firstGameWidth && len(row) <= len(columns["games"]) {
			at = 0 // a row lacks the columns that were added after it was written
		}
		if at < 0 {
			continue
		}
		names := slices.Clone(columns[tables[at]][:len(row)])
		if version == oneTableVersion && len(row) == secondGameWidth && row[len(row)-1] != "" { // as the migration would have it
			names, row = append(names, "origin"), append(row, "imported")
		}
		if row[0] == nil {
			row[0] = rowid
		} else {
			names, row = append(names, "rowid"), append(row, rowid)
		}
		list := strings.Join(names, ", ")
		// A row that is damaged, or only has the width of the table, is refused.
		if count, _ := rowsChanged(tx.run("INSERT OR IGNORE INTO "+tables[at]+" ("+list+") VALUES ("+placeholders(list)+")", row...)); len(row) >= firstGameWidth {
			found += count
		}
	}
	return found, nil
}

type indexedGame struct {
	rowid      int64
	person, id string
}

// indexedGames returns the games that the index of IDs still names, and takes in the write-ahead log.
func indexedGames(ctx context.Context, path string) (games []indexedGame) {
	db, err := connect(path, "_synchronous=OFF&_pragma=writable_schema(on)", 1) // which also opens a file that is cut short
	if err != nil {
		return nil
	}
	defer func() { _ = db.Close() }()
	// Faults are expected here, and what was read before one is kept.
	_, _ = db.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	for _, query := range []string{
		"SELECT number, person, id FROM entries INDEXED BY entries_by_id ORDER BY person ASC, id ASC",
		"SELECT rowid, '', id FROM games INDEXED BY sqlite_autoindex_games_1 ORDER BY id ASC", // up to oneTableVersion
	} {
		for _, order := range []string{"ASC", "DESC"} {
			some, _ := scanAll(queryOn(ctx, db, strings.ReplaceAll(query, "ASC", order)), func(g *indexedGame) []any { return []any{&g.rowid, &g.person, &g.id} })
			games = append(games, some...)
		}
	}
	return games
}

// nameLostGames adds a damaged game for each that the index names and no page has.
func (tx *transaction) nameLostGames(indexed []indexedGame, version int) error {
	for _, game := range indexed {
		var err error
		if version == oneTableVersion {
			err = tx.exec(`INSERT OR IGNORE INTO games (rowid, id, listed, revision, created, updated, move_count, rules, start, south_player, south_name, south_mover,
				north_player, north_name, north_mover, ending, winner, game, position, level, outcome, moves, undone)
				VALUES (?, ?, 1, 1, 0, 0, 0`+strings.Repeat(", ''", 16)+")", game.rowid, game.id)
		} else {
			err = tx.exec("INSERT OR IGNORE INTO entries (number, game, person, id) VALUES (?1, -?1, ?2, ?3)", game.rowid, game.person, game.id)
		}
		if err != nil {
			return err
		}
	}
	if version == oneTableVersion {
		return nil
	}
	_, err := tx.ExecContext(tx.ctx, fillGaps)
	return err
}
