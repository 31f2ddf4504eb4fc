package app_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/store/memory"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

var (
	owner  = model.Caller{Role: model.Owner, Lang: i18n.English}
	person = model.Seat{Player: model.Human}
	easy   = model.Seat{Player: "easy"}
)

func errorOf[T any](_ T, err error) error { return err }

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

// device is an App on an empty store.
type device struct {
	*app.App
	t     testing.TB
	store app.Store
}

func open(t testing.TB) device {
	store := memory.New()
	l := device{app.New(app.Config{Store: store}), t, store}
	t.Cleanup(l.Close)
	return l
}

// create saves a game from the usual start, with some moves played.
func (l device) create(rules, moves string, south, north model.Seat) *game.Snapshot {
	l.t.Helper()
	g, err := l.Play.Start(l.t.Context(), owner, play.StartRequest{Rules: rules, South: south, North: north})
	for _, move := range moves {
		check(l.t, err)
		g, err = l.Play.Apply(l.t.Context(), owner, g.Ref(), game.Move(string(move)))
	}
	check(l.t, err)
	return g
}

func (l device) get(id string) *game.Snapshot {
	l.t.Helper()
	g, err := l.Play.Game(l.t.Context(), owner, id)
	check(l.t, err)
	return g
}

// try makes one change: "move" for the first legal one, "undo", "redo", "agree",
// "resign:SIDE" or "SIDE:PLAYER".
func (l device) try(g *game.Snapshot, change string) (*game.Snapshot, error) {
	ctx := l.t.Context()
	switch verb, object, _ := strings.Cut(change, ":"); verb {
	case "move":
		return l.Play.Apply(ctx, owner, g.Ref(), game.Move(append(mancala.SplitMoves(g.View.Legal), "A")[0]))
	case "undo":
		return l.Play.Apply(ctx, owner, g.Ref(), game.Undo())
	case "redo":
		return l.Play.Apply(ctx, owner, g.Ref(), game.Redo())
	case "agree":
		return l.Play.Apply(ctx, owner, g.Ref(), game.Agree())
	case "resign":
		return l.Play.Apply(ctx, owner, g.Ref(), game.Resign(object))
	case "south":
		return l.Play.Apply(ctx, owner, g.Ref(), game.SetSeats([2]*model.Seat{{Player: object}, nil}))
	default:
		return l.Play.Apply(ctx, owner, g.Ref(), game.SetSeats([2]*model.Seat{nil, {Player: object}}))
	}
}

// update makes changes that have spaces between them.
func (l device) update(g *game.Snapshot, changes string) *game.Snapshot {
	l.t.Helper()
	for change := range strings.FieldsSeq(changes) {
		var err error
		g, err = l.try(g, change)
		check(l.t, err)
	}
	return g
}

// tamper changes a game behind the App's back.
func (l device) tamper(id string, change func(*model.Item)) {
	l.t.Helper()
	items, err := l.store.Items(l.t.Context(), model.OwnerID, id)
	check(l.t, err)
	item := items[id]
	change(&item)
	item.Game.Revision++
	item.Entry.Revision++
	check(l.t, l.store.Save(l.t.Context(), model.Change{Items: []model.Item{item}}))
}

// putDocument stores the owner's first document of a name.
func (l device) putDocument(name, text string) {
	check(l.t, l.store.Save(l.t.Context(), model.Change{Documents: []model.Document{{Person: model.OwnerID, Name: name, Revision: 1, JSON: text}}}))
}

// listed returns every page of the list.
func (l device) listed(pageSize int) (games []library.Summary) {
	l.t.Helper()
	for request := (library.ListRequest{Limit: pageSize}); ; {
		page, err := l.Library.List(l.t.Context(), owner, request)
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

func (l device) results(game string) string {
	l.t.Helper()
	results, err := l.Library.Results(l.t.Context(), owner, game)
	check(l.t, err)
	return fmt.Sprint(results.Levels)
}

func asJSON(t testing.TB, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	check(t, err)
	return string(text)
}
