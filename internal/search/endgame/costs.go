package endgame

import (
	"bytes"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/search/simd"
)

// noMove is the cost of a position until one of its moves has been looked at.
const noMove = 0xff

// coster works out least costs for one row of the mover's against every row of the
// opponent's at once. A move leaves the mover's row the same against nearly all of
// them, so what follows it is one line of a matrix, read in a few long runs.
type coster struct {
	*builder
	own, opp int // seeds in the rows
	ownRows  []packed.Row
	// skipQuiet leaves out the moves that stay in this layer.
	skipQuiet bool
	// again is the positions with a seed fewer in the mover's row, a line for each row
	// of the mover's: where an extra move leads, unless it laps the board.
	again simd.Matrix

	plans    [MaxPits][maxSeeds + 1][2]*plan // by slot, seeds, and whether it may capture
	sources  [blankSource + 1][]byte
	blank    []byte
	gathered []byte
}

func (b *builder) newCoster(own int) *coster {
	c := &coster{builder: b, own: own, opp: b.seeds - own, ownRows: b.rows(own)}
	width := len(b.rows(c.opp))
	c.blank = bytes.Repeat([]byte{noMove}, width+simd.Slack)[:width]
	c.gathered = make([]byte, width, width+simd.Slack)
	c.sources[blankSource] = c.blank
	return c
}

// over reports whether a row has ended the game, which depends only on the sum of
// the other row.
func (c *coster) over(row packed.Row) bool {
	return c.board.Over(packed.Rows{Own: row, Opp: packed.Row(c.opp)})
}

// costs fills a line with the least cost of a row's moves, by the opponent's row.
func (c *coster) costs(line []byte, row packed.Row) {
	if c.over(row) {
		simd.Fill(line, byte(c.seeds-c.board.Sweep(c.own, c.opp)))
		return
	}
	copy(line, c.blank)
	mustCross := c.board.MustReach(c.opp)
	for slot := range c.board.Pits {
		seeds := row.At(slot)
		if s := c.board.Sowing(slot, seeds); seeds > 0 && (s.Crosses || !mustCross) {
			c.lowerByMove(line, row, slot, s)
		}
	}
	if c.board.ForbidSlam { // what is left has nothing but slams, which then stand
		for rank, opp := range c.rows(c.opp) {
			if line[rank] == noMove {
				line[rank] = c.cost(packed.Rows{Own: row, Opp: opp})
			}
		}
	}
}

func (c *coster) lowerByMove(line []byte, row packed.Row, slot int, s *packed.Sowing) {
	after := row + s.Own
	if s.Last == packed.Store {
		c.lowerByExtraMove(line, after, s)
		return
	}
	ownCapture := s.Last < packed.OppSlots && c.facingCaptures() && after.At(int(s.Last)) == 1
	if c.skipQuiet && s.Banked == 0 && !ownCapture {
		return
	}
	p := c.planFor(slot, row.At(slot), s, ownCapture)
	for _, taken := range p.takings {
		left := after
		if ownCapture && (c.board.Capture == packed.Always || c.board.Capture == packed.Both && taken > 0) {
			left -= packed.Seed(int(s.Last))
		}
		next := c.opp + s.Opp.Sum() - taken
		if seeds := next + left.Sum(); seeds == c.seeds && c.skipQuiet {
			c.sources[taken] = c.blank
		} else {
			c.sources[taken] = c.layers[seeds].matrix(next).Row(c.index.Rank(left))
		}
	}
	if p.inOrder {
		simd.Lower(line, c.sources[0])
		return
	}
	simd.Gather(c.gathered, c.sources[:], p.runs)
	simd.Lower(line, c.gathered)
}

// lowerByExtraMove uses that the cost of an extra move is the least cost that follows it.
func (c *coster) lowerByExtraMove(line []byte, after packed.Row, s *packed.Sowing) {
	seeds := c.seeds - int(s.Banked)
	if s.Crosses {
		for rank, opp := range c.rows(c.opp) {
			c.gathered[rank] = byte(2*seeds) - *c.Cell(packed.Rows{Own: after, Opp: opp + s.Opp}, seeds)
		}
	} else {
		simd.Complement(c.gathered, c.again.Row(c.index.Rank(after)), byte(2*seeds))
	}
	simd.Lower(line, c.gathered)
}

func (c *coster) planFor(slot, seeds int, s *packed.Sowing, ownCapture bool) *plan {
	e, cached := effect{c.opp, s.Opp, packed.Store}, &c.plans[slot][seeds][0]
	if ownCapture || s.Last >= packed.OppSlots && c.board.Capture == packed.Run {
		e.capture, cached = s.Last, &c.plans[slot][seeds][1]
	}
	if *cached == nil {
		*cached = c.allPlans.get(e, c.newPlan)
	}
	return *cached
}

// cost is the plain way to the least cost of one position of the layer under way.
func (b *builder) cost(p packed.Rows) byte {
	if b.board.Over(p) {
		return byte(b.seeds - b.board.Sweep(b.board.Rows(p)))
	}
	var children packed.Children[packed.Rows]
	least := byte(noMove)
	for i := range b.board.Expand(p, &children) {
		child := &children[i]
		seeds := b.seeds - int(child.Gain)
		cost := *b.Cell(child.Position, seeds)
		if child.Again {
			cost = byte(2*seeds) - cost
		}
		least = min(least, cost)
	}
	return least
}
