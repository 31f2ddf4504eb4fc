// Package memory is an [app.Store] that lasts as long as its process, for work that
// saves nothing and for tests.
package memory

import (
	"cmp"
	"context"
	"iter"
	"sync"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/mancala"
)

// Store is made by [New].
type Store struct {
	mutex    sync.Mutex
	index    Index
	settings map[string]string
}

// New returns an empty store.
func New() *Store { return &Store{settings: map[string]string{}} }

// Location implements [app.Store].
func (*Store) Location() string { return "memory" }

func (s *Store) lock() (unlock func()) {
	s.mutex.Lock()
	return s.mutex.Unlock
}

// Add implements [app.Store].
func (s *Store) Add(_ context.Context, games []app.StoredGame) ([]bool, error) {
	defer s.lock()()
	added := make([]bool, len(games))
	for i, game := range games {
		if added[i] = s.index.Find(game.ID) == nil; added[i] {
			s.index.Put(game)
		}
	}
	return added, nil
}

// Get implements [app.Store].
func (s *Store) Get(_ context.Context, id string) (app.StoredGame, error) {
	defer s.lock()()
	if err := s.index.Check(id, app.AnyRevision); err != nil {
		return app.StoredGame{}, err
	}
	return *s.index.Find(id), nil
}

// Replace implements [app.Store].
func (s *Store) Replace(_ context.Context, game app.StoredGame) error {
	defer s.lock()()
	err := s.index.Check(game.ID, game.Revision-1)
	if err == nil {
		s.index.Put(game)
	}
	return err
}

// Refresh implements [app.Store].
func (s *Store) Refresh(_ context.Context, games []app.StoredGame) error {
	defer s.lock()()
	for _, game := range games {
		if s.index.Check(game.ID, game.Revision) == nil {
			s.index.Put(game)
		}
	}
	return nil
}

// Delete implements [app.Store].
func (s *Store) Delete(_ context.Context, id string, revision int64) error {
	defer s.lock()()
	err := s.index.Check(id, revision)
	if err == nil {
		s.index.Remove(id)
	}
	return err
}

// Trash implements [app.Store].
func (s *Store) Trash(_ context.Context, filter app.Filter, stamp, keepFrom int64) (int, error) {
	defer s.lock()()
	for _, game := range s.index.Where(func(g *app.StoredGame) bool { return g.Trashed != 0 && g.Trashed < keepFrom }) {
		s.index.Remove(game.ID)
	}
	return s.stamp(filter.Takes, stamp), nil
}

// Restore implements [app.Store].
func (s *Store) Restore(_ context.Context, owner string, stamp int64) (int, error) {
	defer s.lock()()
	return s.stamp(func(g *app.StoredGame) bool { return g.Trashed == stamp && g.Owner == owner }, 0), nil
}

func (s *Store) stamp(takes func(*app.StoredGame) bool, stamp int64) int {
	games := s.index.Where(takes)
	for _, game := range games {
		game.Trashed = stamp
		s.index.log(game.ID)
	}
	return len(games)
}

// List implements [app.Store].
func (s *Store) List(_ context.Context, filter app.Filter, after app.Cursor, limit int) ([]app.StoredSummary, int, error) {
	defer s.lock()()
	page, total := s.index.List(filter, after, limit)
	return page, total, nil
}

// All implements [app.Store].
func (s *Store) All(_ context.Context, filter app.Filter) iter.Seq2[app.StoredGame, error] {
	defer s.lock()()
	games := copies(s.index.Where(filter.Takes))
	return func(yield func(app.StoredGame, error) bool) {
		for _, game := range games {
			if !yield(game, nil) {
				return
			}
		}
	}
}

// Lines implements [app.Store].
func (s *Store) Lines(ctx context.Context, filter app.Filter) iter.Seq2[app.StoredGame, error] {
	return s.All(ctx, filter)
}

// Changes implements [app.Store].
func (s *Store) Changes(_ context.Context, since int64) (app.Changes, error) {
	defer s.lock()()
	return s.index.Changes(since), nil
}

func copies(games []*app.StoredGame) (copied []app.StoredGame) {
	for _, game := range games {
		copied = append(copied, *game)
	}
	return copied
}

// Outdated implements [app.Store].
func (s *Store) Outdated(_ context.Context, version, limit int) ([]app.StoredGame, error) {
	defer s.lock()()
	return copies(s.index.Outdated(version, limit)), nil
}

// Twins implements [app.Store].
func (s *Store) Twins(_ context.Context, owner string, digests []string) (map[string][]string, error) {
	defer s.lock()()
	return s.index.Twins(owner, digests), nil
}

// Count implements [app.Store].
func (s *Store) Count(_ context.Context, filter app.Filter) ([]app.Count, error) {
	defer s.lock()()
	return s.index.Count(filter), nil
}

// Costliest implements [app.Store].
func (s *Store) Costliest(_ context.Context, filter app.Filter, side mancala.Side, limit int) ([]string, error) {
	defer s.lock()()
	return s.index.Costliest(filter, side, limit), nil
}

// Players implements [app.Store].
func (s *Store) Players(_ context.Context, owner string, limit int) ([]app.Player, error) {
	defer s.lock()()
	return s.index.Players(owner, limit), nil
}

// Tallies implements [app.Store].
func (s *Store) Tallies(_ context.Context, owner, game string) ([]app.Tally, error) {
	defer s.lock()()
	return s.index.Tallies(owner, game), nil
}

// Settings implements [app.Store].
func (s *Store) Settings(_ context.Context, owner string) ([]byte, error) {
	defer s.lock()()
	return []byte(cmp.Or(s.settings[owner], "{}")), nil
}

// ChangeSettings implements [app.Store].
func (s *Store) ChangeSettings(_ context.Context, owner string, change func([]byte) ([]byte, error)) error {
	defer s.lock()()
	settings, err := change([]byte(cmp.Or(s.settings[owner], "{}")))
	if err == nil {
		s.settings[owner] = string(settings)
	}
	return err
}
