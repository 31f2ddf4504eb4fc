package sqlstore

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/storetest"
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
			s := open(t, t.TempDir())
			fill(t, s, 100)
			check(t, s.Close())
			c.harm(t, s.path, read(t, s.path))
			before := read(t, s.path)

			_, err := Open(s.Dir())
			wantCode(t, err, c.code)
			if !bytes.Equal(read(t, s.path), before) {
				t.Error("the file was changed")
			}
			messages := make(map[string]bool)
			for _, lang := range i18n.Languages() {
				if message := lang.Explain(err); strings.Contains(message, s.path) {
					messages[message] = true
				}
			}
			if len(messages) != len(i18n.Languages()) || !model.IsStoreFault(err) {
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

func TestABackupGoesToTheFileThatWasNamed(t *testing.T) {
	s, err := OpenToRead(open(t, t.TempDir()).Dir())
	check(t, err)
	defer s.Close()
	dir, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	if os.Mkdir(filepath.Join(dir, "inner"), 0o700) != nil || os.Symlink(filepath.Join(dir, "inner"), link) != nil || runtime.GOOS == "windows" {
		t.Skip("this system has no such names")
	}
	t.Chdir(link)
	for _, name := range []string{"file:b.db", ":memory:", "c.db?mode=memory", "../d.db"} {
		check(t, os.WriteFile(name, nil, 0o600))
		if check(t, s.Backup(t.Context(), name)); !strings.HasPrefix(string(read(t, name)), "SQLite format 3") {
			t.Errorf("%s is no database", name)
		}
	}
	if files, _ := os.ReadDir("."); len(files) != 3 {
		t.Errorf("the folder has %v", files)
	}
}

func TestFaultsWhileOpenRefuseTheChange(t *testing.T) {
	pragma := func(t *testing.T, s *SQLite, setting string) {
		_, err := s.writer.ExecContext(t.Context(), "PRAGMA "+setting)
		check(t, err)
	}
	for code, harm := range map[string]func(*testing.T, *SQLite){
		newer: func(t *testing.T, s *SQLite) { tamper(t, s.Dir(), "PRAGMA user_version = 1000") },
		full:  func(t *testing.T, s *SQLite) { pragma(t, s, "max_page_count = 1") },
		busy: func(t *testing.T, s *SQLite) {
			pragma(t, s, "busy_timeout = 0")
			tx, err := open(t, s.Dir()).writer.BeginTx(t.Context(), nil)
			check(t, err)
			t.Cleanup(func() { _ = tx.Rollback() }) // the end of the test's context may come first
		},
		moved: func(t *testing.T, s *SQLite) {
			if err := os.Remove(s.path); err != nil {
				t.Skip("this system does not let an open file be deleted")
			}
		},
	} {
		t.Run(code, func(t *testing.T) {
			s := open(t, t.TempDir())
			kept := fill(t, s, 1)[0]
			storetest.Holds(t, s, kept) // which opens a reader while the file is there
			harm(t, s)
			var err error
			for tries := 0; err == nil && tries < 100; tries++ { // a full disk may have room in its last page
				err = storetest.Save(t, s, storetest.Item(1+tries))
			}
			wantCode(t, err, code)
			storetest.Holds(t, s, kept)
		})
	}
}

func TestMigrationsKeepGamesAndApplyAllOrNone(t *testing.T) {
	s := open(t, t.TempDir())
	g := fill(t, s, 1)[0]
	next := append(slices.Clone(migrations), "ALTER TABLE games ADD COLUMN notes TEXT")
	wantVersion := func(want int) {
		t.Helper()
		if got, err := s.version(t.Context(), s.writer, len(next)); got != want || err != nil {
			t.Fatalf("the version is %d (%v), want %d", got, err, want)
		}
	}
	if s.migrate(t.Context(), append(slices.Clone(next), "not SQL")) == nil {
		t.Fatal("a faulty migration passed")
	}
	wantVersion(len(migrations))
	for range 2 {
		check(t, s.migrate(t.Context(), next))
		wantVersion(len(next))
	}
	storetest.Holds(t, s, g)
}
