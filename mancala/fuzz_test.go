package mancala_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/sower/sower/mancala"
)

// checkRefusal fails unless an error is one short, printable line that can be translated.
func checkRefusal(t *testing.T, err error) {
	fault, ok := errors.AsType[*mancala.Error](err)
	if !ok || strings.HasPrefix(fault.Error(), "error.") {
		t.Fatalf("%v has no code", err)
	}
	if text := err.Error(); len(text) > 1000 || strings.ContainsFunc(text, func(c rune) bool { return !strconv.IsPrint(c) }) {
		t.Fatalf("unfit message %q", text)
	}
}

func FuzzParseRules(f *testing.F) {
	for _, text := range []string{
		"awari", " Awélé : pits = 012 ", "kalah:seeds=6,capture=always", "oware:relay=yes", "mancala:", "wari", "kalah:pits=1,pits=2",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rules, err := mancala.ParseRules(text)
		if err != nil {
			checkRefusal(t, err)
			return
		}
		if again, err := mancala.ParseRules(rules.String()); err != nil || again != rules {
			t.Fatalf("%s reads back as %s, %v", rules, again, err)
		}
		if game := mancala.NewGame(rules); game.Over() != (len(game.Legal()) == 0) {
			t.Fatalf("%s starts with the moves %v and the ending %q", rules, game.Legal(), game.Ending())
		}
	})
}

func FuzzParsePosition(f *testing.F) {
	f.Add("awari", "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S")
	f.Add("oware:pits=2", "1, 0 2-3")
	f.Add("toguz:pits=3", "X-1-2-3-X-4-5-6-N")
	f.Add("avalanche:pits=1", "999 1 0 0 north")
	f.Add("toguz:pits=3", "Move 3\n c b a\n 1 Х -\nWhite: 36 Black: 14\n 1 2 3\n A B C\nХод чёрных")
	f.Add("kalah:pits=2", "Kalah (pits=2)\n<--\n2 1\n|4|4|\nNorth South\n0 0\n|4|4|\n1 2\n-->\nPosition: 4-4-4-4-0-0-S\nSouth to move: 1 2")
	f.Add("kalah:pits=3", "North: 1 2 3 (4)\nSouth pits: 1 2 3, store 4\nN")
	f.Add("kalah:pits=1", "S\n1\n2 3\n4\nN")
	f.Add("awele:pits=1", "-1 99999999999999999999 0 0")
	f.Fuzz(func(t *testing.T, name, text string) {
		rules, _ := mancala.ParseRules(name)
		position, err := rules.ParsePosition(text)
		if err != nil {
			checkRefusal(t, err)
			return
		}
		if again, err := rules.ParsePosition(position.String()); err != nil || again != position || position.Total() > mancala.MaxTotalSeeds {
			t.Fatalf("%s reads back as %s, %v", position, again, err)
		}
		game, err := mancala.NewGameFrom(rules, position)
		if err != nil {
			t.Fatal(err)
		}
		for _, move := range game.Legal() {
			if err := game.Play(move); err != nil || game.Position().Total() != position.Total() {
				t.Fatalf("%s from %s gives %s, %v", move, position, game.Position(), err)
			}
			game.Undo()
		}
	})
}

func FuzzPlayMoves(f *testing.F) {
	f.Add("kalah", "CFb")
	f.Add("toguz", "1. 87(10) 66 2. 55X")
	f.Add("awele", "4 12, 2")
	f.Add("toguz", "1\t43\t76\n2\t45 (10)\t54")
	f.Add("oware", "f f b e")
	f.Add("avalanche:pits=12", "L 24 \x1b")
	f.Fuzz(func(t *testing.T, name, list string) {
		rules, _ := mancala.ParseRules(name)
		game := mancala.NewGame(rules)
		if err := game.PlayMoves(list); err != nil {
			checkRefusal(t, err)
			if len(game.Moves()) > 0 {
				t.Fatalf("the refused list left %v", game.Moves())
			}
			return
		}
		again := mancala.NewGame(rules)
		if err := again.PlayMoves(mancala.FormatMoves(game.Moves())); err != nil || again.Position() != game.Position() {
			t.Fatalf("%v replays to %s, %v", game.Moves(), again.Position(), err)
		}
	})
}
