package mancala_test

import (
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func TestEqualRulesAreOneGameWhateverTheirName(t *testing.T) {
	for text, want := range map[string]string{
		"awari:capture=both":            "kalah",
		"awari:capture=both,seeds=6":    "kalah:seeds=6",
		"kalah:capture=always":          "kalah:capture=always",
		"awari:capture=always":          "awari:capture=always",
		"toguz:pits=5,seeds=5,claim=no": "bestemshe",
	} {
		rules := testkit.Rules(t, text)
		if got := rules.Simplified(); got.String() != want || !got.Equal(rules) {
			t.Errorf("%s is simplified to %s, want %s", text, got, want)
		}
	}
	if testkit.Rules(t, "awari").Equal(testkit.Rules(t, "kalah")) {
		t.Error("Awari equals Kalah")
	}
}

func TestEveryValueOfAnOptionHasItsOwnMeaning(t *testing.T) {
	for _, name := range mancala.OptionNames() {
		tried := map[string]bool{}
		for _, game := range mancala.Games() {
			meanings := map[mancala.Options]string{}
			for _, value := range mancala.OptionValues(name) {
				rules, err := game.With(name, value)
				if err != nil {
					continue
				}
				if other, taken := meanings[rules.Options()]; taken {
					t.Errorf("%s has the options of %s=%s", rules, name, other)
				}
				meanings[rules.Options()], tried[value] = value, true
			}
		}
		if len(tried) != len(mancala.OptionValues(name)) {
			t.Errorf("only %v of %s were tried", tried, name)
		}
	}
}

func TestEquivalentsNameTheRulesAfterEveryGame(t *testing.T) {
	random := testkit.NewRandom(t, 1)
	for range 200 {
		rules, names := random.Rules(mancala.MaxPits), map[string]bool{}
		for _, same := range rules.Equivalents() {
			if names[same.Name()] = true; !same.Equal(rules) || testkit.Rules(t, same.String()) != same {
				t.Fatalf("%s is given as equal to %s", same, rules)
			}
		}
		if len(names) != len(testkit.TwoRowGames()) {
			t.Fatalf("%s has the names %v", rules, names)
		}
	}
}

func TestParseMovesReadsWhatFormatMovesWrites(t *testing.T) {
	for list, valid := range map[string]bool{"": true, "CFbL": true, "C F": false, "CZ": false, "é": false} {
		if moves, err := mancala.ParseMoves(list); valid != (err == nil) || valid && mancala.FormatMoves(moves) != list {
			t.Errorf("%q is read as %v (%v)", list, moves, err)
		}
	}
}
