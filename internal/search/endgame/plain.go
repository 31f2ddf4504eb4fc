package endgame

import (
	"slices"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// verifyByPlainRules checks that a cell agrees with its successors, as package mancala finds them.
func (t *Table) verifyByPlainRules(board *packed.Narrow, p packed.NarrowPosition) error {
	position, err := t.positionOf(p)
	if err != nil {
		return err
	}
	game, err := mancala.NewGameFrom(t.rules, position)
	if err != nil {
		return err
	}
	worth := func() int {
		now := game.Position()
		rest := 0
		if !game.Over() {
			rest, _ = t.Value(board.Load(now))
		}
		if now.Turn() == mancala.North {
			rest = -rest
		}
		return now.Lead(mancala.South) + rest
	}
	want := -maxSeeds
	if game.Over() {
		want = worth()
	}
	for _, move := range game.Legal() {
		if err := game.Play(move); err != nil {
			return err
		}
		want = max(want, worth())
		game.Undo()
	}
	if got, _ := t.Value(p); got != want {
		return t.errorAt("table-wrong", p, want)
	}
	return nil
}

// positionOf returns the position with South to move and empty stores.
func (t *Table) positionOf(p packed.NarrowPosition) (mancala.Position, error) {
	pits := t.rules.Pits()
	var counts [2*MaxPits + 2]int
	for slot := range pits {
		counts[slot], counts[pits+slot] = p.Opp.At(slot), p.Own.At(slot)
	}
	slices.Reverse(counts[:2*pits])
	return t.rules.NewPosition(counts[:2*pits+2], mancala.South)
}
