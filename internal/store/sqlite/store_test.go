package sqlite

import (
	"database/sql"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/store/storetest"
)

func TestContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) (one, other app.Store) {
		dir := t.TempDir()
		return open(t, dir), open(t, dir)
	})
}

func TestCommitsAreSynced(t *testing.T) {
	const full = 2
	var level int
	check(t, open(t, t.TempDir()).writer.QueryRowContext(t.Context(), "PRAGMA synchronous").Scan(&level))
	if level != full {
		t.Errorf("synchronous is %d, so a power cut could lose an acknowledged move", level)
	}
}

func TestManyCanCreateOneFolderAtOnce(t *testing.T) {
	for range 5 {
		dir := filepath.Join(t.TempDir(), "new")
		var done sync.WaitGroup
		for range 6 {
			done.Go(func() {
				s, err := Open(dir)
				if err == nil {
					err = s.Close()
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		done.Wait()
	}
}

func TestListAndTalliesUseTheirIndexes(t *testing.T) {
	s := open(t, t.TempDir())
	fill(t, s, 100)
	where, args := conditionOf(app.Filter{
		Words: []string{"a"}, Game: "b", Rules: "c", From: "d", To: "e", Either: []app.Pairing{{South: "f", North: "g", Winner: "h"}},
	})
	for _, c := range []struct {
		query string
		args  []any
		plan  string
	}{
		{"SELECT id FROM " + searched + " WHERE " + where + " ORDER BY updated DESC, id DESC", args, "USING COVERING INDEX games_to_search"},
		{talliesQuery, []any{"", "awele"}, "USING COVERING INDEX games_by_level"},
	} {
		var steps []string
		check(t, s.each(t.Context(), "EXPLAIN QUERY PLAN "+c.query, c.args, func(rows *sql.Rows) error {
			var ignored int
			steps = append(steps, "")
			return rows.Scan(&ignored, &ignored, &ignored, &steps[len(steps)-1])
		}))
		// A second step would be a sort.
		if len(steps) != 1 || !strings.Contains(steps[0], c.plan) {
			t.Errorf("%s\nhas the plan %q, want %q", c.query, steps, c.plan)
		}
	}
}
