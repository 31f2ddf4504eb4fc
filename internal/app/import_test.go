package app_test

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

const annotated = `Club night

[Variant "Oware Abapa"]
[Event "Final"]
[Site "?"]
[Date "?"]
[Round "?"]
[South "Ama, whose name is far too long to fit on any seat"]
[North "<b>Kofi</b>"]
[Result "*"]
[Annotator "Esi"]

1. F { Usual. } f ( 1... c { Sharp. } ( 1... d ) 2. A ) 2. B e { Quiet. } *

`

func (l library) importText(text string) (app.ImportTotals, []app.ImportedGame) {
	l.t.Helper()
	var games []app.ImportedGame
	answer, err := l.Import(l.t.Context(), owner, app.ImportRequest{
		File: strings.NewReader(text), Report: func(g app.ImportedGame) { games = append(games, g) },
	})
	check(l.t, errors.Join(err, answer.Stopped))
	return answer.ImportTotals, games
}

func (l library) export() string {
	l.t.Helper()
	var text strings.Builder
	check(l.t, errorOf(l.Export(l.t.Context(), owner, app.Search{}, app.OGN, &text)))
	return text.String()
}

func TestAnImportedGameIsExportedWhole(t *testing.T) {
	l := open(t)
	_, games := l.importText(annotated)
	if got := l.export(); got != annotated {
		t.Errorf("the export is\n%s", got)
	}
	g := l.get(games[0].ID)
	if l.update(g, "undo redo"); l.export() != annotated {
		t.Errorf("after an undo and a redo the export is\n%s", l.export())
	}
	if got := fmt.Sprint(g.Moves, g.South, g.North); got != "FfBe{human Ama, whose name is far too long to fit …} {human <b>Kofi</b>}" {
		t.Errorf("the game is %s", got)
	}
}

func TestNotesOutliveChangesToAnImportedGame(t *testing.T) {
	const start = "1. F { Usual. } f ( 1... c { Sharp. } ( 1... d ) 2. A ) 2. "
	for changes, want := range map[string]string{
		"move":                             start + "B e { Quiet. } 3. A *",
		"undo undo move":                   start + "A ( 2. B e { Quiet. } ) *",
		"undo":                             start + "B ( 2. B e { Quiet. } ) *",
		"resign:south":                     start + "B e { Quiet. } 0-0",
		"undo redo":                        `[Annotator "Esi"] 1. F { Usual. } f`,
		"undo undo undo undo":              `[Result "*"] [Annotator "Esi"] 1. F `,
		"undo undo undo undo north:3 move": `[Annotator "Esi"] [NorthLevel "3"]`,
	} {
		l := open(t)
		_, games := l.importText(annotated)
		l.update(l.get(games[0].ID), changes)
		if got := strings.Join(strings.Fields(l.export()), " "); !strings.Contains(got, want) ||
			!strings.HasPrefix(got, `Club night [Variant "Oware Abapa"] [Event "Final"]`) || strings.Count(got, "Club night") != 1 {
			t.Errorf("the export is\n%s\nand lacks\n%s", got, want)
		}
	}
}

func TestALibrarySurvivesExportAndImport(t *testing.T) {
	from, to := open(t), open(t)
	random := testkit.NewRandom(t, 1)
	for i := range 250 {
		play := random.Game(random.Rules(7), 30)
		random.PlayOn(play, 1+random.IntN(60))
		_ = []func() error{play.Agree, func() error { return play.Resign(mancala.North) }, func() error { return nil }}[i%3]() // it may be over
		check(t, errorOf(from.StartFrom(t.Context(), owner, play, app.Seat{Name: `Ada "A\"`}, app.Seat{Player: app.LevelNames()[i%5]})))
	}
	for i, changes := range []string{"", "north:12", "north:12 move move", "north:human", "north:human move move", "south:2 move", "north:uci"} {
		for _, level := range app.LevelNames()[:5] {
			from.update(from.create("awari", "Aa", person, app.Seat{Player: level}), changes+[]string{" resign:north", " resign:south"}[i%2])
		}
	}
	text := from.export()
	if again, _ := from.importText(text); again.Imported > 0 {
		t.Errorf("a library took %d games of its own export", again.Imported)
	}
	totals, _ := to.importText(text)
	before, after := from.listed(app.MaxPageSize), to.listed(app.MaxPageSize)
	if totals != (app.ImportTotals{Imported: len(before)}) || len(before) < 201 || to.export() != text {
		t.Fatalf("of %d games, the import gave %+v", len(before), totals)
	}
	for i, want := range before {
		got := after[i]
		if want.ID, want.Updated, want.Revision, want.Origin = got.ID, got.Updated, got.Revision, got.Origin; !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v came back as %+v", want, got)
		}
	}
	if was, is := from.results(""), to.results(""); strings.Count(was, "{") != 5 || was != is {
		t.Errorf("the results %s came back as %s", was, is)
	}
}

func TestABadGameDoesNotStopTheOthers(t *testing.T) {
	l := open(t)
	totals, games := l.importText("[Round \"1\"]\n1. F f *\n\n[Round \"2\"]\n1. F f 2. F *\n\n[Round \"3\"]\n1. F+2 *\n\n[Round \"4\"]\n*\n")
	if listed := l.listed(10); totals != (app.ImportTotals{Imported: 3, Failed: 1, Warned: 1}) || len(listed) != 3 {
		t.Fatalf("got %+v, and %d are listed", totals, len(listed))
	}
	if bad, ok := errors.AsType[*record.Error](games[1].Err); !ok || bad.Line() != 5 || games[1].ID != "" || games[2].Number != 3 || len(games[2].Warnings) != 1 {
		t.Errorf("the reports are %+v", games)
	}
	wantCode(t, errorOf(l.Import(t.Context(), owner, app.ImportRequest{File: strings.NewReader(" \n")})), "nothing-to-import")
}

func TestAnImportThatWasCutOffCanBeRepeated(t *testing.T) {
	l := open(t)
	const games = 510 // more than a batch
	file, cut := strings.Repeat(annotated, games), errors.New("cut off")
	part := io.MultiReader(strings.NewReader(file[:len(file)-len("e { Quiet. } *\n\n")]), iotest.ErrReader(cut))
	answer, err := l.Import(t.Context(), owner, app.ImportRequest{File: part})
	if err != nil || !errors.Is(answer.Stopped, cut) || answer.ImportTotals != (app.ImportTotals{Imported: games - 1}) {
		t.Fatalf("got %+v and %v", answer, err)
	}
	totals, reports := l.importText(file)
	if totals != (app.ImportTotals{Imported: 1, Duplicates: games - 1}) || l.export() != file {
		t.Fatalf("the second import gave %+v", totals)
	}
	l.update(l.get(reports[0].ID), "move")
	if totals, _ = l.importText(file); totals.Imported != 1 {
		t.Errorf("a game that has changed since still counts as the file's: %+v", totals)
	}
}

func TestExportSavesWhatItCanOfADamagedLibrary(t *testing.T) {
	l := open(t)
	l.tamper(l.create("awari", "A", person, easy).ID, func(g *app.StoredGame) { g.Moves = "C" })
	l.create("awari", "B", person, easy)
	l.create("awari", "D", person, easy)
	count, err := l.Export(t.Context(), owner, app.Search{}, app.OGN, io.Discard)
	if wantCode(t, err, "library-lost-games"); count != 2 {
		t.Errorf("%d games were written", count)
	}
}
