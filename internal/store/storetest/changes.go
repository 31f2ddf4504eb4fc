package storetest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/model"
)

func logsChanges(t *testing.T, one, other app.Store) {
	var mark int64
	changed := func(what string, want ...string) {
		t.Helper()
		log, err := other.ChangeLog(t.Context(), model.OwnerID, mark)
		check(t, err)
		if got := slices.Compact(slices.Sorted(slices.Values(log.IDs))); !log.Complete || !slices.Equal(got, want) {
			t.Fatalf("after %s: got %+v, want %v", what, log, want)
		}
		mark = log.Mark
	}
	changed("nothing")
	first, second := Item(1), Item(2)
	check(t, Save(t, one, first, second))
	changed("adding", "game1", "game2")
	changed("nothing more")
	check(t, Save(t, one, Next(second, 3)))
	changed("a change", "game2")
	trash(t, one, only(1), 5, 0)
	changed("trashing", "game1")
	restore(t, one, model.OwnerID, 5)
	changed("restoring", "game1")
	check(t, one.Delete(t.Context(), Next(second, 3)))
	changed("deleting", "game2")

	many := make([]model.Item, 1200)
	for i := range many {
		many[i] = Item(10 + i)
	}
	check(t, Save(t, one, many...))
	log, err := other.ChangeLog(t.Context(), model.OwnerID, mark)
	if check(t, err); log.Complete && len(log.IDs) < len(many) {
		t.Fatalf("%d changes pass for all", len(log.IDs))
	}
	mark = log.Mark
	changed("nothing since many")
}

func scansMoves(t *testing.T, one, other app.Store) {
	want, unlisted := Item(1), Item(2)
	unlisted.Entry.Listed = false
	check(t, Save(t, one, want, unlisted))
	needed := func(item *model.Item) string {
		g := &item.Game
		return fmt.Sprint(g.ID, g.Owner, g.Updated, g.Rules, g.Start, g.Moves, g.Ending, g.Winner, item.Entry.Players)
	}
	var got []string
	for item, err := range other.ScanMoves(t.Context(), model.OwnerID) {
		check(t, err)
		got = append(got, needed(item))
	}
	if !slices.Equal(got, []string{needed(&want)}) {
		t.Errorf("got  %v\nwant %v", got, needed(&want))
	}
}

func only(number int) model.Filter {
	return model.Filter{Person: model.OwnerID, IDs: []string{Item(number).Game.ID}}
}

func trash(t *testing.T, store app.Store, filter model.Filter, stamp, keepFrom int64) int {
	t.Helper()
	count, _, err := store.Trash(t.Context(), filter, stamp, keepFrom)
	check(t, err)
	return count
}

func restore(t *testing.T, store app.Store, person string, stamp int64) int {
	t.Helper()
	count, err := store.Restore(t.Context(), person, stamp)
	check(t, err)
	return count
}

func trashes(t *testing.T, one, other app.Store) {
	check(t, Save(t, one, Item(1), Item(2), Item(3)))
	counts := []int{trash(t, one, only(1), 10, 0), trash(t, one, Mine, 20, 10)}
	trashed := Item(1)
	trashed.Entry.Trashed, trashed.Entry.Revision = 10, 2
	Holds(t, other, trashed)
	wantStale(t, Save(t, other, Next(Item(2), 4)))
	tallies, _ := other.Tallies(t.Context(), model.OwnerID, "")
	candidates, _ := other.Candidates(t.Context(), model.OwnerID, []string{Item(2).Entry.MatchKey})
	counts = append(counts, len(tallies)+len(candidates), trash(t, other, Mine, 30, 11), restore(t, one, model.OwnerID, 10), restore(t, one, model.OwnerID, 20))
	if !slices.Equal(counts, []int{1, 2, 0, 0, 0, 2}) {
		t.Errorf("the counts are %v", counts)
	}
	restored := Item(3)
	restored.Entry.Revision = 3
	Holds(t, other, restored)
	lacks(t, other, "game1")
}

// Two people may each have a game with one ID.
func keepsPeopleApart(t *testing.T, one, other app.Store) {
	items, ctx := []model.Item{Item(1), Item(2), Item(1)}, t.Context()
	for i, person := range []string{"ama", "ama", "esi"} {
		items[i].Game.Owner, items[i].Entry.Person = person, person
	}
	items[2].Game.Moves, items[2].Entry.Listed, items[2].Entry.Level = "hers", false, ""
	check(t, one.Save(ctx, model.Change{Items: items, Documents: []model.Document{{Person: "ama", Name: "settings", Revision: 1, JSON: "1"}}}))
	trash(t, one, model.Filter{Person: "ama", IDs: []string{"game2"}}, 10, 0)
	trash(t, one, model.Filter{Person: "kofi"}, 20, 15)
	Holds(t, other, items[0])
	Holds(t, other, items[2])
	for _, person := range []string{model.OwnerID, "esi", "ama"} {
		_, total, _ := other.List(ctx, model.Filter{Person: person}, model.Cursor{}, 1)
		candidates, _ := other.Candidates(ctx, person, []string{items[0].Entry.MatchKey})
		players, _ := other.Players(ctx, person, 1)
		tallies, _ := other.Tallies(ctx, person, "")
		settings, _ := other.Document(ctx, person, "settings")
		got := []int{total, len(candidates), len(players), len(tallies), len(settings.JSON), restore(t, other, person, 10)}
		if want := map[string]int{"ama": 1}[person]; slices.Min(got) != want || slices.Max(got) != want {
			t.Errorf("%q sees %v", person, got)
		}
	}
}
