package sqlite

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/store/storetest"
)

func TestAnyOneDamagedPageCostsOnlyItsOwnGames(t *testing.T) {
	s := open(t, t.TempDir())
	games := fill(t, s, 150)
	games[70].OGN, games[70].Revision = strings.Repeat("long ", 1500), 2
	check(t, s.Replace(t.Context(), games[70]))
	for _, deleted := range games[100:] {
		check(t, s.Delete(t.Context(), deleted.ID, app.AnyRevision))
	}
	games = games[:100]
	check(t, s.Close())
	sound := read(t, s.path)
	for page := range len(sound) / pageSize {
		harmed := bytes.Clone(sound)
		clear(harmed[page*pageSize:][:pageSize])
		check(t, os.WriteFile(s.path, harmed, 0o600))
		left, err := OpenToRead(s.Dir())
		check(t, err)
		next := 0
		for got, err := range left.All(t.Context(), app.Filter{}) {
			if check(t, err); next == len(games) || got.ID != games[next].ID {
				t.Fatalf("page %d: %s came as game %d", page+1, got.ID, next)
			}
			onPage := bytes.Contains(sound[page*pageSize:][:pageSize], []byte(games[next].Start)) || next == 70
			// SQLite cannot tell that the last page of a long game is gone, but package app does.
			if got != games[next] && (!onPage || got.Rules != "" && !strings.Contains(got.OGN, "\x00")) {
				t.Errorf("page %d: got %.200v", page+1, got)
			}
			next++
		}
		if check(t, left.Close()); next != len(games) || !bytes.Equal(read(t, s.path), harmed) {
			t.Errorf("page %d: %d games are accounted for, or the file was changed", page+1, next)
		}
	}
}

func TestAnExportNamesTheLostGames(t *testing.T) {
	s := open(t, t.TempDir())
	imported, err := appOn(t, s).Import(t.Context(), owner, app.ImportRequest{File: strings.NewReader(strings.Repeat("[Event \"x\"] F f *\n", 60))})
	check(t, err)
	check(t, s.Close())
	content := read(t, s.path)
	check(t, os.WriteFile(s.path, content[:len(content)-pageSize], 0o600))
	left, err := OpenToRead(s.Dir())
	check(t, err)
	defer left.Close()
	var text strings.Builder
	count, err := appOn(t, left).Export(t.Context(), owner, app.Search{}, app.OGN, &text)
	wantCode(t, err, "library-lost-games")
	named := 0
	for _, id := range imported.Games {
		named += strings.Count(err.Error(), id)
	}
	if count < 45 || count+named != 60 || strings.Count(text.String(), "[Event") != count || !left.Salvaged() {
		t.Errorf("%d were exported and %d named: %v", count, named, err)
	}
}

func TestReadingNeitherWaitsForAWriterNorWrites(t *testing.T) {
	s := open(t, t.TempDir())
	fill(t, s, 1)
	tx, err := s.writer.BeginTx(t.Context(), nil)
	check(t, err)
	defer func() { check(t, tx.Rollback()) }()
	reader, err := OpenToRead(s.Dir())
	check(t, err)
	holds(t, reader, storetest.Game(0))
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
