// Package memory is an [app.Store] that lasts as long as its process, for work that
// saves nothing and for tests.
package memory

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/sower/sower/internal/app"
)

// Store is made by [New].
type Store struct {
	mutex        sync.Mutex
	games        map[string]entry
	fingerprints map[string]string // the ID of each
	added        int
	settings     []byte
}

type entry struct {
	app.StoredGame
	order int
}

// New returns an empty store.
func New() *Store {
	return &Store{games: map[string]entry{}, fingerprints: map[string]string{}, settings: []byte("{}")}
}

// Location implements [app.Store].
func (*Store) Location() string { return "memory" }

// Add implements [app.Store].
func (s *Store) Add(_ context.Context, games []app.StoredGame) (ids []string, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, game := range games {
		id, known := s.fingerprints[game.Fingerprint]
		if !known {
			id = game.ID
			s.added++
			s.put(entry{game, s.added})
		}
		ids = append(ids, id)
	}
	return ids, nil
}

func (s *Store) put(e entry) {
	if s.games[e.ID] = e; e.Fingerprint != "" {
		s.fingerprints[e.Fingerprint] = e.ID
	}
}

// take removes a game that is at a revision, and returns it.
func (s *Store) take(id string, revision int64) (entry, error) {
	e, ok := s.games[id]
	switch {
	case !ok:
		return e, app.ErrNotFound
	case revision != app.AnyRevision && e.Revision != revision:
		return e, app.ErrStale
	}
	delete(s.games, id)
	delete(s.fingerprints, e.Fingerprint)
	return e, nil
}

// Get implements [app.Store].
func (s *Store) Get(_ context.Context, id string) (app.StoredGame, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	e, ok := s.games[id]
	if !ok {
		return e.StoredGame, app.ErrNotFound
	}
	return e.StoredGame, nil
}

// Replace implements [app.Store].
func (s *Store) Replace(_ context.Context, game app.StoredGame) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	old, err := s.take(game.ID, game.Revision-1)
	if err == nil {
		s.put(entry{game, old.order})
	}
	return err
}

// Delete implements [app.Store].
func (s *Store) Delete(_ context.Context, id string, revision int64) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	_, err := s.take(id, revision)
	return err
}

// listed returns the listed games in the order in which they were added.
func (s *Store) listed() []entry {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	entries := slices.SortedFunc(maps.Values(s.games), func(a, b entry) int { return a.order - b.order })
	return slices.DeleteFunc(entries, func(e entry) bool { return !e.Listed })
}

// List implements [app.Store].
func (s *Store) List(_ context.Context, after app.Cursor, limit int) (games []app.StoredSummary, total int, err error) {
	compare := func(e entry, to app.Cursor) int {
		return cmp.Or(e.Updated.Compare(to.Updated), strings.Compare(e.ID, to.ID))
	}
	entries := s.listed()
	slices.SortFunc(entries, func(a, b entry) int { return compare(b, app.Cursor{Updated: a.Updated, ID: a.ID}) })
	for _, e := range entries {
		if len(games) < limit && (after == app.Cursor{} || compare(e, after) < 0) {
			games = append(games, e.StoredSummary)
		}
	}
	return games, len(entries), nil
}

// All implements [app.Store].
func (s *Store) All(context.Context) iter.Seq2[app.StoredGame, error] {
	return func(yield func(app.StoredGame, error) bool) {
		for _, e := range s.listed() {
			if !yield(e.StoredGame, nil) {
				return
			}
		}
	}
}

// Tallies implements [app.Store].
func (s *Store) Tallies(_ context.Context, game string) (tallies []app.Tally, err error) {
	counts := map[string]map[app.Outcome]int{}
	for _, e := range s.listed() {
		if e.Level == "" || game != "" && e.Game != game {
			continue
		}
		if counts[e.Level] == nil {
			counts[e.Level] = map[app.Outcome]int{}
		}
		counts[e.Level][e.Outcome]++
	}
	for level, count := range counts {
		tallies = append(tallies, app.Tally{Level: level, Wins: count[app.Win], Draws: count[app.Draw], Losses: count[app.Loss]})
	}
	return tallies, nil
}

// Settings implements [app.Store].
func (s *Store) Settings(context.Context) ([]byte, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.settings), nil
}

// ChangeSettings implements [app.Store].
func (s *Store) ChangeSettings(_ context.Context, change func([]byte) ([]byte, error)) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	settings, err := change(slices.Clone(s.settings))
	if err == nil {
		s.settings = slices.Clone(settings)
	}
	return err
}
