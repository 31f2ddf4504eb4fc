package mancala_test

import (
	"slices"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/mancala"
)

func TestGameVectors(t *testing.T) {
	for _, row := range slices.Concat(testkit.Vectors(t, "cases.tsv"), testkit.Vectors(t, "games.tsv"), testkit.Vectors(t, "bao/games.tsv")) {
		game := row.Game(t)
		if err := game.PlayMoves(row["moves"]); err != nil {
			t.Errorf("%s: %v", row.Name(), err)
			continue
		}
		got := [3]string{game.Position().String(), mancala.FormatMoves(game.Legal()), string(game.Ending())}
		if want := [3]string{row["after"], row["legal"], row["ending"]}; got != want {
			t.Errorf("%s %s: got %q, want %q %s", row.Name(), row["moves"], got, want, row["about"])
		}
	}
}

func TestPerftVectors(t *testing.T) {
	for _, row := range append(testkit.Vectors(t, "perft.tsv"), testkit.Vectors(t, "bao/perft.tsv")...) {
		leaves, err := row.Game(t).Perft(t.Context(), row.Int(t, "depth"))
		if err != nil || int(leaves) != row.Int(t, "leaves") {
			t.Errorf("%s: got %d (%v), want %s", row.Name(), leaves, err, row["leaves"])
		}
	}
}
