// Package storetest holds an [app.Store] to its contract. Every store's tests run it.
package storetest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/model"
)

// Opener makes an empty store, and returns two ways into it, such as two processes would have.
type Opener func(t *testing.T) (one, other app.Store)

// Run runs the whole suite.
func Run(t *testing.T, open Opener) {
	for name, test := range map[string]func(t *testing.T, one, other app.Store){
		"every field is kept":                   keepsEveryField,
		"one change from a revision is saved":   savesOneRival,
		"a change is saved whole or not at all": savesAllOrNothing,
		"an entry is deleted at its revision":   deletes,
		"a request key is used once":            usesAKeyOnce,
		"candidates are found by match key":     findsCandidates,
		"filters mean what Matches says":        filters,
		"the trash hides games until it is old": trashes,
		"people's libraries are kept apart":     keepsPeopleApart,
		"pages cover every listed game once":    lists,
		"all games come in the order of adding": yieldsAll,
		"a scan has what the explorer needs":    scansMoves,
		"every change is logged":                logsChanges,
		"rated games come in order":             ratedGames,
		"outcomes are counted":                  tallies,
		"documents are listed and deleted":      listsDocuments,
		"no change of a document is lost":       changesDocuments,
	} {
		t.Run(name, func(t *testing.T) {
			one, other := open(t)
			test(t, one, other)
		})
	}
}

// Mine matches every listed game of [Item].
var Mine = model.Filter{Person: model.OwnerID}

// Item returns one of the owner's listed games, in which every field differs from the others and
// from those of another number. It obeys no rules, since a store must not look.
func Item(number int) model.Item {
	text := func(field string) string { return fmt.Sprintf("%s é'\"%d", field, number) }
	seat := func(side string) model.Seat {
		return model.Seat{Player: text(side), Name: text(side + " name"), Person: text(side + " person"), MovedBy: text(side + " mover")}
	}
	return model.Item{
		Game: model.Game{
			Header: model.Header{
				ID: "game" + strconv.Itoa(number), Owner: model.OwnerID, Kind: model.Analysis, Source: text("source"), Revision: 1,
				Created: time.UnixMicro(1.7e15 + int64(number)), Updated: time.UnixMicro(1.8e15 + int64(number)),
				Unrated: true, RatedAs: model.Assisted, Seats: [2]model.Seat{seat("south"), seat("north")},
				Swap: model.SwapTaken, Match: model.Match{ID: model.HashID(text("match")), Kind: model.Sets, Sets: 5, Earlier: "201", Turned: true, Continued: true},
			},
			Rules: text("rules"), Start: text("start"), Moves: model.Moves(text("moves")), Undone: model.Moves(text("undone")),
			Position: text("position"), MoveCount: number + 1, Ending: "ending", Winner: "winner",
		},
		Entry: model.Entry{
			Person: model.OwnerID, Revision: 1, Origin: model.FromFile, Notes: text("notes\n"), Review: text("review"), AssignedID: true,
			Index: model.Index{
				Version: 7, Listed: true, Size: number + 4, Date: text("date"), Caption: text("caption"), Game: text("game"), Rules: text("key"),
				Level: text("level"), Outcome: model.Win, Rated: "win bot3", Players: [2]string{text("ama"), text("kofi")}, Words: text("words"),
				Stage: model.LatestGame, Losses: [2]int{number + 2, number + 3}, MatchKey: text("match"), Event: text("event"), TextHash: text("hash"),
			},
		},
	}
}

// Next returns the next revision of an item, with all that may change taken from another number's.
func Next(item model.Item, number int) model.Item {
	next := Item(number)
	next.Game.ID, next.Game.Source, next.Game.Start = item.Game.ID, item.Game.Source, item.Game.Start
	next.Game.Revision, next.Entry.Revision = item.Game.Revision+1, item.Entry.Revision+1
	return next
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantStale(t *testing.T, err error) {
	t.Helper()
	if !errors.Is(err, model.ErrStale) {
		t.Fatalf("got the error %v, want a stale one", err)
	}
}

// Save saves some items in one change.
func Save(t testing.TB, store app.Store, items ...model.Item) error {
	return store.Save(t.Context(), model.Change{Items: items})
}

// Holds fails a test unless a store has an item as it is.
func Holds(t testing.TB, store app.Store, want model.Item) {
	t.Helper()
	if got, err := store.Items(t.Context(), want.Entry.Person, want.Game.ID); !reflect.DeepEqual(got[want.Game.ID], want) || err != nil {
		t.Fatalf("got  %+v (%v)\nwant %+v", got, err, want)
	}
}

func lacks(t *testing.T, store app.Store, id string) {
	t.Helper()
	if got, err := store.Items(t.Context(), model.OwnerID, id); len(got) > 0 || err != nil {
		t.Fatalf("got %+v (%v), want nothing", got, err)
	}
}

func keepsEveryField(t *testing.T, one, other app.Store) {
	item := Item(1)
	item.Entry.RequestKey = "key"
	check(t, Save(t, one, item))
	Holds(t, other, item)
	check(t, Save(t, other, Next(item, 2)))
	Holds(t, one, Next(item, 2))
	marked := Next(item, 2)
	marked.Entry.Revision++
	marked.Game.RatedAs = "loss bot1"
	wantStale(t, Save(t, one, marked))
	check(t, one.Save(t.Context(), model.Change{Items: []model.Item{marked}, KeepsGameRevision: true}))
	Holds(t, other, marked)
	lacks(t, one, "absent")
	wantStale(t, Save(t, one, Next(Item(4), 5)))
}

func savesOneRival(t *testing.T, one, other app.Store) {
	item := Item(100)
	check(t, Save(t, one, item))
	errs := make([]error, 6)
	var rivals sync.WaitGroup
	for i := range errs {
		rivals.Go(func() { errs[i] = Save(t, []app.Store{one, other}[i%2], Next(item, i)) })
	}
	rivals.Wait()
	winner := slices.Index(errs, nil)
	for i, err := range errs {
		if i != winner {
			wantStale(t, err)
		}
	}
	Holds(t, other, Next(item, winner))
}

func savesAllOrNothing(t *testing.T, one, other app.Store) {
	check(t, Save(t, one, Item(1)))
	wantStale(t, Save(t, other, Item(2), Item(1)))
	wantStale(t, other.Save(t.Context(), model.Change{
		Items: []model.Item{Next(Item(1), 3), Item(2)}, Documents: []model.Document{{Person: model.OwnerID, Name: "absent", Revision: 2}},
	}))
	lacks(t, one, Item(2).Game.ID)
	Holds(t, one, Item(1))
}

func deletes(t *testing.T, one, other app.Store) {
	first, second := Item(1), Item(2)
	check(t, Save(t, one, first, second))
	wantStale(t, other.Delete(t.Context(), Next(first, 3)))
	Holds(t, one, first)
	check(t, other.Delete(t.Context(), first))
	wantStale(t, one.Delete(t.Context(), first))
	lacks(t, one, first.Game.ID)
	Holds(t, one, second)
	check(t, Save(t, one, first))
	Holds(t, other, first)
}

func usesAKeyOnce(t *testing.T, one, other app.Store) {
	first, second := Item(1), Item(2)
	first.Entry.RequestKey, second.Entry.RequestKey = "key", "key"
	check(t, Save(t, one, first))
	wantStale(t, Save(t, other, second))
	for key, want := range map[string]string{"key": first.Game.ID, "other": ""} {
		if id, err := other.RequestedID(t.Context(), model.OwnerID, key); id != want || err != nil {
			t.Errorf("%s made %q (%v), want %q", key, id, err, want)
		}
	}
}

func listsDocuments(t *testing.T, one, other app.Store) {
	save := func(person, name string, revision int64, text string) error {
		return one.Save(t.Context(), model.Change{Documents: []model.Document{{Person: person, Name: name, Revision: revision, JSON: text, Deleted: text == ""}}})
	}
	check(t, errors.Join(save("ama", "event/a", 1, "1"), save("ama", "event/b", 1, "1"), save("ama", "settings", 1, "1"), save("kofi", "event/c", 1, "1")))
	if err := save("ama", "event/a", 3, ""); !errors.Is(err, model.ErrStale) {
		t.Errorf("deleting from another revision gave %v", err)
	}
	check(t, save("ama", "event/a", 2, ""))
	if names, err := other.DocumentNames(t.Context(), "ama", "event/"); len(names) != 1 || names[0] != "event/b" || err != nil {
		t.Errorf("her events are %v (%v)", names, err)
	}
	check(t, save("ama", "event/a", 1, "again"))
}

func changesDocuments(t *testing.T, one, other app.Store) {
	var changers sync.WaitGroup
	for _, store := range []app.Store{one, other, one, other} {
		changers.Go(func() {
			if err := model.RetryIfStale(func() error {
				document, err := store.Document(t.Context(), model.OwnerID, "settings")
				document.Revision, document.JSON = document.Revision+1, document.JSON+"1"
				return errors.Join(err, store.Save(t.Context(), model.Change{Documents: []model.Document{document}}))
			}); err != nil {
				t.Error(err)
			}
		})
	}
	changers.Wait()
	if got, err := other.Document(t.Context(), model.OwnerID, "settings"); got.JSON != "1111" || got.Revision != 4 || err != nil {
		t.Errorf("the document is %+v (%v)", got, err)
	}
}
