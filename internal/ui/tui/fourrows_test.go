package tui

import (
	"maps"
	"strings"
	"testing"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// findGame plays at random until a game passes a test.
func findGame(t *testing.T, rules string, wanted func(*mancala.Game) bool) *mancala.Game {
	t.Helper()
	random := testkit.NewRandom(t, 1)
	for range 1000 {
		for game := testkit.Game(t, rules, "start"); !game.Over(); {
			if random.PlayOn(game, 1); wanted(game) {
				return game
			}
		}
	}
	t.Fatal("no such game was found")
	return nil
}

func hasBlockedPit(game *mancala.Game) bool { return strings.Contains(game.Position().String(), "x") }

func TestFourRowsFitAndReadBackInEveryLanguage(t *testing.T) {
	agreed := testkit.Game(t, "kujifunza", "start")
	if err := agreed.Agree(); err != nil {
		t.Fatal(err)
	}
	games := []*mancala.Game{agreed}
	for _, rules := range []string{"bao", "kujifunza"} {
		games = append(games, testkit.Game(t, rules, "start"), findGame(t, rules, hasBlockedPit), findGame(t, rules, (*mancala.Game).Over),
			findGame(t, rules, func(game *mancala.Game) bool { return len(game.Moves()) == 5 }))
	}
	for _, game := range games {
		for _, lang := range i18n.Languages() {
			for _, display := range []Display{{}, {Turned: true}} {
				shown := ansi.Strip(Show(lang, game, display))
				uncaptioned := strings.Replace(shown, caption(lang, game.Position()), "", 1)
				if lipgloss.Width(shown) >= usualWidth {
					t.Fatalf("too wide:\n%s", shown)
				} else if named, _ := mancala.RulesNamedIn(shown); named != game.Rules() {
					t.Fatalf("%s is named in\n%s", named, shown)
				}
				for _, text := range []string{shown, strings.ReplaceAll("> "+shown, "\n", "\r\n> "), onlyIf(!game.Over(), uncaptioned)} {
					if got, err := game.Rules().ParsePosition(text); text != "" && (err != nil || got != game.Position()) {
						t.Fatalf("got %s, %v from\n%s", got, err, text)
					}
				}
			}
		}
	}
}

func TestAFourRowDrawingThatWasChangedIsRefused(t *testing.T) {
	game := testkit.Game(t, "bao", "start")
	shown := ansi.Strip(Show(i18n.English, game, Display{}))
	for _, c := range []struct{ old, new, code string }{
		{"│  2  ││  2  │", "│  1  ││  3  │", "position-conflict"},
		{"6h ", "6  ", "position-conflict"},
		{"Reserve: 22", "Reserve: 21", "position-conflict"},
		{"South to move", "North to move", "position-conflict"},
		{"  North", "  South", "position-conflict"},
		{"6h-2-2", "6h-1-3", "position-conflict"},
		{"Bao", "Kujifunza", "position-game"},
		{"A2", "A1", "four-row-drawing"},
		{"│  0  │", "", "four-row-drawing"},
		{"Reserve", "Captured", "four-row-drawing"},
		{"South to move", "Somebody", "four-row-drawing"},
		{shown[len(shown)/2:], "", "four-row-drawing"},
	} {
		changed := strings.Replace(shown, c.old, c.new, 1)
		if _, err := game.Rules().ParsePosition(changed); !hasCode(err, c.code) {
			t.Errorf("got %v, want %s, from\n%s", err, c.code, changed)
		}
	}
}

func TestAnAnimationEndsInThePositionAndIsNeverLong(t *testing.T) {
	random := testkit.NewRandom(t, 2)
	for _, rules := range mancala.Games() {
		for game := mancala.NewGame(rules); !game.Over(); {
			move := random.Move(game)
			events, _ := game.Events(move)
			animation, frames := newMoveAnimation(game.Position(), events), 1
			for animation.advance() {
				frames++
			}
			testkit.Play(t, game, move)
			if !maps.Equal(animation.seeds.counts, seedsOf(game.Position()).counts) || !maps.Equal(animation.seeds.house, seedsOf(game.Position()).house) || frames > 30 {
				t.Fatalf("%s after %v: %v in %d frames", rules, game.Moves(), animation.seeds, frames)
			}
		}
	}
}
