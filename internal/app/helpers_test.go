package app_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/store/memory"
	"github.com/sower/sower/internal/text/i18n"
)

var (
	owner  = app.Caller{Role: app.Owner, Lang: i18n.English}
	person = app.Seat{Player: app.Human}
	easy   = app.Seat{Player: "easy"}
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantCode(t testing.TB, err error, code string) {
	t.Helper()
	if coded, ok := errors.AsType[i18n.Coded](err); !ok || coded.Code() != code {
		t.Fatalf("got the error %v, want %s", err, code)
	}
}

// library is an App on an empty store.
type library struct {
	*app.App
	t     testing.TB
	store app.Store
}

func open(t testing.TB) library {
	store := memory.New()
	l := library{app.New(app.Config{Store: store}), t, store}
	t.Cleanup(l.Close)
	return l
}

// create saves a game from the usual start, with some moves played.
func (l library) create(rules, moves string, south, north app.Seat) *app.Game {
	l.t.Helper()
	g, err := l.Start(l.t.Context(), owner, app.StartRequest{Rules: rules, South: south, North: north})
	for _, move := range moves {
		check(l.t, err)
		g, err = l.Move(l.t.Context(), owner, app.MoveRequest{Ref: g.Ref(), Move: string(move)})
	}
	check(l.t, err)
	return g
}

func (l library) get(id string) *app.Game {
	l.t.Helper()
	g, err := l.Game(l.t.Context(), owner, id)
	check(l.t, err)
	return g
}

// try makes one change: "move" for the first legal one, "undo", "redo", "agree",
// "resign:SIDE" or "SIDE:PLAYER".
func (l library) try(g *app.Game, change string) (*app.Game, error) {
	ctx := l.t.Context()
	switch verb, object, _ := strings.Cut(change, ":"); verb {
	case "move":
		return l.Move(ctx, owner, app.MoveRequest{Ref: g.Ref(), Move: (g.View.Legal + "A")[:1]})
	case "undo":
		return l.Undo(ctx, owner, g.Ref())
	case "redo":
		return l.Redo(ctx, owner, g.Ref())
	case "agree":
		return l.Agree(ctx, owner, g.Ref())
	case "resign":
		return l.Resign(ctx, owner, app.ResignRequest{Ref: g.Ref(), Side: object})
	case "south":
		return l.SetSeats(ctx, owner, app.SeatsRequest{Ref: g.Ref(), South: &app.Seat{Player: object}})
	default:
		return l.SetSeats(ctx, owner, app.SeatsRequest{Ref: g.Ref(), North: &app.Seat{Player: object}})
	}
}

// update makes changes that have spaces between them.
func (l library) update(g *app.Game, changes string) *app.Game {
	l.t.Helper()
	for change := range strings.FieldsSeq(changes) {
		var err error
		g, err = l.try(g, change)
		check(l.t, err)
	}
	return g
}

// tamper changes a game behind the App's back.
func (l library) tamper(id string, change func(*app.StoredGame)) {
	l.t.Helper()
	stored, err := l.store.Get(l.t.Context(), id)
	check(l.t, err)
	change(&stored)
	stored.Revision++
	check(l.t, l.store.Replace(l.t.Context(), stored))
}

// listed returns every page of the list.
func (l library) listed(pageSize int) (games []app.Summary) {
	l.t.Helper()
	for request := (app.ListRequest{Limit: pageSize}); ; {
		page, err := l.List(l.t.Context(), owner, request)
		check(l.t, err)
		games = append(games, page.Games...)
		if request.After = page.Next; page.Next == "" {
			if page.Total != len(games) {
				l.t.Fatalf("the pages hold %d games of %d", len(games), page.Total)
			}
			return games
		}
	}
}

func (l library) results(game string) string {
	l.t.Helper()
	results, err := l.Results(l.t.Context(), owner, game)
	check(l.t, err)
	return fmt.Sprint(results.Levels)
}

func asJSON(t testing.TB, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	check(t, err)
	return string(text)
}
