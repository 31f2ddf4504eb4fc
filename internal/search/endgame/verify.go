package endgame

import (
	"context"
	"math/bits"
	"sync/atomic"

	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/text/i18n"
)

const (
	tileColumns = 64   // checked together, so that the cells and their successors stay in the cache
	plainEvery  = 4093 // a prime, so that the sample falls on every column
)

// Verify proves a table right, one position at a time, without the builder's plans or vector
// loops. The table must have no damaged layer.
//
// Every cell must agree with its successors. Where positions can recur, a cycle could agree
// on a wrong value, so every cell but a draw must also be grounded: the side that is to gain
// can force a capture or the end. The moves come from the search's board; one cell in some
// thousands is checked by package mancala too, or every cell if plain is set.
func (t *Table) Verify(ctx context.Context, work Work, plain bool) error {
	v := verifier{Table: t, Work: work, board: packed.NewNarrow(t.rules), plainEvery: plainEvery}
	if plain {
		v.plainEvery = 1
	}
	for v.seeds = range t.layers {
		if err := v.verifyLayer(ctx); err != nil {
			return err
		}
	}
	return nil
}

type verifier struct {
	*Table
	Work
	board      *packed.Narrow
	plainEvery int
	seeds      int
	grounded   []atomic.Uint64 // a bit for each cell of the layer; nil if no position can recur
	done       atomic.Int64    // cells of the whole table
	ungrounded atomic.Pointer[packed.NarrowPosition]
}

func (v *verifier) verifyLayer(ctx context.Context) error {
	l := v.layers[v.seeds]
	if v.board.CanRepeat {
		block, err := mem.Alloc(len(l.cells)/8 + 16)
		if err != nil {
			return err
		}
		defer block.Release()
		v.grounded = mem.As[atomic.Uint64](block)
	}
	left := make([]atomic.Int64, len(l.splits)) // the cells of each split that are not yet grounded
	for pass := 0; v.done.Load() < Size(v.board.Pits, v.seeds); pass++ {
		before := v.done.Load()
		for own, s := range l.splits {
			if pass > 0 && left[own].Swap(0) == 0 {
				continue
			}
			ownRows, oppRows := v.index.rows(own), v.index.rows(v.seeds-own)
			err := v.forEachGuarded(ctx, v.Threads, (s.columns+tileColumns-1)/tileColumns, func(_, tile int) error {
				first := tile * tileColumns
				open, err := v.verifyTile(s.start+first, s.columns, ownRows[first:min(s.columns, first+tileColumns)], oppRows, pass == 0)
				left[own].Add(int64(open))
				return err
			})
			if err != nil {
				return err
			}
		}
		if v.done.Load() == before {
			return v.errorAt("table-circular", *v.ungrounded.Load(), 0)
		}
	}
	return nil
}

// verifyTile checks the given columns of a split, the first cell of which is at an offset. It
// returns how many cells are still not grounded.
func (v *verifier) verifyTile(at, stride int, ownRows, oppRows []packed.Row, firstPass bool) (open int, err error) {
	var children packed.Children[packed.NarrowPosition]
	cells, settled := v.layers[v.seeds].cells, 0
	for _, opp := range oppRows {
		wanted := ^uint64(0) >> (tileColumns - len(ownRows))
		if !firstPass {
			wanted &^= v.grounded[at/64].Load()>>(at%64) | v.grounded[at/64+1].Load()<<(64-at%64)
		}
		var found uint64
		for rest := wanted; rest != 0; rest &= rest - 1 {
			column := bits.TrailingZeros64(rest)
			p, value := packed.NarrowPosition{Own: ownRows[column], Opp: opp}, int(cells[at+column])-v.seeds
			want, grounded := v.derive(p, value, &children)
			if want != value {
				return 0, v.errorAt("table-wrong", p, want)
			}
			if grounded {
				found |= 1 << column
			} else if open++; open == 1 {
				v.ungrounded.Store(new(p))
			}
		}
		for column := (v.plainEvery - at%v.plainEvery) % v.plainEvery; firstPass && column < len(ownRows); column += v.plainEvery {
			if err := v.verifyByPlainRules(v.board, packed.NarrowPosition{Own: ownRows[column], Opp: opp}); err != nil {
				return 0, err
			}
		}
		if v.grounded != nil && found != 0 {
			v.grounded[at/64].Or(found << (at % 64))
			v.grounded[at/64+1].Or(found >> (64 - at%64))
		}
		at, settled = at+stride, settled+bits.OnesCount64(found)
	}
	if done := v.done.Add(int64(settled)); v.Progress != nil {
		v.Progress(v.seeds, float64(done)/float64(Size(v.board.Pits, v.Seeds())))
	}
	return open, nil
}

// derive returns the value that a position's moves give it, and whether the value that the
// table states is grounded.
func (v *verifier) derive(p packed.NarrowPosition, stated int, children *packed.Children[packed.NarrowPosition]) (value int, grounded bool) {
	if v.board.Over(p) {
		return v.board.Sweep(v.board.RowSums(p)), true
	}
	best := 0                // as a cell
	some, all := false, true // of the moves that are worth the stated value, those that make progress
	for i := range v.board.Expand(p, children) {
		child := &children[i&(MaxPits-1)]
		l := v.layers[v.seeds-int(child.Banked)]
		at := v.index.offset(l.splits, child.Position)
		cell := int(l.cells[at])
		again := cell + int(child.Banked+child.Gain)
		if cell = 2*v.seeds - cell - int(child.Banked-child.Gain); child.Again {
			cell = again
		}
		if best = max(best, cell); v.grounded != nil {
			keeps, progress := cell == stated+v.seeds, child.Banked > 0 || v.grounded[at/64].Load()>>(at&63)&1 != 0
			some, all = some || keeps && progress, all && (!keeps || progress)
		}
	}
	return best - v.seeds, stated == 0 || all && stated < 0 || some && stated > 0 || v.grounded == nil
}

func (t *Table) errorAt(code string, p packed.NarrowPosition, want int) error {
	position, err := t.positionOf(p)
	if err != nil {
		return err
	}
	got, _ := t.Value(p)
	values := i18n.Values{"position": position, "got": got, "want": want, "path": ""}
	if file := t.layers[position.Total()].file; file != nil {
		values["path"] = file.path
	}
	return i18n.NewError(code, values)
}
