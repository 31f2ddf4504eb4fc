package mancala_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

const drawn = "0-3-1-2-0-1-1-0-2-0-5-7-24-16-"

const picture = "  7 5 0 2 0 1\n16           24\n  0 3 1 2 0 1\n"

func TestFormsThatMeanOneThing(t *testing.T) {
	kalah := testkit.Rules(t, "kalah")
	for name, c := range map[string][2]string{
		"three lines":        {"  7 5 0 2 0 1\n16           24\n  0 3 1 2 0 1", "S"},
		"spaces lost":        {"7 5 0 2 0 1\r\n16 24\r\n0 3 1 2 0 1\r\nN", "N"},
		"hyphens as borders": {"-7-5-0-2-0-1-\n16---------24\n-0-3-1-2-0-1-\n", "S"},
		"bars":               {"16 | 7 5 0 2 0 1\n0 3 1 2 0 1 | 24", "S"},
		"indented":           {"16  7 5 0 2 0 1\n    0 3 1 2 0 1  24\nNorth to move", "N"},
		"brackets":           {"(16) [7][5][0][2][0][1] (24)\n[0][3][1][2][0][1]", "S"},
		"stores below":       {"   7 5 0 2 0 1\n16 0 3 1 2 0 1 24", "S"},
		"spreadsheet":        {"16\t7\t5\t0\t2\t0\t1\t\n\t0\t3\t1\t2\t0\t1\t24", "S"},
		"labels and a title": {"Move 12\n 6 5 4 3 2 1\n+-----------+\n|7|5|0|2|0|1|\n16         24\n|0|3|1|2|0|1|\n 1 2 3 4 5 6", "S"},
		"upright":            {" 16\n0  7\n3  5\n1  0\n2  2\n0  0\n1  1\n 24", "S"},
		"named rows":         {"North\n7 5 0 2 0 1\n16 24\n0 3 1 2 0 1\nSouth", "S"},
		"turned":             {"South\n1 0 2 1 3 0\n24 16\n1 0 2 0 5 7\nNorth\nÀ Nord de jouer", "N"},
		"clockwise":          {"───→\n1 0 2 0 5 7\nSouth North\n24 16\n1 0 2 1 3 0\n←───", "S"},
		"comma-separated":    {"16, 7, 5, 0, 2, 0, 1, \n, 0, 3, 1, 2, 0, 1, 24", "S"},
		"lettered rows":      {"f e d c b a\n7 5 0 2 0 1\n0 3 1 2 0 1\nA B C D E F\nWhite: 24, Black: 16", "S"},
		"protocol":           {" <6, 24,16, 0,3,1,2,0,1, 1,0,2,0,5,7>\n", "S"},
		"PlayStrategy":       {"7S,5S,1,2S,1,S/1,3S,1S,2S,1,1S 24 16 N 31", "N"},
		"dashes":             {"\ufeff0–3‑1−2—0-1\u00a01-0-2-0-5-7-24-16-n", "N"},
	} {
		readings, err := kalah.Readings(c[0])
		if err != nil || len(readings) != 1 || readings[0].Position.String() != drawn+c[1] {
			t.Errorf("%s: got %v (%v)", name, readings, err)
		}
		if position, err := kalah.ParseLayout(c[0], mancala.Ring); name != "dashes" && (err != nil || position.String() != drawn+c[1]) {
			t.Errorf("%s: naming a layout gave %v (%v)", name, position, err)
		}
	}
}

func TestBareNumbersHaveAReadingInEachLayout(t *testing.T) {
	kalah := testkit.Rules(t, "kalah")
	for layout, texts := range map[mancala.Layout][]string{
		mancala.PitsFirst:  {"0 3 1 2 0 1\n1 0 2 0 5 7\n24 16", "[[0,3,1,2,0,1], [1,0,2,0,5,7], [24,16]]"},
		mancala.Ring:       {"0 3 1 2 0 1 24\n1 0 2 0 5 7 16", "0;3;1;2;0;1;24;1;0;2;0;5;7;16;", "{0,3,1,2,0,1,24,\n1,0,2,0,5,7,16}"},
		mancala.StoreFirst: {"(16, 0, 3, 1, 2, 0, 1, 24, 1, 0, 2, 0, 5, 7)"},
		mancala.Picture:    {"16 7 5 0 2 0 1\n0 3 1 2 0 1 24", "7 5 0 2 0 1 0 3 1 2 0 1 24 16"},
	} {
		for _, text := range texts {
			readings, err := kalah.Readings(text)
			if err != nil || len(readings) != len(mancala.Layouts()) {
				t.Fatalf("%q: got %v (%v)", text, readings, err)
			}
			for _, reading := range readings {
				if (reading.Position.String() == drawn+"S") != (reading.Layout == layout) {
					t.Errorf("%q is %s as %s", text, reading.Position, reading.Layout)
				}
			}
			_, err = kalah.ParsePosition(text)
			wantError(t, err, "layout-doubt", "--layout "+string(layout)+" ("+drawn+"S)")
		}
	}
	if _, doubt := kalah.ParsePosition("4 4 4 4 4 4 4 4 4 4 4 4"); doubt != nil {
		t.Errorf("a board that is the same in every layout got %v", doubt)
	}
}

func TestBoardsThatAreRefused(t *testing.T) {
	kalah := testkit.Rules(t, "kalah")
	for _, c := range [][3]string{
		{"1,1,,4,0,0,0,2,2,1,1,1,18", "empty-cell", "cell 3 "},
		{",1,1,4,0,0,0,2,2,1,1,1,18", "empty-cell", "cell 1 "},
		{"[1; 1; ; 4;0;0;0;2;2;1;1;1;18]", "empty-cell", "cell 3 "},
		{"1\t1\t4\t\t0\t0\t0\t2\t2\t1\t1\t1\t18", "empty-cell", "cell 4 "},
		{"7 5 0 -2 0 1\n16 24\n0 3 1 2 0 1", "position-number", `"-2"`},
		{"[−1, 1, 4, 0, 0, 0, 2, 2, 1, 1, 1, 18]", "position-number", `"-1"`},
		{"0 3 1 2 0 1 | 24\n1 0 2 0 5 7 | 16", "layout-doubt", "--layout ring (" + drawn + "S)"},
		{"[0, 3, 1, 2, 0, 1, 24,\n    1, 0, 2, 0, 5, 7, 16]", "layout-doubt", "--layout ring (" + drawn + "S)"},
		{"Sur: 0 3 1 2 0 1 24\nNorte: 1 0 2 0 5 7 16", "layout-doubt", "--layout ring (" + drawn + "S)"},
		{"0 3 1 2 0 1 24\n1 0 2 0 5 7 16\nN", "layout-doubt", "--layout ring (" + drawn + "N)"},
		{"[0,3,1,2,0,1,24],[1,0,2,0,5,7,16] N", "layout-doubt", "--layout ring (" + drawn + "N)"},
		{"0 3 1 2 0 1 24 1 0 2 0 5 7 16 Black to move", "layout-doubt", "--layout ring (" + drawn + "N)"},
		{"North: 7 5 0 2 0 1 (16)\nSouth: 0 3 1 2 0 1 (24)", "layout-doubt", "--layout picture (" + drawn + "S)"},
		{picture + "Player 2 to move", "position-number", `"Player"`},
		{picture + "clockwise", "position-number", `"clockwise"`},
		{picture + "Turn: 2", "position-label", `"Turn"`},
		{picture + "North", "position-label", `"North"`},
		{picture + "→", "position-label", `"→"`},
		{picture + "White to move\nХод чёрных", "position-conflict", `"Ход чёрных"`},
		{"A B C D E F\n" + picture, "position-label", `"A B C D E F"`},
		{"  7 5 0 2 0 1 *\n16 24\n0 3 1 2 0 1", "position-number", `"*"`},
		{"7 5 0 2 0 1\nScore: 24 16\n0 3 1 2 0 1", "position-label", `"Score"`},
		{"         7 5 0 2 0 1\nSouth 24             16 North\n         0 3 1 2 0 1", "position-label", `"North"`},
		{"Position 5\n7 5 0 2 0 1\n0 3 1 2 0 1\n24", "position-label", `"Position"`},
		{"<6,24,16,0,3,1,2,0,1,1,0,2,0,5,7 1>", "position-number", `"<"`},
		{"←──\n" + picture + "──→\nPosition: 4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", "position-conflict", "4-4-4-4"},
		{"←──\n" + picture + "──→\nPosition: " + drawn + "S\nBlack to move.", "position-conflict", "0-3-1-2"},
		{"<2,0,0,4,4,4,4>", "position-length", "has 6 numbers"},
		{strings.Repeat("4 ", 1<<16), "position-too-long", "64 KiB"},
	} {
		_, err := kalah.ParsePosition(c[0])
		wantError(t, err, c[1], c[2])
	}
}

func TestNumberedMoves(t *testing.T) {
	for numbering, list := range map[mancala.Numbering]string{
		mancala.Around: "[3, 6, 8]", mancala.AroundRing: "(3,6,9)", mancala.AlongSide: "3 6 2", mancala.Distance: "4 1 5", "": `["C", 'F', "b"]`,
	} {
		game := testkit.Game(t, "kalah", "start")
		if err := game.PlayList(list, mancala.ListOptions{Numbering: numbering}); err != nil || mancala.FormatMoves(game.Moves()) != "CFb" {
			t.Errorf("%s as %s gave %v (%v)", list, numbering, game.Moves(), err)
		}
	}
	game := testkit.Game(t, "kalah", "start")
	wantError(t, game.PlayMoves("3 6 2"), "numbering-doubt", `--numbering side ("CFb"), --numbering distance`)
	wantError(t, game.PlayMoves("3 6 13"), "move-syntax", "legal with --numbering ring")
	wantError(t, game.PlayMoves("3,,6"), "move-missing", "empty cell")
	wantError(t, game.PlayList("3 6 7", mancala.ListOptions{Numbering: mancala.AroundRing}), "move-syntax", "1 to 13")
	wantError(t, game.PlayMoves("3 6 9"), "numbering-doubt", `--numbering around ("CFc"), --numbering ring ("CFb")`)
	if err := game.PlayMoves("3 6 7"); err != nil || mancala.FormatMoves(game.Moves()) != "CFa" {
		t.Errorf("a list with one reading gave %v (%v)", game.Moves(), err)
	}
	oware := testkit.Game(t, "oware", "start")
	wantError(t, oware.PlayList("3", mancala.ListOptions{Labels: mancala.Distance}), "numbering-doubt", `--numbering distance ("D")`)
	if err := oware.PlayMoves("3 9"); err != nil || mancala.FormatMoves(oware.Moves()) != "Cc" {
		t.Errorf("with an unsown store, 3 9 gave %v (%v)", oware.Moves(), err)
	}
}

func TestTextFormsRoundTrip(t *testing.T) {
	type saved struct {
		Rules     mancala.Rules
		Positions []mancala.Position
		Values    map[mancala.Move]int
		None      mancala.Move
	}
	game := testkit.Game(t, "oware:pits=2", "1-0-2-3-4-5-N")
	want := saved{game.Rules(), []mancala.Position{game.Position(), {}}, map[mancala.Move]int{game.Legal()[1]: 7}, mancala.Move{}}
	text, err := json.Marshal(want)
	if string(text) != `{"Rules":"oware:pits=2","Positions":["1-0-2-3-4-5-N",""],"Values":{"b":7},"None":""}` || err != nil {
		t.Errorf("got %s (%v)", text, err)
	}
	var got saved
	if err := json.Unmarshal(text, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v (%v)", got, err)
	}
	for _, bad := range []string{`{"Rules":"chess"}`, `{"None":"Z"}`, `{"None":"AB"}`, `{"None":"1"}`, `{"Positions":["4-4-4-4"]}`, `{"Positions":["4-4-4-4-4-S"]}`} {
		if json.Unmarshal([]byte(bad), &got) == nil {
			t.Errorf("%s was taken", bad)
		}
	}
}

func BenchmarkParsePosition(b *testing.B) {
	kalah := testkit.Rules(b, "kalah")
	for name, text := range map[string]string{"notation": drawn + "S", "drawing": picture + "Black to move"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := kalah.ParsePosition(text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
