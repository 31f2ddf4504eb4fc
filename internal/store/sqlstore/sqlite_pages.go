package sqlstore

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
	"strconv"
	"strings"
)

// This file reads a damaged database page by page.

// Facts of SQLite's file format, with the page size that Sower leaves as it is.
const (
	pageSize       = 4096
	tableLeaf      = 0x0d // the first byte of a page of rows
	pageCountAt    = 28   // in the header; 0 means that the file's size counts
	firstFreeAt    = 32
	freeListHeader = 8
)

// mostColumns is more than any table has ever had.
const mostColumns = 48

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

// replaceSchema gives a damaged file a first page whose only table can hold any row, and
// returns the pages of rows that are in use.
func replaceSchema(ctx context.Context, path string) (leaves []int64, err error) {
	first, err := bareSchema(ctx, filepath.Join(filepath.Dir(path), "bare.db"))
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

// bareSchema returns the first page of a database with one table, which has no types, index or constraint.
func bareSchema(ctx context.Context, path string) ([]byte, error) {
	columns := make([]string, mostColumns)
	for i := range columns {
		columns[i] = "c" + strconv.Itoa(i)
	}
	db, err := connect(path, "_synchronous=OFF", 1)
	if err != nil {
		return nil, err
	}
	_, err = db.ExecContext(ctx, "CREATE TABLE any_rows ("+strings.Join(columns, ", ")+")")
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

// pointAt makes a page the top of the only table.
func pointAt(ctx context.Context, db *sql.DB, page int64) error {
	_, err := db.ExecContext(ctx, fmt.Sprintf("UPDATE sqlite_schema SET rootpage = %d; PRAGMA writable_schema = reset; PRAGMA writable_schema = on", page))
	return err
}

// rowsOn yields the rows at or under some pages, by rowid, without the NULLs at their end.
func rowsOn(ctx context.Context, db *sql.DB, pages []int64) iter.Seq2[int64, []any] {
	return func(yield func(int64, []any) bool) {
		for _, page := range pages {
			if pointAt(ctx, db, page) != nil {
				continue
			}
			rowids, _ := scanAll(queryOn(ctx, db, "SELECT rowid FROM any_rows"), itself[int64]) // a fault ends the page
			for _, rowid := range rowids {                                                      // one by one, since a long row goes on in other pages
				row, err := scanOne(queryOn(ctx, db, "SELECT * FROM any_rows WHERE rowid = ?", rowid), func(row *[mostColumns]any) (fields []any) {
					for i := range row {
						fields = append(fields, &row[i])
					}
					return fields
				})
				width := len(row)
				for width > 0 && row[width-1] == nil {
					width--
				}
				if err == nil && width > 0 && !yield(rowid, row[:width]) {
					return
				}
			}
		}
	}
}
