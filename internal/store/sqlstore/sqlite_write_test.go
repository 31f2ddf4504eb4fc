package sqlstore

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/store/storetest"
)

// together makes writes share one transaction, in their order, and returns their errors.
func together(s *SQLite, writes ...func() error) []error {
	errs := make([]error, len(writes))
	waiting := func() int {
		s.writes.mutex.Lock()
		defer s.writes.mutex.Unlock()
		if s.writes.waiting == nil {
			return 0
		}
		return len(s.writes.waiting.changes)
	}
	var writers sync.WaitGroup
	s.writes.saving.Lock()
	for i, write := range writes {
		writers.Go(func() { errs[i] = write() })
		for waiting() <= i {
			time.Sleep(time.Millisecond)
		}
	}
	s.writes.saving.Unlock()
	writers.Wait()
	return errs
}

func next(item model.Item) model.Item { return storetest.Next(item, 1000) }

func advance(ctx context.Context, s *SQLite, item model.Item) func() error {
	return func() error { return s.Save(ctx, model.Change{Items: []model.Item{next(item)}}) }
}

func TestChangesSavedTogetherAreRefusedOneByOne(t *testing.T) {
	s := open(t, t.TempDir())
	games := fill(t, s, 2)
	left, leave := context.WithCancel(t.Context())
	defer leave()
	errs := together(s,
		advance(left, s, games[0]),
		func() error {
			leave()
			return s.write(t.Context(), func(tx *transaction) error { // it is refused only after it has written
				return cmp.Or(tx.exec("DELETE FROM games"), model.ErrForbidden)
			})
		},
		advance(t.Context(), s, games[0]),
		advance(t.Context(), s, games[1]),
	)
	check(t, errors.Join(errs[0], errs[3]))
	wantCode(t, errs[1], "forbidden")
	wantCode(t, errs[2], "stale-game")
	storetest.Holds(t, s, next(games[0]))
	storetest.Holds(t, s, next(games[1]))
}

func TestChangesSavedTogetherFailTogetherOnAFullDisk(t *testing.T) {
	s := open(t, t.TempDir())
	game := fill(t, s, 1)[0]
	_, err := s.writer.ExecContext(t.Context(), "PRAGMA max_page_count = 1")
	check(t, err)
	for _, err := range together(s, advance(t.Context(), s, game), func() error {
		return s.Save(t.Context(), model.Change{Documents: []model.Document{{Person: model.OwnerID, Revision: 1, JSON: strings.Repeat("x", 100_000)}}})
	}) {
		wantCode(t, err, full)
	}
	storetest.Holds(t, s, game)
}
