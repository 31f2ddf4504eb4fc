package library

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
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
	game.Heading
	Game      string            `json:"game"` // the name that it is filed under, which its rules may not begin with
	MoveCount int               `json:"moveCount"`
	Board     analysis.Board    `json:"board"`
	Turn      string            `json:"turn" enum:"south,north"`
	Ending    mancala.Ending    `json:"ending" enum:""`
	Winner    mancala.Winner    `json:"winner" enum:""`
	Date      string            `json:"date"` // "" if its file gave none
	Caption   string            `json:"caption"`
	Match     *game.MatchStatus `json:"match,omitempty"`
	You       string            `json:"you,omitzero" enum:"south,north"` // the caller's side in a game between friends, in a list
}

// List returns games that were imported or in which someone has moved, the last changed first.
// A match is listed once, as its latest game, unless the search is for words, a result or IDs.
func (l *Service) List(ctx context.Context, caller model.Caller, request ListRequest) (Page, error) {
	filter, err := request.filter(caller)
	if err != nil {
		return Page{}, err
	}
	if request.Limit < 1 || request.Limit > MaxPageSize {
		return Page{}, model.BadField("limit")
	}
	filter.LatestOnly = len(filter.Words) == 0 && filter.IDs == nil && (request.Result == "" || filter.Unfinished)
	after, err := parseCursor(request.After)
	if err != nil {
		return Page{}, err
	}
	items, total, err := l.store.List(ctx, filter, after, request.Limit+1) // one more shows that a page follows
	if err != nil {
		return Page{}, err
	}
	page := Page{Total: total, Games: []Summary{}}
	if len(items) > request.Limit {
		items = items[:request.Limit]
		last := &items[len(items)-1].Game
		page.Next = strconv.FormatInt(last.Updated.UnixMicro(), 10) + "." + last.ID
	}
	for i := range items {
		summary, err := SummaryOf(&items[i])
		if side, seated := items[i].Game.SideOf(caller); seated && summary.Origin == model.WithFriend {
			summary.You = side.String()
		}
		if err != nil {
			return Page{}, l.damaged()
		}
		page.Games = append(page.Games, summary)
	}
	return page, nil
}

// Latest returns the games of a search that changed last, as [SearchStore.List] does.
func (l *Service) Latest(ctx context.Context, caller model.Caller, search Search, limit int) ([]model.Item, error) {
	filter, err := search.filter(caller)
	if err != nil {
		return nil, err
	}
	items, _, err := l.store.List(ctx, filter, model.Cursor{}, limit)
	return items, err
}

// Summaries returns those of some games that the caller still has and that are undamaged, by ID.
func (l *Service) Summaries(ctx context.Context, caller model.Caller, ids []string) (map[string]Summary, error) {
	items, err := l.store.Items(ctx, caller.Person(), ids...)
	summaries := map[string]Summary{}
	for id, item := range items {
		if summary, err := SummaryOf(&item); err == nil && item.Entry.Trashed == 0 {
			summaries[id] = summary
		}
	}
	return summaries, err
}

func parseCursor(text string) (model.Cursor, error) {
	if text == "" {
		return model.Cursor{}, nil
	}
	digits, id, _ := strings.Cut(text, ".")
	updated, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return model.Cursor{}, model.BadField("after")
	}
	return model.Cursor{Updated: time.UnixMicro(updated), ID: id}, nil
}

// SummaryOf returns what a list shows of a game, or an error if the game is damaged.
func SummaryOf(item *model.Item) (Summary, error) {
	stored := &item.Game
	rules, err := mancala.ParseRules(stored.Rules)
	if err != nil {
		return Summary{}, err
	}
	position, err := rules.ParsePosition(stored.Position)
	scored := position
	if stored.Match.Kind == model.Rounds && stored.Ending == "" && err == nil { // as at the board, a round counts once it is over
		scored, err = rules.ParsePosition(stored.Start)
	}
	match := game.Standing{Header: &stored.Header, Rules: rules, Position: scored, Ending: stored.Ending, Winner: stored.Winner}.MatchStatus()
	if match != nil && item.Entry.Origin == model.WithFriend && !stored.IsShared() {
		match.CanContinue = false
	}
	return Summary{
		game.NewHeading(&stored.Header, rules.String(), item.Entry.Origin), rules.Simplified().Name(),
		stored.MoveCount, analysis.BoardOf(position), position.Turn().String(), stored.Ending, stored.Winner,
		item.Entry.Date, item.Entry.Caption, match, "",
	}, err
}
