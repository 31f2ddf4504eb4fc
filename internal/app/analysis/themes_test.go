package analysis_test

import (
	"fmt"
	"testing"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func TestThemesAreFoundFromTheRules(t *testing.T) {
	for _, c := range []struct{ rules, position, line, want string }{
		{"kalah", "start", "CF", "[chain]"},
		{"kalah", "start", "F", "[]"},
		{"oware", "0-0-0-0-3-1-1-4-4-4-0-0-15-16-S", "F", "[capture]"},
		{"oware", "1-0-0-0-0-12-4-4-4-4-4-4-5-10-S", "F", "[lap]"},
		{"oware", "1-0-0-0-0-5-1-1-0-0-0-0-20-20-S", "A", "[hoarding]"},
		{"oware", "0-0-0-1-0-1-0-0-3-0-0-0-21-22-S", "D", "[starving]"},
		// F leaves the seed in A to be taken by f. A does not.
		{"oware", "1-0-4-0-0-1-3-0-0-0-0-1-19-19-S", "F", "[sacrifice]"},
		{"oware", "1-0-4-0-0-1-3-0-0-0-0-1-19-19-S", "Fa", "[]"},
		{"toguz", "1-0-0-0-0-0-0-0-1-2-4-4-0-0-0-0-0-0-75-75-S", "I", "[claim]"},
	} {
		played := testkit.Game(t, c.rules, c.position)
		if err := played.PlayMoves(c.line); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(analysis.ThemesOf(testkit.Game(t, c.rules, c.position), played.Moves())); got != c.want {
			t.Errorf("%s from %s shows %s, want %s", c.line, c.position, got, c.want)
		}
	}
}

func TestTacticalThemesAreFoundFromTheRules(t *testing.T) {
	for _, c := range []struct{ rules, position, line, want string }{
		{"oware", "4-0-0-0-0-2-1-2-4-4-4-0-13-14-S", "F", "[capture multiple]"},
		{"oware", "4-0-0-0-0-2-4-2-4-4-4-0-12-12-S", "F", "[capture]"},
		{"oware", "1-0-0-0-0-5-1-1-0-0-0-0-20-20-S", "A", "[]"}, // hoarding is for endings
		// f would take the seed in A, unless it moves.
		{"oware", "1-4-0-0-0-0-4-4-0-0-0-1-17-17-S", "A", "[defence]"},
		{"oware", "1-4-0-0-0-0-4-4-0-0-0-1-17-17-S", "B", "[sacrifice]"},
		// F takes 2, and lets f take the 3 that it makes in A.
		{"oware", "2-4-0-0-0-1-1-4-4-0-0-1-15-16-S", "A", "[trap defence]"},
		{"toguz", "6-15-3-16-8-2-3-2-3-1-1-4-2-5-4-16-2-1-30-38-S", "AcB", "[threat claim]"},
	} {
		line, err := mancala.ParseMoves(c.line)
		if got := fmt.Sprint(analysis.TacticalThemesOf(testkit.Game(t, c.rules, c.position), line)); got != c.want || err != nil {
			t.Errorf("%s from %s shows %s (%v), want %s", c.line, c.position, got, err, c.want)
		}
	}
}
