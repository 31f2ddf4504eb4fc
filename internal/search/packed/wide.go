package packed

import (
	"slices"

	"github.com/sower/sower/mancala"
)

// WidePosition is a position of a [Wide] board: the mover's pits in sowing order, and
// straight after them the opponent's.
type WidePosition [2 * mancala.MaxPits]uint16

// WideClaim marks a claimed pit of a [WidePosition], and WideClosed a closed one. No rules have both.
const (
	WideClaim  = 1 << 15
	WideClosed = WideClaim
)

// Wide is the board for any position.
type Wide struct {
	Traits
	open wideRoute // with no pit closed
	four uint16    // the count at which a pit is emptied, or 0 if none is
}

// NewWide returns the board for the given rules.
func NewWide(rules mancala.Rules) *Wide {
	b := &Wide{Traits: TraitsOf(rules)}
	b.findRoute(new(WidePosition), &b.open)
	if b.Fours != mancala.FoursNo {
		b.four = 4
	}
	return b
}

// Load implements [Board].
func (b *Wide) Load(position mancala.Position) WidePosition {
	var p WidePosition
	for row, side := range []mancala.Side{position.Turn(), position.Turn().Other()} {
		for pit := range b.Pits {
			if p[row*b.Pits+pit] = uint16(position.Seeds(side, pit)); position.Claimed(side, pit) || position.Closed(side, pit) {
				p[row*b.Pits+pit] = WideClaim
			}
		}
	}
	return p
}

// RowSums implements [Board].
func (b *Wide) RowSums(p WidePosition) (own, opp int) { return b.rowSums(&p) }

func (b *Wide) rowSums(p *WidePosition) (own, opp int) {
	for pit := range b.Pits {
		own += int(p[pit])
		opp += int(p[b.Pits+pit])
	}
	return own & (WideClaim - 1), opp & (WideClaim - 1)
}

// Expand implements [Board].
func (b *Wide) Expand(p WidePosition, children *Children[WidePosition]) int {
	_, oppBefore := b.rowSums(&p)
	route := b.routeOf(&p, new(wideRoute))
	count, slams := 0, uint(0)
	for pit := b.Pits - 1; pit >= 0; pit-- {
		if p[pit]&^WideClaim == 0 {
			continue
		}
		child := &children[count]
		*child = Child[WidePosition]{Position: p, Pit: uint8(pit)}
		next := &child.Position
		var move wideMove
		if b.sow(next, route, pit, &move); !move.crosses && b.MustReachOpponent(oppBefore) {
			continue
		}
		gain, given := move.gain, move.given
		if b.Claims { // so the store is not sown
			gain, given = collect(next[b.Pits:2*b.Pits]), collect(next[:b.Pits])
		}
		if child.Again = move.last == wideStore; !child.Again {
			taken, slam := b.capture(next, route, &move)
			if gain += taken; slam {
				slams |= 1 << count
			}
			for i := range b.Pits {
				next[i], next[b.Pits+i] = next[b.Pits+i], next[i]
			}
		}
		child.Gain, child.Banked = int16(gain-given), int16(gain+given)
		if own, opp := b.rowSums(next); b.over(next, own, opp) {
			markOver(child, &b.Traits, own, opp)
		}
		count++
	}
	if b.ForbidSlam {
		return withoutSlams(children, count, slams)
	}
	return count
}

// collect empties the claimed pit of a row, if it has one.
func collect(row []uint16) (seeds int) {
	for pit, count := range row {
		if count >= WideClaim {
			row[pit] = WideClaim
			return int(count - WideClaim)
		}
	}
	return 0
}

func (b *Wide) capture(p *WidePosition, route *wideRoute, move *wideMove) (taken int, slam bool) {
	last := move.last
	switch {
	case move.cutShort:
		return 0, false
	case b.Beyond:
		beyond := route[route[last]]
		taken, p[beyond] = int(p[beyond]), 0
		return taken, false
	case last >= b.Pits && b.Even:
		return b.captureEven(p, last), false
	case last >= b.Pits:
		return b.captureRun(p, last)
	}
	facing := 2*b.Pits - 1 - last
	taken = int(p[facing] &^ WideClosed)
	if p[last] != 1 || b.Facing == mancala.FacingNone || b.Facing == mancala.FacingBoth && taken == 0 {
		return 0, false
	}
	p[facing] &= WideClosed
	if b.Facing != mancala.FacingOnly {
		taken, p[last] = taken+1, 0
	}
	return taken, false
}

func (b *Wide) captureEven(p *WidePosition, last int) (taken int) {
	switch taken = int(p[last]); {
	case taken == WideClaim:
		return 0
	case taken%2 == 0:
		p[last] = 0
	case taken == 3 && b.Claims && last != 2*b.Pits-1 && p[last-b.Pits] != WideClaim && !slices.Contains(p[b.Pits:], WideClaim):
		p[last] = WideClaim
	default:
		return 0
	}
	return taken
}

func (b *Wide) captureRun(p *WidePosition, last int) (taken int, slam bool) {
	first := last + 1
	for b.RunFrom > 0 && first > b.Pits && uint(int(p[first-1])-b.RunFrom) < 2 {
		first--
		taken += int(p[first])
	}
	if taken == 0 {
		return 0, false
	}
	_, opp := b.rowSums(p)
	if taken == opp && b.VoidSlam {
		return 0, false
	}
	clear(p[first : last+1])
	return taken, taken == opp
}

func (b *Wide) over(p *WidePosition, own, opp int) bool {
	if own == 0 || opp == 0 && b.EndOnEmptyRow {
		return true
	}
	if !b.MustReachOpponent(opp) {
		return false
	}
	route := b.routeOf(p, new(wideRoute))
	for pit := b.Pits - 1; pit >= 0; pit-- {
		if p[pit]&^WideClaim > 0 {
			trial := *p
			var move wideMove
			if b.sow(&trial, route, pit, &move); move.crosses {
				return false
			}
		}
	}
	return true
}
