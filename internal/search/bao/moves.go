package bao

import (
	"math/bits"

	"github.com/sower/sower/mancala"
)

// move is a place in the ring, with the two flags below.
type move uint8

const (
	// backwards sows against the order of the ring. A capture with a reserve seed then enters at
	// the right.
	backwards move = ringPits
	safari    move = 2 * ringPits
	noMove    move = 4*ringPits - 1 // a safari from the back row
)

// maxMoves is more than any position has. Only a move with a reserve seed can have a safari.
const maxMoves = 2 * ringPits

// landings[at][seeds] has a bit for each front pit at which those seeds could capture, and
// distances[way][pit] has the seeds that each pit needs to capture at one.
var landings, distances = func() (landings [ringPits][128]uint8, distances [2][rowPits]half) {
	for way, step := range [2]int{1, ringPits - 1} {
		for pit := range rowPits {
			needed := [2]row{0x7f * eachPit, 0x7f * eachPit}
			for seeds := 2; seeds < ringPits; seeds++ {
				at := (pit + (ringPits-seeds)*step) % ringPits
				landings[at][seeds] |= 1 << pit
				needed[at/rowPits] ^= row(0x7f^seeds) << (at % rowPits * 8)
			}
			distances[way][pit] = half{needed[0], needed[1]}
		}
	}
	return landings, distances
}()

// capturePits returns the front pits at which a player could make a turn's first capture.
func capturePits(own *half, opp row, hasReserve bool) uint32 {
	pits := own.front.holding(1) & opp.facing()
	if hasReserve || pits == 0 {
		return pits
	}
	f, b, l := own.front, own.back, &landings
	return pits & uint32(l[0][f&127]|l[1][f>>8&127]|l[2][f>>16&127]|l[3][f>>24&127]|
		l[4][f>>32&127]|l[5][f>>40&127]|l[6][f>>48&127]|l[7][f>>56&127]|
		l[8][b&127]|l[9][b>>8&127]|l[10][b>>16&127]|l[11][b>>24&127]|
		l[12][b>>32&127]|l[13][b>>40&127]|l[14][b>>48&127]|l[15][b>>56&127])
}

// starts returns a bit for each legal move but the safaris, which only playing reveals, and
// whether they capture. The side to move must not have lost.
func (p *position) starts() (moves uint32, captures bool) {
	hasReserve := p.marks.reserve() > 0
	pits := capturePits(&p.own, p.opp.front, hasReserve)
	switch {
	case pits == 0:
		return p.plainStarts(), false
	case hasReserve: // the two pits at each end enter only at that end
		return pits&0x3f | pits&0xfc<<backwards, true
	}
	for ; pits != 0; pits &= pits - 1 {
		pit := bits.TrailingZeros32(pits) % rowPits
		moves |= p.own.matching(&distances[0][pit]) | p.own.matching(&distances[1][pit])<<backwards
	}
	return moves, true
}

// matching returns a bit for each pit that holds what the other's does.
func (h *half) matching(other *half) uint32 {
	return ((h.front ^ other.front).holding(1) | (h.back^other.back).holding(1)<<rowPits) ^ 0xffff
}

func (p *position) plainStarts() uint32 {
	occupied, pits := p.own.front.holding(1), p.own.front.holding(2)
	switch hasReserve := p.marks.reserve() > 0; {
	case !hasReserve && pits == 0:
		pits = p.own.back.holding(2) << rowPits
		return pits | pits<<backwards
	case occupied == 1: // a lone end pit may not be sown towards the back row
		return occupied
	case occupied == 1<<(rowPits-1):
		return occupied << backwards
	case !hasReserve:
		pits &^= 1 << p.marks.blocked() >> 1
	case p.houseWorks() && occupied != 1<<housePit:
		pits = occupied &^ (1 << housePit)
	case pits == 0:
		pits = occupied
	}
	return pits | pits<<backwards
}

// children are the legal moves of a position, and what each leads to.
type children struct {
	count     int
	moves     [maxMoves]move
	positions [maxMoves]position
}

// expand plays every move. It returns the first child that has lost, or -1.
func (p *position) expand(c *children) (lost int) {
	starts, captures := p.starts()
	return p.playEach(starts, captures, noMove, c)
}

// playEach is expand, given what starts returned, but leaves out one move.
func (p *position) playEach(starts uint32, captures bool, but move, c *children) (lost int) {
	left, count, lost := uint64(starts), 0, -1
	if p.marks&ownsHouse == 0 { // otherwise playing it may reveal a safari
		left &^= 1 << but
	}
	for left != 0 {
		m, child := move(bits.TrailingZeros64(left)), &c.positions[count%maxMoves]
		if left &= left - 1; p.play(m, captures, child) {
			left |= 1 << (m | safari)
		}
		if m == but {
			continue
		}
		if c.moves[count%maxMoves] = m; lost < 0 && child.lost() {
			lost = count
		}
		count++
	}
	c.count = count
	return lost
}

// notation returns the moves of a line from this position, as package mancala has them.
func (p position) notation(side mancala.Side, line []move) []mancala.Move {
	moves := make([]mancala.Move, len(line))
	for i, m := range line {
		_, captures := p.starts()
		pit, right := int(m%ringPits), m&backwards == 0
		if pit >= rowPits {
			pit, right = ringPits+rowPits-1-pit, !right
		} else if captures && p.marks.reserve() > 0 {
			right = !right
		}
		direction := mancala.Left
		if right {
			direction = mancala.Right
		}
		moves[i], side = mancala.NewFourRowMove(side, pit, direction, m&safari != 0), side.Other()
		p.play(m, captures, &p)
	}
	return moves
}
