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
		for _, display := range []Display{{}, {Clockwise: true}, {Turned: true}} {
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
