// Package storetest holds an [app.Store] to its contract. Every store's tests run it.
package storetest

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/sower/sower/internal/app"
)

// Opener makes an empty store, and returns two ways into it, such as two processes would have.
type Opener func(t *testing.T) (one, other app.Store)

// Run runs the whole suite.
func Run(t *testing.T, open Opener) {
	for name, test := range map[string]func(t *testing.T, one, other app.Store){
		"every field is kept":                   keepsEveryField,
		"one change from a revision is saved":   savesOneRival,
		"a game is deleted at its revision":     deletes,
		"an ID is saved once":                   savesAnIDOnce,
		"twins are found by either digest":      findsTwins,
		"filters mean what Takes says":          filters,
		"the trash hides games until it is old": trashes,
		"libraries are kept apart":              keepsOwnersApart,
		"old keys are refreshed":                refreshes,
		"pages cover every listed game once":    lists,
		"all games come in the order of adding": yieldsAll,
		"lines have what the explorer needs":    yieldsLines,
		"every change is told":                  tellsChanges,
		"outcomes are counted":                  tallies,
		"no change of settings is lost":         changesSettings,
	} {
		t.Run(name, func(t *testing.T) {
			one, other := open(t)
			test(t, one, other)
		})
	}
}

// Game returns a listed game in which every field differs from the others, and from
// those of another number. It obeys no rules, since a store must not look.
func Game(number int) app.StoredGame {
	text := func(field string) string { return fmt.Sprintf("%s é'\"%d", field, number) }
	return app.StoredGame{
		StoredSummary: app.StoredSummary{
			Header: app.Header{
				ID: "game" + strconv.Itoa(number), Revision: 1,
				Created: time.UnixMicro(1.7e15 + int64(number)), Updated: time.UnixMicro(1.8e15 + int64(number)),
				Seats: [2]app.Seat{{Player: text("south"), Name: text("Ama")}, {Player: text("north"), Name: text("Kofi")}},
			},
			Rules: text("rules"), Position: text("position"), MoveCount: number + 1, Ending: "ending", Winner: "winner",
			Date: text("date"), Caption: text("caption"), Origin: app.FromFile,
		},
		Start: text("start"), Moves: text("moves"), Undone: text("undone"), Movers: [2]string{text("one"), text("other")},
		OGN: text("ogn\n"), Fingerprint: "\x00\xff" + strconv.Itoa(number),
		Unrated: true, Review: text("review"), Live: text("live"),
		Keys: app.Keys{
			Version: 7, Idle: true, Clocked: true, Size: number + 4, Listed: true, Game: text("game"), Level: text("level"), Outcome: app.Win, Words: text("words"),
			Players: [2]string{text("ama"), text("kofi")}, Losses: [2]int{number + 2, number + 3}, Digest: "\xfe\x00" + strconv.Itoa(number),
		},
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got the error %v, want %v", err, want)
	}
}

func add(t *testing.T, store app.Store, games ...app.StoredGame) []bool {
	t.Helper()
	added, err := store.Add(t.Context(), games)
	check(t, err)
	return added
}

func holds(t *testing.T, store app.Store, want app.StoredGame) {
	t.Helper()
	if got, err := store.Get(t.Context(), want.ID); got != want || err != nil {
		t.Fatalf("got  %+v (%v)\nwant %+v", got, err, want)
	}
}

// successor returns another number's game as the next revision of this one.
func successor(game app.StoredGame, number int) app.StoredGame {
	next := Game(number)
	next.ID, next.Revision, next.Fingerprint = game.ID, game.Revision+1, ""
	return next
}

func keepsEveryField(t *testing.T, one, other app.Store) {
	game, bare := Game(1), app.StoredGame{}
	bare.Header = Game(3).Header
	add(t, one, game, bare)
	holds(t, other, game)
	holds(t, other, bare)
	check(t, other.Replace(t.Context(), successor(game, 2)))
	holds(t, one, successor(game, 2))
	_, err := one.Get(t.Context(), "absent")
	refused(t, err, app.ErrNotFound)
	refused(t, one.Replace(t.Context(), successor(Game(4), 5)), app.ErrNotFound)
}

func savesOneRival(t *testing.T, one, other app.Store) {
	game := Game(100)
	add(t, one, game)
	errs := make([]error, 6)
	var rivals sync.WaitGroup
	for i := range errs {
		rivals.Go(func() { errs[i] = []app.Store{one, other}[i%2].Replace(t.Context(), successor(game, i)) })
	}
	rivals.Wait()
	winner := slices.Index(errs, nil)
	for i, err := range errs {
		if i != winner {
			refused(t, err, app.ErrStale)
		}
	}
	holds(t, other, successor(game, winner))
}

func deletes(t *testing.T, one, other app.Store) {
	first, second := Game(1), Game(2)
	add(t, one, first, second)
	refused(t, other.Delete(t.Context(), first.ID, 2), app.ErrStale)
	holds(t, one, first)
	check(t, other.Delete(t.Context(), first.ID, 1))
	refused(t, one.Delete(t.Context(), first.ID, app.AnyRevision), app.ErrNotFound)
	holds(t, one, second)
	check(t, one.Delete(t.Context(), second.ID, app.AnyRevision))
	_, err := other.Get(t.Context(), second.ID)
	refused(t, err, app.ErrNotFound)
}

func savesAnIDOnce(t *testing.T, one, other app.Store) {
	rival := Game(2)
	rival.ID = Game(1).ID
	if added := append(add(t, one, Game(1), rival), add(t, other, rival, Game(3))...); !slices.Equal(added, []bool{true, false, false, true}) {
		t.Errorf("the games were added as %v", added)
	}
	holds(t, other, Game(1))
}

// fill adds games of which every seventh is not listed, and three share each instant.
func fill(t *testing.T, store app.Store, count int) (listed []app.StoredGame) {
	var games []app.StoredGame
	for i := range count {
		game := Game(1000 + i*37%count)
		game.Updated, game.Listed = time.UnixMicro(int64(1+i*37%count/3)), i%7 != 0
		if games = append(games, game); game.Listed {
			listed = append(listed, game)
		}
	}
	add(t, store, games...)
	return listed
}

func lists(t *testing.T, one, other app.Store) {
	var want, got []app.StoredSummary
	for _, game := range fill(t, one, 40) {
		want = append(want, game.StoredSummary)
	}
	slices.SortFunc(want, func(a, b app.StoredSummary) int { return b.MoveCount - a.MoveCount })
	for after := (app.Cursor{}); ; {
		page, total, err := other.List(t.Context(), app.Filter{}, after, 5)
		if check(t, err); total != len(want) || len(page) > 5 {
			t.Fatalf("a page has %d games of %d", len(page), total)
		}
		if got = append(got, page...); len(page) == 0 || len(got) > len(want) {
			break
		}
		after = app.Cursor{Updated: page[len(page)-1].Updated, ID: page[len(page)-1].ID}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func yieldsAll(t *testing.T, one, other app.Store) {
	want := fill(t, one, 500)
	want[0] = successor(want[0], 1)
	check(t, one.Replace(t.Context(), want[0]))
	var got []app.StoredGame
	for game, err := range other.All(t.Context(), app.Filter{}) {
		check(t, err)
		got = append(got, game)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %d games, want %d in their order", len(got), len(want))
	}
}

func tallies(t *testing.T, one, other app.Store) {
	for i, c := range [][3]string{
		{"awari", "2", "win"}, {"awari", "2", "win"}, {"kalah", "2", "loss"}, {"kalah", "easy", "draw"}, {"kalah", "", ""},
	} {
		game := Game(i)
		game.Game, game.Level, game.Outcome = c[0], c[1], app.Outcome(c[2])
		add(t, one, game)
	}
	for name, want := range map[string]string{"": "[{2 2 0 1} {easy 0 1 0}]", "awari": "[{2 2 0 0}]", "oware": "[]"} {
		got, err := other.Tallies(t.Context(), "", name)
		slices.SortFunc(got, func(a, b app.Tally) int { return len(a.Level) - len(b.Level) })
		if fmt.Sprint(got) != want || err != nil {
			t.Errorf("the tallies of %q are %v (%v), want %s", name, got, err, want)
		}
	}
}

func changesSettings(t *testing.T, one, other app.Store) {
	var changers sync.WaitGroup
	for _, store := range []app.Store{one, other, one, other} {
		changers.Go(func() {
			if err := store.ChangeSettings(t.Context(), "", func(old []byte) ([]byte, error) { return append(old, ' '), nil }); err != nil {
				t.Error(err)
			}
		})
	}
	changers.Wait()
	refused(t, one.ChangeSettings(t.Context(), "", func([]byte) ([]byte, error) { return []byte("lost"), app.ErrForbidden }), app.ErrForbidden)
	if got, err := other.Settings(t.Context(), ""); string(got) != "{}    " || err != nil {
		t.Errorf("the settings are %q (%v)", got, err)
	}
}
