package app_test

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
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
[GameId "k3v7q2mxa4bd"]

1. F { Usual. } f ( 1... c { Sharp. } ( 1... d ) 2. A ) 2. B e { Quiet. } *

`

func (l device) importText(text string) (library.ImportTotals, []library.ImportedGame) {
	l.t.Helper()
	var games []library.ImportedGame
	answer, err := l.Archive.Import(l.t.Context(), owner, library.ImportRequest{
		File: strings.NewReader(text), Report: func(g library.ImportedGame) { games = append(games, g) },
	})
	check(l.t, errors.Join(err, answer.Stopped))
	return answer.ImportTotals, games
}

// withoutIDs returns a file as another program, or an earlier Sower, would write it.
func withoutIDs(file string) string {
	return regexp.MustCompile(`\[(GameId|Kind|SourceGameId) ".*"\]\n`).ReplaceAllString(file, "")
}

func (l device) export() string {
	l.t.Helper()
	var text strings.Builder
	check(l.t, errorOf(l.Library.Export(l.t.Context(), owner, library.Search{}, library.OGN, &text)))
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
	if got := fmt.Sprint(g.Moves, []string{g.South.Player, g.South.Name, g.North.Name}); got != "FfBe[human Ama, whose name is far too long to fit … <b>Kofi</b>]" {
		t.Errorf("the game is %s", got)
	}
}

func TestNotesOutliveChangesToAnImportedGame(t *testing.T) {
	const start = "1. F { Usual. } f ( 1... c { Sharp. } 2. A ) ( 1... d ) 2. "
	for changes, want := range map[string]string{
		"move":                             start + "B e { Quiet. } 3. A *",
		"undo undo move":                   start + "A ( 2. B e { Quiet. } ) *",
		"undo":                             start + "B ( 2. B e { Quiet. } ) *",
		"resign:south":                     start + "B e { Quiet. } 0-0",
		"undo redo":                        `[GameId "k3v7q2mxa4bd"] 1. F { Usual. } f`,
		"undo undo undo undo":              `[Result "*"] [Annotator "Esi"] [GameId "k3v7q2mxa4bd"] 1. F `,
		"undo undo undo undo north:3 move": `[GameId "k3v7q2mxa4bd"] [NorthLevel "3"]`,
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
		board := random.Game(random.Rules(7), 30)
		random.PlayOn(board, 1+random.IntN(60))
		_ = []func() error{board.Agree, func() error { return board.Resign(mancala.North) }, func() error { return nil }}[i%3]() // it may be over
		check(t, errorOf(from.Play.StartFrom(t.Context(), owner, board, model.Seat{Name: `Ada "A\"`}, model.Seat{Player: game.LevelNames()[i%5]})))
	}
	for i, changes := range []string{"", "north:12", "north:12 move move", "north:human", "north:human move move", "south:2 move", "north:uci"} {
		for _, level := range game.LevelNames()[:5] {
			from.update(from.create("awari", "Aa", person, model.Seat{Player: level}), changes+[]string{" resign:north", " resign:south"}[i%2])
		}
	}
	text := from.export()
	if again, _ := from.importText(text); again.Imported > 0 {
		t.Errorf("a library took %d games of its own export", again.Imported)
	}
	totals, _ := to.importText(text)
	before, after := from.listed(library.MaxPageSize), to.listed(library.MaxPageSize)
	if totals != (library.ImportTotals{Imported: len(before)}) || len(before) < 201 || to.export() != text {
		t.Fatalf("of %d games, the import gave %+v", len(before), totals)
	}
	for i, want := range before {
		got := after[i]
		if want.Updated, want.Revision, want.Origin = got.Updated, got.Revision, got.Origin; !reflect.DeepEqual(got, want) {
			t.Fatalf("%+v came back as %+v", want, got)
		}
	}
	if was, is := from.results(""), to.results(""); strings.Count(was, "{") != 5 || was != is {
		t.Errorf("the results %s came back as %s", was, is)
	}
}

func TestABadGameDoesNotStopTheOthers(t *testing.T) {
	l := open(t)
	totals, games := l.importText("[Round \"1\"]\n1. F f *\n\n[Round \"2\"]\n1. F f 2. F *\n\n[Round \"3\"] [Date \"1/2/2024\"]\n1. F *\n\n[Round \"4\"]\n*\n")
	if listed := l.listed(10); totals != (library.ImportTotals{Imported: 3, Failed: 1, Warned: 1}) || len(listed) != 3 {
		t.Fatalf("got %+v, and %d are listed", totals, len(listed))
	}
	if bad, ok := errors.AsType[*record.Error](games[1].Err); !ok || bad.Line() != 5 || games[1].ID != "" || games[2].Number != 3 || len(games[2].Warnings) != 1 {
		t.Errorf("the reports are %+v", games)
	}
	wantCode(t, errorOf(l.Archive.Import(t.Context(), owner, library.ImportRequest{File: strings.NewReader(" \n")})), "nothing-to-import")
}

func TestAnImportThatWasCutOffSavesNothingAndCanBeRepeated(t *testing.T) {
	l := open(t)
	const games = 510 // more than a batch
	file, cut := strings.Repeat(withoutIDs(annotated), games), errors.New("cut off")
	part := io.MultiReader(strings.NewReader(file[:len(file)-len("e { Quiet. } *\n\n")]), iotest.ErrReader(cut))
	answer, err := l.Archive.Import(t.Context(), owner, library.ImportRequest{File: part})
	if !errors.Is(err, cut) || l.export() != "" {
		t.Fatalf("got %+v and %v", answer, err)
	}
	l.importText(strings.Repeat(withoutIDs(annotated), games-1))
	totals, reports := l.importText(file)
	if totals != (library.ImportTotals{Imported: 1, Duplicates: games - 1}) || withoutIDs(l.export()) != file {
		t.Fatalf("the last import gave %+v", totals)
	}
	l.update(l.get(reports[0].ID), "move")
	if totals, _ = l.importText(file); totals.Imported != 1 {
		t.Errorf("a game that has changed since still counts as the file's: %+v", totals)
	}
}

func TestExportSavesWhatItCanOfADamagedLibrary(t *testing.T) {
	l := open(t)
	l.tamper(l.create("awari", "A", person, easy).ID, func(item *model.Item) { item.Game.Moves = "C" })
	l.create("awari", "B", person, easy)
	l.create("awari", "D", person, easy)
	count, err := l.Library.Export(t.Context(), owner, library.Search{}, library.OGN, io.Discard)
	if wantCode(t, err, "library-lost-games"); count != 2 {
		t.Errorf("%d games were written", count)
	}
}

func TestNothingIsSavedFromARefusedFile(t *testing.T) {
	l := open(t)
	// In Windows-1251 the first name is "ДІ", which happens to be valid UTF-8 too.
	file := "[South \"\xc4\xb2\"] F *\n" + strings.Repeat("[Event \"x\"] F *\n", 600) + "[South \"\xc0\xf1\xe5\xeb\xfc\"] F *\n"
	wantCode(t, errorOf(l.Archive.Import(t.Context(), owner, library.ImportRequest{File: strings.NewReader(file)})), "text-encoding")
	wantCode(t, errorOf(l.Archive.Import(t.Context(), owner, library.ImportRequest{File: strings.NewReader("F *"), Size: 256<<20 + 1})), "record-too-large")
	if saved := l.export(); saved != "" {
		t.Errorf("saved %.200s", saved)
	}
}

func TestAnArchiveMayHaveItsFieldsInAnyOrder(t *testing.T) {
	for _, header := range []string{`{"settings":{},"version":1,"format":"sower-archive"}`, `{"version":1,"format":"sower-archive"}`} {
		if totals, _ := open(t).importText(header + `{"game":{"ogn":"F *"}} {"games":1}`); totals != (library.ImportTotals{Imported: 1}) {
			t.Errorf("%s: got %+v", header, totals)
		}
	}
}
