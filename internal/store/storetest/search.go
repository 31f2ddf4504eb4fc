package storetest

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
)

func findsCandidates(t *testing.T, one, other app.Store) {
	items := make([]model.Item, 5)
	for i, key := range []string{"b", "a", "a", "a", "a"} {
		items[i] = Item(i)
		items[i].Entry.MatchKey = key
	}
	check(t, Save(t, one, items...))
	check(t, Save(t, one, Next(items[2], 9)))
	check(t, one.Delete(t.Context(), items[3]))
	candidate := func(i int) model.Candidate {
		g, e := items[i].Game, items[i].Entry
		return model.Candidate{ID: g.ID, Kind: g.Kind, Moves: g.Moves, Winner: g.Winner, Origin: e.Origin, AssignedID: true, Event: e.Event, TextHash: e.TextHash}
	}
	want := map[string][]model.Candidate{"a": {candidate(1), candidate(4)}, "b": {candidate(0)}}
	if got, err := other.Candidates(t.Context(), model.OwnerID, []string{"a", "b", "c"}); !reflect.DeepEqual(got, want) || err != nil {
		t.Errorf("got %v (%v)", got, err)
	}
}

// summary returns what a list must give of an item.
func summary(item model.Item) string {
	g, e := item.Game, item.Entry
	return fmt.Sprint(g.ID, g.Owner, g.Kind, g.Revision, g.Created, g.Updated, g.Rules, g.Position, g.MoveCount, g.Ending, g.Winner,
		g.Seats[0].Public(), g.Seats[0].Person, g.Seats[1].Public(), g.Seats[1].Person, e.Origin, e.Date, e.Caption)
}

func filters(t *testing.T, one, other app.Store) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices string) string {
		all := strings.Split(choices, "|")
		return all[random.IntN(len(all))]
	}
	items := make([]model.Item, 80)
	for i := range items {
		items[i] = Item(100 + i)
		e := &items[i].Entry
		e.Game, e.Rules, items[i].Game.Winner, e.Listed = pick("a|b"), pick("a|a:x"), mancala.Winner(pick("|south|draw")), i%9 != 0
		e.Stage = model.Stage(pick("||earlier|between|latest"))
		e.Date, e.Words = pick("|2019|2019-04|2019-04-06|2020-01-01"), pick("ama 100%|é_ kofi|ama kofi")
		if e.Players, e.Losses = [2]string{pick("ama|kofi"), pick("ama|kofi|@3")}, [2]int{0, i % 5 * i}; i%2 == 0 {
			e.Players = [2]string{}
		}
	}
	check(t, Save(t, one, items...))
	for range 60 {
		filter := model.Filter{
			Person: model.OwnerID, Game: pick("||a"), Rules: pick("|||a:x"), From: pick("|||2019-04-06|2019-05"), To: pick("|||2019|2019-04-05"),
			Words: strings.Fields(pick("||am|% ama|_")), Unfinished: random.IntN(8) == 0,
			Either:  [][]model.Pairing{nil, {{Winner: "draw"}}, {{South: "ama", Winner: "south"}, {North: "ama"}}}[random.IntN(3)],
			IDs:     [][]string{nil, nil, nil, nil, {}, {"game101", "game102", "game109", "absent"}}[random.IntN(6)],
			InMatch: random.IntN(5) == 0, LatestOnly: random.IntN(3) == 0,
			Also:   [][]string{nil, nil, {"game103", "game104", "game105", "game108"}}[random.IntN(3)],
			Except: [][]string{nil, nil, {"game101", "game104", "game110"}}[random.IntN(3)],
		}
		checkFilter(t, other, filter, slices.DeleteFunc(slices.Clone(items), func(item model.Item) bool { return !filter.Matches(&item) }))
	}
	players, err := other.Players(t.Context(), model.OwnerID, 2)
	if check(t, err); len(players) != 2 || players[0].Games < players[1].Games {
		t.Fatalf("the players are %v", players)
	}
	for _, player := range players {
		_, total, err := one.List(t.Context(), model.Filter{Person: model.OwnerID, Either: []model.Pairing{{South: player.Key}, {North: player.Key}}}, model.Cursor{}, 1)
		if check(t, err); total != player.Games || player.Name == "" {
			t.Errorf("%s has %d games, but the players are %v", player.Key, total, players)
		}
	}
}

func all(t *testing.T, store app.Store, filter model.Filter) []model.Item {
	t.Helper()
	items := []model.Item{}
	for item, err := range store.All(t.Context(), filter) {
		check(t, err)
		items = append(items, item)
	}
	return items
}

func checkFilter(t *testing.T, store app.Store, filter model.Filter, want []model.Item) {
	got := all(t, store, filter)
	page, total, err := store.List(t.Context(), filter, model.Cursor{}, 3)
	check(t, err)
	if !reflect.DeepEqual(got, want) || total != len(want) || len(page) != min(total, 3) || total > 0 && summary(page[0]) != summary(want[total-1]) {
		t.Fatalf("%+v takes %d games and lists %d, want %d", filter, len(got), total, len(want))
	}
	counts, err := store.CountResults(t.Context(), filter)
	check(t, err)
	for _, count := range counts {
		others := slices.DeleteFunc(slices.Clone(got), func(item model.Item) bool { return item.Entry.Game == count.Game && item.Game.Winner == count.Winner })
		if total -= count.Games; len(got)-len(others) != count.Games {
			t.Errorf("%+v counts %v", filter, count)
		}
	}
	got = slices.DeleteFunc(got, func(item model.Item) bool { return item.Entry.Losses[mancala.North] == 0 })
	slices.SortStableFunc(got, func(a, b model.Item) int { return b.Entry.Losses[mancala.North] - a.Entry.Losses[mancala.North] })
	ids, err := store.LargestLosses(t.Context(), filter, mancala.North, 4)
	if check(t, err); total != 0 || !slices.EqualFunc(ids, got[:min(len(got), 4)], func(id string, item model.Item) bool { return id == item.Game.ID }) {
		t.Errorf("%+v leaves %d uncounted, and its largest losses are %v", filter, total, ids)
	}
}

// fill adds games of which every seventh is not listed, and three share each instant.
func fill(t *testing.T, store app.Store, count int) (listed []model.Item) {
	var items []model.Item
	for i := range count {
		item := Item(1000 + i*37%count)
		item.Game.Updated, item.Entry.Listed = time.UnixMicro(int64(1+i*37%count/3)), i%7 != 0
		if items = append(items, item); item.Entry.Listed {
			listed = append(listed, item)
		}
	}
	check(t, Save(t, store, items...))
	return listed
}

func lists(t *testing.T, one, other app.Store) {
	want := fill(t, one, 40)
	slices.SortFunc(want, func(a, b model.Item) int { return b.Game.MoveCount - a.Game.MoveCount })
	var got []model.Item
	for after := (model.Cursor{}); ; {
		page, total, err := other.List(t.Context(), Mine, after, 5)
		if check(t, err); total != len(want) || len(page) > 5 {
			t.Fatalf("a page has %d games of %d", len(page), total)
		}
		if got = append(got, page...); len(page) == 0 || len(got) > len(want) {
			break
		}
		after = model.Cursor{Updated: page[len(page)-1].Game.Updated, ID: page[len(page)-1].Game.ID}
	}
	if !slices.EqualFunc(got, want, func(a, b model.Item) bool { return summary(a) == summary(b) }) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func yieldsAll(t *testing.T, one, other app.Store) {
	want := fill(t, one, 500)
	want[0] = Next(want[0], 1)
	check(t, Save(t, one, want[0]))
	if got := all(t, other, Mine); !reflect.DeepEqual(got, want) {
		t.Errorf("got %d games, want %d in their order", len(got), len(want))
	}
}

func tallies(t *testing.T, one, other app.Store) {
	for i, c := range [][3]string{
		{"awari", "2", "win"}, {"awari", "2", "win"}, {"kalah", "2", "loss"}, {"kalah", "easy", "draw"}, {"kalah", "", ""},
	} {
		item := Item(i)
		item.Entry.Game, item.Entry.Level, item.Entry.Outcome = c[0], c[1], model.Outcome(c[2])
		check(t, Save(t, one, item))
	}
	for name, want := range map[string]string{"": "[{2 2 0 1} {easy 0 1 0}]", "awari": "[{2 2 0 0}]", "oware": "[]"} {
		got, err := other.Tallies(t.Context(), model.OwnerID, name)
		slices.SortFunc(got, func(a, b model.Tally) int { return len(a.Level) - len(b.Level) })
		if fmt.Sprint(got) != want || err != nil {
			t.Errorf("the tallies of %q are %v (%v), want %s", name, got, err, want)
		}
	}
}

func ratedGames(t *testing.T, one, other app.Store) {
	var want []model.RatedGame
	for i, c := range [][2]string{{"awari", "win bot1"}, {"awari", ""}, {"kalah", "loss bot2"}, {"awari", "draw bot3"}} {
		item := Item(i)
		item.Entry.Game, item.Entry.Rated, item.Game.Created = c[0], model.RatedResult(c[1]), time.UnixMicro(int64(100-i))
		if check(t, Save(t, one, item)); c[0] == "awari" && c[1] != "" {
			want = slices.Insert(want, 0, model.RatedGame{ID: item.Game.ID, Result: item.Entry.Rated})
		}
	}
	if got, err := other.RatedGames(t.Context(), model.OwnerID, "awari"); !slices.Equal(got, want) || err != nil {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
}
