package tui

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// toTheHouse leads to a position in which A8R and A8R> are legal.
const toTheHouse = "A6L a6R A4R a6R A5L a3R"

func playing(t *testing.T, rules, moves string) func(*Config) {
	t.Helper()
	game := testkit.Game(t, rules, "start")
	if err := game.PlayMoves(moves); err != nil {
		t.Fatal(err)
	}
	return func(c *Config) { c.Game = game }
}

func TestKeysChooseAPitADirectionAndAnAnswerAtTheHouse(t *testing.T) {
	for _, c := range []struct{ name, rules, before, keys, moves string }{
		{"typed in full", "bao", "", "A 6 L a 6 r", "A6L a6R"},
		{"without the row", "bao", "", "7 r", "A7R"},
		{"Enter out of habit", "bao", "", "a 6 l enter", "A6L"},
		{"the cursor", "bao", "", "right enter right enter", "A7R"},
		{"the top rows are mirrored", "bao", "A6L", "6 left enter", "a6R"},
		{"unless the board is turned", "bao", "A7R", "v 6 left enter", "a6L"},
		{"going back", "bao", "", "6 esc 7 l", "A7L"},
		{"another pit instead", "bao", "", "6 a 7 l", "A7L"},
		{"the back row", "kujifunza", "", "down enter", "B1L"},
		{"a pit with one direction", "kujifunza", "", "b 7 enter", "B7R"},
		{"stopping", "bao", toTheHouse, "8 r enter", "A8R"},
		{"going on", "bao", toTheHouse, "a 8 r >", "A8R>"},
		{"going on with no direction", "bao", toTheHouse, "8 >", "A8R>"},
		{"going on by the cursor", "bao", toTheHouse, "8 down enter", "A8R>"},
	} {
		t.Run(c.name, func(t *testing.T) {
			newTable(t, c.rules, human, human, playing(t, c.rules, c.before)).keys(c.keys).hasMoves(mancala.JoinMoves(c.before, c.moves))
		})
	}
}

func TestTheBoardShowsWhereEachDirectionLeads(t *testing.T) {
	b := newTable(t, "bao", human, human)
	b.shows("The house must rest", "South to move: A6 A7", "Reserve: 22", "← L")
	b.keys("6").shows("Which way from A6?", "› A6L", "Ends in A3", "Ends in B8", "║ 0→1 ║│ 0→1 ││ 6→7 │┃ 2→0 ┃")
	b.keys("right").shows("› A6R", "┃ 2→0 ┃│ 2→3 ││ 0→1 │")
	b.hasMoves("")
}

func TestAFourRowRefusalSaysWhy(t *testing.T) {
	for keys, reason := range map[string]string{
		"a 5 r enter": "A5 · The house rests", "b 1": "goes into the front row", "1": "A1 · That pit is empty", "9": `"9" is not a pit`,
		"t": `"t" is not a pit`, "6 >": "no choice at the house", "x enter": "already over", "x a": "already over",
	} {
		b := newTable(t, "bao", human, human).keys(keys)
		b.shows(reason)
		b.hasMoves("")
	}
	newTable(t, "kujifunza", human, human).keys("1 l").shows("whoever can capture must")
}

func TestAnEndlessTurnIsShownInAFewSecondsOrSkipped(t *testing.T) {
	b := newTable(t, "bao", human, human, playing(t, "bao", toTheHouse+" A8> a8 A4R a4L A8 a7 A1 a4R A6R a4L A2 a4L A4L a4L A7 a4L"))
	b.animated = true
	b.keys("3 l").shows("of 500. Any key skips")
	b.keys("enter").shows("North to move", "500 laps")
}

func TestEveryFourRowScreenFitsInEveryLanguage(t *testing.T) {
	blocked := findGame(t, "kujifunza", hasBlockedPit)
	for _, lang := range i18n.Languages() {
		for _, start := range []func(*Config){playing(t, "bao", toTheHouse), func(c *Config) { c.Game = blocked }} {
			b := newTable(t, "bao", human, human, start, func(c *Config) { c.Lang = lang })
			for _, keys := range strings.Split(",8,l,>,enter,enter,enter,enter,?,z,n,esc,x", ",") {
				screen := b.keys(keys).settle().text()
				if width, height := lipgloss.Size(screen); width > 80 || height > 24 || strings.Contains(screen, "terminal.") {
					t.Fatalf("%s after %q is %d×%d:\n%s", lang, keys, width, height, screen)
				} else if b.form == nil && b.rules == nil {
					b.shows("b8", lang.Text("terminal.key.quit"))
				}
			}
			b.send(tea.WindowSizeMsg{Width: 56, Height: 24})
			b.shows("b8╯")
		}
	}
}

func TestTheDialogueAsksForADirection(t *testing.T) {
	var out, errs strings.Builder
	err := Converse(t.Context(), newTable(t, "bao", human, human).Config, strings.NewReader("a6\nl\na6\nR\nmoves\nA4\nmoves\nA4\nA4R\na6r\n5l\na3 r\nA8>"), &out, &errs)
	if !errors.Is(err, ErrRefusedInput) || strings.Count(errs.String(), "\n") != 1 || !strings.Contains(errs.String(), "needs a direction") {
		t.Errorf("got %v and %q", err, &errs)
	}
	said := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range []string{"A6L · No capture. Ends in A3.", "Which way from A6?", "You can capture, so you must.", "A5R stops at the house, and A5R> goes on.", "South plays A8R>."} {
		if !strings.Contains(said, want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
	if err := Converse(t.Context(), newTable(t, "bao", human, human).Config, strings.NewReader("A6"), io.Discard, io.Discard); !errors.Is(err, ErrRefusedInput) {
		t.Errorf("half a move gives %v", err)
	}
}

func TestTheFormGivesEachGameItsOwnBoard(t *testing.T) {
	b := newTable(t, "mangala", "1", human, func(c *Config) { c.Setup.First = "" })
	b.keys("n right")
	if b.form.setup.Rules.String() != "congkak" || b.form.setup.starter() != NorthFirst {
		t.Fatalf("the form has %+v", b.form.setup)
	}
	b.keys("right right right")
	if slices.ContainsFunc(b.form.fields(), func(f field) bool { return f.option != "" }) {
		t.Errorf("Bao has options:\n%s", b.text())
	}
	b.keys("enter").settle().shows("Bao", "North to move", "← L")
}
