package record_test

import (
	"strings"
	"testing"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/record"
)

func TestNewerGamesAreRead(t *testing.T) {
	const bao, opening = "[Variant \"bao\"]\n", "A6L a6R A4R a6R"
	for _, c := range []struct{ text, rules, moves, result string }{
		{bao + "1. A6L a6R { Even. } ( 1... a5L ) 2. A4R a6R *", "bao", opening, "*"},
		{bao + "1. A6L* a6R* 2. A4R a6R 0-1", "bao", opening, "0-1"},
		{bao + "1. a6l a6r 2. a4r a6r 1/2-1/2", "bao", opening, "1/2-1/2"},
		{bao + "1;A6L;a6R\n2;A4R;a6R\nMatokeo: 1-0", "bao", opening, "1-0"},
		{bao + "[Termination \"Kaskazini amejiuzulu\"]\n" + opening, "bao", opening, "1-0"},
		{bao + "A6L a6R A4R a6R A5L a3R A8> a8", "bao", opening + " A5L a3R A8R> a8R", "*"},
		{"Bao\n\n[South \"Juma\"]\n" + opening, "bao", opening, "*"},
		{"Bao - Kofi\n\n[Player \"Bao\"]\n1. F f", "oware", "Ff", "*"},
		{"Ayo - Bao\n1. F f", "oware", "Ff", "*"},
		{"[Variant \"congkak\"]\n[FEN \"C-7-7-7-7-7-7-7-7-7-7-7-7-7-3-4-N\"]\n1... a", "congkak", "a", "*"},
	} {
		text := c.text
		for range 2 { // as typed, and as written back
			found, err := record.NewReader(strings.NewReader(text)).Read()
			if err != nil {
				t.Errorf("%q: %v", text, err)
				break
			}
			game := found.Game()
			if moves := mancala.FormatMoves(game.Moves()); game.Rules().String() != c.rules || moves != c.moves || found.Tag("Result") != c.result {
				t.Errorf("%q is %s, %s, %s", text, game.Rules(), moves, found.Tag("Result"))
			}
			var written strings.Builder
			if err := record.Write(&written, found); err != nil {
				t.Fatal(err)
			}
			text = written.String()
		}
	}
}

func TestBadFourRowGamesAreRefused(t *testing.T) {
	for text, cause := range map[string]string{
		"1. A6L a6R":                         "its rules",
		"[Variant \"bao\"] 1. A6 a6R":        "A6L A6R",
		"[Variant \"bao\"] 1. A6L a9R":       "a9R",
		"[Variant \"bao\"] 1. A6L a6R 33-31": "33-31",
		"[Variant \"oware\"] 1. A6L":         "A6L",
	} {
		if _, err := record.NewReader(strings.NewReader(text)).Read(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v, want an error that names %s", text, err, cause)
		}
	}
}
