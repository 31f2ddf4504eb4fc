package record_test

import (
	"regexp"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"

	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"

	"github.com/sower/sower/record"
)

func encoded(e encoding.Encoding, text string) string {
	text, _ = e.NewEncoder().String(text) // the samples fit every encoding
	return text
}

func replaced(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }

// untidySamples are all the same game as sample.
var untidySamples = map[string]string{
	"byte-order mark":      "\ufeff" + sample,
	"UTF-16":               encoded(utf.UTF16(utf.LittleEndian, utf.UseBOM), sample),
	"UTF-16, big-endian":   encoded(utf.UTF16(utf.BigEndian, utf.UseBOM), sample),
	"CRLF":                 replaced("\n", "\r\n"),
	"CR":                   replaced("\n", "\r"),
	"blank lines":          replaced("\n", "\n \n"),
	"indented":             "  " + replaced("\n", "\n\t"),
	"no-break spaces":      replaced(" ", "\u00a0"),
	"end-of-file mark":     replaced(" *\n", "\x1a"),
	"one line":             replaced("\n", " "),
	"title":                "A bad face\nF f\n" + sample,
	"title on the line":    "A bad face " + replaced("\n", " "),
	"title in brackets":    "[Draft] {final\n" + sample,
	"tags in another case": replaced("Variant", "variant", "South", "SOUTH"),
	"tags in other order":  "[Result \"*\"]\n[South \"Zoé\"]\n" + replaced("[South \"Zoé\"]\n[Result \"*\"]\n", ""),
	"curly quotes":         replaced(` "`, " “", `"]`, "”]"),
	"French quotes":        replaced(` "`, " « ", `"]`, " »]"),
	"single quotes":        replaced(`"`, "'"),
	"no quotes":            replaced(`"`, ""),
	"colons":               replaced(` "`, `: "`),
	"no spaces":            replaced("1. ", "1.", "+1 ", "+1"),
	"no numbers":           replaced("1... ", "", "1. ", ""),
	"no dots":              replaced("1... ", "", "1. ", "1 "),
	"numbers as in a list": replaced("1... ", "1… ", "1. ", "1) "),
	"run together":         replaced("F+1 b+1", "Fb"),
	"commas":               replaced("F+1 ", "F+1, "),
	"spaced gains":         replaced("+1", " +1"),
	"lower case":           replaced("C+", "c+", "F+", "f+"),
	"upper case":           replaced("b+", "B+", "e+", "E+", ") a", ") A"),
	"numbers for pits":     replaced("1. C", "3", "F+", "6+", "b+", "8+", "e+", "11+", ") a", ") 7"),
	"no closing token":     replaced(" *\n", ""),
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := contents(read(t, sample))
	for name, text := range untidySamples {
		reader := record.NewReader(iotest.OneByteReader(strings.NewReader(text)))
		r, err := reader.Read()
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := contents(r); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
		if more, _ := reader.Read(); more != nil {
			t.Errorf("%s: a second game was read", name)
		}
	}
}

func TestTagValues(t *testing.T) {
	for tag, want := range map[string]string{
		`[Event "Ama "Quick" Owusu"]`:   `Ama "Quick" Owusu`,
		`[Event “Ama \“Quick\” Owusu”]`: `Ama "Quick" Owusu`,
		`[Event “Cup [final] day”]`:     "Cup [final] day",
		`[Event "C:\games\"]`:           `C:\games\`,
		`[ event  "1. F f" ]`:           "1. F f",
		`[Event O'Neill's cup]`:         "O'Neill's cup",
	} {
		if r := read(t, tag+" E"); r.Tag("Event") != want || len(r.Game().Moves()) != 1 {
			t.Errorf("%s: got %s", tag, contents(r))
		}
	}
}

func TestMarksAndLastWordsBecomeComments(t *testing.T) {
	if got, want := lineContents(read(t, "F!? {bold} f $2 * {adjourned}").MainLine()), `Ff 1:"!? bold" 2:"$2 adjourned"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTitleIsKept(t *testing.T) {
	if got := read(t, written(t, read(t, "Club\x1b night\n\nfinal\n"+sample))).Title(); got != "Club night final" {
		t.Errorf("got %q", got)
	}
}

func TestAGameIsNotTakenForATitle(t *testing.T) {
	const refused = "line 1"
	for above, want := range map[string]string{
		"1. F f": "oware Ff", "F f B e *": "oware FfBe", "FfBe": "oware FfBe", "ffbe": "oware FfBe", "6 12 2": "oware FfB", "F f": "oware Ff",
		"1. F": "oware F", "1. F { good } f ( 1... c ) *": "oware Ff", "1. f1c2 a2d1 0-1": "oware Ff", "1) F f 2) B e": "oware FfBe",
		"1\t43\t76\n2\t45\t54": "toguz DgDe", "F f *\nE e *": "oware Ff | oware Ee",
		"CFb": refused, "Monday\n1. F f 2. B e": refused, "Monday 1. 43 76": refused, "F F F f": refused, "F, f, B e x": refused, "2. B e": refused,
		"A bad face": "", "Ed": "", "Cafe": "", "2024": "", "Round 1. A final": "", "Group A": "", "25.12.2023": "", "Table 3, round 12": "",
	} {
		if want += " | kalah CFba"; strings.HasPrefix(want, " ") {
			want = "kalah CFba " + above
		}
		if got := regexp.MustCompile(`: [^|]*[^| ]`).ReplaceAllString(summary(above+"\n\n"+sample), ""); got != want {
			t.Errorf("%q: got %s, want %s", above, got, want)
		}
	}
}

func TestWhereOneGameEndsAndTheNextBegins(t *testing.T) {
	const tag = "[Event \"x\"]\n"
	for file, want := range map[string]string{
		tag + "F f\n" + tag + "E e":                          "oware Ff | oware Ee",
		tag + "F f *\ufeff" + tag + "E e":                    "oware Ff | oware Ee",
		tag + "\n" + tag + "E e":                             "oware | oware Ee",
		tag + "F f *\nA bad face\n" + tag + "E e":            "oware Ff | oware Ee A bad face",
		tag + "F f\n\nA bad face\n" + tag + "E e":            "oware Ff | oware Ee A bad face",
		tag + "Ff\n\nRound 2\nfinal\n\n" + tag + "E":         "oware Ff | oware E Round 2 final",
		tag + "1. F\n\nf\n\n" + tag + "E":                    "oware Ff | oware E",
		tag + "Ff\n\nBe\n\n" + tag + "E":                     "oware FfBe | oware E",
		tag + "1. F f\n\n2. B x 3. D a\n\n" + tag + "E":      "line 4 | oware E",
		"1. F f 2. B e\n1. E e 2. D":                         "oware FfBe | oware EeD",
		"F f *\nF x { * } f *\nE e *":                        "oware Ff | line 2 | oware Ee",
		`[Event "x"] F x * [Event "y] F * [Site "z"] E *`:    "line 1 | line 1 | oware E",
		tag + "F F f *\nSecond\n" + tag + "E":                "line 2 | oware E Second",
		"F { see\n [Event \"x\"] } f":                        "oware Ff",
		"Won 26-22 a\nand lost 20-28, 3 4":                   "line 1",
		"1. F f *\nSecond\n" + tag + "E":                     "oware Ff | oware E Second",
		tag + "1. F f * 2. B e *\n" + tag + "E":              "line 2 | oware E",
		tag + "1. F f\n\nNorth resigned\n" + tag + "E":       "line 4 | oware E",
		tag + "1. 43 76 2. 45 54\n\n3. 57x 89\n" + tag + "E": "toguz DgDeEh | oware E",
		"{ nothing }":                   "line 1",
		"4-4-4-4-4-4-4-4-4-4-4-4-0-0-S": "line 1",
	} {
		if got := regexp.MustCompile(`: [^|]*[^| ]`).ReplaceAllString(summary(file), ""); got != want {
			t.Errorf("%q: got %s, want %s", file, summary(file), want)
		}
	}
}

func TestLongFileWithoutTagsIsNoTitle(t *testing.T) {
	const games = 20_000
	if got := summary(strings.Repeat("F f *\n", games) + sample); got != strings.Repeat("oware Ff | ", games)+"kalah CFba" {
		t.Errorf("got %d games, the last %s", strings.Count(got, "|")+1, got[len(got)-20:])
	}
}

func TestEndingsAsPeopleSpellThem(t *testing.T) {
	for file, want := range map[string]string{
		`[Termination "south RESIGNS"] F`:                    "resignation north 0-0",
		`[Termination "North forfeits"] F 1-0`:               "forfeit south 0-0",
		`[Termination "by agreement"] [Result "20 – 28"] F`:  "agreement north 20-28",
		`[Variant "kalah:pits=1,seeds=1"] [Result "½–½"] A`:  "empty-row draw 1-1",
		`[Variant "kalah:pits=1,seeds=1"] A 1—1`:             "empty-row draw 1-1",
		`[Variant "Abapa"] [Termination "Unterminated"] F *`: "  *",
	} {
		if r := read(t, file); ending(r) != want || len(r.Warnings()) > 0 {
			t.Errorf("%s: got %s %v, want %s", file, ending(r), r.Warnings(), want)
		}
	}
}

func ending(r *record.Record) string {
	return string(r.Game().Ending()) + " " + string(r.Game().Winner()) + " " + r.Tag("Result")
}

func disturbs(c rune) bool {
	return c != '\n' && unicode.In(c, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func TestTextCannotActOnATerminal(t *testing.T) {
	const hostile = "a\x1b]0;x\a\u009b2J\u202e\u2028b"
	r := read(t, hostile+"\n[South \""+hostile+"\"] F {"+hostile+"}")
	text := written(t, r) + summary(`[Result "`+hostile+`"] F`) + summary("F "+hostile) + summary(`[Variant "`+hostile+`"]`)
	if strings.ContainsFunc(text, disturbs) || strings.Count(text, "2J") < 6 {
		t.Errorf("got %q", text)
	}
}
