package app_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/text/i18n"
)

func errorOf[T any](_ T, err error) error { return err }

func TestAGuestHasNoLibraryAndFindsNoneOfItsGames(t *testing.T) {
	l, ctx, watcher := open(t), t.Context(), app.Caller{Lang: i18n.English}
	g := l.create("awari", "A", person, easy)
	for name, err := range map[string]error{
		"Start":         errorOf(l.Start(ctx, watcher, app.StartRequest{})),
		"Move":          errorOf(l.Move(ctx, watcher, app.MoveRequest{Ref: g.Ref(), Move: "a"})),
		"Think":         errorOf(l.Think(ctx, watcher, app.ThinkRequest{Ref: g.Ref()}, app.Observer{})),
		"Undo":          errorOf(l.Undo(ctx, watcher, g.Ref())),
		"Redo":          errorOf(l.Redo(ctx, watcher, g.Ref())),
		"Agree":         errorOf(l.Agree(ctx, watcher, g.Ref())),
		"Resign":        errorOf(l.Resign(ctx, watcher, app.ResignRequest{Ref: g.Ref(), Side: "south"})),
		"SetSeats":      errorOf(l.SetSeats(ctx, watcher, app.SeatsRequest{Ref: g.Ref(), North: &person})),
		"ShiftLevels":   errorOf(l.ShiftLevels(ctx, watcher, g.Ref(), 1)),
		"Delete":        l.Delete(ctx, watcher, g.Ref()),
		"List":          errorOf(l.List(ctx, watcher, app.ListRequest{Limit: 1})),
		"Results":       errorOf(l.Results(ctx, watcher, "")),
		"Import":        errorOf(l.Import(ctx, watcher, app.ImportRequest{File: strings.NewReader("F f")})),
		"Export":        errorOf(l.Export(ctx, watcher, app.Search{}, app.OGN, io.Discard)),
		"Settings":      errorOf(l.Settings(ctx, watcher)),
		"MergeSettings": errorOf(l.MergeSettings(ctx, watcher, []byte("{}"))),
	} {
		if !errors.Is(err, app.ErrForbidden) && !errors.Is(err, app.ErrNotFound) {
			t.Errorf("%s gave %v", name, err)
		}
	}
	if seen, err := l.Game(ctx, watcher, g.ID); !errors.Is(err, app.ErrNotFound) {
		t.Errorf("the guest sees %s (%v)", asJSON(t, seen), err)
	}
}
