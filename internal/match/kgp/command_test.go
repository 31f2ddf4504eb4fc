package kgp

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func TestCommands(t *testing.T) {
	for line, want := range map[string]string{
		"kgp 1 0 1":                       `  kgp ["1" "0" "1"]`,
		" 10@8\tstop ":                    `10 8 stop []`,
		"@4 move +1":                      ` 4 move ["+1"]`,
		`3 set info:name "a \"b\" \\" ""`: `3  set ["info:name" "a \"b\" \\" ""]`,
		"4 state <1, 0,0,3,3>":            `4  state ["<1, 0,0,3,3>"]`,
		"4@ move 1":                       `   []`,
	} {
		if c := parseCommand(line); fmt.Sprintf("%s %s %s %q", c.id, c.ref, c.name, c.args) != want {
			t.Errorf("%q: got %#v", line, c)
		}
	}
}

func TestABoardShowsTheMoverAsSouth(t *testing.T) {
	random := testkit.NewRandom(t, 1)
	for range 300 {
		game := mancala.NewGame(random.Rules(mancala.MaxPits))
		if random.PlayOn(game, random.IntN(8)); game.Over() || CheckRules(game.Rules()) != nil {
			continue
		}
		seen, err := parseBoard(game.Rules(), formatBoard(game.Position()))
		if err != nil {
			t.Fatal(err)
		}
		move := random.Move(seen)
		meant, err := parseMove(game, formatMove(move))
		if err != nil {
			t.Fatal(err)
		}
		testkit.Play(t, seen, move)
		if testkit.Play(t, game, meant); !game.Over() && formatBoard(seen.Position()) != formatBoard(game.Position()) {
			t.Fatalf("%s: %s led to %s, but %s to %s", game.Rules(), meant, game.Position(), move, seen.Position())
		}
	}
}

// FuzzCommand checks that no line becomes an illegal move or another board, and that any
// text survives quoting.
func FuzzCommand(f *testing.F) {
	f.Add("4 state <3,0,0,3,3,3,3,3,3>")
	f.Add("7@4 move 2")
	f.Add(`set info:name "a \" b`)
	f.Add("ws://localhost:80/socket")
	f.Fuzz(func(t *testing.T, line string) {
		c, rules := parseCommand(line), testkit.Rules(t, "kalah")
		if game, err := parseBoard(rules, c.arg(0)); err == nil && !game.Over() {
			if again, err := parseBoard(rules, formatBoard(game.Position())); err != nil || formatBoard(again.Position()) != formatBoard(game.Position()) {
				t.Fatalf("the board changed: %v", err)
			}
		}
		game := testkit.Game(t, "kalah:pits=3", "1-2-3-0-5-6-7-8-N")
		if move, err := parseMove(game, c.arg(0)); err == nil && game.Check(move) != nil {
			t.Fatalf("took the move %s", move)
		}
		if address, err := ParseAddress(line); err == nil && address.url.Hostname() == "" {
			t.Fatalf("took the address %s", address)
		}
		sent := setText("info:name", line).String()
		if got := parseCommand(sent).arg(1); strings.ContainsAny(sent, "\r\n") || utf8.ValidString(line) && !strings.ContainsAny(line, "\r\n") && got != line {
			t.Fatalf("%q came back as %q", sent, got)
		}
	})
}
