package mancala_test

import (
	"errors"
	"strings"
	"testing"
	"unicode"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

// wantError expects a code, and a message of one short line that holds some text.
func wantError(t *testing.T, err error, code, text string) {
	t.Helper()
	fault, ok := errors.AsType[*mancala.Error](err)
	if !ok {
		t.Errorf("got %v, want %s with %q", err, code, text)
		return
	}
	message := fault.Error()
	if fault.Code() != code || !strings.Contains(message, text) ||
		len(message) > 300 || strings.ContainsFunc(message, unicode.IsControl) || strings.Contains(message, "{") {
		t.Errorf("got %s: %q; want %s with %q", fault.Code(), message, code, text)
	}
}

func TestBadRules(t *testing.T) {
	for _, c := range [][3]string{
		{"", "unknown-game", "awele, awari, kalah, oware, avalanche"},
		{"chess", "unknown-game", `"chess"`},
		{"a\x1b[2J\nb", "unknown-game", `"a\x1b[2J\nb"`},
		{strings.Repeat("é", 9999), "unknown-game", "é…"},
		{"Awalé", "ambiguous-game", "oware, awele"},
		{"wari", "ambiguous-game", "oware, awari"},
		{"solo", "ambiguous-game", "oware"},
		{"kalah:colour=red", "unknown-option", `"colour"`},
		{"kalah:seeds", "option-syntax", "name=value"},
		{"kalah:seeds=4,Seeds=4", "option-twice", "seeds"},
		{"kalah:seeds=0", "option-range", "1 to 40"},
		{"kalah:seeds=41", "option-range", "1 to 40"},
		{"kalah:seeds=-4", "option-range", `"-4"`},
		{"kalah:seeds=", "option-range", `""`},
		{"kalah:pits=13", "option-range", "1 to 12"},
		{"kalah:capture=all", "option-value", "facing, both, always"},
		{"awele:relay=yes", "endless-relay", "relay=yes"},
		{"avalanche:store=unsown,capture=2-3", "endless-relay", "relay=yes"},
		{"oware:capture=none", "no-scoring", "capture=none"},
	} {
		_, err := mancala.ParseRules(c[0])
		wantError(t, err, c[1], c[2])
	}
}

func TestRulesAreCanonical(t *testing.T) {
	for text, want := range map[string]string{
		"Awélé":                        "awele",
		"Ayò":                          "oware",
		"Kalaha":                       "kalah",
		"Тогуз коргоол":                "toguz",
		"Toğyz‑qūmalaq":                "toguz",
		"toguz_kumalak":                "toguz",
		"mancala:seeds=06":             "kalah:seeds=6",
		"kalah:seeds=4,":               "kalah",
		"kalah:capture=always,seeds=6": "kalah:seeds=6,capture=always",
		"awele:relay=yes,store=sown":   "awele:store=sown,relay=yes",
		"oware:seeds=40,pits=12":       "oware:pits=12,seeds=40",
	} {
		if got := testkit.Rules(t, text).String(); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestBadPositions(t *testing.T) {
	rules := testkit.Rules(t, "kalah:pits=2")
	for _, c := range [][3]string{
		{"", "position-length", "like 4-4-4-4-0-0-S"},
		{"1-2-3-4-5", "position-length", "has 5 numbers"},
		{"1-2-3-4-N", "position-length", "has 4 numbers"},
		{"4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", "position-length", "kalah:pits=2 needs 4 pits"},
		{"1-2-x-4", "position-number", `"x"`},
		{"1-2-3-4-5-6-W", "position-number", `"W"`},
		{"1 2 -3 4", "position-number", `"-3"`},
		{"1-2--3-4", "position-number", `"-3"`},
		{"1.5-2-3-4", "position-number", `"1.5"`},
		{"500-0-0-0-500-1-S", "too-many-seeds", "1000"},
		{"65540-0-0-1", "too-many-seeds", "1000"},
		{"1-99999999999999999999-0-1", "too-many-seeds", "1000"},
	} {
		_, err := rules.ParsePosition(c[0])
		wantError(t, err, c[1], c[2])
	}
	_, err := rules.NewPosition([]int{1, -1, 0, 0, 0, 0}, mancala.South)
	wantError(t, err, "position-number", `"-1"`)
	_, err = mancala.NewGameFrom(rules, testkit.Rules(t, "kalah").Start())
	wantError(t, err, "position-length", "has 14 numbers")
}

func TestShortPositions(t *testing.T) {
	for text, want := range map[string]string{
		"3 3 3 3": "3-3-3-3-0-0-S", "1,2,3,4,5,6,S": "1-2-3-4-5-6-S", "1-2-3-4-5-6-n": "1-2-3-4-5-6-N", "1000-0-0-0-0-0 south": "1000-0-0-0-0-0-S",
	} {
		if got, err := testkit.Rules(t, "kalah:pits=2").ParsePosition(text); err != nil || got.String() != want {
			t.Errorf("%q is %s (%v), want %s", text, got, err, want)
		}
	}
}

func TestBadMovesLeaveTheGameAsItWas(t *testing.T) {
	for _, c := range []struct{ rules, position, moves, code, text string }{
		{"awari", "start", "CG", "move-syntax", `move 2 ("G") is not a pit; use the letters A–F and a–f, or the numbers 1 to 12`},
		{"awari", "start", "13", "move-syntax", `"13"`},
		{"awari", "start", "0", "move-syntax", `"0"`},
		{"awari", "start", "C \xff", "move-syntax", "move 2"},
		{"awari", "start", "C White", "move-syntax", `move 2 ("White")`},
		{"awari", "start", "C F \u0432", "move-syntax", "move 3 (\"\u0432\")"},
		{"awari", "start", "1 C 2 F", "move-mixed", `"1"`},
		{"awari", "start", "1. C F 3. b", "move-round", `"3."`},
		{"oware", "start", "3. 9. 4.", "move-round", `"3."`},
		{"oware", "start", "1 7\n2 8", "move-round", `"1"`},
		{"toguz", "start", "43 76 45.", "move-round", `"45."`},
		{"toguz", "start", "43. 76", "move-round", `"43."`},
		{"toguz", "start", "1. 43 76 2.", "move-round", `"2."`},
		{"kalah", "start", "1. C 1... f", "move-dots", `"1..."`},
		{"oware", "start", "1... 3", "move-dots", `"1..."`},
		{"awari", "start", "CC", "empty-pit", "legal moves are A B D E F"},
		{"awari", "start", "Ca", "wrong-side", "move 2 (a)"},
		{"awari", "start", "7", "wrong-side", "move 1 (a)"},
		{"awele", "start", "A", "must-cross", "move 1 (A) is illegal: in awele a move must reach the opponent's row; legal moves are C D E F"},
		{"oware", "1-0-0-0-0-1-0-0-0-0-0-0-0-0-S", "A", "must-feed", "legal moves are F"},
		{"oware:slam=forbidden", "1-0-0-0-0-1-1-0-0-0-0-0-0-0-S", "F", "slam-forbidden", "legal moves are A"},
		{"kalah", "0-0-0-0-0-1-1-0-0-0-0-0-0-0-S", "Fa", "game-over", "move 2 (a)"},
	} {
		game := testkit.Game(t, c.rules, c.position)
		wantError(t, game.PlayMoves(c.moves), c.code, c.text)
		if len(game.Moves()) > 0 || game.Position() != game.Start() {
			t.Errorf("%q left the game at %s", c.moves, game.Position())
		}
	}
	wantError(t, testkit.Game(t, "awari", "start").Play(mancala.Move{}), "move-syntax", "move 1")
}
