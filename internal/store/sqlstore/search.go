package sqlstore

import (
	"context"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
)

const (
	listed   = "e.listed = 1 AND e.trashed = 0"
	amongIDs = "e.id IN (SELECT value FROM json_each(?))"
	// searched is the entries, read through the index that has all that a filter looks at.
	searched = "entries e INDEXED BY entries_to_search"

	summaryColumns = `g.id, g.owner, g.kind, g.revision, g.created, e.updated, g.rules, g.position, g.move_count, g.ending, g.winner,
		s.player, s.name, s.person, n.player, n.name, n.person, e.origin, e.date, e.caption, g.match_place, g.swap, g.rematch`
	talliesQuery = `SELECT level, count(*) FILTER (WHERE outcome = 'win'), count(*) FILTER (WHERE outcome = 'draw'), count(*) FILTER (WHERE outcome = 'loss')
		FROM entries WHERE level != '' AND trashed = 0 AND person = ? AND ? IN ('', game_name) GROUP BY level`
	ratedQuery = `SELECT e.id, e.rated FROM entries e INDEXED BY rated_entries CROSS JOIN games g ON g.number = e.game
		WHERE e.rated != '' AND e.trashed = 0 AND e.person = ? AND e.game_name = ? ORDER BY g.created, e.id`
	candidatesQuery = `SELECT e.id, g.kind, g.moves, g.winner, e.origin, e.assigned_id, e.event, e.text_hash
		FROM entries e INDEXED BY entries_by_match CROSS JOIN games g ON g.number = e.game
		WHERE e.match_key = ? AND e.person = ? AND ` + listed + ` ORDER BY e.number`
	playersQuery = `SELECT key, max(name), sum(games) FROM (
		SELECT south_key AS key, max(south_name) AS name, count(*) AS games FROM ` + searched + ` WHERE person = ?1 AND ` + listed + ` GROUP BY 1
		UNION ALL SELECT north_key, max(north_name), count(*) FILTER (WHERE north_key != south_key) FROM ` + searched + ` WHERE person = ?1 AND ` + listed + ` GROUP BY 1) AS sides
		WHERE key != '' GROUP BY key ORDER BY 3 DESC, key LIMIT ?2`
)

// conditionOf is [model.Filter.Matches] in SQL, for entries under the name e.
func conditionOf(filter model.Filter) (condition string, args []any) {
	// all joins the terms whose value, which follows each, is given.
	all := func(termsAndValues ...string) string {
		terms := []string{"TRUE"}
		for i := 0; i < len(termsAndValues); i += 2 {
			if value := termsAndValues[i+1]; value != "" {
				terms, args = append(terms, termsAndValues[i]), append(args, value)
			}
		}
		return strings.Join(terms, " AND ")
	}
	args = []any{filter.Person}
	terms := []string{all("e.game_name = ?", filter.Game, "e.rules_key = ?", filter.Rules,
		"e.date != '' AND e.date || '~' >= ?", filter.From, "e.date != '' AND e.date <= ? || '~'", filter.To)}
	if filter.Unfinished {
		terms = append(terms, "(e.winner = '' OR e.stage = '"+string(model.BetweenGames)+"')")
	}
	if filter.InMatch {
		terms = append(terms, "e.stage != ''")
	}
	if filter.LatestOnly {
		terms = append(terms, "e.stage != '"+string(model.EarlierGame)+"'")
	}
	var either []string
	for _, p := range filter.Either {
		either = append(either, all("e.south_key = ?", p.South, "e.north_key = ?", p.North, "e.winner = ?", string(p.Winner)))
	}
	if len(either) > 0 {
		terms = append(terms, "("+strings.Join(either, " OR ")+")")
	}
	for _, word := range filter.Words {
		terms = append(terms, all("instr(e.words, ?) > 0", word))
	}
	if filter.IDs != nil {
		terms = append(terms, all(amongIDs, jsonList(filter.IDs)))
	}
	condition = strings.Join(terms, " AND ")
	if filter.Also != nil {
		condition = "(" + condition + " OR e.stage != '' AND " + all(amongIDs, jsonList(filter.Also)) + ")"
	}
	if filter.Except != nil {
		condition += " AND " + all("NOT "+amongIDs, jsonList(filter.Except))
	}
	return listed + " AND e.person = ? AND " + condition, args
}

func summaryFields(item *model.Item) []any {
	g, e := &item.Game, &item.Entry
	south, north := &g.Seats[0], &g.Seats[1]
	return []any{
		&g.ID, &g.Owner, (*string)(&g.Kind), &g.Revision, (*microseconds)(&g.Created), (*microseconds)(&g.Updated), &g.Rules, &g.Position, &g.MoveCount,
		(*string)(&g.Ending), (*string)(&g.Winner), &south.Player, &south.Name, &south.Person, &north.Player, &north.Name, &north.Person,
		(*string)(&e.Origin), &e.Date, &e.Caption, (*matchPlace)(&g.Match), (*string)(&g.Swap), &g.Live.Rematch,
	}
}

// List implements library.Store.
func (s *Store) List(ctx context.Context, filter model.Filter, after model.Cursor, limit int) (items []model.Item, total int, err error) {
	where, args := conditionOf(filter)
	updated := after.Updated.UnixMicro()
	if after == (model.Cursor{}) {
		updated = math.MaxInt64
	}
	items, err = scanAll(s.search(ctx, "SELECT "+summaryColumns+" FROM "+searched+" CROSS JOIN games g ON g.number = e.game "+seatTables+" WHERE "+where+
		" AND (e.updated, e.id) < (?, ?) ORDER BY e.updated DESC, e.id DESC LIMIT ?", append(args, updated, after.ID, limit)...), summaryFields)
	if err != nil || after == (model.Cursor{}) && len(items) < limit {
		return items, len(items), s.explain(err)
	}
	table := searched
	if len(args) == 1 && !filter.Unfinished {
		table = "entries e INDEXED BY entries_by_size" // which is narrower
	}
	total, err = scanOne(s.search(ctx, "SELECT count(*) FROM "+table+" WHERE "+where, args...), itself[int])
	return items, total, s.explain(err)
}

var someItemsQuery = "SELECT " + itemColumns + " FROM entries e NOT INDEXED CROSS JOIN games g ON g.number = e.game " + seatTables +
	" WHERE e.number IN (SELECT CAST(value AS BIGINT) FROM json_each(?)) AND e.person = ? AND " + listed + " ORDER BY e.number"

// All implements library.Store. It reads a few games at a time, so that a slow caller does not
// hold on to the database.
func (s *Store) All(ctx context.Context, filter model.Filter) iter.Seq2[model.Item, error] {
	where, args := conditionOf(filter)
	return func(yield func(model.Item, error) bool) {
		numbers, err := scanAll(s.search(ctx, "SELECT e.number FROM "+searched+" WHERE "+where+" ORDER BY e.number", args...), itself[int64])
		for some := range slices.Chunk(numbers, 50) {
			var items []model.Item
			if err == nil {
				err = ctx.Err()
			}
			if err == nil {
				items, err = scanAll(s.query(ctx, someItemsQuery, jsonList(some), filter.Person), itemFields)
			}
			for _, item := range items {
				if !yield(item, nil) {
					return
				}
			}
		}
		if err != nil {
			yield(model.Item{}, s.explain(err))
		}
	}
}

// Candidates implements library.Store.
func (s *Store) Candidates(ctx context.Context, person string, matchKeys []string) (map[string][]model.Candidate, error) {
	found := map[string][]model.Candidate{}
	for _, key := range matchKeys {
		candidates, err := scanAll(s.query(ctx, candidatesQuery, key, person), func(c *model.Candidate) []any {
			return []any{&c.ID, (*string)(&c.Kind), (*string)(&c.Moves), (*string)(&c.Winner), (*string)(&c.Origin), &c.AssignedID, &c.Event, &c.TextHash}
		})
		if err != nil {
			return nil, s.explain(err)
		} else if len(candidates) > 0 {
			found[key] = candidates
		}
	}
	return found, nil
}

// CountResults implements library.Store.
func (s *Store) CountResults(ctx context.Context, filter model.Filter) ([]model.ResultCount, error) {
	where, args := conditionOf(filter)
	counts, err := scanAll(s.search(ctx, "SELECT game_name, winner, count(*) FROM "+searched+" WHERE "+where+" GROUP BY 1, 2", args...),
		func(c *model.ResultCount) []any { return []any{&c.Game, &c.Winner, &c.Games} })
	return counts, s.explain(err)
}

// LargestLosses implements library.Store.
func (s *Store) LargestLosses(ctx context.Context, filter model.Filter, side mancala.Side, limit int) ([]string, error) {
	where, args := conditionOf(filter)
	loss := side.String() + "_loss"
	ids, err := scanAll(s.search(ctx, "SELECT id FROM "+searched+" WHERE "+loss+" > 0 AND "+where+" ORDER BY "+loss+" DESC, id LIMIT ?", append(args, limit)...), itself[string])
	return ids, s.explain(err)
}

// Players implements library.Store.
func (s *Store) Players(ctx context.Context, person string, limit int) ([]model.Player, error) {
	players, err := scanAll(s.search(ctx, playersQuery, person, limit), func(p *model.Player) []any { return []any{&p.Key, &p.Name, &p.Games} })
	return players, s.explain(err)
}

// Tallies implements library.Store.
func (s *Store) Tallies(ctx context.Context, person, game string) ([]model.Tally, error) {
	tallies, err := scanAll(s.search(ctx, talliesQuery, person, game), func(t *model.Tally) []any { return []any{&t.Level, &t.Wins, &t.Draws, &t.Losses} })
	return tallies, s.explain(err)
}

// RatedGames implements library.Store.
func (s *Store) RatedGames(ctx context.Context, person, game string) ([]model.RatedGame, error) {
	games, err := scanAll(s.search(ctx, ratedQuery, person, game), func(g *model.RatedGame) []any { return []any{&g.ID, (*string)(&g.Result)} })
	return games, s.explain(err)
}
