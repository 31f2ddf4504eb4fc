package record_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

const (
	nearMajority = `[FEN "0-0-0-0-0-1-1-3-1-1-1-0-23-17-S"] `
	onePit       = `[Variant "kalah:pits=1,seeds=1"] `
)

func TestAGameThatContradictsItselfIsRefused(t *testing.T) {
	for file, want := range map[string]string{
		"F\nf+3 B+2":                                "line 2: move 2 (f) is marked +3 but gains 0 under oware",
		"[Result \"3-4\"]\nF\n3-4":                  `line 1: the result is given as "3-4" but the moves lead to *`,
		"[Result \"*\"]\nF\n3-4":                    `line 3: the result is given as "3-4"`,
		`[Result "Ama"] F`:                          `the result is given as "Ama"`,
		`[Result "1-0"] F 0-1`:                      `"0-1" disagrees with the result "1-0"`,
		nearMajority + "F 0-1":                      `the result is given as "0-1" but the moves lead to 25-17`,
		`[Termination "South resigned"] F 1-0`:      `the result is given as "1-0"`,
		onePit + `[Termination "South resigned"] A`: "the moves end the game, and not as",
		`[Termination "White went home"] F`:         `the Termination "White went home" is not understood`,
		"1. F f\n3. B c":                            "line 2: round 3 cannot begin at move 3",
		"1. f f 2. b 3. b c":                        "round 3 cannot begin at move 4",
		"1. f 2. b c":                               "move 3 does not fit in round 2",
		"1... f":                                    "round 1 cannot begin at move 1",
		"7. F f":                                    "round 7 cannot begin at move 1",
		"1. F f\n1. E e":                            "line 2: round 1 cannot begin at move 3",
		"1. f f 2. b e ; b":                         "move 5 does not fit in round 2",
		"f1c2 a2e1 *":                               "move 2 (a2e1) ends in d1 under oware",
		"g1c2":                                      "move 1 (g1c2) is off the board of oware",
		`[White "a"] 1. 86(10) 66(10) *`:            "but is 87(10)",
		"1. 87 (12) 66":                             "but is 87(10)",
		"1. 87 66 2. 55+":                           `"55+" but is 55`,
		`[Game "Kalah"] F f`:                        `"Game: Kalah" may mean other rules than oware`,
		`[Winner "Ama"] F f`:                        "give a Result tag",
		`[Position "1 1 1 1 1 1 1 1 1 1 1 1 18 18"] F`: "give a FEN tag",
		"Black White\n1 43 76":                         `("Black") is not a move`,
	} {
		if got := summary(file); !strings.HasPrefix(got, "line ") || !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
}

func TestOtherWaysToCountAreNoContradiction(t *testing.T) {
	const north = `[FEN "4-4-4-4-4-4-4-4-4-4-4-4-0-0-N"] `
	for file, want := range map[string]string{
		"1. F 2. f 3. B":                                               "FfB   *",
		"1. F {x} 1... f 2. B e 3.":                                    "FfBe   *",
		`[Termination "Black resigned"] F 1-0`:                         "F resignation south 0-0",
		"1. F f B e 3. B c":                                            "FfBeBc   *",
		north + "1. f F 2. b":                                          "fFb   *",
		north + "12. ... f 13. F b":                                    "fFb   *",
		`[Variant "kalah"] 1. C F 2. b a`:                              "CFba   *",
		`[Variant "kalah"] 1. C F b a 2. A`:                            "CFbaA   *",
		`[Game "1"] [Board "12"] F`:                                    "F   *",
		`[Result "*"] F 1:0`:                                           "F resignation south 0-0",
		nearMajority + "F+2 25-23":                                     "F majority south 25-23",
		nearMajority + `[Termination "North resigned"] F 1-0`:          "F majority south 25-17",
		`[Variant "kalah"] [FEN "1-1-1-1-1-1-1-1-1-1-1-1-30-6-S"] F+1`: "F majority south 31-6",
	} {
		r := read(t, file)
		if got := mancala.FormatMoves(r.Game().Moves()) + " " + ending(r); got != want || len(r.Warnings()) > 0 {
			t.Errorf("%q: got %s %v, want %s", file, got, r.Warnings(), want)
		}
	}
}

// Earlier releases saved these games with a warning, and exported them so.
func TestContradictionsThatAReleaseExportedAreWarnings(t *testing.T) {
	export := func(title, variant, result, more, moves string) string {
		return fmt.Sprintf("%s[Variant %q]\n[Event \"?\"]\n[Site \"?\"]\n[Date \"?\"]\n[Round \"?\"]\n[South \"?\"]\n[North \"?\"]\n[Result %q]\n%s\n%s\n\n",
			title, variant, result, more, moves)
	}
	for file, want := range map[string]string{
		export("1. F f 2. B e\n\n", "kalah", "*", "", "1. A *"):                                  "looks like moves",
		export("", "kalah", "3-4", "", "1. A 3-4"):                                               `given as "3-4"`,
		export("", "kalah", "Ama", "", "1. A *"):                                                 `given as "Ama"`,
		export("", "kalah", "0-0", "", "1. A 0-0"):                                               "does not end the game",
		export("", "kalah", "*", "[SetUp \"1\"]\n", "1. A *"):                                    "no FEN tag gives it",
		export("", "kalah:pits=1,seeds=1", "1-1", "[Termination \"Agreement\"]\n", "1. A+1 1-1"): "not as its Termination",
	} {
		if r := read(t, file); written(t, r) != file || !strings.Contains(fmt.Sprint(r.Warnings()), want) {
			t.Errorf("got %v, want %s, and\n%s", r.Warnings(), want, written(t, r))
		}
	}
}

func TestTheNumbersOfAScoreSheetAreNeverPlayedByMistake(t *testing.T) {
	for _, c := range []struct {
		rules     string
		numbering mancala.Numbering
		file      string
		want      string
	}{
		{"awele", "", "1\t4\t12\n2\t6\t7", "DfFa"},
		{"oware", "", "1 7\n2 8", "AaBb"},
		{"toguz", "", `"1","43","76"` + "\n" + `"2","45","54"`, "DgDe"},
		{"toguz", "", "1 43 76 2 45 54", "DgDe"},
		{"oware", mancala.AlongSide, "1 6 6\n2 2 5", "may count the rounds or be moves"},
		{"oware", "", "1. 42 42", `("42") is not a pit`},
	} {
		reader := record.NewReader(strings.NewReader(c.file))
		reader.SetDefaultRules(testkit.Rules(t, c.rules))
		reader.SetNumbering(c.numbering)
		r, err := reader.Read()
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && mancala.FormatMoves(r.Game().Moves()) != c.want {
			t.Errorf("%q: got %v, %v, want %s", c.file, r, err, c.want)
		}
	}
}
