package library

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
)

func TestAnUnusableDatabaseIsRefusedAndLeftAlone(t *testing.T) {
	type harm func(t *testing.T, path string, content []byte)
	rewrite := func(edit func([]byte) []byte) harm {
		return func(t *testing.T, path string, content []byte) { check(t, os.WriteFile(path, edit(content), 0o600)) }
	}
	run := func(statement string) harm {
		return func(t *testing.T, path string, _ []byte) { tamper(t, filepath.Dir(path), statement) }
	}
	const page = 4096
	for name, c := range map[string]struct {
		harm harm
		code string
	}{
		"text":      {rewrite(func([]byte) []byte { return bytes.Repeat([]byte("notes\n"), 500) }), damaged},
		"one byte":  {rewrite(func(b []byte) []byte { return b[:1] }), damaged},
		"truncated": {rewrite(func(b []byte) []byte { return b[:len(b)/2] }), damaged},
		"no header": {rewrite(func(b []byte) []byte { clear(b[:100]); return b }), damaged},
		"bad page":  {rewrite(func(b []byte) []byte { clear(b[len(b)-page:]); return b }), damaged},
		"foreign":   {run("PRAGMA application_id = 0; PRAGMA user_version = 0"), damaged},
		"no table":  {run("DROP TABLE games"), damaged},
		"newer":     {run("PRAGMA user_version = 1000"), newer},
		"read-only": {func(t *testing.T, path string, _ []byte) { check(t, os.Chmod(path, 0o400)) }, readOnly},
	} {
		t.Run(name, func(t *testing.T) {
			l := open(t, t.TempDir())
			fill(t, l, 100)
			check(t, l.Close())
			c.harm(t, l.path, read(t, l.path))
			before := read(t, l.path)

			_, err := Open(l.Dir())
			wantCode(t, err, c.code)
			if !bytes.Equal(read(t, l.path), before) {
				t.Error("the file was changed")
			}
			messages := make(map[string]bool)
			for _, lang := range i18n.Languages() {
				if message := lang.Explain(err); strings.Contains(message, l.path) {
					messages[message] = true
				}
			}
			if len(messages) != len(i18n.Languages()) || !IsFault(err) {
				t.Errorf("want a fault that names the file in each language, got %v", messages)
			}
		})
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	return content
}

func TestAnUnusableFolderIsRefused(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(file, nil, 0o600))
	_, err := Open(file)
	wantCode(t, err, failed)

	if runtime.GOOS == "windows" {
		t.Skip("a folder has no read-only bits")
	}
	dir := filepath.Join(t.TempDir(), "locked")
	check(t, os.Mkdir(dir, 0o500))
	_, err = Open(dir)
	wantCode(t, err, readOnly)
}

func TestAFoldersNameIsNotReadAsAURI(t *testing.T) {
	name := "jeux d'été #1 %41"
	if runtime.GOOS != "windows" {
		name += "?mode=memory"
	}
	dir := filepath.Join(t.TempDir(), name)
	open(t, dir)
	if len(read(t, filepath.Join(dir, FileName))) == 0 {
		t.Error("the database is elsewhere")
	}
}

func TestFaultsWhileOpenRefuseTheChange(t *testing.T) {
	pragma := func(t *testing.T, l *Library, setting string) {
		_, err := l.writer.ExecContext(t.Context(), "PRAGMA "+setting)
		check(t, err)
	}
	for code, harm := range map[string]func(*testing.T, *Library){
		newer: func(t *testing.T, l *Library) { tamper(t, l.Dir(), "PRAGMA user_version = 1000") },
		full:  func(t *testing.T, l *Library) { pragma(t, l, "max_page_count = 1") },
		busy: func(t *testing.T, l *Library) {
			pragma(t, l, "busy_timeout = 0")
			tx, err := open(t, l.Dir()).writer.BeginTx(t.Context(), nil)
			check(t, err)
			t.Cleanup(func() { _ = tx.Rollback() }) // the end of the test's context may come first
		},
		moved: func(t *testing.T, l *Library) {
			if err := os.Remove(l.path); err != nil {
				t.Skip("this system does not let an open file be deleted")
			}
		},
	} {
		t.Run(code, func(t *testing.T) {
			l := open(t, t.TempDir())
			kept := get(t, l, create(t, l, "awari", "A", person, easy).ID)
			harm(t, l)
			var err error
			for tries := 0; err == nil && tries < 100; tries++ { // a full disk may have room in its last page
				_, err = l.Create(t.Context(), testkit.Game(t, "awari", "start"), person, easy)
			}
			wantCode(t, err, code)
			if got := get(t, l, kept.ID); snapshot(got) != snapshot(kept) {
				t.Errorf("the earlier game became %s", snapshot(got))
			}
		})
	}
}

func TestADamagedRowIsReportedAndNotOverwritten(t *testing.T) {
	for _, assignment := range []string{"moves = 'AA'", "moves = 'B'", "rules = 'chess'", "start = '1-2'", "undone = '?'", "ending = 'limit'"} {
		l := open(t, t.TempDir())
		g := create(t, l, "awari", "A", person, easy)
		tamper(t, l.Dir(), "UPDATE games SET "+assignment)
		_, err := l.Update(t.Context(), g.ID, g.Revision, playFirstLegal)
		wantCode(t, err, damaged)
	}
	l := open(t, t.TempDir())
	tamper(t, l.Dir(), "UPDATE settings SET json = '{'")
	_, err := l.Settings(t.Context())
	wantCode(t, err, damaged)
}

func TestMigrationsKeepGamesAndApplyAllOrNone(t *testing.T) {
	l := open(t, t.TempDir())
	g := create(t, l, "awari", "Aa", person, easy)
	next := append(slices.Clone(migrations), "ALTER TABLE games ADD COLUMN notes TEXT")
	wantVersion := func(want int) {
		t.Helper()
		if got, err := l.version(t.Context(), l.writer, len(next)); got != want || err != nil {
			t.Fatalf("the version is %d (%v), want %d", got, err, want)
		}
	}
	if l.migrate(t.Context(), append(slices.Clone(next), "not SQL")) == nil {
		t.Fatal("a faulty migration passed")
	}
	wantVersion(len(migrations))
	for range 2 {
		check(t, l.migrate(t.Context(), next))
		wantVersion(len(next))
	}
	if got := get(t, l, g.ID); snapshot(got) != snapshot(g) {
		t.Errorf("the game became %s", snapshot(got))
	}
}

func TestDefaultDir(t *testing.T) {
	type env = map[string]string
	absolute := t.TempDir()
	for _, c := range []struct {
		system string
		env    env
		want   string
	}{
		{"linux", env{"HOME": "/h", "SOWER_DATA": "mine"}, "mine"},
		{"linux", env{"HOME": "/h", "XDG_DATA_HOME": "relative"}, "/h/.local/share/sower"},
		{"linux", env{"HOME": "/h", "XDG_DATA_HOME": absolute}, absolute + "/sower"},
		{"darwin", env{"HOME": "/h"}, "/h/Library/Application Support/Sower"},
		{"windows", env{"LOCALAPPDATA": "/local"}, "/local/Sower"},
	} {
		got, err := defaultDir(c.system, func(name string) string { return c.env[name] })
		if got != filepath.FromSlash(c.want) || err != nil {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
	_, err := defaultDir("linux", func(string) string { return "" })
	wantCode(t, err, "library-homeless")
}
