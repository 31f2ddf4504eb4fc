package record_test

import "testing"

func TestScoreSheetsAsPeopleAndSpreadsheetsWriteThem(t *testing.T) {
	const rows, game = "1;43;76\n2;45;54\n", "toguz DgDe"
	checkOutcomes(t, "", map[string]string{
		"\"No\",\"White\",\"Black\"\n\"1\",\"43\",\"76\"\n\"2\",\"45\",\"54\"\n\"Result\",\"1-0\",\"\"": game + " resignation south",
		"\"No\",\"South\",\"North\"\n1,\"A\",\"a\"\n2,\"B\",\"b\"":                                      "oware AaBb",

		"sep=;\n№;White;Black\n" + rows:  game,
		"Mangala\n1. A a":                "mangala Aa",
		"Rules: kalah:seeds=5\n1. A a":   "kalah:seeds=5 Aa",
		rows + "Result: draw":            game + " draw-agreed draw",
		rows + "Результат: ничья":        game + " draw-agreed draw",
		rows + "1/2":                     game + " draw-agreed draw",
		"1. 43 76 2. 45 54 1/2":          game + " draw-agreed draw",
		`[Result "½"] 1. 43 76 2. 45 54`: game + " draw-agreed draw",
		rows + "Result: Black wins":      game + " resignation north",
		rows + "Результат;1;0":           game + " resignation south",
		"1 43 76\n45 54\n3 57x 89":       game + "Eh",

		"Black - White\n" + rows:          `!("Black")`,
		"Kalah - Final\n" + rows:          `!("Kalah")`,
		"Asel - Timur resigned\n" + rows:  `!("Asel")`,
		"White: 36\n" + rows:              `!("White:")`,
		"White: Asel\nWhite: Ed\n" + rows: `!line 2: move 1 ("White:")`,
		"White: Asel":                     "!neither a tag nor a move",
		rows + "Result: unclear":          `!("Result:")`,
	})
}

func TestTheLinesAboveAScoreSheetBecomeTags(t *testing.T) {
	for _, lines := range []string{
		"Asel - Victor Li\nDate: 25.12.23", "White: Asel\nBlack: Victor Li\nDate: 25.12.23", "Белые: Asel Чёрные: Victor Li\nДата:;25.12.23;",
		"sep=,\n\"Asel vs Victor Li\",,\n\"Date:\",\"25.12.23\",",
	} {
		r := read(t, lines+"\n№ White Black\n1 43 76\n2 45 54")
		if got := r.Tag("South") + "|" + r.Tag("North") + "|" + r.Tag("Date"); got != "Asel|Victor Li|25.12.23" || len(r.Game().Moves()) != 4 {
			t.Errorf("%q: got %s and %v", lines, got, r.Game().Moves())
		}
	}
}

func TestAnErrorNamesTheWordAtFault(t *testing.T) {
	for _, rules := range []string{"", "toguz"} {
		checkOutcomes(t, rules, map[string]string{
			"1. 43 76 2. 45 54 1/3":                   `!move 5 ("1/3")`,
			"1. 43 76 2. 4 54":                        `!move 3 ("4") is not two digits`,
			"1. 43 76 2. 450 54":                      `!move 3 ("450")`,
			"1 43 76\n2 45 54\n1 0":                   `!line 3: move 5 ("1 0")`,
			"1 43 76\n3 57x 89":                       "!line 2: round 3 cannot begin at move 3",
			"1 43 76\n2 45 54\n2 57x 89":              "!line 3: round 2 cannot begin at move 5",
			"1 43 76 4 32 11\n2 45 54\n3 57x 89":      `!line 1: "4" begins a second block`,
			"1 43 76 21 32 11\n2 45 54\n3 57x 89":     `!line 1: "21" begins a second block`,
			"[Result \"1-0\"]\n1. 43 76 2. 45 54 0-1": `!line 2: "0-1" disagrees with the result "1-0"`,
		})
	}
}
