package sqlstore

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/record"
)

// openKept opens a copy of a database that "sower serve" wrote, into which imported.ogn
// was imported. Every later version must read it: never write it again, and keep another
// beside it with each migration.
func openKept(t *testing.T) *app.App {
	t.Helper()
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, FileName), read(t, "testdata/version-2.db"), 0o600))
	return appOn(t, open(t, dir))
}

const (
	keptUnfinished = "5adyua4xmt3d"
	keptImported   = "yz4ktmdhyo5s"
	keptContinued  = "mms7yemablot"
)

func TestAKeptDatabaseHasAllItsGames(t *testing.T) {
	a := openKept(t)
	// They are in the order of the list, but for the last, in which nobody has moved.
	games := [][2]string{
		{keptContinued, "3 oware Ea 4-4-4-4-0-5-0-6-6-5-5-5-0-0-S [] [{human } {human }]"},
		{"yn2fgakanzdg", "1 kalah CFb 4-4-0-5-5-0-5-0-6-6-5-5-2-1-N [forfeit south] [{human } {human }]"},
		{keptImported, "1 oware FfBe 6-1-7-6-5-1-6-5-5-5-0-1-0-0-S [] [{human Ama} {human Kofi}]"},
		{"q7lgmecrxawm", "4 avalanche:pits=3 c 0-0-0-0-0-0-7-5-N [agreement south] [{human } {12 }]"},
		{"sh2ewuyog54j", "4 awele Ff 5-5-5-5-4-0-5-5-5-5-4-0-0-0-S [resignation south] [{expert } {human Zoé}]"},
		{"optlsuvobwxa", "20 kalah:seeds=2 FfEFDefdEeFCfcDdEeF 0-0-0-0-0-0-0-0-0-0-0-0-12-12-S [empty-row draw] [{human } {4 }]"},
		{keptUnfinished, "6 awari CFa 4-4-0-5-5-0-0-6-6-6-5-5-2-0-S [] [{human Ada} {expert }]"},
		{"ymn75kgynurk", "1 oware  4-4-4-4-4-4-4-4-4-4-4-4-0-0-S [] [{human } {easy }]"},
	}
	page, err := a.Library.List(t.Context(), owner, library.ListRequest{Limit: len(games)})
	check(t, err)
	if len(page.Games) != len(games)-1 {
		t.Fatalf("%d games are listed", len(page.Games))
	}
	for i, want := range games {
		g, err := a.Play.Game(t.Context(), owner, want[0])
		check(t, err)
		state := g.Board()
		end := strings.Fields(string(state.Ending()) + " " + string(state.Winner()))
		if got := fmt.Sprintf("%d %s %s %s %v %v", g.Revision, state.Rules(), g.Moves, state.Position(), end, []struct{ player, name string }{{g.South.Player, g.South.Name}, {g.North.Player, g.North.Name}}); got != want[1] {
			t.Errorf("got  %s\nwant %s", got, want[1])
		}
		if i < len(page.Games) && (page.Games[i].Heading != g.Heading || !reflect.DeepEqual(page.Games[i].Board, g.View.Board)) {
			t.Errorf("%s is listed as %+v", g.ID, page.Games[i])
		}
	}
	if got := page.Games[6].Updated; got != "2026-12-25T11:15:34.584Z" {
		t.Errorf("a game last changed at %s", got)
	}
	if count, err := a.Library.Export(t.Context(), owner, library.Search{}, library.OGN, io.Discard); count != len(page.Games) || err != nil {
		t.Errorf("%d games were exported (%v)", count, err)
	}
	// Version 1 also counted a win against Easy, from a board that was set up.
	if got, err := a.Library.Results(t.Context(), owner, ""); fmt.Sprint(got.Levels) != "[{4 0 1 0} {expert 0 0 1}]" || err != nil {
		t.Errorf("the results are %v (%v)", got, err)
	}
}

func TestAKeptDatabaseHasItsNotesAndKnowsItsImports(t *testing.T) {
	a := openKept(t)
	for id, parts := range map[string][]string{
		keptImported:  {"Club night\n", `[Event "Spring cup"]`, "1. F f { A quiet move. } ( 1... c { Sharper. } 2. B ( 2. A ) ) 2. B e *"},
		keptContinued: {`[Round "3"]`, "1. E a ( 1... c { Played before. } ) *"},
	} {
		found, err := a.Library.Record(t.Context(), owner, id)
		check(t, err)
		var text strings.Builder
		check(t, record.Write(&text, found))
		for _, part := range parts {
			if !strings.Contains(text.String(), part) {
				t.Errorf("no %q in\n%s", part, &text)
			}
		}
	}
	totals, err := a.Archive.Import(t.Context(), owner, library.ImportRequest{File: bytes.NewReader(read(t, "testdata/imported.ogn"))})
	if want := (library.ImportTotals{Imported: 1, Duplicates: 2}); totals.ImportTotals != want || err != nil { // the third has been played on
		t.Errorf("importing the file again gave %+v (%v)", totals, err)
	}
}

func TestAKeptDatabaseCanBePlayedOnAndHasItsSettings(t *testing.T) {
	a := openKept(t)
	if g, err := a.Play.Apply(t.Context(), owner, game.Ref{ID: keptUnfinished, Revision: 6}, game.Redo()); err != nil || g.Moves != "CFaB" {
		t.Errorf("a redo gave %+v (%v)", g, err)
	}
	saved, err := a.Account.Settings(t.Context(), owner)
	check(t, err)
	var got, want any
	check(t, json.Unmarshal(saved, &got))
	check(t, json.Unmarshal([]byte(`{"language": "fr", "theme": "dark", "speed": "instant", "labels": "letters",
		"direction": "clockwise", "sound": false, "turned": true, "coach": true, "pause": true, "shortcuts": false,
		"setup": {"rules": "kalah:seeds=6", "first": "random", "shuffled": true,
			"south": {"player": "human", "name": "Ada"}, "north": {"player": "expert", "name": ""}},
		"lastGame": "`+keptUnfinished+`", "learned": "awari kalah"}`), &want))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the settings are %s", saved)
	}
}

// This one has only imported.ogn, and is from before the log of changes.
func TestAKeptDatabaseOfVersion3CanBeExplored(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, FileName), read(t, "testdata/version-3.db"), 0o600))
	a, other := appOn(t, open(t, dir)), appOn(t, open(t, dir))
	for _, want := range []int{1, 0} {
		found, err := a.Study.Explore(t.Context(), owner, study.ExploreRequest{Spec: game.Spec{Rules: "oware"}})
		if check(t, err); found.Moves["F"].Games != want || found.Moves["E"].Games != 1 {
			t.Fatalf("the explorer has %+v", found.Moves)
		}
		_, err = other.Library.Trash(t.Context(), owner, library.TrashRequest{Search: library.Search{Player: "Ama"}, All: true})
		check(t, err)
	}
}
