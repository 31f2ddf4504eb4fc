package sqlite

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"

	"github.com/sower/sower/internal/app"
)

// Facts of SQLite's file format, with the page size that Sower leaves as it is.
const (
	pageSize       = 4096
	tableLeaf      = 0x0d // the first byte of a page of rows
	gamesRoot      = 2    // the page at the top of the first table
	pageCountAt    = 28   // in the header; 0 means that the file's size counts
	firstFreeAt    = 32
	freeListHeader = 8
)

// salvage gathers the games of a damaged database into a new one. SQLite reads each page
// of rows as if it were the whole table, so that no damage elsewhere can hide it.
func (s *Store) salvage(ctx context.Context) error {
	s.salvaged = true
	if err := s.openCopy(ctx, func(string) error { return nil }); err != nil {
		return err
	}
	wreck := filepath.Join(s.scratch, "damaged.db")
	if err := errors.Join(copyFile(s.path, wreck), copyFile(s.path+"-wal", wreck+"-wal")); err != nil {
		return err
	}
	known := knownGames(ctx, wreck)
	leaves, err := s.graft(ctx, wreck)
	if err != nil {
		return err
	}
	db, err := connect(wreck, "_synchronous=OFF&_pragma=journal_mode(off)&_pragma=writable_schema(on)", 1)
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }() // it is a copy
	// If the tree of games is whole, it is a better guide than the list of free pages.
	if pointAt(ctx, db, gamesRoot) == nil && db.QueryRowContext(ctx, "SELECT count(*) FROM games").Scan(new(int)) == nil {
		leaves = []int64{gamesRoot}
	}
	found := 0
	for _, leaf := range leaves {
		for rowid, game := range gamesOn(ctx, db, leaf) {
			if game.OGN != "" && game.Version == 0 { // as the migration would have it
				game.Origin = app.FromFile
			}
			if err := s.keep(ctx, rowid, game); err != nil {
				return err
			}
			delete(known, game.ID)
			found++
		}
	}
	if found == 0 {
		return s.fault(damaged)
	}
	for id, rowid := range known {
		lost := app.StoredGame{}
		lost.ID, lost.Listed = id, true
		if err := s.keep(ctx, rowid, lost); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) keep(ctx context.Context, rowid int64, game app.StoredGame) error {
	_, err := s.readers.ExecContext(ctx, "INSERT OR IGNORE INTO games ("+gameColumns+", rowid) VALUES ("+gameMarks+", ?)", append(gameFields(&game), rowid)...)
	return err
}

// copyFile leaves out a file that does not exist.
func copyFile(from, to string) error {
	source, err := os.Open(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// knownGames returns the rowid of each ID that the index still has, and takes in the log.
func knownGames(ctx context.Context, path string) map[string]int64 {
	known := map[string]int64{}
	db, err := connect(path, "_synchronous=OFF&_pragma=writable_schema(on)", 1) // which also opens a file that is cut short
	if err != nil {
		return known
	}
	defer func() { _ = db.Close() }()
	// Faults are expected here, and what was read before one is kept.
	_, _ = db.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	for _, order := range []string{"ASC", "DESC"} {
		_ = (&Store{readers: db}).each(ctx, "SELECT id, rowid FROM games ORDER BY id "+order, nil, func(rows *sql.Rows) error {
			var id string
			var rowid int64
			err := rows.Scan(&id, &rowid)
			if err == nil {
				known[id] = rowid
			}
			return err
		})
	}
	return known
}

// graft gives a damaged file a first page whose only table has the columns of games, and
// returns the pages of rows that are in use.
func (s *Store) graft(ctx context.Context, path string) (leaves []int64, err error) {
	first, err := s.bareSchema(ctx)
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	free, kind := freePages(file), make([]byte, 1)
	for page := int64(2); ; page++ {
		if _, err := file.ReadAt(kind, (page-1)*pageSize); err != nil {
			break
		}
		if kind[0] == tableLeaf && !free[page] {
			leaves = append(leaves, page)
		}
	}
	clear(first[pageCountAt:firstFreeAt])
	_, err = file.WriteAt(first, 0)
	return leaves, errors.Join(err, os.RemoveAll(path+"-wal"))
}

// bareSchema returns the first page of a database with no index and no constraint.
func (s *Store) bareSchema(ctx context.Context) ([]byte, error) {
	var columns string
	if err := s.readers.QueryRowContext(ctx,
		"SELECT group_concat(name || coalesce(' DEFAULT ' || dflt_value, '') ORDER BY cid) FROM pragma_table_info('games')").Scan(&columns); err != nil {
		return nil, err
	}
	path := filepath.Join(s.scratch, "bare.db")
	db, err := connect(path, "_synchronous=OFF", 1)
	if err != nil {
		return nil, err
	}
	_, err = db.ExecContext(ctx, "CREATE TABLE games ("+columns+")")
	if err = errors.Join(err, db.Close()); err != nil {
		return nil, err
	}
	content, err := os.ReadFile(path)
	return content[:min(len(content), pageSize)], err
}

// freePages returns the pages that are not in use, which may still hold deleted games.
func freePages(file io.ReaderAt) map[int64]bool {
	free, page := map[int64]bool{}, make([]byte, pageSize)
	number := func(at int) int64 { return int64(binary.BigEndian.Uint32(page[at:])) }
	_, err := file.ReadAt(page, 0)
	for trunk := number(firstFreeAt); err == nil && trunk > 0 && !free[trunk]; trunk = number(0) {
		free[trunk] = true
		_, err = file.ReadAt(page, (trunk-1)*pageSize)
		for i := range int(min(number(4), (pageSize-freeListHeader)/4)) {
			free[number(freeListHeader+4*i)] = err == nil
		}
	}
	return free
}

func pointAt(ctx context.Context, db *sql.DB, page int64) error {
	_, err := db.ExecContext(ctx, fmt.Sprintf("UPDATE sqlite_schema SET rootpage = %d; PRAGMA writable_schema = reset; PRAGMA writable_schema = on", page))
	return err
}

// gamesOn yields the games at or under a page, with their rowid. Rows of other tables fail to scan.
func gamesOn(ctx context.Context, db *sql.DB, page int64) iter.Seq2[int64, app.StoredGame] {
	return func(yield func(int64, app.StoredGame) bool) {
		if pointAt(ctx, db, page) != nil {
			return
		}
		var rowids []int64
		_ = (&Store{readers: db}).each(ctx, "SELECT rowid FROM games", nil, func(rows *sql.Rows) error { // a fault ends the page
			rowids = append(rowids, 0)
			return rows.Scan(&rowids[len(rowids)-1])
		})
		for _, rowid := range rowids { // one by one, since a long game goes on in other pages
			var game app.StoredGame
			err := db.QueryRowContext(ctx, "SELECT "+gameColumns+" FROM games WHERE rowid = ?", rowid).Scan(gameFields(&game)...)
			if err == nil && !yield(rowid, game) {
				return
			}
		}
	}
}
