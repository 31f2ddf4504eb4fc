package sqlstore

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/storetest"
	"github.com/sower/sower/internal/text/i18n"
)

// eachDamagedPage empties each page of a database in turn, and hands over what can then be read.
func eachDamagedPage(t *testing.T, whole []byte, visit func(page []byte, left *SQLite)) {
	path := filepath.Join(t.TempDir(), FileName)
	for start := 0; start < len(whole); start += pageSize {
		harmed := bytes.Clone(whole)
		clear(harmed[start:][:pageSize])
		check(t, os.WriteFile(path, harmed, 0o600))
		left, err := OpenToRead(filepath.Dir(path))
		if coded, ok := errors.AsType[i18n.Coded](err); ok && coded.Code() == damaged && start/pageSize+1 == oneTableRoot {
			continue // which was the only page of an early version's games
		}
		check(t, err)
		visit(whole[start:][:pageSize], left)
		if check(t, left.Close()); !bytes.Equal(read(t, path), harmed) {
			t.Errorf("with page %d lost, the file was changed", start/pageSize+1)
		}
	}
}

func TestAnyOneDamagedPageCostsOnlyItsOwnGames(t *testing.T) {
	s := open(t, t.TempDir())
	items := fill(t, s, 60)
	items[30] = storetest.Next(items[30], 30)
	items[30].Entry.Notes = strings.Repeat("long ", 1500)
	check(t, storetest.Save(t, s, items[30]))
	for _, deleted := range items[40:] {
		check(t, s.Delete(t.Context(), deleted))
	}
	items = items[:40]
	check(t, s.Close())
	eachDamagedPage(t, read(t, s.path), func(page []byte, left *SQLite) {
		next := 0
		for got, err := range left.All(t.Context(), storetest.Mine) {
			if check(t, err); next == len(items) || got.Game.ID != items[next].Game.ID {
				t.Fatalf("%s came as game %d", got.Game.ID, next)
			}
			want := items[next]
			onPage := func(text string) bool { return bytes.Contains(page, []byte(text)) }
			if onPage(want.Game.Seats[0].MovedBy) || onPage(want.Game.Seats[1].MovedBy) { // its entry still has the names
				for side, seat := range got.Game.Seats {
					want.Game.Seats[side] = model.Seat{Player: seat.Player, Name: want.Game.Seats[side].Name, Person: seat.Person, MovedBy: seat.MovedBy}
				}
			}
			// SQLite cannot tell that the last page of a long game is gone, but package library does.
			lost := got.Game.Rules == "" || strings.Contains(got.Entry.Notes, "\x00")
			if !reflect.DeepEqual(got, want) && (!lost || !onPage(want.Game.Start) && !onPage(want.Entry.Event) && next != 30) {
				t.Errorf("got %.200v", got)
			}
			next++
		}
		if next != len(items) {
			t.Errorf("%d games are accounted for", next)
		}
	})
}

func TestAnExportFromADamagedDatabaseOfAnyVersionNamesTheLostGames(t *testing.T) {
	s := open(t, t.TempDir())
	_, err := appOn(t, s).Archive.Import(t.Context(), owner, library.ImportRequest{File: strings.NewReader(strings.Repeat("[Event \"x\"] F f *\n", 30))})
	check(t, errors.Join(err, s.Close()))
	for path, games := range map[string]int{s.path: 30, "testdata/version-2.db": 7, "testdata/version-3.db": 3} {
		lostAny := false
		eachDamagedPage(t, read(t, path), func(_ []byte, left *SQLite) {
			count, err := appOn(t, left).Library.Export(t.Context(), owner, library.Search{}, library.OGN, io.Discard)
			named := 0
			if coded, ok := errors.AsType[i18n.Coded](err); ok {
				named, lostAny = len(strings.Split(coded.Values()["games"], ", ")), true
			}
			if count+named != games || named > 0 && !left.Salvaged() {
				t.Errorf("%s: %d of %d were exported and %d named: %v", path, count, games, named, err)
			}
		})
		if path == s.path && !lostAny {
			t.Error("no page cost a game")
		}
	}
}

func TestAGameThatWasStoredBeforeItsTableGrewIsSalvaged(t *testing.T) {
	const text, number = " TEXT NOT NULL DEFAULT ''", " INTEGER NOT NULL DEFAULT 0"
	added := []string{"event" + text, "club" + text, "south_came" + number, "north_came" + number, "match_place" + text, "swap" + text}
	t.Run("version 5", func(t *testing.T) { salvageWithout(t, added) })
	t.Run("version 6", func(t *testing.T) { salvageWithout(t, added[4:]) })
}

// salvageWithout damages a database whose game was stored before some columns were added.
func salvageWithout(t *testing.T, columns []string) {
	s := open(t, t.TempDir())
	items := fill(t, s, 1)
	check(t, s.Close())
	// Dropping a column rewrites the rows, and adding one does not.
	changes := []string{"DROP INDEX entries_to_search", "DROP INDEX entries_by_size", "ALTER TABLE entries DROP COLUMN stage"}
	for _, column := range columns {
		changes = append(changes, "ALTER TABLE games DROP COLUMN "+strings.Fields(column)[0])
	}
	for _, column := range columns {
		changes = append(changes, "ALTER TABLE games ADD COLUMN "+column)
	}
	tamper(t, s.Dir(), strings.Join(changes, "; "))
	items[0].Game.Match, items[0].Game.Swap, items[0].Entry.Stage = model.Match{}, "", ""
	harmed := read(t, s.path)
	clear(harmed[:pageSize])
	check(t, os.WriteFile(s.path, harmed, 0o600))
	left, err := OpenToRead(s.Dir())
	check(t, err)
	storetest.Holds(t, left, items[0])
	check(t, left.Close())
}

func TestReadingNeitherWaitsForAWriterNorWrites(t *testing.T) {
	s := open(t, t.TempDir())
	fill(t, s, 1)
	tx, err := s.writer.BeginTx(t.Context(), nil)
	check(t, err)
	defer func() { check(t, tx.Rollback()) }()
	reader, err := OpenToRead(s.Dir())
	check(t, err)
	storetest.Holds(t, reader, storetest.Item(0))
	if check(t, reader.Close()); reader.writer != nil {
		t.Error("it asked for the lock")
	}

	absent := filepath.Join(t.TempDir(), "absent")
	reader, err = OpenToRead(absent)
	check(t, err)
	check(t, reader.Close())
	if _, err := os.Stat(absent); err == nil {
		t.Error("it made a data folder")
	}
}
