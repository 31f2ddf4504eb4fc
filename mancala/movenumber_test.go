package mancala_test

import (
	"fmt"
	"testing"

	"github.com/sower/sower/mancala"
)

func TestMovesAreNumberedByRound(t *testing.T) {
	for list, want := range map[string]string{
		"":       "[]",
		"AaBb":   "[1. 1… 2. 2…]",
		"CFbaAc": "[1. 1. 1… 1… 2. 2…]",
		"abAc":   "[1… 1… 2. 2…]",
	} {
		moves, err := mancala.ParseMoves(list)
		if got := fmt.Sprint(mancala.MoveNumbers(moves)); err != nil || got != want {
			t.Errorf("%q is numbered %s (%v), want %s", list, got, err, want)
		}
	}
}
