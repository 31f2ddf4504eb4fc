package main

import (
	"os"
	"strings"
	"testing"

	"github.com/sower/sower/mancala"
)

func TestEveryProblemIsEarlyAndCanBeSpoilt(t *testing.T) {
	text, err := os.ReadFile("testdata/positions.tsv")
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for line := range strings.Lines(string(text)) {
		p, err := parseProblem(line)
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		position := p.game.Position()
		if p.String() != strings.TrimSpace(line) || position.Row(mancala.South)+position.Row(mancala.North) < 36 || sign(p.best()) == sign(p.worst()) {
			t.Errorf("%s does not belong", line)
		}
		seen[p.String()] = true
	}
	if len(seen) != 300 {
		t.Errorf("there are %d different problems", len(seen))
	}
}

func TestAShareHasWilsonsInterval(t *testing.T) {
	if got, want := share(297, 300), "297 of 300, 99.0% (97.1 to 99.7)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
