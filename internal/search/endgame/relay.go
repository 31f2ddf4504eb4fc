package endgame

import (
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/search/simd"
)

// A relay runs through one row at a time, and what it does there depends on that row alone.
// So its passage through the opponent's row is a gatherPlan too, with one more source for each
// slot at which it can come back. Only relays that then reach the store again are followed
// one position at a time.

// relayed is one of the opponent's rows, by its rank before a relay and as it is afterwards.
type relayed struct {
	rank uint32
	row  packed.Row
}

// relayInOwnRow follows a move to its last sowing that starts in the mover's row before the
// store is reached. It returns the row and the slot from which that sowing starts.
func (b *builder) relayInOwnRow(row packed.Row, slot int) (packed.Row, int) {
	for b.board.Relay {
		s := b.board.Sowing(slot, row.At(slot))
		if s.Banked > 0 || row.At(int(s.Last)) == 0 {
			break
		}
		row, slot = row+s.Own, int(s.Last)
	}
	return row, slot
}

// addRelay plans for one of the opponent's rows, after a sowing that ended in a slot of it.
func (b *builder) addRelay(p *gatherPlan, rank int, row packed.Row, slot int) {
	for row.At(slot) > 1 {
		s := b.board.Sowing(packed.OppSlots+slot, row.At(slot))
		if row += s.Opp; s.Banked > 0 {
			p.lapping = append(p.lapping, uint32(rank))
			p.add(rank, blankSource)
			return
		}
		if s.Last < packed.OppSlots {
			p.returning[s.Last] = append(p.returning[s.Last], relayed{uint32(rank), row})
			p.add(b.index.Rank(row), returnSource+int(s.Last))
			return
		}
		slot = int(s.Last - packed.OppSlots)
	}
	taken := 0
	if b.board.CapturesInOpponentRow() {
		row, taken = b.board.CaptureInOpponentRow(row, slot)
	}
	p.add(b.index.Rank(row), taken)
}

// lowerByRelay handles a sowing that passes the store, and does not end in it.
func (c *costKernel) lowerByRelay(line []byte, row packed.Row, slot int, s *packed.Sowing) {
	oppRows := c.rows(c.opp)
	if s.Last < packed.OppSlots {
		for rank, opp := range oppRows {
			line[rank] = min(line[rank], c.relayCost(row, opp, slot))
		}
		return
	}
	p, after := c.planFor(slot, row.At(slot), s, false), row+s.Own
	for _, taken := range p.captureSizes {
		c.sources[taken] = c.successors(after, c.opp+s.Opp.Sum()-taken)
	}
	for back, returning := range p.returning {
		if len(returning) == 0 {
			continue
		}
		own, last := after+(packed.Seed(c.board.Pits)-packed.Seed(back))/0xff, back
		if stopped, quiet := c.stopInOwnRow(own, last); quiet {
			c.sources[returnSource+back] = c.successors(stopped, returning[0].row.Sum())
			continue
		}
		c.sources[returnSource+back] = nil
		if own.At(last) > 1 {
			own, last = c.relayInOwnRow(own, last)
		}
		for _, r := range returning {
			if after.At(back) == 0 {
				line[r.rank] = min(line[r.rank], c.stopCost(own, r.row, last))
			} else {
				line[r.rank] = min(line[r.rank], c.relayCost(own, r.row, last))
			}
		}
	}
	for _, rank := range p.lapping {
		line[rank] = min(line[rank], c.relayCost(row, oppRows[rank], slot))
	}
	for back, returning := range p.returning {
		if len(returning) > 0 && c.sources[returnSource+back] == nil {
			c.sources[returnSource+back] = c.blankFor(returning[0].row.Sum())
		}
	}
	simd.Gather(c.gathered, c.sources[:], p.runs)
	simd.Lower(line, c.gathered)
}

// stopInOwnRow follows a relay whose last seed fell in a slot of the mover's, if it ends in
// that row without a look at the other.
func (c *costKernel) stopInOwnRow(row packed.Row, slot int) (stopped packed.Row, quiet bool) {
	if c.facingCaptures() || row.At(slot) == 1 {
		return row, !c.facingCaptures()
	}
	row, slot = c.relayInOwnRow(row, slot)
	s := c.board.Sowing(slot, row.At(slot))
	return row + s.Own, s.Banked == 0
}

// relayCost returns the cost of lifting a slot of the mover's.
func (c *costKernel) relayCost(own, opp packed.Row, slot int) byte {
	own, opp, _, last, _ := c.board.SowRelay(packed.NarrowPosition{Own: own, Opp: opp}, slot)
	return c.stopCost(own, opp, last)
}

// stopCost returns the cost of a relay that has stopped at a place.
func (c *costKernel) stopCost(own, opp packed.Row, last int) byte {
	switch {
	case last == packed.Store:
		seeds := own.Sum() + opp.Sum()
		return byte(2*seeds) - c.cellOf(packed.NarrowPosition{Own: own, Opp: opp}, seeds)
	case last < packed.OppSlots:
		own, opp, _ = c.board.CaptureFacing(own, opp, last)
	case c.board.CapturesInOpponentRow():
		opp, _ = c.board.CaptureInOpponentRow(opp, last-packed.OppSlots)
	}
	return c.cellOf(packed.NarrowPosition{Own: opp, Opp: own}, own.Sum()+opp.Sum())
}
