package library

import (
	"context"
	"database/sql"
	"math"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Summary is what a list shows of a game.
type Summary struct {
	Header
	Rules     mancala.Rules
	Position  mancala.Position
	MoveCount int
	Ending    mancala.Ending
	Winner    mancala.Winner
}

// Page is part of the list of games.
type Page struct {
	Games []Summary
	Next  string // where the next page begins, or "" after the last
	Total int    // the games on all pages
}

const (
	countQuery = "SELECT count(*) FROM games WHERE listed = 1"
	listQuery  = "SELECT " + headerColumns + `, move_count FROM games
		WHERE listed = 1 AND (updated, id) < (?, ?) ORDER BY updated DESC, id DESC LIMIT ?`
)

// List returns up to limit games that were imported or in which someone has moved,
// the last changed first. after is "" or the Next of an earlier page.
func (l *Library) List(ctx context.Context, after string, limit int) (Page, error) {
	updated, id := int64(math.MaxInt64), ""
	if after != "" {
		var err error
		after, id, _ = strings.Cut(after, ".")
		if updated, err = strconv.ParseInt(after, 10, 64); err != nil {
			return Page{}, i18n.NewError("bad-field", i18n.Values{"field": "after"})
		}
	}
	var page Page
	if err := l.readers.QueryRowContext(ctx, countQuery).Scan(&page.Total); err != nil {
		return Page{}, l.explain(err)
	}
	limit = max(limit, 1)
	err := l.each(ctx, listQuery, []any{updated, id, limit + 1}, func(rows *sql.Rows) error {
		if len(page.Games) == limit {
			last := page.Games[limit-1]
			page.Next = strconv.FormatInt(last.Updated.UnixMicro(), 10) + "." + last.ID
			return nil
		}
		var s Summary
		var row storedGame
		err := rows.Scan(append(row.fields(&s.Header), &s.MoveCount)...)
		if err != nil {
			return err
		}
		if s.Rules, s.Position, err = row.parse(row.position); err != nil {
			return l.fault(damaged)
		}
		s.Ending, s.Winner = row.ending, row.winner
		page.Games = append(page.Games, s)
		return nil
	})
	return page, err
}
