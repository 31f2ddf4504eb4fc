package sqlite

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/sower/sower/internal/app"
)

// together makes writes share one transaction, in their order, and returns their errors.
func together(s *Store, writes ...func() error) []error {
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

func next(game app.StoredGame) app.StoredGame {
	game.Revision++
	return game
}

func advance(ctx context.Context, s *Store, game app.StoredGame) func() error {
	return func() error { return s.Replace(ctx, next(game)) }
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
			return s.write(t.Context(), func(ctx context.Context, tx *sql.Tx) error { // it is refused only after it has written
				_, err := tx.ExecContext(ctx, "DELETE FROM games")
				return cmp.Or(err, app.ErrForbidden)
			})
		},
		advance(t.Context(), s, games[0]),
		advance(t.Context(), s, games[1]),
	)
	check(t, errors.Join(errs[0], errs[3]))
	wantCode(t, errs[1], "forbidden")
	wantCode(t, errs[2], "stale-game")
	holds(t, s, next(games[0]))
	holds(t, s, next(games[1]))
}

func TestChangesSavedTogetherFailTogetherOnAFullDisk(t *testing.T) {
	s := open(t, t.TempDir())
	game := fill(t, s, 1)[0]
	_, err := s.writer.ExecContext(t.Context(), "PRAGMA max_page_count = 1")
	check(t, err)
	for _, err := range together(s, advance(t.Context(), s, game), func() error {
		return s.ChangeSettings(t.Context(), "", func([]byte) ([]byte, error) { return bytes.Repeat([]byte("x"), 10_000), nil })
	}) {
		wantCode(t, err, full)
	}
	holds(t, s, game)
}
