package library

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"
)

// together makes writes share one transaction, in their order, and returns their errors.
func together(l *Library, writes ...func() error) []error {
	errs := make([]error, len(writes))
	waiting := func() int {
		l.writes.mutex.Lock()
		defer l.writes.mutex.Unlock()
		if l.writes.waiting == nil {
			return 0
		}
		return len(l.writes.waiting.changes)
	}
	var writers sync.WaitGroup
	l.writes.saving.Lock()
	for i, write := range writes {
		writers.Go(func() { errs[i] = write() })
		for waiting() <= i {
			time.Sleep(time.Millisecond)
		}
	}
	l.writes.saving.Unlock()
	writers.Wait()
	return errs
}

func moveIn(ctx context.Context, l *Library, g *Game) func() error {
	return func() error {
		_, err := l.Update(ctx, g.ID, g.Revision, playFirstLegal)
		return err
	}
}

func TestChangesSavedTogetherAreRefusedOneByOne(t *testing.T) {
	l := open(t, t.TempDir())
	first, second := create(t, l, "awari", "", person, easy), create(t, l, "awari", "", person, easy)
	left, leave := context.WithCancel(t.Context())
	defer leave()
	errs := together(l,
		moveIn(left, l, first),
		func() error { // it is refused only after it has written
			leave()
			_, err := l.MergeSettings(t.Context(), []byte(`{"a": "`+strings.Repeat("x", maxSettingsKiB<<10)+`"}`))
			return err
		},
		moveIn(t.Context(), l, first),
		moveIn(t.Context(), l, second),
	)
	check(t, errors.Join(errs[0], errs[3]))
	wantCode(t, errs[1], "bad-settings")
	wantCode(t, errs[2], "stale-game")
	settings, err := l.Settings(t.Context())
	check(t, err)
	if got := movesOf(get(t, l, first.ID)) + movesOf(get(t, l, second.ID)) + string(settings); got != "AA{}" {
		t.Errorf("the moves and the settings are %.50s", got)
	}
}

func TestChangesSavedTogetherFailTogetherOnAFullDisk(t *testing.T) {
	l := open(t, t.TempDir())
	g := create(t, l, "awari", "", person, easy)
	_, err := l.writer.ExecContext(t.Context(), "PRAGMA max_page_count = 1")
	check(t, err)
	for _, err := range together(l, moveIn(t.Context(), l, g), func() error {
		_, err := l.MergeSettings(t.Context(), []byte(`{"a": "`+strings.Repeat("x", 10_000)+`"}`))
		return err
	}) {
		wantCode(t, err, full)
	}
	check(t, moveIn(t.Context(), l, g)()) // so the first move was not saved
}
