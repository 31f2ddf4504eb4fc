package sqlite

import (
	"context"
	"database/sql"
	"iter"
	"math"

	"github.com/sower/sower/internal/app"
)

const (
	countQuery = "SELECT count(*) FROM games WHERE listed = 1"
	listQuery  = "SELECT " + summaryColumns + ` FROM games
		WHERE listed = 1 AND (updated, id) < (?, ?) ORDER BY updated DESC, id DESC LIMIT ?`
	allQuery     = "SELECT " + gameColumns + ", rowid FROM games WHERE rowid > ? AND listed = 1 ORDER BY rowid LIMIT 200"
	talliesQuery = `SELECT level, sum(outcome = 'win'), sum(outcome = 'draw'), sum(outcome = 'loss')
		FROM games WHERE level != '' AND ? IN ('', game) GROUP BY level`
)

// List implements [app.Store].
func (s *Store) List(ctx context.Context, after app.Cursor, limit int) (games []app.StoredSummary, total int, err error) {
	if err := s.readers.QueryRowContext(ctx, countQuery).Scan(&total); err != nil {
		return nil, 0, s.explain(err)
	}
	updated := after.Updated.UnixMicro()
	if after == (app.Cursor{}) {
		updated = math.MaxInt64
	}
	err = s.each(ctx, listQuery, []any{updated, after.ID, limit}, func(rows *sql.Rows) error {
		games = append(games, app.StoredSummary{})
		return rows.Scan(summaryFields(&games[len(games)-1])...)
	})
	return games, total, err
}

// All implements [app.Store]. It reads a few games at a time, so that a slow caller
// does not hold on to the database.
func (s *Store) All(ctx context.Context) iter.Seq2[app.StoredGame, error] {
	return func(yield func(app.StoredGame, error) bool) {
		for last := int64(0); ; {
			var games []app.StoredGame
			err := s.each(ctx, allQuery, []any{last}, func(rows *sql.Rows) error {
				games = append(games, app.StoredGame{})
				return rows.Scan(append(gameFields(&games[len(games)-1]), &last)...)
			})
			if err != nil {
				yield(app.StoredGame{}, err)
			}
			if err != nil || len(games) == 0 {
				return
			}
			for _, game := range games {
				if !yield(game, nil) {
					return
				}
			}
		}
	}
}

// Tallies implements [app.Store].
func (s *Store) Tallies(ctx context.Context, game string) (tallies []app.Tally, err error) {
	err = s.each(ctx, talliesQuery, []any{game}, func(rows *sql.Rows) error {
		var t app.Tally
		err := rows.Scan(&t.Level, &t.Wins, &t.Draws, &t.Losses)
		tallies = append(tallies, t)
		return err
	})
	return tallies, err
}
