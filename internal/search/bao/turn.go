package bao

import (
	"math/bits"

	"github.com/sower/sower/mancala"
)

// sowings[way][from][seeds] is what sowing fewer seeds than fill the ring adds to it.
var sowings = func() (added [2][ringPits][ringPits]half) {
	for way, step := range [2]int{1, ringPits - 1} {
		for from := range ringPits {
			var rows [2]row
			for seeds := 1; seeds < ringPits; seeds++ {
				at := (from + seeds*step) % ringPits
				rows[at/rowPits] += 1 << (at % rowPits * 8)
				added[way][from][seeds] = half{rows[0], rows[1]}
			}
		}
	}
	return added
}()

// entries[way][pit] is the way in which the seeds go that a front pit captures.
var entries = [2][rowPits]uint8{{0, 0, 0, 0, 0, 0, 1, 1}, {0, 0, 1, 1, 1, 1, 1, 1}}

func pitMask(at uint) row { return 0xff << (at % rowPits * 8) }

// play makes a legal move, where captures is as starts gave it, and may overwrite the position.
// It reports whether the player stopped at their house, and could have gone on.
func (p *position) play(m move, captures bool, next *position) (hadChoice bool) {
	const taxSeeds = 2
	front, back, facing, state := p.own.front, p.own.back, p.opp.front, p.marks
	at, way, hasReserve := uint(m%ringPits), uint(m/backwards%2), state.reserve() > 0
	var seeds uint
	if hasReserve {
		state--
		front += 1 << (at % rowPits * 8)
	}
	switch {
	case hasReserve && captures:
		seeds = facing.at(^at)
		if facing &^= pitMask(^at); rowPits-1-at == housePit {
			state &^= ownsHouse << oppShift
		}
		at = ringPits - 1 - way*(rowPits-1)
	case hasReserve && at == housePit && p.houseWorks():
		seeds, front = taxSeeds, front-taxSeeds<<(housePit*8)
	case at >= rowPits:
		seeds, back = back.at(at), back&^pitMask(at)
	default:
		if seeds, front = front.at(at), front&^pitMask(at); at == housePit {
			state &^= ownsHouse
		}
	}
	for laps := 1; ; laps++ {
		added, rounds := &sowings[way%2][at%ringPits][seeds%ringPits], row(seeds/ringPits)*eachPit
		front, back = front+added.front+rounds, back+added.back+rounds
		if at = (at + (seeds ^ -way) + way) % ringPits; at >= rowPits {
			if seeds = back.at(at); seeds == 1 || laps == mancala.MaxLaps {
				break
			}
			back &^= pitMask(at)
			continue
		}
		if seeds = front.at(at); seeds == 1 || laps == mancala.MaxLaps || at+1 == state.blocked() {
			break // a pit is blocked only in a plain turn
		}
		if taken := facing.at(^at); captures && taken > 0 {
			if facing &^= pitMask(^at); rowPits-1-at == housePit {
				state &^= ownsHouse << oppShift
			}
			seeds, way = taken, uint(entries[way%2][at])
			at = ringPits - 1 - way*(rowPits-1)
			continue
		}
		if at == housePit {
			if hasReserve && state&ownsHouse != 0 && seeds >= workingSeeds && m&safari == 0 {
				hadChoice = captures
				break
			}
			state &^= ownsHouse
		}
		front &^= pitMask(at)
	}
	next.own.front, next.own.back = facing, p.opp.back
	next.opp.front, next.opp.back, next.marks = front, back, (state &^ blockedMask).swapped()
	if !captures && next.canRecur() {
		next.block()
	}
	return hadChoice
}

// block marks the pit that the side to move may not lift after a plain turn, if there is one.
func (p *position) block() {
	threats := capturePits(&p.opp, p.own.front, false)
	if threats == 0 || threats&(threats-1) != 0 {
		return
	}
	pit := uint(rowPits - 1 - bits.TrailingZeros32(threats))
	if p.own.front.at(pit) == 1 || pit == housePit && p.houseWorks() || p.own.front.holding(2) == 1<<pit {
		return
	}
	if capturePits(&p.own, p.opp.front, false) == 0 {
		p.marks |= marks(pit+1) << blockedShift
	}
}
