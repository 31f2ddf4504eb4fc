package puzzles

import (
	"bytes"
	"os"
	"testing"

	"github.com/sower/sower/internal/text/i18n"
)

func TestAFileOfTacticsOpensWhole(t *testing.T) {
	const path = "testdata/v2/toguz.puzzles"
	kept, err := os.ReadFile(path)
	check(t, err)
	all, err := ReadFile(path)
	if check(t, err); len(all) != 5 || !bytes.Equal(Encode(all), kept) {
		t.Fatalf("it has %+v", all)
	}
	for i, want := range []string{
		"South to play and gain 12 seeds in 1 turn.",
		"North to play and claim a pit in 1 turn.",
		"North to play and gain 14 seeds in 2 turns.",
	} {
		if got := all[i].Task(i18n.English); got != want || all[i].Proof() != BySearch {
			t.Errorf("got %q by %s, want %q", got, all[i].Proof(), want)
		}
	}
}
