package tui

import (
	"io"
	"strings"
	"testing"

	"charm.land/lipgloss/v2"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func inMatch(kind model.MatchKind) func(*Config) {
	return func(c *Config) { c.Setup.Match = game.MatchTerms{Kind: kind} }
}

func withSwap(c *Config) { c.Setup.Swap = true }

// resumed returns what another process would have after this one was killed.
func (b *table) resumed(adjust ...func(*Config)) *table {
	b.t.Helper()
	return newTable(b.t, "awari", human, "easy", append(adjust, func(c *Config) { c.App, c.Resume = b.App, &Resume{} })...)
}

func TestSetsChangeSidesAndResume(t *testing.T) {
	b := newTable(t, "awari", human, "1")
	b.keys("n left left left left left left").shows("Mangala")
	b.keys("up up right down").shows("‹ 5 ›")
	b.keys("enter").shows("Mangala · Set 1 of 5")
	b.keys("1").settle().keys("x").shows("Match: South (Person) 0 – 1 North (Greedy).", "Enter: Next set")

	b = b.resumed().settle()
	b.shows("Set 2 of 5 · South 1 – 0 North", "South (Greedy)", "North to move")
	b.keys("x enter").shows("Set 3 of 5 · South 0 – 2 North", "North resigned")
	b = b.resumed(func(c *Config) { c.Setup.Players[mancala.North], c.Chosen[mancala.North] = "2", true })
	b.keys("x").shows("North (Level 2) wins the match", "Enter: Play the remaining sets")
}

func TestRoundsClosePitsUntilTheMatchIsWon(t *testing.T) {
	var out strings.Builder
	config := newTable(t, "pallanguzhi", "0", "2", inMatch(model.Rounds)).Config
	if err := Converse(t.Context(), config, strings.NewReader(""), &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	said := strings.Join(strings.Fields(out.String()), " ")
	if !strings.Contains(said, "Pallanguzhi · Round 2") || !strings.Contains(said, "░C░") || !strings.HasSuffix(said, "North (Level 2) wins the match.") {
		t.Errorf("got:\n%s", &out)
	}
	newTable(t, "congkak:pits=3,seeds=3", "0", "2", inMatch(model.Rounds)).settle().shows("wins the match")
}

func TestAPersonSwapsAndTheComputerTakesItsSettingsAlong(t *testing.T) {
	b := newTable(t, "oware", "1", human, withSwap).settle()
	b.shows("Press y to take over")
	b.keys("y").shows("You have swapped sides, and now play South", "South (Person)")
	if b.setupSide(mancala.North) != mancala.South {
		t.Error("North does not have the settings of South")
	}
	b.settle().keys("y").shows("the swap is not open")
	b.keys("u").settle().shows("Press y to take over", "North (Person)")
}

func TestTheComputerAnswersTheSwap(t *testing.T) {
	rich := func(c *Config) { c.Setup.Rules, _ = c.Setup.Rules.With("seeds", "1") }
	b := newTable(t, "kalah", human, "2", withSwap, rich).keys("f e").settle()
	b.shows("Level 2 has swapped sides, and now plays South", "North to move")
	b.hasMoves("FE")

	var out strings.Builder
	if err := Converse(t.Context(), newTable(t, "kalah", human, "2", withSwap).Config, strings.NewReader("A"), &out, io.Discard); err != nil {
		t.Fatal(err)
	} else if !strings.Contains(out.String(), "Level 2 does not swap.\nNorth plays") {
		t.Errorf("got:\n%s", &out)
	}
}

func TestAMatchFitsInEveryLanguage(t *testing.T) {
	for _, lang := range i18n.Languages() {
		for rules, kind := range map[string]model.MatchKind{"bao": model.Sets, "pallanguzhi": model.Rounds} {
			b := newTable(t, rules, "1", human, inMatch(kind), withSwap, func(c *Config) { c.Lang = lang }).settle()
			for _, keys := range []string{"", "n", "up", "up", "esc y", "x"} {
				screen := b.keys(keys).settle().text()
				if width, height := lipgloss.Size(screen); width > 80 || height > 24 || strings.Contains(screen, "page.") || strings.Contains(screen, "{") {
					t.Fatalf("%s after %q is %d×%d:\n%s", lang, keys, width, height, screen)
				} else if b.form != nil {
					b.shows(lang.Text("terminal.setup.keys"))
				} else {
					b.shows("╯╰")
				}
			}
		}
	}
}

func TestAClosedPitIsRefusedAsSuch(t *testing.T) {
	b := newTable(t, "congkak", human, human, func(c *Config) { c.Game = testkit.Game(t, "congkak", "C-C-7-7-7-7-7-7-7-7-7-7-7-7-3-11-S") })
	b.keys("a").shows("pit A is closed for this round")
	b.keys("left").shows("D · ") // the board is clockwise, and the cursor began at C
}
