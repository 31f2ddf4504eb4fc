package indexeddb

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/store/memory"
)

// Store is an open database.
type Store struct {
	db database

	mutex  sync.Mutex // guards the rest
	index  memory.Index
	stamps map[string]entry // of each game in the index, without its text
	latest int              // the stamp up to which the index is complete
}

// Open opens the database of a name, creating it if need be.
func Open(name string) (*Store, error) {
	db, err := openDatabase(name)
	if err != nil {
		return nil, err
	}
	return &Store{db: db, stamps: map[string]entry{}}, nil
}

// Location implements [app.Store].
func (*Store) Location() string { return "IndexedDB" }

// change reads some entries, and commits those that decide returns. It starts again if another
// tab comes between.
func (s *Store) change(keys []string, decide func([]entry) ([]entry, error)) error {
	for {
		entries, err := s.db.read(keys...)
		if err == nil {
			entries, err = decide(entries)
		}
		if err == nil {
			err = s.db.commit(entries)
		}
		if !errors.Is(err, errConflict) {
			return err
		}
	}
}

func keysOf(games []app.StoredGame) (keys []string) {
	for _, game := range games {
		keys = append(keys, keyOf(game.ID))
	}
	return keys
}

// Add implements [app.Store].
func (s *Store) Add(_ context.Context, games []app.StoredGame) ([]bool, error) {
	added := make([]bool, len(games))
	return added, s.change(keysOf(games), func(entries []entry) (fresh []entry, _ error) {
		taken := map[string]bool{}
		for i, e := range entries {
			if added[i] = e.head == "" && !taken[e.key]; added[i] {
				e.order, taken[e.key] = 0, true
				fresh = append(fresh, e.holding(&games[i]))
			}
		}
		return fresh, nil
	})
}

// Get implements [app.Store].
func (s *Store) Get(_ context.Context, id string) (app.StoredGame, error) {
	entries, err := s.db.read(keyOf(id))
	if err != nil {
		return app.StoredGame{}, err
	}
	return entries[0].at(app.AnyRevision)
}

// Replace implements [app.Store].
func (s *Store) Replace(_ context.Context, game app.StoredGame) error {
	return s.change([]string{keyOf(game.ID)}, func(entries []entry) ([]entry, error) {
		_, err := entries[0].at(game.Revision - 1)
		return []entry{entries[0].holding(&game)}, err
	})
}

// Refresh implements [app.Store].
func (s *Store) Refresh(_ context.Context, games []app.StoredGame) error {
	return s.change(keysOf(games), func(entries []entry) (fresh []entry, _ error) {
		for i, e := range entries {
			if _, err := e.at(games[i].Revision); err == nil {
				fresh = append(fresh, e.holding(&games[i]))
			}
		}
		return fresh, nil
	})
}

// Delete implements [app.Store].
func (s *Store) Delete(_ context.Context, id string, revision int64) error {
	return s.change([]string{keyOf(id)}, func(entries []entry) ([]entry, error) {
		_, err := entries[0].at(revision)
		entries[0].head, entries[0].body = "", ""
		return entries, err
	})
}

// Settings implements [app.Store].
func (s *Store) Settings(_ context.Context, owner string) ([]byte, error) {
	entries, err := s.db.read(settingsKey + owner)
	if err != nil {
		return nil, err
	}
	return []byte(cmp.Or(entries[0].head, "{}")), nil
}

// ChangeSettings implements [app.Store].
func (s *Store) ChangeSettings(_ context.Context, owner string, change func([]byte) ([]byte, error)) error {
	return s.change([]string{settingsKey + owner}, func(entries []entry) ([]entry, error) {
		settings, err := change([]byte(cmp.Or(entries[0].head, "{}")))
		entries[0].head = string(settings)
		return entries, err
	})
}
