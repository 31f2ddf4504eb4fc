package sqlite

import (
	"context"
	"database/sql"
	"encoding/json"
	"iter"
	"math"
	"slices"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/mancala"
)

const (
	// searched is the table, read through the index that has all that a filter looks at.
	searched = "games INDEXED BY games_to_search"

	talliesQuery = `SELECT level, sum(outcome = 'win'), sum(outcome = 'draw'), sum(outcome = 'loss')
		FROM games WHERE level != '' AND trashed = 0 AND owner = ? AND ? IN ('', game) GROUP BY level`
	twinsQuery = `SELECT id, rowid FROM games INDEXED BY games_by_digest WHERE digest = ?1 AND owner = ?2 AND ` + visible + `
		UNION SELECT id, rowid FROM games INDEXED BY games_by_fingerprint WHERE fingerprint = ?1 AND owner = ?2 AND ` + visible + ` ORDER BY 2`
	playersQuery = `SELECT key, max(name), sum(games) FROM (
		SELECT south_key AS key, max(south_name) AS name, count(*) AS games FROM ` + searched + ` WHERE owner = ?1 AND ` + visible + ` GROUP BY 1
		UNION ALL SELECT north_key, max(north_name), sum(north_key != south_key) FROM ` + searched + ` WHERE owner = ?1 AND ` + visible + ` GROUP BY 1)
		GROUP BY key ORDER BY 3 DESC, key LIMIT ?2`
)

// collect returns the rows of a query, each scanned into the fields of a new item.
func collect[T any](ctx context.Context, s *Store, fields func(*T) []any, query string, args ...any) (items []T, err error) {
	err = s.each(ctx, query, args, func(rows *sql.Rows) error {
		items = append(items, *new(T))
		return rows.Scan(fields(&items[len(items)-1])...)
	})
	return items, err
}

func itself[T any](item *T) []any { return []any{item} }

// List implements [app.Store].
func (s *Store) List(ctx context.Context, filter app.Filter, after app.Cursor, limit int) (games []app.StoredSummary, total int, err error) {
	where, args := conditionOf(filter)
	updated := after.Updated.UnixMicro()
	if after == (app.Cursor{}) {
		updated = math.MaxInt64
	}
	games, err = collect(ctx, s, summaryFields, "SELECT "+summaryColumns+" FROM "+searched+" WHERE "+where+
		" AND (updated, id) < (?, ?) ORDER BY updated DESC, id DESC LIMIT ?", append(args, updated, after.ID, limit)...)
	if err != nil || after == (app.Cursor{}) && len(games) < limit {
		return games, len(games), err
	}
	table := searched
	if len(args) == 1 && !filter.Unfinished {
		table = "games INDEXED BY games_by_owner" // which is narrower
	}
	err = s.readers.QueryRowContext(ctx, "SELECT count(*) FROM "+table+" WHERE "+where, args...).Scan(&total)
	return games, total, s.explain(err)
}

// All implements [app.Store]. It reads a few games at a time, so that a slow caller
// does not hold on to the database.
func (s *Store) All(ctx context.Context, filter app.Filter) iter.Seq2[app.StoredGame, error] {
	where, args := conditionOf(filter)
	return func(yield func(app.StoredGame, error) bool) {
		rowids, err := collect(ctx, s, itself[int64], "SELECT rowid FROM "+searched+" WHERE "+where+" ORDER BY rowid", args...)
		for some := range slices.Chunk(rowids, 50) {
			list, _ := json.Marshal(some) // numbers cannot fail
			var games []app.StoredGame
			if games, err = collect(ctx, s, gameFields, "SELECT "+gameColumns+` FROM games NOT INDEXED
				WHERE rowid IN (SELECT value FROM json_each(?)) AND owner = ? AND `+visible+" ORDER BY rowid", string(list), filter.Owner); err != nil {
				break
			}
			for _, game := range games {
				if !yield(game, nil) {
					return
				}
			}
		}
		if err != nil {
			yield(app.StoredGame{}, err)
		}
	}
}

// Twins implements [app.Store].
func (s *Store) Twins(ctx context.Context, owner string, digests []string) (map[string][]string, error) {
	query, err := s.readers.PrepareContext(ctx, twinsQuery)
	if err != nil {
		return nil, s.explain(err)
	}
	defer func() { _ = query.Close() }() // nothing was written
	twins := map[string][]string{}
	for _, digest := range digests {
		rows, err := query.QueryContext(ctx, []byte(digest), owner)
		if err = s.visit(rows, err, func(rows *sql.Rows) error {
			twins[digest] = append(twins[digest], "")
			return rows.Scan(&twins[digest][len(twins[digest])-1], new(int64))
		}); err != nil {
			return nil, err
		}
	}
	return twins, nil
}

// Count implements [app.Store].
func (s *Store) Count(ctx context.Context, filter app.Filter) ([]app.Count, error) {
	where, args := conditionOf(filter)
	return collect(ctx, s, func(c *app.Count) []any { return []any{&c.Game, &c.Winner, &c.Games} },
		"SELECT game, winner, count(*) FROM "+searched+" WHERE "+where+" GROUP BY 1, 2", args...)
}

// Costliest implements [app.Store].
func (s *Store) Costliest(ctx context.Context, filter app.Filter, side mancala.Side, limit int) ([]string, error) {
	where, args := conditionOf(filter)
	loss := side.String() + "_loss"
	return collect(ctx, s, itself[string], "SELECT id FROM "+searched+" WHERE "+loss+" > 0 AND "+where+" ORDER BY "+loss+" DESC, id LIMIT ?", append(args, limit)...)
}

// Players implements [app.Store].
func (s *Store) Players(ctx context.Context, owner string, limit int) ([]app.Player, error) {
	return collect(ctx, s, func(p *app.Player) []any { return []any{&p.Key, &p.Name, &p.Games} }, playersQuery, owner, limit)
}

// Tallies implements [app.Store].
func (s *Store) Tallies(ctx context.Context, owner, game string) ([]app.Tally, error) {
	return collect(ctx, s, func(t *app.Tally) []any { return []any{&t.Level, &t.Wins, &t.Draws, &t.Losses} }, talliesQuery, owner, game)
}

// Outdated implements [app.Store].
func (s *Store) Outdated(ctx context.Context, version, limit int) ([]app.StoredGame, error) {
	return collect(ctx, s, gameFields, "SELECT "+gameColumns+" FROM games INDEXED BY games_by_keys WHERE "+visible+" AND keys < ? LIMIT ?", version, limit)
}
