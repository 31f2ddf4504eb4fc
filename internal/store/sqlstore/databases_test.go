package sqlstore

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/dev/testpostgres"
	"github.com/sower/sower/internal/store/storetest"
)

func TestMain(m *testing.M) {
	defer testpostgres.RemoveShared()
	m.Run()
}

func openPostgres(t testing.TB, url string) *Postgres {
	t.Helper()
	p, err := OpenPostgres(t.Context(), url)
	check(t, err)
	t.Cleanup(func() { check(t, p.Close()) })
	return p
}

// opener makes an empty database, and returns two ways into it, such as two processes would have.
type opener func(t *testing.T) (one, other *Store)

func onBothDatabases(t *testing.T, test func(*testing.T, opener)) {
	t.Run("SQLite", func(t *testing.T) {
		test(t, func(t *testing.T) (one, other *Store) {
			dir := t.TempDir()
			return &open(t, dir).Store, &open(t, dir).Store
		})
	})
	t.Run("PostgreSQL", func(t *testing.T) {
		test(t, func(t *testing.T) (one, other *Store) {
			url := testpostgres.Database(t)
			return &openPostgres(t, url).Store, &openPostgres(t, url).Store
		})
	})
}

func TestContract(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, open opener) {
		storetest.Run(t, func(t *testing.T) (one, other app.Store) { return open(t) })
	})
}

func TestBothDatabasesHaveTheSameColumnsAndEveryTableIsCopied(t *testing.T) {
	local, err := scanAll(open(t, t.TempDir()).search(t.Context(),
		"SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' ORDER BY t.name, c.cid"), itself[string])
	check(t, err)
	shared, err := scanAll(openPostgres(t, testpostgres.Database(t)).search(t.Context(), `SELECT table_name || '.' || column_name FROM information_schema.columns
		WHERE table_schema = 'public' AND table_name != 'sower_versions' ORDER BY table_name, ordinal_position`), itself[string])
	if check(t, err); !slices.Equal(local, shared) {
		t.Errorf("SQLite has     %v\nPostgreSQL has %v", local, shared)
	}
	widths := map[string]int{}
	for _, column := range local {
		table, _, _ := strings.Cut(column, ".")
		widths[table]++
	}
	for table, width := range widths {
		if !slices.Contains(copiedTables, table) && table != "changes" {
			t.Errorf("a migration leaves out %s", table)
		}
		for _, salvaged := range []string{"games", "entries", "seats", "documents"} {
			if table != salvaged && width == widths[salvaged] {
				t.Errorf("a salvage would take the rows of %s for %s", table, salvaged)
			}
		}
	}
}

func TestProcessesThatStartTogetherCreateTheTablesOnceAndRefuseNewerOnes(t *testing.T) {
	url := testpostgres.Database(t)
	var starting sync.WaitGroup
	for range 4 {
		starting.Go(func() {
			p, err := OpenPostgres(t.Context(), url)
			if err == nil {
				err = p.Close()
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	starting.Wait()
	p := openPostgres(t, url)
	_, err := p.readers.ExecContext(t.Context(), "INSERT INTO sower_versions VALUES (99)")
	check(t, err)
	wantCode(t, p.Ping(t.Context()), "library-newer-server")
	_, err = OpenPostgres(t.Context(), url)
	wantCode(t, err, "library-newer-server")
}

func TestErrorsOfPostgreSQLNameTheCauseAndNotThePassword(t *testing.T) {
	url := testpostgres.Database(t)
	for code, wrong := range map[string]string{
		"library-refused": strings.Replace(url, "/test", "/absent", 1), "bad-database": strings.Replace(url, "@", "%zz@", 1),
	} {
		_, err := OpenPostgres(t.Context(), wrong)
		if wantCode(t, err, code); strings.Contains(err.Error(), "secret") {
			t.Errorf("the password is in %q", err)
		}
	}
	_, _, err := openPostgres(t, url).List(t.Context(), model.Filter{Person: "ama", Words: []string{"a\x00"}}, model.Cursor{}, 1)
	wantCode(t, err, "bad-text")
}
