package endgame

import (
	"bytes"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/search/simd"
	"github.com/sower/sower/mancala"
)

// noMove is the cost of a position until one of its moves has been looked at.
const noMove = 0xff

// costKernel computes least costs for one row of the mover's against every row of the
// opponent's at once. A move changes the mover's row alike against nearly all of them, so
// its successors lie in one line of a matrix, and are read in a few long runs.
type costKernel struct {
	*builder
	own, opp int // seeds in the rows
	ownRows  []packed.Row
	// skipQuiet leaves out the moves that stay in this layer.
	skipQuiet bool
	// again is the split with one seed fewer in the mover's row, transposed. An extra move
	// leads there, unless it laps the board.
	again simd.Matrix

	plans    [MaxPits][maxSeeds + 1][2]*gatherPlan // by slot, seeds, and whether it may capture
	sources  [returnSource + MaxPits][]byte
	blank    []byte
	gathered []byte
}

func (b *builder) newCostKernel(own int) *costKernel {
	c := &costKernel{builder: b, own: own, opp: b.seeds - own, ownRows: b.rows(own)}
	width := len(b.rows(c.opp))
	c.blank = b.blankFor(c.opp)
	c.gathered = make([]byte, width, width+simd.Slack)
	c.sources[blankSource] = c.blank
	return c
}

// over reports whether a row has ended the game, which depends only on the sum of
// the other row.
func (c *costKernel) over(row packed.Row) bool {
	return c.board.Over(packed.NarrowPosition{Own: row, Opp: packed.Row(c.opp)})
}

// costs fills a line with the least cost of a row's moves, by the opponent's row.
func (c *costKernel) costs(line []byte, row packed.Row) {
	if c.over(row) {
		simd.Fill(line, byte(c.seeds-c.board.Sweep(c.own, c.opp)))
		return
	}
	copy(line, c.blank)
	mustCross := c.board.MustReachOpponent(c.opp)
	for slot := range c.board.Pits {
		if row.At(slot) == 0 {
			continue
		}
		row, slot := c.relayInOwnRow(row, slot)
		if s := c.board.Sowing(slot, row.At(slot)); s.Crosses || !mustCross {
			c.lowerByMove(line, row, slot, s)
		}
	}
	if c.board.ForbidSlam { // a cell with no move so far has only slams, which are then legal
		for rank, opp := range c.rows(c.opp) {
			if line[rank] == noMove {
				line[rank] = c.cost(packed.NarrowPosition{Own: row, Opp: opp})
			}
		}
	}
}

func (c *costKernel) lowerByMove(line []byte, row packed.Row, slot int, s *packed.Sowing) {
	after := row + s.Own
	if s.Last == packed.Store {
		c.lowerByExtraMove(line, after, s)
		return
	}
	if c.board.Relay && s.Banked > 0 {
		c.lowerByRelay(line, row, slot, s)
		return
	}
	ownCapture := s.Last < packed.OppSlots && c.facingCaptures() && after.At(int(s.Last)) == 1
	if c.skipQuiet && s.Banked == 0 && !ownCapture {
		return
	}
	p := c.planFor(slot, row.At(slot), s, ownCapture)
	for _, taken := range p.captureSizes {
		left := after
		if ownCapture && (c.board.Facing == mancala.FacingAlways || c.board.Facing == mancala.FacingBoth && taken > 0) {
			left -= packed.Seed(int(s.Last))
		}
		next := c.opp + s.Opp.Sum() - taken
		if next+left.Sum() == c.seeds && c.skipQuiet {
			c.sources[taken] = c.blank
		} else {
			c.sources[taken] = c.successors(left, next)
		}
	}
	if p.inOrder {
		simd.Lower(line, c.sources[0])
		return
	}
	simd.Gather(c.gathered, c.sources[:], p.runs)
	simd.Lower(line, c.gathered)
}

// successors returns the cells of the positions where one row waits, and the other has the given
// number of seeds.
func (c *costKernel) successors(waiting packed.Row, seeds int) []byte {
	return c.layers[seeds+waiting.Sum()].matrix(seeds).Row(c.index.Rank(waiting))
}

// blankFor returns a cost that lowers nothing, for every row with the given number of seeds.
func (b *builder) blankFor(seeds int) []byte {
	return b.blanks.get(seeds, func(seeds int) []byte {
		width := len(b.rows(seeds))
		return bytes.Repeat([]byte{noMove}, width+simd.Slack)[:width]
	})
}

// lowerByExtraMove handles a move after which the mover moves again. Its cost is the least
// cost of the position that it leads to.
func (c *costKernel) lowerByExtraMove(line []byte, after packed.Row, s *packed.Sowing) {
	seeds := c.seeds - int(s.Banked)
	if s.Crosses {
		for rank, opp := range c.rows(c.opp) {
			c.gathered[rank] = byte(2*seeds) - *c.Cell(packed.NarrowPosition{Own: after, Opp: opp + s.Opp}, seeds)
		}
	} else {
		simd.Complement(c.gathered, c.again.Row(c.index.Rank(after)), byte(2*seeds))
	}
	simd.Lower(line, c.gathered)
}

func (c *costKernel) planFor(slot, seeds int, s *packed.Sowing, ownCapture bool) *gatherPlan {
	e, cached := effect{c.opp, s.Opp, packed.Store}, &c.plans[slot][seeds][0]
	if ownCapture || s.Last >= packed.OppSlots && (c.board.CapturesInOpponentRow() || c.board.Relay) {
		e.capture, cached = s.Last, &c.plans[slot][seeds][1]
	}
	if *cached == nil {
		*cached = c.allPlans.get(e, c.newPlan)
	}
	return *cached
}

// cost computes the least cost of one position of the layer under way, without vectors.
func (b *builder) cost(p packed.NarrowPosition) byte {
	if b.board.Over(p) {
		return byte(b.seeds - b.board.Sweep(b.board.RowSums(p)))
	}
	var children packed.Children[packed.NarrowPosition]
	least := byte(noMove)
	for i := range b.board.Expand(p, &children) {
		least = min(least, b.costOf(&children[i]))
	}
	return least
}

// costOf returns the cost of a move from the layer under way.
func (b *builder) costOf(child *packed.Child[packed.NarrowPosition]) byte {
	seeds := b.seeds - int(child.Banked)
	cost := *b.Cell(child.Position, seeds)
	if child.Again {
		cost = byte(2*seeds) - cost
	}
	return cost + byte(child.Banked-child.Gain)
}
