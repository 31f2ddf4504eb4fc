package record_test

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/record"
)

// FuzzRead checks that any text gives games or one-line faults, that the reader
// always moves on, and that what it reads survives being written.
func FuzzRead(f *testing.F) {
	f.Add(`[White "a"] 1. 87(10) ( 1. 76(10) 98 ) 66(10) 2. 55X 0-1 {zero}`)
	for _, text := range untidySamples {
		f.Add(text)
	}
	f.Add(pgnSample + "\nSecond\n" + sample)
	f.Add(`[FEN "3,1S,3S,1S/1S,1S,3,1S 23 17 S 40"] [Termination "North resigned"] F+2 ( F c ) c A 25-17`)
	f.Add("[\nx y\na [b\n\"c\"\n[Variant \"awele:pits=12\"] L! l ( k $1 ( j ) ) 1-0 {x}")
	f.Fuzz(checkReading)
}

// Changing bytes seldom makes a file that gets far, so this joins whole pieces of files.
func TestJumbledPieces(t *testing.T) {
	pieces := []string{
		`[Variant "kalah:pits=2,seeds=2"]`, `[FEN "1-1-0-0-0-1-1-3-1-0-0-0-23-17-S"]`, `[Termination "Agreement"]`, `[P1 "a"]`,
		`[Termination "South resigned"]`, `[Termination "Time forfeit"]`, `[Result "1-0"]`, `[Result "½-½"]`, `[Result "x"]`,
		"[Event ", "[", "]", `"`, "“", `\`, "x", ":", "{", "}", "{x}", "(", ")", "(F)", "F", "A", "B", "c", "f", "f1c2", "f1f2", "6",
		"+2", "1.", "2.", "!", "*", "0-1", "25-17", " ", " ", "\n", "\n", "\n\n", "\u200b", "\ufeff", "\x1b", "\xe9", "\x00",
	}
	random := testkit.NewRandom(t, 1)
	for range 5000 {
		text := ""
		for range 1 + random.IntN(12) {
			text += pieces[random.IntN(len(pieces))]
		}
		checkReading(t, text)
	}
}

func checkReading(t *testing.T, text string) {
	reader := record.NewReader(strings.NewReader(text))
	for range len(text) + 1 {
		r, err := reader.Read()
		if err == nil {
			checkRoundTrip(t, r, text)
			continue
		}
		if message := err.Error(); strings.ContainsFunc(message, disturbs) || strings.Contains(message, "\n") {
			t.Fatalf("unsafe message %q", message)
		}
		if _, oneGame := errors.AsType[*record.Error](err); !oneGame {
			return
		}
	}
	t.Fatal("the reader never ends")
}

func checkRoundTrip(t *testing.T, r *record.Record, source string) {
	text := written(t, r)
	if !utf8.ValidString(text) || strings.ContainsFunc(text, disturbs) {
		t.Fatalf("unsafe text %q", text)
	}
	reader := record.NewReader(strings.NewReader(text + text))
	for range 2 {
		again, err := reader.Read()
		if err != nil {
			t.Fatalf("from %q, %v in:\n%s", source, err, text)
		}
		before, after := r.Game(), again.Game()
		if written(t, again) != text || before.Rules() != after.Rules() || before.Position() != after.Position() || before.Winner() != after.Winner() {
			t.Fatalf("from %q, wrote:\n%s\nread:\n%s", source, text, written(t, again))
		}
	}
}
