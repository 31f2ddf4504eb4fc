package app

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/mancala"
)

// The games on a page of the list.
const (
	DefaultPageSize = 50
	MaxPageSize     = 200
)

// ListRequest asks for a page of the list.
type ListRequest struct {
	Search
	After string // "" or the Next of an earlier page
	Limit int    // from 1 to MaxPageSize
}

// Page is part of the list of games.
type Page struct {
	Total int       `json:"total"` // the games on all pages
	Next  string    `json:"next"`  // where the next page begins, or "" after the last
	Games []Summary `json:"games"`
}

// Summary is what a list shows of a game.
type Summary struct {
	Heading
	MoveCount int            `json:"moveCount"`
	Board     analysis.Board `json:"board"`
	Ending    mancala.Ending `json:"ending"`
	Winner    mancala.Winner `json:"winner"`
	Date      string         `json:"date"`
	Caption   string         `json:"caption"`
	Origin    Origin         `json:"origin"`
}

// List returns games that were imported or in which someone has moved, the last changed first.
func (a *App) List(ctx context.Context, caller Caller, request ListRequest) (Page, error) {
	filter, err := a.filterFor(ctx, caller, request.Search)
	if err != nil {
		return Page{}, err
	}
	if request.Limit < 1 || request.Limit > MaxPageSize {
		return Page{}, BadField("limit")
	}
	after, err := parseCursor(request.After)
	if err != nil {
		return Page{}, err
	}
	games, total, err := a.store.List(ctx, filter, after, request.Limit+1) // one more shows that a page follows
	if err != nil {
		return Page{}, err
	}
	page := Page{Total: total, Games: []Summary{}}
	if len(games) > request.Limit {
		games = games[:request.Limit]
		last := games[len(games)-1]
		page.Next = strconv.FormatInt(last.Updated.UnixMicro(), 10) + "." + last.ID
	}
	for _, stored := range games {
		summary, err := stored.summary()
		if err != nil {
			return Page{}, a.damaged()
		}
		page.Games = append(page.Games, summary)
	}
	return page, nil
}

func parseCursor(text string) (Cursor, error) {
	if text == "" {
		return Cursor{}, nil
	}
	digits, id, _ := strings.Cut(text, ".")
	updated, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return Cursor{}, BadField("after")
	}
	return Cursor{time.UnixMicro(updated), id}, nil
}

func (s StoredSummary) summary() (Summary, error) {
	rules, err := mancala.ParseRules(s.Rules)
	if err != nil {
		return Summary{}, err
	}
	position, err := rules.ParsePosition(s.Position)
	return Summary{
		newHeading(s.Header, rules), s.MoveCount, analysis.BoardOf(position), s.Ending, s.Winner,
		cmp.Or(s.Date, s.Created.Format(time.DateOnly)), s.Caption, s.Origin,
	}, err
}
