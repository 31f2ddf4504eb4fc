package sqlstore

import (
	"context"
	"database/sql"
	"iter"
	"slices"

	"github.com/sower/sower/internal/app/model"
)

// isVisible holds of a game between friends, under the name g, while a player has it outside their trash.
const isVisible = "g.owner = '' AND EXISTS (SELECT 1 FROM entries INDEXED BY entries_of_game WHERE game = g.number AND trashed = 0)"

var (
	sharedGameQuery = "SELECT " + gameColumns + " FROM games g " + seatTables + " WHERE g.id = ? AND " + isVisible
	openGamesQuery  = "SELECT " + gameColumns + " FROM seats own INDEXED BY open_seats CROSS JOIN games g ON g.number = own.game " + seatTables +
		" WHERE own.person = ? AND own.open = 1 ORDER BY g.number"
	invitationsQuery = "SELECT " + gameColumns + " FROM entries e INDEXED BY entries_by_size CROSS JOIN games g ON g.number = e.game " + seatTables +
		" WHERE e.person = ? AND e.listed = 0 AND e.trashed = 0 AND g.owner = '' AND g.ending = '' ORDER BY g.number DESC LIMIT ?"
	someGamesQuery     = "SELECT " + gameColumns + " FROM games g " + seatTables + " WHERE g.number IN (SELECT CAST(value AS BIGINT) FROM json_each(?)) AND g.owner = ''"
	sharedEntriesQuery = "SELECT e.person, " + of("e", entryColumns) + " FROM games g CROSS JOIN entries e ON e.game = g.number WHERE g.id = ? AND g.owner = ''"
)

// SharedGame implements play.Store.
func (s *Store) SharedGame(ctx context.Context, id string) (model.Game, error) {
	game, err := scanExisting(s.query(ctx, sharedGameQuery, id), gameFields)
	return game, s.explain(err)
}

// SharedEntries implements play.Store.
func (s *Store) SharedEntries(ctx context.Context, id string) ([]model.Entry, error) {
	entries, err := scanAll(s.query(ctx, sharedEntriesQuery, id), func(e *model.Entry) []any { return append([]any{&e.Person}, entryFields(e)...) })
	return entries, s.explain(err)
}

// SharedRevisions implements play.Store.
func (s *Store) SharedRevisions(ctx context.Context, ids []string) (map[string]int64, error) {
	const query = "SELECT g.id, g.revision FROM json_each(?) CROSS JOIN games g ON g.id = value WHERE " + isVisible
	revisions := make(map[string]int64, len(ids))
	var id string
	var revision int64
	err := s.query(ctx, query, jsonList(ids)).each(func(rows *sql.Rows) (bool, error) {
		err := rows.Scan(&id, &revision)
		revisions[id] = revision
		return true, err
	})
	return revisions, s.explain(err)
}

// OpenGames implements play.Store.
func (s *Store) OpenGames(ctx context.Context, person string) ([]model.Game, error) {
	games, err := scanAll(s.query(ctx, openGamesQuery, person), gameFields)
	return games, s.explain(err)
}

// Invitations implements lobby.Store.
func (s *Store) Invitations(ctx context.Context, person string, limit int) ([]model.Game, error) {
	games, err := scanAll(s.query(ctx, invitationsQuery, person, limit), gameFields)
	return games, s.explain(err)
}

const seatedQuery = "SELECT game FROM seats INDEXED BY seats_of_person CROSS JOIN games ON number = game WHERE person = ? AND person != '' AND owner = ''"

// SeatedGames implements play.Store.
func (s *Store) SeatedGames(ctx context.Context, person string) iter.Seq2[model.Game, error] {
	return func(yield func(model.Game, error) bool) {
		numbers, err := scanAll(s.query(ctx, seatedQuery, person), itself[int64])
		for some := range slices.Chunk(numbers, 50) {
			var games []model.Game
			if err == nil {
				games, err = scanAll(s.query(ctx, someGamesQuery, jsonList(some)), gameFields)
			}
			for _, game := range games {
				if !yield(game, nil) {
					return
				}
			}
		}
		if err != nil {
			yield(model.Game{}, s.explain(err))
		}
	}
}

// RunningClocks implements play.Store.
func (s *Store) RunningClocks(ctx context.Context, venue model.Venue) (int, error) {
	count, err := scanOne(s.query(ctx, "SELECT count(*) FROM deadlines WHERE kind = ?", string(venue.Timeout())), itself[int])
	return count, s.explain(err)
}

// DueTimeouts implements play.Store.
func (s *Store) DueTimeouts(ctx context.Context, venue model.Venue, by int64) ([]string, error) {
	ids, err := scanAll(s.query(ctx, "SELECT id FROM deadlines d CROSS JOIN games ON number = game WHERE d.kind = ? AND due <= ?", string(venue.Timeout()), by), itself[string])
	return ids, s.explain(err)
}

// RemoveAbandoned implements play.Store.
func (s *Store) RemoveAbandoned(ctx context.Context, by int64) error {
	const due = "SELECT game FROM deadlines WHERE kind = ? AND due <= ? LIMIT 500"
	for {
		if games, err := scanAll(s.query(ctx, due, string(model.Abandoned), by), itself[int64]); err != nil || len(games) == 0 {
			return s.explain(err)
		}
		if err := s.write(ctx, func(tx *transaction) error {
			return tx.exec("DELETE FROM games WHERE number IN ("+due+forUpdate+")", string(model.Abandoned), by)
		}); err != nil {
			return err
		}
	}
}

const heartbeatQuery = "SELECT at, paused FROM heartbeats WHERE venue = ?"

func heartbeatFields(h *model.Heartbeat) []any { return []any{&h.At, &h.Paused} }

// Heartbeat implements play.Store.
func (s *Store) Heartbeat(ctx context.Context, venue model.Venue) (model.Heartbeat, error) {
	latest, err := scanOne(s.query(ctx, heartbeatQuery, string(venue)), heartbeatFields)
	return latest, s.explain(err)
}

// ChangeHeartbeat implements play.Store.
func (s *Store) ChangeHeartbeat(ctx context.Context, venue model.Venue, change func(model.Heartbeat) model.Heartbeat) (latest model.Heartbeat, err error) {
	err = s.write(ctx, func(tx *transaction) (err error) {
		if latest, err = scanOne(tx.query(heartbeatQuery+forUpdate, string(venue)), heartbeatFields); err != nil {
			return err
		}
		latest = change(latest)
		return tx.exec("UPDATE heartbeats SET at = ?, paused = ? WHERE venue = ?", latest.At, latest.Paused, string(venue))
	})
	return latest, err
}
