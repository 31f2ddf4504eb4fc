package endgame

import (
	"context"
	"math"
	"slices"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/search/simd"
)

// moveList has those positions of a part of a layer that have a quiet move, with where their quiet
// moves lead.
type moveList struct {
	positions  []listedPosition
	successors []uint32 // cells, position by position
}

type listedPosition struct {
	cell       uint32
	successors uint8
	exitCost   byte // the least cost of its moves that leave the layer
}

// listCells is about how many positions share a list.
const listCells = 1 << 14

// moveListBytes returns about the most that the lists of a layer take.
func moveListBytes(pits, seeds int) int64 {
	cells := LayerSize(pits, seeds)
	if cells > math.MaxUint32 { // no memory is enough, since the lists cannot number them
		return maxCells << 10
	}
	return cells * int64(8+4*min(pits, seeds/2))
}

// fillByMoveLists fills a layer under rules where each lap depends on both rows, so that no move can
// be applied to a whole line of cells. It makes each move once, and then does the retrograde analysis
// of [builder.fillCyclic] on the lists of quiet moves.
func (b *builder) fillByMoveLists(ctx context.Context) error {
	type part struct{ own, firstLine, endLine int }
	l := b.layers[b.seeds]
	simd.Fill(l.cells, byte(b.seeds))
	var parts []part
	for own, s := range l.splits {
		for line, step := 0, max(1, listCells/s.columns); line < s.lines; line += step {
			parts = append(parts, part{own, line, min(s.lines, line+step)})
		}
	}
	lists := make([]moveList, len(parts))
	err := b.inParallel(ctx, len(parts), func(scratch *scratch, job int) error {
		p, list := parts[job], &scratch.moves
		list.positions, list.successors = list.positions[:0], list.successors[:0]
		ownRows := b.rows(p.own)
		cell := l.splits[p.own].start + p.firstLine*len(ownRows)
		for _, opp := range b.rows(b.seeds - p.own)[p.firstLine:p.endLine] {
			b.listLine(list, cell, ownRows, opp)
			cell += len(ownRows)
		}
		lists[job] = moveList{slices.Clone(list.positions), slices.Clone(list.successors)}
		b.addProgress((p.endLine - p.firstLine) * len(ownRows))
		return nil
	})
	for changed := true; changed && err == nil; {
		changed = false
		for i := 0; i < len(lists) && err == nil; i++ {
			changed = lists[i].recompute(l.cells, byte(2*b.seeds)) || changed
			err = control.Err(ctx)
		}
	}
	return err
}

// listLine lists the positions of a line that starts at a cell. It fills in those with no quiet move.
func (b *builder) listLine(list *moveList, cell int, ownRows []packed.Row, opp packed.Row) {
	l := b.layers[b.seeds]
	var children packed.Children[packed.NarrowPosition]
	for column, own := range ownRows {
		p := packed.NarrowPosition{Own: own, Opp: opp}
		listed := listedPosition{cell: uint32(cell + column), exitCost: noMove}
		count := 0
		if b.board.Over(p) {
			listed.exitCost = b.cost(p)
		} else {
			count = b.board.Expand(p, &children)
		}
		for i := range count {
			if child := &children[i]; child.Banked > 0 {
				listed.exitCost = min(listed.exitCost, b.costOf(child))
			} else {
				list.successors = append(list.successors, uint32(b.index.offset(l.splits, child.Position)))
				listed.successors++
			}
		}
		if listed.successors > 0 {
			list.positions = append(list.positions, listed)
		} else {
			l.cells[listed.cell] = byte(2*b.seeds) - listed.exitCost
		}
	}
}

// recompute sets each position's cell from its successors, and reports whether any changed.
func (m *moveList) recompute(cells []byte, total byte) bool {
	var changes byte
	successors := m.successors
	for _, p := range m.positions {
		least := uint32(p.exitCost)
		for _, next := range successors[:p.successors] {
			least = min(least, uint32(cells[next]))
		}
		successors = successors[p.successors:]
		changes |= cells[p.cell] ^ (total - byte(least))
		cells[p.cell] = total - byte(least)
	}
	return changes != 0
}
