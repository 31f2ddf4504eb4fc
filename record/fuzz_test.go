package record_test

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sower/sower/record"
)

// FuzzRead checks that any text gives games or one-line faults, that the reader
// always moves on, and that what it reads survives being written.
func FuzzRead(f *testing.F) {
	for _, text := range untidySamples {
		f.Add(text)
	}
	f.Add(pgnSample + "\nSecond\n" + sample)
	f.Add(`[FEN "3,1S,3S,1S/1S,1S,3,1S 23 17 S 40"] [Termination "North resigned"] F+2 ( F c ) c A 25-17`)
	f.Add("[\nx y\na [b\n\"c\"\n[Variant \"awele:pits=12\"] L! l ( k $1 ( j ) ) 1-0 {x}")
	f.Fuzz(func(t *testing.T, text string) {
		reader := record.NewReader(strings.NewReader(text))
		for range len(text) + 1 {
			r, err := reader.Read()
			if err == nil {
				checkRoundTrip(t, r)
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
	})
}

func checkRoundTrip(t *testing.T, r *record.Record) {
	text := written(t, r)
	if !utf8.ValidString(text) || strings.ContainsFunc(text, disturbs) {
		t.Fatalf("unsafe text %q", text)
	}
	reader := record.NewReader(strings.NewReader(text + text))
	for range 2 {
		again, err := reader.Read()
		if err != nil {
			t.Fatalf("%v in:\n%s", err, text)
		}
		before, after := r.Game(), again.Game()
		if written(t, again) != text || before.Rules() != after.Rules() || before.Position() != after.Position() || before.Winner() != after.Winner() {
			t.Fatalf("wrote:\n%s\nread:\n%s", text, written(t, again))
		}
	}
}
