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

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/sower/sower/internal/testkit"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

const sample = `[Variant "kalah"]
[South "Zoé"]
[Result "*"]

1. C+1 { a
comment } F+1 b+1 ( 1... e+1 ) a *
`

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	windows, _ := charmap.Windows1252.NewEncoder().String(sample)
	want := contents(read(t, sample))
	for name, text := range map[string]string{
		"byte-order mark":  "\ufeff" + sample,
		"UTF-16":           utf16,
		"Windows-1252":     windows,
		"CRLF":             strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(sample, "\n", "\r"),
		"blank lines":      strings.ReplaceAll(sample, "\n", "\n \n"),
		"one line":         strings.ReplaceAll(sample, "\n", " "),
		"title":            "A bad face\nF f\n" + sample,
		"lower-case tags":  strings.NewReplacer("Variant", "variant", "South", "SOUTH").Replace(sample),
		"curly quotes":     strings.NewReplacer(` "`, " “", `"]`, "”]").Replace(sample),
		"no spaces":        strings.NewReplacer("1. ", "1.", "+1 ", "+1").Replace(sample),
		"no closing token": strings.TrimSuffix(sample, " *\n"),
	} {
		r, err := record.NewReader(iotest.OneByteReader(strings.NewReader(text))).Read()
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := contents(r); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestTitleIsKept(t *testing.T) {
	if got := read(t, written(t, read(t, "Club\x1b night\n\nfinal\n"+sample))).Title(); got != "Club night final" {
		t.Errorf("got %q", got)
	}
}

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
		"[Event \"x\"]\n( F )":                        "line 2: a variation needs",
		"[Event \"x\"]\nF ( )":                        "line 2: a variation needs",
		"[Variant kalah]\n[Event \"x\"]\nF":           `line 1: "[Variant kalah]" is not a tag`,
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
	r := read(t, "F"+strings.Repeat("(F", record.MaxVariationDepth)+strings.Repeat(")", record.MaxVariationDepth))
	line := read(t, written(t, r)).MainLine()
	for range record.MaxVariationDepth {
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
		"F+2 c A *":         "oware:majority=no  *",
	} {
		r := read(t, written(t, read(t, tags+moves)))
		got := fmt.Sprint(r.Game().Rules(), " ", r.Game().Ending(), " ", r.Tag("Result"))
		if got != want || r.Tag("Variant") != "Oware Abapa" || len(r.Warnings()) > 0 {
			t.Errorf("%s: want %s, got %s", moves, want, contents(r))
		}
	}
}

func TestContradictionsAreWarnings(t *testing.T) {
	for file, want := range map[string]string{
		"F\nf+3 B+2":               "line 2: move 2 (f) is marked +3 but gains 0 under oware",
		"[Result \"3-4\"]\nF\n3-4": `line 1: the result is given as "3-4" but the moves lead to *`,
		"[Result \"*\"]\nF\n3-4":   `line 3: the result is given as "3-4"`,
	} {
		if got := read(t, file).Warnings(); len(got) != 1 || !strings.HasPrefix(got[0].Error(), want) {
			t.Errorf("%q: got %v, want %s", file, got, want)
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
