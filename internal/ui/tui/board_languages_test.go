package tui

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func TestABoardLinesUpAndReadsBackInEveryLanguage(t *testing.T) {
	rules := testkit.Rules(t, "kalah")
	want, err := rules.ParsePosition("1-2-3-4-5-6-7-8-9-10-11-12-13-14-S")
	if err != nil {
		t.Fatal(err)
	}
	for _, lang := range i18n.Languages() {
		for _, display := range []Display{{}, {Rotation: Clockwise}, {Turned: true}} {
			drawn := ansi.Strip(newBoardDrawing(lang, testkit.GameFrom(t, rules, want), display).draw(usualWidth))
			lines := strings.Split(drawn, "\n")[2:8]
			for _, line := range lines {
				if ansi.StringWidth(line) != ansi.StringWidth(lines[0]) || !strings.ContainsAny(string([]rune(line)[9]), "╭│╰─ ") {
					t.Fatalf("%s:\n%s", lang, drawn)
				}
			}
			if got, err := rules.ParsePosition(drawn); err != nil || got != want.WithTurn(mancala.South) {
				t.Errorf("%s: got %s, %v from\n%s", lang, got, err, drawn)
			}
		}
	}
}

func TestWhatShowPrintsReadsBack(t *testing.T) {
	resigned, drawn := testkit.Game(t, "awele", "start"), testkit.Game(t, "mangala", "start")
	if resigned.Resign(mancala.North) != nil || drawn.AgreeDraw() != nil {
		t.Fatal("the games did not end")
	}
	games := []*mancala.Game{
		resigned, drawn, testkit.Game(t, "oware", "1-0-0-0-0-0-0-0-0-0-0-0-25-22-N"),
		testkit.Game(t, "toguz", "12-12-12-1-2-13-12-12-0-11-11-1-10-2-11-X-1-12-13-14-N"),
		testkit.Game(t, "avalanche:pits=1", "1-2-3-4-N"), testkit.Game(t, "kalah:pits=2,seeds=3", "1-2-2-1-5-6-N"),
		testkit.Game(t, "bestemshe:pits=3", "1-2-3-1-2-3-0-1-S"), testkit.Game(t, "awari", "1-2-3-4-5-6-1-2-3-4-5-600-0-1-N"),
		testkit.Game(t, "congkak", "C-C-7-7-7-7-7-7-7-7-7-7-7-7-3-11-N"), testkit.Game(t, "congkak", "C-C-C-C-C-C-7-C-C-1-0-0-0-0-3-87-N"),
		testkit.Game(t, "pallanguzhi", "6-6-6-C-C-C-C-6-6-6-6-6-6-C-5-25-S"), testkit.Game(t, "pallanguzhi:pits=2", "1-C-2-C-5-6-S"),
		testkit.Game(t, "congkak:pits=3", "C-C-1-C-2-3-0-0-S"), testkit.Game(t, "congkak", "C-C-0-0-0-0-0-7-7-7-7-7-7-7-3-46-S"),
	}
	for _, game := range games {
		for _, lang := range i18n.Languages() {
			for _, labels := range LabelStyles() {
				for _, display := range []Display{{labels, "", false}, {labels, Clockwise, false}, {labels, Anticlockwise, true}, {labels, Clockwise, true}} {
					shown := ansi.Strip(Show(lang, game, display))
					if got, err := game.Rules().ParsePosition(shown); err != nil || got != game.Position() {
						t.Fatalf("got %s, %v from\n%s", got, err, shown)
					}
				}
			}
		}
	}
}
