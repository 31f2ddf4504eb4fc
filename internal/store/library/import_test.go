package library

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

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

func importText(t testing.TB, l *Library, text string) (ImportTotals, []Imported) {
	t.Helper()
	var games []Imported
	totals, err := l.Import(t.Context(), record.NewReader(strings.NewReader(text)), func(g Imported) { games = append(games, g) })
	check(t, err)
	return totals, games
}

func export(t testing.TB, l *Library) string {
	t.Helper()
	var text strings.Builder
	_, err := l.Export(t.Context(), &text)
	check(t, err)
	return text.String()
}

func TestAnImportedGameIsExportedWhole(t *testing.T) {
	l := open(t, t.TempDir())
	_, games := importText(t, l, annotated)
	if got := export(t, l); got != annotated {
		t.Errorf("the export is\n%s", got)
	}
	g := get(t, l, games[0].ID)
	if update(t, l, g, (*Game).Undo, (*Game).Redo); export(t, l) != annotated {
		t.Errorf("after an undo and a redo the export is\n%s", export(t, l))
	}
	if want := [2]Seat{{Human, "Ama, whose name is far too long to fit …"}, {Human, "<b>Kofi</b>"}}; movesOf(g) != "FfBe" || g.Seats != want {
		t.Errorf("the game is %s between %v", movesOf(g), g.Seats)
	}
}

func TestNotesOutliveChangesToAnImportedGame(t *testing.T) {
	undo := (*Game).Undo
	const start = "1. F { Usual. } f ( 1... c { Sharp. } ( 1... d ) 2. A ) 2. "
	for want, changes := range map[string][]func(*Game) error{
		start + "B e { Quiet. } 3. A *":        {playFirstLegal},
		start + "A ( 2. B e { Quiet. } ) *":    {undo, undo, playFirstLegal},
		start + "B ( 2. B e { Quiet. } ) *":    {undo},
		start + "B e { Quiet. } 0-0":           {resign(mancala.South)},
		`[Annotator "Esi"] 1. F { Usual. } f`:  {undo, (*Game).Redo},
		`[Result "*"] [Annotator "Esi"] 1. F `: {undo, undo, undo, undo},
		`[Annotator "Esi"] [NorthLevel "3"]`:   {undo, undo, undo, undo, seat(mancala.North, "3"), playFirstLegal},
	} {
		l := open(t, t.TempDir())
		_, games := importText(t, l, annotated)
		update(t, l, get(t, l, games[0].ID), changes...)
		if got := strings.Join(strings.Fields(export(t, l)), " "); !strings.Contains(got, want) ||
			!strings.HasPrefix(got, `Club night [Variant "Oware Abapa"] [Event "Final"]`) || strings.Count(got, "Club night") != 1 {
			t.Errorf("the export is\n%s\nand lacks\n%s", got, want)
		}
	}
}

func TestALibrarySurvivesExportAndImport(t *testing.T) {
	from, to := open(t, t.TempDir()), open(t, t.TempDir())
	random := testkit.NewRandom(t, 1)
	for i := range 250 {
		play := random.Game(random.Rules(7), 30)
		random.PlayOn(play, 1+random.IntN(60))
		_ = []func() error{play.Agree, func() error { return play.Resign(mancala.North) }, func() error { return nil }}[i%3]() // it may be over
		_, err := from.Create(t.Context(), play, Seat{Human, `Ada "A\"`}, Seat{Player: LevelNames()[i%5]})
		check(t, err)
	}
	text := export(t, from)
	totals, _ := importText(t, to, text)
	before, err := from.List(t.Context(), "", 1000)
	check(t, err)
	after, err := to.List(t.Context(), "", 1000)
	check(t, err)
	if totals != (ImportTotals{Imported: before.Total}) || before.Total < 201 || export(t, to) != text {
		t.Fatalf("of %d games, the import gave %+v", before.Total, totals)
	}
	for i, want := range before.Games {
		got := after.Games[i]
		if want.Header = (Header{got.ID, 1, got.Created, got.Updated, want.Seats}); got != want {
			t.Fatalf("%+v came back as %+v", want, got)
		}
	}
	was, err := from.Results(t.Context(), "")
	check(t, err)
	is, err := to.Results(t.Context(), "")
	check(t, err)
	if len(was) != 5 || !slices.Equal(was, is) {
		t.Errorf("the record %v came back as %v", was, is)
	}
}

func TestABadGameDoesNotStopTheOthers(t *testing.T) {
	l := open(t, t.TempDir())
	totals, games := importText(t, l, "[Round \"1\"]\n1. F f *\n\n[Round \"2\"]\n1. F f 2. F *\n\n[Round \"3\"]\n1. F+2 *\n\n[Round \"4\"]\n*\n")
	page, err := l.List(t.Context(), "", 10)
	check(t, err)
	if totals != (ImportTotals{Imported: 3, Failed: 1, Warned: 1}) || page.Total != 3 {
		t.Fatalf("got %+v, and %d are listed", totals, page.Total)
	}
	if bad, ok := errors.AsType[*record.Error](games[1].Err); !ok || bad.Line() != 5 || games[1].ID != "" || games[2].Number != 3 || len(games[2].Warnings) != 1 {
		t.Errorf("the reports are %+v", games)
	}
	_, err = l.Import(t.Context(), record.NewReader(strings.NewReader(" \n")), nil)
	wantCode(t, err, "nothing-to-import")
}

func TestAnImportThatWasCutOffCanBeRepeated(t *testing.T) {
	l := open(t, t.TempDir())
	const games = batchGames + 10
	file, cut := strings.Repeat(annotated, games), errors.New("cut off")
	part := io.MultiReader(strings.NewReader(file[:len(file)-len("e { Quiet. } *\n\n")]), iotest.ErrReader(cut))
	totals, err := l.Import(t.Context(), record.NewReader(part), func(Imported) {})
	if !errors.Is(err, cut) || totals != (ImportTotals{Imported: games - 1}) {
		t.Fatalf("got %+v and %v", totals, err)
	}
	totals, reports := importText(t, l, file)
	if totals != (ImportTotals{Imported: 1, Duplicates: games - 1}) || export(t, l) != file {
		t.Fatalf("the second import gave %+v", totals)
	}
	update(t, l, get(t, l, reports[0].ID), playFirstLegal)
	if totals, _ = importText(t, l, annotated); totals.Imported != 1 {
		t.Errorf("a game that has changed since still counts as the file's: %+v", totals)
	}
}

func TestExportSavesWhatItCanOfADamagedLibrary(t *testing.T) {
	l := open(t, t.TempDir())
	for _, moves := range []string{"A", "B", "D"} {
		create(t, l, "awari", moves, person, easy)
	}
	tamper(t, l.Dir(), "UPDATE games SET moves = 'C' WHERE moves = 'A'")
	count, err := l.Export(t.Context(), io.Discard)
	if wantCode(t, err, damaged); count != 2 {
		t.Errorf("%d games were written", count)
	}
}

func TestAnOutsideEngineIsNoLevel(t *testing.T) {
	l := open(t, t.TempDir())
	for _, other := range []Seat{person, easy} {
		update(t, l, create(t, l, "awari", "Ab", other, Seat{Outside, "Aalina"}), resign(mancala.North))
	}
	if tallies, err := l.Results(t.Context(), ""); err != nil || len(tallies) > 0 {
		t.Errorf("the record is %v (%v)", tallies, err)
	}
}

func BenchmarkImport(b *testing.B) {
	random := testkit.NewRandom(b, 1)
	var thousand strings.Builder
	for range 1000 {
		play := testkit.Game(b, "awari", "start")
		random.PlayOn(play, 60)
		check(b, record.Write(&thousand, record.New(play)))
	}
	for _, games := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(games), func(b *testing.B) {
			for b.Loop() {
				var parts []io.Reader
				for range games / 1000 {
					parts = append(parts, strings.NewReader(thousand.String()))
				}
				totals, err := open(b, b.TempDir()).Import(b.Context(), record.NewReader(io.MultiReader(parts...)), func(Imported) {})
				if err != nil || totals.Imported != games {
					b.Fatal(totals, err)
				}
			}
		})
	}
}
