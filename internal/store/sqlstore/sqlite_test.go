package sqlstore

import (
	"database/sql"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/storetest"
)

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
	where, args := conditionOf(model.Filter{
		Words: []string{"a"}, Game: "b", Rules: "c", From: "d", To: "e", Either: []model.Pairing{{South: "f", North: "g", Winner: "h"}},
	})
	for _, c := range []struct {
		query string
		args  []any
		plan  string
	}{
		{"SELECT id, game FROM " + searched + " WHERE " + where + " ORDER BY updated DESC, id DESC", args, "USING COVERING INDEX entries_to_search"},
		{talliesQuery, []any{"", "awele"}, "USING COVERING INDEX entries_by_level"},
	} {
		var steps []string
		check(t, s.search(t.Context(), "EXPLAIN QUERY PLAN "+c.query, c.args...).each(func(rows *sql.Rows) (bool, error) {
			var ignored int
			steps = append(steps, "")
			return true, rows.Scan(&ignored, &ignored, &ignored, &steps[len(steps)-1])
		}))
		// A second step would be a sort.
		if len(steps) != 1 || !strings.Contains(steps[0], c.plan) {
			t.Errorf("%s\nhas the plan %q, want %q", c.query, steps, c.plan)
		}
	}
}

// A scan of a whole table would make a move slower as the host fills.
func TestAMoveReadsNoWholeTable(t *testing.T) {
	s := open(t, t.TempDir())
	shared := storetest.Item(1)
	shared.Game.Owner, shared.Game.Deadline = "", model.Deadline{Kind: model.OnHost.Timeout(), Due: 1}
	change := model.SharedGame{Game: shared.Game, Entries: []model.Entry{shared.Entry}}
	check(t, s.Save(t.Context(), model.Change{Shared: []model.SharedGame{change}, CheckQuota: true}))
	change.Game.Revision, change.MovesOnly, change.Entries = 2, true, nil
	check(t, s.Save(t.Context(), model.Change{Shared: []model.SharedGame{change}}))
	queries := []string{openGamesQuery, invitationsQuery, seatedQuery, sharedGameQuery, sharedEntriesQuery, itemQuery, candidatesQuery, usageQuery}
	for query := range s.writeStatements.Range {
		queries = append(queries, query.(string))
	}
	for _, query := range queries {
		steps, err := scanAll(s.search(t.Context(), "EXPLAIN QUERY PLAN "+s.translate(query), make([]any, 64)...), func(step *string) []any { return []any{new(int), new(int), new(int), step} })
		check(t, err)
		if slices.ContainsFunc(steps, func(step string) bool { return strings.HasPrefix(step, "SCAN") && !strings.Contains(step, "ROW") }) {
			t.Errorf("%s\nhas the plan %q", query, steps)
		}
	}
}
