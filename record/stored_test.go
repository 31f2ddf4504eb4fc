package record_test

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/sower/sower/record"
)

// Sower's first version wrote games.ogn, and listed in games.txt what it put there.
// Neither file may change.
func TestOpensTheGamesOfVersion1(t *testing.T) {
	file, err := os.Open("testdata/v1/games.ogn")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	listing, err := os.ReadFile("testdata/v1/games.txt")
	if err != nil {
		t.Fatal(err)
	}
	reader := record.NewReader(file)
	for want := range strings.SplitSeq(strings.TrimSuffix(string(listing), "\n"), "\n\n") {
		r, err := reader.Read()
		if err != nil {
			t.Fatal(err)
		}
		if got := "title: " + r.Title() + "\n" + contents(r); got != want {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
	}
	if _, err := reader.Read(); !errors.Is(err, io.EOF) {
		t.Errorf("after the last game: %v", err)
	}
}
