package indexeddb

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/mancala"
)

const (
	headsAtATime  = 1000
	bodiesAtATime = 100
)

// query calls ask once the index has caught up with every tab.
func query[T any](s *Store, ask func() T) (answer T, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for {
		entries, err := s.db.headsAfter(s.latest, headsAtATime)
		if err != nil {
			return answer, err
		}
		for _, e := range entries {
			s.take(e)
		}
		if len(entries) < headsAtATime {
			return ask(), nil
		}
	}
}

func (s *Store) take(e entry) {
	if s.latest = e.stamp; !strings.HasPrefix(e.key, gamePrefix) {
		return
	}
	id := e.key[len(gamePrefix):]
	if game, err := e.game(); errors.Is(err, app.ErrNotFound) {
		s.index.Remove(id)
		delete(s.stamps, id)
	} else {
		s.index.Put(game)
		s.stamps[id] = entry{key: e.key, stamp: e.stamp, order: e.order, keepBody: true}
	}
}

func (s *Store) inOrder(a, b string) int { return s.stamps[a].order - s.stamps[b].order }

// keysWhere returns the keys of some games, in the order of adding.
func (s *Store) keysWhere(choose func() []*app.StoredGame) ([]string, error) {
	return query(s, func() (keys []string) {
		games := choose()
		slices.SortFunc(games, func(a, b *app.StoredGame) int { return s.inOrder(a.ID, b.ID) })
		for _, game := range games {
			keys = append(keys, keyOf(game.ID))
		}
		return keys
	})
}

// All implements [app.Store].
func (s *Store) All(_ context.Context, filter app.Filter) iter.Seq2[app.StoredGame, error] {
	return s.whole(func() []*app.StoredGame { return s.index.Where(filter.Takes) })
}

// Lines implements [app.Store].
func (s *Store) Lines(ctx context.Context, filter app.Filter) iter.Seq2[app.StoredGame, error] {
	return s.All(ctx, filter)
}

// Changes implements [app.Store].
func (s *Store) Changes(_ context.Context, since int64) (app.Changes, error) {
	return query(s, func() app.Changes { return s.index.Changes(since) })
}

func (s *Store) whole(choose func() []*app.StoredGame) iter.Seq2[app.StoredGame, error] {
	return func(yield func(app.StoredGame, error) bool) {
		keys, err := s.keysWhere(choose)
		for some := range slices.Chunk(keys, bodiesAtATime) {
			var entries []entry
			if entries, err = s.db.read(some...); err != nil {
				break
			}
			for _, e := range entries {
				// A damaged game is yielded as it is, so that it is named and the rest follow.
				if game, err := e.at(app.AnyRevision); !errors.Is(err, app.ErrNotFound) && !yield(game, nil) {
					return
				}
			}
		}
		if err != nil {
			yield(app.StoredGame{}, err)
		}
	}
}

// Outdated implements [app.Store].
func (s *Store) Outdated(_ context.Context, version, limit int) (games []app.StoredGame, err error) {
	for game, err := range s.whole(func() []*app.StoredGame { return s.index.Outdated(version, limit) }) {
		if err != nil {
			return nil, err
		}
		if game.Revision > 0 { // a damaged one could never be refreshed
			games = append(games, game)
		}
	}
	return games, nil
}

// Trash implements [app.Store].
func (s *Store) Trash(_ context.Context, filter app.Filter, stamp, keepFrom int64) (int, error) {
	return s.setTrashed(filter.Takes, stamp, keepFrom)
}

// Restore implements [app.Store].
func (s *Store) Restore(_ context.Context, owner string, stamp int64) (int, error) {
	return s.setTrashed(func(g *app.StoredGame) bool { return g.Trashed == stamp && g.Owner == owner }, 0, 0)
}

func (s *Store) setTrashed(takes func(*app.StoredGame) bool, stamp, keepFrom int64) (count int, err error) {
	for again := true; again; again = errors.Is(err, errConflict) {
		var entries []entry
		entries, err = query(s, func() (entries []entry) {
			for _, game := range s.index.Where(takes) {
				changed := *game
				changed.Trashed = stamp
				entries = append(entries, s.stamps[game.ID].holding(&changed))
			}
			count = len(entries)
			for _, game := range s.index.Where(func(g *app.StoredGame) bool { return g.Trashed != 0 && g.Trashed < keepFrom }) {
				entries = append(entries, entry{key: keyOf(game.ID), stamp: s.stamps[game.ID].stamp})
			}
			return entries
		})
		if err == nil {
			err = s.db.commit(entries)
		}
	}
	return count, err
}

// List implements [app.Store].
func (s *Store) List(_ context.Context, filter app.Filter, after app.Cursor, limit int) (page []app.StoredSummary, total int, err error) {
	page, err = query(s, func() (page []app.StoredSummary) {
		page, total = s.index.List(filter, after, limit)
		return page
	})
	return page, total, err
}

// Twins implements [app.Store].
func (s *Store) Twins(_ context.Context, owner string, digests []string) (map[string][]string, error) {
	return query(s, func() map[string][]string {
		twins := s.index.Twins(owner, digests)
		for _, ids := range twins {
			slices.SortFunc(ids, s.inOrder)
		}
		return twins
	})
}

// Count implements [app.Store].
func (s *Store) Count(_ context.Context, filter app.Filter) ([]app.Count, error) {
	return query(s, func() []app.Count { return s.index.Count(filter) })
}

// Costliest implements [app.Store].
func (s *Store) Costliest(_ context.Context, filter app.Filter, side mancala.Side, limit int) ([]string, error) {
	return query(s, func() []string { return s.index.Costliest(filter, side, limit) })
}

// Players implements [app.Store].
func (s *Store) Players(_ context.Context, owner string, limit int) ([]app.Player, error) {
	return query(s, func() []app.Player { return s.index.Players(owner, limit) })
}

// Tallies implements [app.Store].
func (s *Store) Tallies(_ context.Context, owner, game string) ([]app.Tally, error) {
	return query(s, func() []app.Tally { return s.index.Tallies(owner, game) })
}
