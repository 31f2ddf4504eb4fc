package record_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

func written(t testing.TB, r *record.Record) string {
	t.Helper()
	var text strings.Builder
	if err := record.Write(&text, r); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func read(t testing.TB, text string) *record.Record {
	t.Helper()
	r, err := record.NewReader(strings.NewReader(text)).Read()
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return r
}

// summary lists the games of a file, each as its rules and moves or as its fault.
func summary(file string) string {
	var games []string
	reader := record.NewReader(strings.NewReader(file))
	for {
		r, err := reader.Read()
		if fault, ok := errors.AsType[*record.Error](err); ok {
			games = append(games, fault.Error())
			continue
		} else if err != nil {
			return strings.Join(games, " | ")
		}
		game := fmt.Sprint(r.Game().Rules(), " ", mancala.FormatMoves(r.Game().Moves()), " ", r.Title())
		games = append(games, strings.TrimSpace(game))
	}
}

// contents lists all that a record holds, without using the writer.
func contents(r *record.Record) string {
	game := r.Game()
	text := fmt.Sprintln(game.Rules(), game.Start(), game.Position(), game.Ending(), game.Winner(), r.Warnings())
	for _, name := range r.TagNames() {
		text += fmt.Sprintf("%s=%q\n", name, r.Tag(name))
	}
	return text + lineContents(r.MainLine())
}

func lineContents(line *record.Line) string {
	text := mancala.FormatMoves(line.Moves())
	for n := range len(line.Moves()) + 1 {
		if comment := line.Comment(n); comment != "" {
			text += fmt.Sprintf(" %d:%q", n, comment)
		}
		for _, variation := range line.Variations(n) {
			text += fmt.Sprintf(" %d:(%s)", n, lineContents(variation))
		}
	}
	return text
}

var awkwardTexts = []string{
	`a "quoted" back\slash\`, "Müller ] 1. A b * 3-4", "( { F f", "ends } early\n\x1b[31m",
	strings.Repeat(`[Event "x"] `, 20), "“curly”", "\u202eright\ufeff to left", `[x 'y'] 1. A 2. b 1. c`,
}

func randomRecord(t *testing.T, random testkit.Random) *record.Record {
	rules := random.Rules(mancala.MaxPits)
	game := mancala.NewGame(rules)
	if random.IntN(2) == 0 {
		game = random.Game(rules, 1+random.IntN(60))
	}
	random.PlayOn(game, random.IntN(120))
	side := mancala.Side(random.IntN(2))
	if ends := []func() error{
		game.Agree, func() error { return game.Resign(side) }, func() error { return game.Forfeit(side) },
	}; !game.Over() && random.IntN(2) == 0 {
		if err := ends[random.IntN(len(ends))](); err != nil {
			t.Fatal(err)
		}
	}
	r := record.New(game)
	for _, name := range []string{"South", "Annotator", "Zone"} {
		if err := r.SetTag(name, awkwardTexts[random.IntN(len(awkwardTexts))]); err != nil {
			t.Fatal(err)
		}
	}
	annotate(t, random, r.MainLine(), testkit.GameFrom(t, rules, game.Start()))
	return r
}

// annotate adds comments and variations to a line that starts where the game stands.
func annotate(t *testing.T, random testkit.Random, line *record.Line, game *mancala.Game) {
	line.SetComment(random.IntN(len(line.Moves())+1), awkwardTexts[random.IntN(len(awkwardTexts))])
	for i, move := range line.Moves() {
		for random.IntN(10) == 0 {
			other := game.Clone()
			random.PlayOn(other, 1+random.IntN(6))
			variation, err := line.AddVariation(i+1, other.Moves()[len(game.Moves()):]...)
			if err != nil {
				t.Fatal(err)
			}
			annotate(t, random, variation, game.Clone())
		}
		testkit.Play(t, game, move)
	}
}

func TestWritingAndReadingLosesNothing(t *testing.T) {
	random := testkit.NewRandom(t, 1)
	var records []*record.Record
	var file strings.Builder
	for range 400 {
		r := randomRecord(t, random)
		records = append(records, r)
		file.WriteString(written(t, r))
	}
	reader := record.NewReader(strings.NewReader(file.String()))
	endings := map[mancala.Ending]bool{}
	for _, want := range records {
		got, err := reader.Read()
		if err != nil {
			t.Fatalf("%v in:\n%s", err, written(t, want))
		}
		if contents(got) != contents(want) {
			t.Fatalf("read:\n%s\nwrote:\n%s", contents(got), contents(want))
		}
		endings[got.Game().Ending()] = true
		_, moves, _ := strings.Cut(written(t, got), "\n\n")
		for line := range strings.SplitSeq(moves, "\n") {
			if utf8.RuneCountInString(line) >= 80 {
				t.Errorf("too wide: %s", line)
			}
		}
	}
	if _, err := reader.Read(); !errors.Is(err, io.EOF) {
		t.Errorf("after the last game: %v", err)
	}
	if len(endings) < 7 {
		t.Errorf("the games reach only these endings: %v", endings)
	}
}

func TestRepetitionRoundTrips(t *testing.T) {
	game := testkit.Game(t, "oware", "0-0-0-0-0-1-0-0-0-0-0-1-23-23-S")
	for !game.Over() {
		testkit.Play(t, game, game.Legal()[0])
	}
	got := read(t, written(t, record.New(game)))
	if got.Game().Ending() != mancala.Repetition || got.Tag("Result") != "24-24" {
		t.Errorf("got %s", contents(got))
	}
}

// The real games belong to other people, so they are read where they lie.
func TestRealGames(t *testing.T) {
	for name, want := range map[string]string{
		"masters-1.ogn":             "26-22 no-move",
		"masters-2.ogn":             "14-27 majority",
		"masters-5.ogn":             "* ",
		"playstrategy-nOnJqb7U.ogn": "23-25 repetition",
	} {
		data, err := os.ReadFile(filepath.Join("..", "..", "shared", "games", name))
		if errors.Is(err, fs.ErrNotExist) {
			t.Skip("the real games are not beside this checkout")
		} else if err != nil {
			t.Fatal(err)
		}
		r := read(t, string(data))
		if got := r.Tag("Result") + " " + string(r.Game().Ending()); got != want || len(r.Warnings()) > 0 {
			t.Errorf("%s ends %s with the warnings %v, want %s", name, got, r.Warnings(), want)
		}
		// Aualé wrote these, and leaves out the * after an unfinished game.
		if got := strings.TrimSuffix(written(t, r), " *\n\n"); strings.TrimSpace(got) != strings.TrimSpace(string(data)) {
			t.Errorf("%s is not written as Aualé writes it:\n%s", name, got)
		}
	}
}
