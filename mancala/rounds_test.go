package mancala_test

import (
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func TestRoundVectors(t *testing.T) {
	for _, row := range testkit.Vectors(t, "relay/rounds.tsv") {
		game := row.Game(t)
		next, ok := game.Rules().NextRound(game.Start(), testkit.Game(t, row["rules"], row["after"]).Start())
		if text, _ := next.MarshalText(); string(text) != row["next"] || ok != (row["next"] != "") {
			t.Errorf("%s after %s: got %q, want %q", row["rules"], row["after"], text, row["next"])
		}
	}
}

func TestWhoCannotFillAPitHasLostTheMatch(t *testing.T) {
	rules := testkit.Rules(t, "congkak")
	if next, ok := rules.NextRound(rules.Start(), testkit.Game(t, "congkak", "0-0-0-0-0-0-0-0-0-0-0-0-0-0-92-6-N").Start()); ok {
		t.Errorf("the match goes on from %s", next)
	}
}

func TestClosedPitsInPositions(t *testing.T) {
	const text = "C-7-7-7-7-7-7-7-7-7-7-7-7-7-4-3-S"
	rules := testkit.Rules(t, "dakon")
	var read mancala.Position
	if err := read.UnmarshalText([]byte(text)); err != nil || read.String() != text || !read.Closed(mancala.South, 0) {
		t.Fatalf("got %s: %v", read, err)
	}
	if spaced, err := rules.ParsePosition(strings.ReplaceAll(text, "-", " ")); spaced != read {
		t.Errorf("with spaces it is %s: %v", spaced, err)
	}
	wantFault(t, testkit.GameFrom(t, rules, read).PlayMoves("A"), "pit-is-closed", "closed for this round")
	_, err := testkit.Rules(t, "kalah:pits=7").ParsePosition(text)
	wantFault(t, err, "closed-rules", "kalah")
	_, err = mancala.NewGameFrom(testkit.Rules(t, "kalah:pits=7"), read)
	wantFault(t, err, "closed-rules", "kalah")
	_, err = rules.ParsePosition("C-C-C-C-C-C-C-7-7-7-7-7-7-7-4-3-S")
	wantFault(t, err, "closed-row", "every pit")
}

func TestADrawingOfCongkakIsClockwise(t *testing.T) {
	const drawing = "    3 1 4 1 5 9 2\n20                 22\n    0 1 0 1 0 2 9"
	got, err := testkit.Rules(t, "congkak").ParsePosition(drawing)
	if want := "9-2-0-1-0-1-0-3-1-4-1-5-9-2-20-22-S"; err != nil || got.String() != want {
		t.Errorf("got %s, want %s: %v", got, want, err)
	}
}
