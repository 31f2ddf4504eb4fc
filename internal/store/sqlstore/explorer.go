package sqlstore

import (
	"context"
	"database/sql"
	"iter"

	"github.com/sower/sower/internal/app/model"
)

// ChangeLog implements study.Store, from a log that the database's triggers keep. Each person's
// is numbered apart, since transactions of different people may commit in any order.
func (s *Store) ChangeLog(ctx context.Context, person string, since int64) (model.ChangeLog, error) {
	type change struct {
		number int64
		id     string
	}
	// The change at the mark is read too, to show that the log still reaches back to it.
	changes, err := scanAll(s.query(ctx, `SELECT number, id FROM changes WHERE person = ?1
		AND (number >= ?2 OR number = (SELECT max(number) FROM changes WHERE person = ?1)) ORDER BY number`, person, since),
		func(c *change) []any { return []any{&c.number, &c.id} })
	if len(changes) == 0 {
		return model.ChangeLog{Complete: since == 0}, s.explain(err)
	}
	log := model.ChangeLog{Mark: changes[len(changes)-1].number, Complete: changes[0].number == max(since, 1)}
	for _, c := range changes {
		if c.number > since && log.Complete {
			log.IDs = append(log.IDs, c.id)
		}
	}
	return log, s.explain(err)
}

// ScanMoves implements study.Store. Each item is good only until the next.
func (s *Store) ScanMoves(ctx context.Context, person string) iter.Seq2[*model.Item, error] {
	const query = `SELECT e.id, g.owner, e.updated, g.rules, g.start, g.moves, g.ending, e.winner, e.south_key, e.north_key
		FROM ` + searched + " CROSS JOIN games g ON g.number = e.game WHERE e.person = ? AND " + listed
	return func(yield func(*model.Item, error) bool) {
		item := &model.Item{}
		g, players := &item.Game, &item.Entry.Players
		fields := []any{
			&g.ID, &g.Owner, (*microseconds)(&g.Updated), &g.Rules, &g.Start, (*string)(&g.Moves), (*string)(&g.Ending), (*string)(&g.Winner), &players[0], &players[1],
		}
		if err := s.query(ctx, query, person).each(func(rows *sql.Rows) (bool, error) {
			err := rows.Scan(fields...)
			return err == nil && yield(item, nil), err
		}); err != nil {
			yield(nil, s.explain(err))
		}
	}
}
