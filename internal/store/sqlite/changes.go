package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"iter"

	"github.com/sower/sower/internal/app"
)

// Changes implements [app.Store], from a log that the database keeps by itself.
func (s *Store) Changes(ctx context.Context, since int64) (app.Changes, error) {
	type change struct {
		number int64
		id     string
	}
	// The change at the mark is read too, to show that the log still reaches back to it.
	log, err := collect(ctx, s, func(c *change) []any { return []any{&c.number, &c.id} },
		"SELECT number, id FROM changes WHERE number >= min(?, (SELECT max(number) FROM changes)) ORDER BY number", since)
	if len(log) == 0 {
		return app.Changes{Complete: since == 0}, err
	}
	changes := app.Changes{Mark: log[len(log)-1].number, Complete: log[0].number == max(since, 1)}
	for _, c := range log {
		if c.number > since && changes.Complete {
			changes.IDs = append(changes.IDs, c.id)
		}
	}
	return changes, err
}

var errEnough = errors.New("no more are wanted")

// Lines implements [app.Store].
func (s *Store) Lines(ctx context.Context, filter app.Filter) iter.Seq2[app.StoredGame, error] {
	where, args := conditionOf(filter)
	return func(yield func(app.StoredGame, error) bool) {
		var g app.StoredGame
		err := s.each(ctx, "SELECT id, updated, rules, start, moves, winner, origin, south_key, north_key FROM "+searched+" WHERE "+where, args, func(rows *sql.Rows) error {
			err := rows.Scan(&g.ID, (*microseconds)(&g.Updated), &g.Rules, &g.Start, &g.Moves, &g.Winner, &g.Origin, &g.Players[0], &g.Players[1])
			if err == nil && !yield(g, nil) {
				yield, err = nil, errEnough
			}
			return err
		})
		if err != nil && yield != nil {
			yield(app.StoredGame{}, err)
		}
	}
}
