package storetest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/mancala"
)

func findsTwins(t *testing.T, one, other app.Store) {
	games := make([]app.StoredGame, 5)
	for i, digests := range [][2]string{{"b", "a"}, {"a", "a"}, {"a", ""}, {"a", ""}, {"a", ""}} {
		games[i] = Game(i)
		games[i].Digest, games[i].Fingerprint = digests[0], digests[1]
	}
	add(t, one, games...)
	check(t, one.Replace(t.Context(), successor(games[2], 9)))
	check(t, one.Delete(t.Context(), games[3].ID, app.AnyRevision))
	if got, err := other.Twins(t.Context(), "", []string{"a", "b", "c"}); fmt.Sprint(got) != "map[a:[game0 game1 game4] b:[game0]]" || err != nil {
		t.Errorf("got %v (%v)", got, err)
	}
}

func filters(t *testing.T, one, other app.Store) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices string) string {
		all := strings.Split(choices, "|")
		return all[random.IntN(len(all))]
	}
	games := make([]app.StoredGame, 80)
	for i := range games {
		g := Game(100 + i)
		g.Game, g.Rules, g.Winner, g.Listed = pick("a|b"), pick("a|a:x"), mancala.Winner(pick("|south|draw")), i%9 != 0
		g.Date, g.Words = pick("2019|2019-04|2019-04-06|2020-01-01"), pick("ama 100%|é_ kofi|ama kofi")
		g.Players, g.Losses = [2]string{pick("ama|kofi"), pick("ama|kofi|@3")}, [2]int{0, i % 5 * i}
		games[i] = g
	}
	add(t, one, games...)
	for range 60 {
		filter := app.Filter{
			Game: pick("||a"), Rules: pick("|||a:x"), From: pick("|||2019-04-06|2019-05"), To: pick("|||2019|2019-04-05"),
			Words: strings.Fields(pick("||am|% ama|_")), Unfinished: random.IntN(8) == 0,
			Either: [][]app.Pairing{nil, {{Winner: "draw"}}, {{South: "ama", Winner: "south"}, {North: "ama"}}}[random.IntN(3)],
			IDs:    [][]string{nil, nil, nil, nil, {}, {"game101", "game102", "game109", "absent"}}[random.IntN(6)],
		}
		checkFilter(t, other, filter, slices.DeleteFunc(slices.Clone(games), func(g app.StoredGame) bool { return !filter.Takes(&g) }))
	}
	players, err := other.Players(t.Context(), "", 2)
	check(t, err)
	for _, player := range players {
		_, total, err := one.List(t.Context(), app.Filter{Either: []app.Pairing{{South: player.Key}, {North: player.Key}}}, app.Cursor{}, 1)
		if check(t, err); total != player.Games || player.Name == "" || len(players) != 2 || players[0].Games < players[1].Games {
			t.Errorf("%s has %d games, but the players are %v", player.Key, total, players)
		}
	}
}

func checkFilter(t *testing.T, store app.Store, filter app.Filter, want []app.StoredGame) {
	var all []app.StoredGame
	for game, err := range store.All(t.Context(), filter) {
		check(t, err)
		all = append(all, game)
	}
	page, total, err := store.List(t.Context(), filter, app.Cursor{}, 3)
	check(t, err)
	if !slices.Equal(all, want) || total != len(want) || len(page) != min(total, 3) || total > 0 && page[0] != want[total-1].StoredSummary {
		t.Fatalf("%+v takes %d games and lists %d, want %d", filter, len(all), total, len(want))
	}
	counts, err := store.Count(t.Context(), filter)
	check(t, err)
	for _, count := range counts {
		others := slices.DeleteFunc(slices.Clone(all), func(g app.StoredGame) bool { return g.Game == count.Game && g.Winner == count.Winner })
		if total -= count.Games; len(all)-len(others) != count.Games {
			t.Errorf("%+v counts %v", filter, count)
		}
	}
	all = slices.DeleteFunc(all, func(g app.StoredGame) bool { return g.Losses[mancala.North] == 0 })
	slices.SortStableFunc(all, func(a, b app.StoredGame) int { return cmp.Compare(b.Losses[mancala.North], a.Losses[mancala.North]) })
	costliest, err := store.Costliest(t.Context(), filter, mancala.North, 4)
	if check(t, err); total != 0 || !slices.EqualFunc(costliest, all[:min(len(all), 4)], func(id string, g app.StoredGame) bool { return id == g.ID }) {
		t.Errorf("%+v leaves %d uncounted, and its costliest are %v", filter, total, costliest)
	}
}

func trashes(t *testing.T, one, other app.Store) {
	add(t, one, Game(1), Game(2), Game(3))
	changed := func(count int, err error) int {
		check(t, err)
		return count
	}
	only := func(number int) app.Filter { return app.Filter{IDs: []string{Game(number).ID}} }
	counts := []int{changed(one.Trash(t.Context(), only(1), 10, 0)), changed(one.Trash(t.Context(), app.Filter{}, 20, 10))}
	_, err := other.Get(t.Context(), Game(1).ID)
	refused(t, err, app.ErrNotFound)
	refused(t, other.Replace(t.Context(), successor(Game(2), 4)), app.ErrNotFound)
	tallies, _ := other.Tallies(t.Context(), "", "")
	twins, _ := other.Twins(t.Context(), "", []string{Game(2).Digest})
	counts = append(counts, len(tallies)+len(twins), changed(other.Trash(t.Context(), app.Filter{}, 30, 11)),
		changed(one.Restore(t.Context(), "", 10)), changed(one.Restore(t.Context(), "", 20)))
	if !slices.Equal(counts, []int{1, 2, 0, 0, 0, 2}) {
		t.Errorf("the counts are %v", counts)
	}
	holds(t, other, Game(3))
}

func refreshes(t *testing.T, one, other app.Store) {
	games := []app.StoredGame{Game(1), Game(2), Game(3)}
	games[0].Version, games[2].Version = 0, 6
	add(t, one, games...)
	old, err := other.Outdated(t.Context(), 7, 5)
	if check(t, err); len(old) != 2 || !slices.Contains(old, games[0]) {
		t.Fatalf("the outdated games are %v", old)
	}
	check(t, one.Replace(t.Context(), successor(games[2], 4)))
	check(t, other.Refresh(t.Context(), []app.StoredGame{Game(1), Game(3)}))
	holds(t, one, Game(1))
	holds(t, one, successor(games[2], 4))
}

func keepsOwnersApart(t *testing.T, one, other app.Store) {
	games, ctx := []app.StoredGame{Game(1), Game(2)}, t.Context()
	games[0].Owner, games[1].Owner = "ama", "ama"
	add(t, one, games...)
	check(t, one.ChangeSettings(ctx, "ama", func([]byte) ([]byte, error) { return []byte("{ }"), nil }))
	_, err := one.Trash(ctx, app.Filter{Owner: "ama", IDs: []string{games[1].ID}}, 10, 0)
	check(t, err)
	holds(t, other, games[0])
	for _, owner := range []string{"", "kofi", "ama"} {
		_, total, _ := other.List(ctx, app.Filter{Owner: owner}, app.Cursor{}, 1)
		twins, _ := other.Twins(ctx, owner, []string{games[0].Digest})
		players, _ := other.Players(ctx, owner, 1)
		tallies, _ := other.Tallies(ctx, owner, "")
		settings, _ := other.Settings(ctx, owner)
		restored, _ := other.Restore(ctx, owner, 10)
		got := []int{total, len(twins), len(players), len(tallies), len(settings) - len("{}"), restored}
		if want := map[string]int{"ama": 1}[owner]; slices.Min(got) != want || slices.Max(got) != want {
			t.Errorf("%q sees %v", owner, got)
		}
	}
}
