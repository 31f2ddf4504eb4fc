package arena_test

import (
	"iter"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/match/arena"
	"github.com/sower/sower/mancala"
)

func firstOf(openings iter.Seq[*mancala.Game], count int) (games []*mancala.Game) {
	for game := range openings {
		if games = append(games, game); len(games) == count {
			break
		}
	}
	return games
}

func TestRandomOpeningsNeverEndTheGameNorRunOut(t *testing.T) {
	for _, rules := range []string{"kalah:pits=1,seeds=1", "awele:pits=2,seeds=2", "avalanche:seeds=1"} {
		from := mancala.NewGame(testkit.Rules(t, rules))
		for _, game := range firstOf(arena.RandomOpenings(from, 30, rand.New(rand.NewPCG(1, 2))), 20) {
			if game.Over() || len(from.Moves()) > 0 {
				t.Errorf("%s: %v", rules, game.Moves())
			}
		}
	}
}

func TestReadOpenings(t *testing.T) {
	const position = "1-2-3-4-5-6-1-2-3-4-5-6-0-0-N"
	for file, want := range map[string]string{
		"\ufeff# sharp lines\r\nCFb\r\n\r\n1. a a # quiet\r\n": "CFb Aa CFb",
		"\xff\xfeC\x00 \x00F\x00":                              "CF CF CF",
		"A\n" + position + "\n1 2 3 4 5 6 1 2 3 4 5 6 0 0 S":   "A " + position + " 1-2-3-4-5-6-1-2-3-4-5-6-0-0-S",
		"Book\n[Event \"x\"]\nC\nF *\n[Variant \"kalah\"] B *": "CF B CF",
		"C\n\nCC C\n":                        "line 3: move 2 (C) is illegal",
		"C\n1-2-3\n":                         "line 2: the position has 3 numbers",
		"[Variant \"awele\"] F":              "opening 1 is a game of awele, but the match is of kalah",
		"C\n0-0-0-0-0-0-1-1-1-1-1-1-0-0-S\n": "opening 2 is a finished game",
		"C\n1 2 3 4 5 6 1 2 3 4 5 6":         "line 2: the order of these numbers is not certain",
		"3 6":                                "line 1: these numbers can be read as different moves",
		"# nothing":                          "there is no game in it",
	} {
		var got []string
		if openings, err := arena.ReadOpenings(strings.NewReader(file), testkit.Rules(t, "kalah"), arena.Notation{}); err != nil {
			got = append(got, err.Error())
		} else {
			for _, game := range firstOf(openings, 3) {
				if len(game.Moves()) == 0 {
					got = append(got, game.Start().String())
				} else {
					got = append(got, mancala.FormatMoves(game.Moves()))
				}
			}
		}
		if !strings.HasPrefix(strings.Join(got, " "), want) {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
}
