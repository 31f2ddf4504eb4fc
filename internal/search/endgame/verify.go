package endgame

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Verify checks that every cell agrees with its successors, found by package mancala
// and not by the code that built the table. The table must have no damaged layer.
//
// Without cycles that proves the table. With them it does not rule out a cycle of
// cells that agree with each other on a wrong value.
func (t *Table) Verify(ctx context.Context, work Work) error {
	board := packed.NewNarrow(t.rules)
	total := Size(t.rules.Pits(), t.Seeds())
	var done atomic.Int64
	for seeds := range t.layers {
		for own := range seeds + 1 {
			ownRows, oppRows := t.index.rows(own), t.index.rows(seeds-own)
			err := t.forEachGuarded(ctx, work.Threads, len(oppRows), func(_, line int) error {
				for _, row := range ownRows {
					if err := t.verifyCell(board, packed.NarrowPosition{Own: row, Opp: oppRows[line]}); err != nil {
						return err
					}
				}
				if work.Progress != nil {
					work.Progress(seeds, float64(done.Add(int64(len(ownRows))))/float64(total))
				}
				return nil
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Table) verifyCell(board *packed.Narrow, p packed.NarrowPosition) error {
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
		values := i18n.Values{"position": position, "got": got, "want": want, "path": ""}
		if file := t.layers[position.Total()].file; file != nil {
			values["path"] = file.path
		}
		return i18n.NewError("table-wrong", values)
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
