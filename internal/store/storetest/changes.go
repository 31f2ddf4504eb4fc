package storetest

import (
	"slices"
	"testing"

	"github.com/sower/sower/internal/app"
)

func tellsChanges(t *testing.T, one, other app.Store) {
	var mark int64
	changed := func(what string, want ...string) {
		t.Helper()
		changes, err := other.Changes(t.Context(), mark)
		check(t, err)
		if got := slices.Compact(slices.Sorted(slices.Values(changes.IDs))); !changes.Complete || !slices.Equal(got, want) {
			t.Fatalf("after %s: got %+v, want %v", what, changes, want)
		}
		mark = changes.Mark
	}
	changed("nothing")
	first, second := Game(1), Game(2)
	add(t, one, first, second)
	changed("adding", first.ID, second.ID)
	changed("nothing more")
	check(t, one.Replace(t.Context(), successor(second, 3)))
	changed("a change", second.ID)
	_, err := one.Trash(t.Context(), app.Filter{IDs: []string{first.ID}}, 5, 0)
	check(t, err)
	changed("trashing", first.ID)
	_, err = one.Restore(t.Context(), "", 5)
	check(t, err)
	changed("restoring", first.ID)
	check(t, one.Delete(t.Context(), second.ID, app.AnyRevision))
	changed("deleting", second.ID)

	many := make([]app.StoredGame, 1200)
	for i := range many {
		many[i] = Game(10 + i)
	}
	add(t, one, many...)
	changes, err := other.Changes(t.Context(), mark)
	if check(t, err); changes.Complete && len(changes.IDs) < len(many) {
		t.Fatalf("%d changes pass for all", len(changes.IDs))
	}
	mark = changes.Mark
	changed("nothing since many")
}

func yieldsLines(t *testing.T, one, other app.Store) {
	want := Game(1)
	add(t, one, want, Game(2))
	count := 0
	for got, err := range other.Lines(t.Context(), app.Filter{Game: want.Game}) {
		if check(t, err); got.ID != want.ID || got.Updated != want.Updated || got.Rules != want.Rules || got.Start != want.Start ||
			got.Moves != want.Moves || got.Winner != want.Winner || got.Origin != want.Origin || got.Players != want.Players {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
		count++
	}
	if count != 1 {
		t.Errorf("%d games were yielded", count)
	}
}
