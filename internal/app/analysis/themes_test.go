package analysis_test

import (
	"fmt"
	"testing"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/dev/testkit"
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
