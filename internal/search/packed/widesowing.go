package packed

import "github.com/sower/sower/mancala"

// wideStore is the place of the mover's store, after the pits of any [WidePosition].
const wideStore = len(WidePosition{})

// wideRoute has, for each pit and the store, the place where the next seed falls.
type wideRoute [32]uint8

// findRoute leaves out the closed pits, of which neither row can consist entirely.
func (b *Wide) findRoute(p *WidePosition, route *wideRoute) {
	next := 0
	for p[next] == WideClosed {
		next++
	}
	for pit := 2*b.Pits - 1; pit >= 0; pit-- {
		if pit == b.Pits-1 && b.SownStore {
			route[wideStore], next = uint8(next), wideStore
		}
		if route[pit] = uint8(next); p[pit] != WideClosed {
			next = pit
		}
	}
}

// routeOf returns a position's route, for which it may use some room.
func (b *Wide) routeOf(p *WidePosition, room *wideRoute) *wideRoute {
	if !b.Relays() {
		return &b.open
	}
	b.findRoute(p, room)
	return room
}

// wideMove is what a sowing did besides changing the pits.
type wideMove struct {
	gain, given int // seeds put in the mover's store and in the opponent's
	last        int // where the last seed fell
	crosses     bool
	cutShort    bool // by the limit on laps, so it captures nothing
}

// sow scatters a pit's seeds, with any relay and any fours.
func (b *Wide) sow(p *WidePosition, route *wideRoute, origin int, move *wideMove) {
	for lap := 1; ; lap++ {
		last := b.sowLap(p, route, origin, move)
		switch move.last = last; {
		case b.Relay && last != wideStore && p[last] > 1:
			origin = last
		case !b.RelayNext:
			return
		case lap == mancala.MaxLaps:
			move.cutShort = true
			return
		default:
			if origin = int(route[last]); p[origin] == 0 {
				return
			}
		}
	}
}

// sowLap lifts one pit, and returns where its last seed fell.
func (b *Wide) sowLap(p *WidePosition, route *wideRoute, origin int, move *wideMove) (at int) {
	hand, skipped, furthest, four := p[origin], -1, 0, b.four
	if p[origin] = 0; b.KeepOrigin && hand > 1 {
		p[origin], hand = 1, hand-1
	} else if b.SkipOrigin {
		skipped = origin
	}
	for at = origin; hand > 0; {
		if at = int(route[at%len(route)]); at >= wideStore {
			move.gain++
			hand--
		} else if at != skipped {
			hand, furthest = hand-1, max(furthest, at)
			if p[at]++; p[at] == four {
				b.takeFour(p, at, move)
			}
		}
	}
	move.crosses = move.crosses || furthest >= b.Pits
	return at
}

func (b *Wide) takeFour(p *WidePosition, pit int, move *wideMove) {
	if p[pit] = 0; pit >= b.Pits && b.Fours == mancala.FoursOwner {
		move.given += 4
	} else {
		move.gain += 4
	}
}
