package record_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

const sample = `[Variant "kalah"]
[South "Zoé"]
[Result "*"]

1. C+1 { a
comment } F+1 b+1 ( 1... e+1 ) a *
`

func TestRulesOfAGame(t *testing.T) {
	for file, want := range map[string]string{
		"1. F f":                   "awele:seeds=5",
		`[Variant "?"] F f`:        "awele:seeds=5",
		`[Variant "Kalah"] F f`:    "kalah:seeds=5",
		`[Variant "oware  ABAPA"]`: "oware:seeds=5",
	} {
		reader := record.NewReader(strings.NewReader(file))
		reader.SetDefaultRules(testkit.Rules(t, "awele"))
		reader.SetOption("seeds", "5")
		r, err := reader.Read()
		if err != nil || r.Game().Rules().String() != want || r.Tag("Variant") != want {
			t.Errorf("%s: want %s, got %v, %v", file, want, r, err)
		}
	}
}

func TestFaultsNameTheirLineAndSpareTheNextGame(t *testing.T) {
	for file, want := range map[string]string{
		"[Event \"x\"]\r\n\r\n1. F f\r\n2. f":         "line 4: move 3 (f) is illegal: that pit is the opponent's",
		"[Event \"x\"]\n1. F f ( 1... e\nA e )":       "line 3: move 4 (e) is illegal: that pit is empty",
		"[Event \"x\"]\n1. F G":                       `line 2: move 2 ("G") is not a pit`,
		"[Event \"x\"]\n1. F fast\x1b":                `line 2: move 2 ("fast\x1b") is not a move`,
		"[Event \"x\"]\n1. F ) f":                     `line 2: move 2 (")") is not a move`,
		"[Event \"x\"]\n1. F 12":                      `line 2: move 2 ("12") is not a move`,
		"[Event \"x\"]\n1. F { open\nf":               "line 2: this comment is never closed",
		"[Event \"x\"]\n1. F ( E\nf *":                "line 2: this variation is never closed",
		"[Event \"x\"]\n+2 F":                         `line 2: move 1 ("+2") is not a move`,
		"[Event \"x\"]\n2002.11.05":                   `line 2: move 1 ("2002.11.05") is not a move`,
		"[Event \"x\"]\nf1c2 f1c2":                    "line 2: move 2 (F) is illegal",
		"[Event \"x\"]\n( F )":                        "line 2: a variation needs",
		"[Event \"x\"]\nF ( )":                        "line 2: a variation needs",
		"[Variant \"kalah]\n[Event \"x\"]\nF":         `line 1: "[Variant \"kalah]" is not a tag`,
		"[Event \"x\"]\n[Event \"y\"]\nF":             `line 2: the tag "Event" is given twice`,
		"[Variant \"chess\"]\n\nF":                    `line 1: unknown game "chess"`,
		"[Event \"x\"]\n[FEN \"1-2-3\"]\n\nF":         "line 2: the position has 3 numbers",
		"[Variant \"kalah:pits=1,seeds=1\"]\nA a":     "line 2: move 2 (a) comes after the end",
		"[Event \"x\"]\nF" + strings.Repeat("(F", 65): "line 2: variations are nested more than 64 deep",
	} {
		reader := record.NewReader(strings.NewReader(file + "\n\n" + sample))
		_, err := reader.Read()
		if fault, ok := errors.AsType[*record.Error](err); !ok || !strings.HasPrefix(fault.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
		if next, err := reader.Read(); err != nil || next.Tag("South") != "Zoé" {
			t.Errorf("after %q: %v", file, err)
		}
	}
}

func TestFileWithoutTagsMustBeMoves(t *testing.T) {
	reader := record.NewReader(strings.NewReader("\nF f *\nE e *\n\nThanks"))
	var got []string
	for r, err := reader.Read(); !errors.Is(err, io.EOF); r, err = reader.Read() {
		if fault, ok := errors.AsType[*record.Error](err); ok {
			got = append(got, fmt.Sprint("line ", fault.Line()))
		} else {
			got = append(got, r.Tag("Variant")+" "+mancala.FormatMoves(r.Game().Moves()))
		}
	}
	if want := "Oware Abapa Ff, Oware Abapa Ee, line 5"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestDeepestVariationRoundTrips(t *testing.T) {
	r := read(t, "F"+strings.Repeat("(F", 64)+strings.Repeat(")", 64))
	line := read(t, written(t, r)).MainLine()
	for range 64 {
		line = line.Variations(1)[0]
	}
	if _, err := line.AddVariation(1, line.Moves()...); err == nil {
		t.Error("a variation past the limit was added")
	}
}

func TestPlayAfterAMajority(t *testing.T) {
	const tags = `[Variant "Oware Abapa"] [FEN "1-1-0-0-0-1-1-3-1-0-0-0-23-17-S"] `
	for moves, want := range map[string]string{
		"F+2 25-17":         "oware majority 25-17",
		"F+2 ( F c ) 25-17": "oware majority 25-17",
		"F+2 c A 25-17":     "oware:majority=no majority 25-17",
		"F+2 c A *":         "oware:majority=no majority 25-17",
	} {
		r := read(t, written(t, read(t, tags+moves)))
		got := fmt.Sprint(r.Game().Rules(), " ", r.Game().Ending(), " ", r.Tag("Result"))
		if got != want || r.Tag("Variant") != "Oware Abapa" || len(r.Warnings()) > 0 {
			t.Errorf("%s: want %s, got %s", moves, want, contents(r))
		}
	}
}

func TestEditsThatWouldSpoilARecordAreRefused(t *testing.T) {
	r := read(t, sample)
	want := contents(r)
	for _, name := range []string{"result", "FEN", "", "two words", `a"]`} {
		if r.SetTag(name, "x") == nil {
			t.Errorf("the tag %q was set", name)
		}
	}
	for n, moves := range map[int][]mancala.Move{0: r.MainLine().Moves(), 1: nil, 2: r.MainLine().Moves(), 5: r.MainLine().Moves()} {
		if _, err := r.MainLine().AddVariation(n, moves...); err == nil {
			t.Errorf("%v was added at move %d", moves, n)
		}
	}
	if r.MainLine().SetComment(5, "x") || contents(r) != want {
		t.Errorf("the record changed:\n%s", contents(r))
	}
}

func TestFailedReadGivesNoHalfGame(t *testing.T) {
	broken := errors.New("disk failure")
	for _, start := range []string{"[Event \"x\"]\nF f", "F f"} {
		r, err := record.NewReader(io.MultiReader(strings.NewReader(start), iotest.ErrReader(broken))).Read()
		if r != nil || !errors.Is(err, broken) {
			t.Errorf("%q: got %v, %v", start, r, err)
		}
	}
}

// blankLines never ends.
type blankLines struct{}

func (blankLines) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(" ", 4000)+"\n"), nil
}

func TestSizeLimit(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "large.ogn"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	if err := file.Truncate(record.MaxFileSize + 1); err != nil {
		t.Fatal(err)
	}
	sources := []io.Reader{file}
	if !testing.Short() {
		sources = append(sources, blankLines{})
	}
	for _, source := range sources {
		if _, err := record.NewReader(source).Read(); err == nil || !strings.Contains(err.Error(), "larger than 256 MiB") {
			t.Errorf("%T: got %v", source, err)
		}
	}
}

func TestLimitsOfOneGame(t *testing.T) {
	var tags strings.Builder
	for i := range 10_001 {
		fmt.Fprintf(&tags, "[T%d \"x\"]\n", i)
	}
	for want, game := range map[string]string{
		"more than 10000 tags":    tags.String() + "F *",
		"more than 1000000 moves": "[Event \"x\"] F" + strings.Repeat("{}", 1_000_000) + "*",
	} {
		if got := summary(game + "\n" + sample); !strings.Contains(got, want) || !strings.HasSuffix(got, "| kalah CFba") {
			t.Errorf("want %s, got %s", want, got)
		}
	}
}

func TestOtherEncodingsAndBinaryFilesAreRefusedOnce(t *testing.T) {
	for _, file := range []string{"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR * * *", "[White \"\xc0\xf1\"] F *", "F\x00 \x00f\x00", "\ufeffF {\xe9} *"} {
		_, err := record.NewReader(strings.NewReader(file)).Read()
		if _, oneGame := errors.AsType[*record.Error](err); oneGame || err == nil || !strings.Contains(err.Error(), "--encoding") {
			t.Errorf("%q: got %v", file, err)
		}
	}
}
