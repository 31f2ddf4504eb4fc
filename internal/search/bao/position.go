// Package bao has the searches for Bao and Kujifunza, on a packed board: [Count] for the numbered
// levels and the bots, a [Workspace] for the expert, and a [Prover].
//
// These games are won or lost with no margin, so a result is a winning chance or a WinIn. That
// counts the winner's own moves: 1 means that the move in question wins, and -2 that the opponent
// wins with their second move after it. It is 0 where no win or loss is proven.
package bao

import (
	"math/bits"

	"github.com/sower/sower/mancala"
)

// row has a byte for each of eight pits. No pit has more than 64 seeds, so the high bits are free.
type row uint64

const (
	rowPits  = mancala.RowPits
	ringPits = mancala.FourRowPits
	allSeeds = 64

	housePit     = 4
	workingSeeds = 6 // the fewest with which a house works

	eachPit  row = 0x0101010101010101
	highBits     = 0x80 * eachPit
)

func (r row) at(pit uint) uint { return uint(uint8(r >> (pit % rowPits * 8))) }
func (r row) sum() int         { return int(r * eachPit >> 56) }

// holding returns a bit for each pit with so many seeds or more.
func (r row) holding(seeds row) uint32 {
	return uint32((r + (0x80-seeds)*eachPit) & highBits >> 7 * 0x0102040810204080 >> 56)
}

// facing returns a bit for each pit of the other side that is across from an occupied one.
func (r row) facing() uint32 {
	return uint32((r + 0x7f*eachPit) & highBits >> 7 * 0x8040201008040201 >> 56)
}

// half is one player's ring: the front row from their left, then the back row from their right.
type half struct{ front, back row }

// marks is what a position has besides its pits: the mover's in the low 16 bits, and the
// opponent's in the high.
type marks uint32

const (
	reserveMask  marks = 0xff
	ownsHouse    marks = 1 << 8
	blockedShift       = 12 // to the number of the blocked pit, from 1
	blockedMask  marks = 0xf << blockedShift
	oppShift           = 16
)

func (m marks) reserve() int   { return int(m & reserveMask) }
func (m marks) blocked() uint  { return uint(m & blockedMask >> blockedShift) }
func (m marks) swapped() marks { return marks(bits.RotateLeft32(uint32(m), oppShift)) }

// position is a board as the side to move sees it.
type position struct {
	own, opp half
	marks    marks
}

func load(p mancala.Position) position {
	own, ownMarks := loadHalf(p, p.Turn())
	opp, oppMarks := loadHalf(p, p.Turn().Other())
	return position{own, opp, ownMarks | oppMarks<<oppShift}
}

func loadHalf(p mancala.Position, side mancala.Side) (h half, m marks) {
	for pit := range rowPits {
		h.front |= row(p.Seeds(side, pit)) << (8 * pit)
		h.back |= row(p.Seeds(side, ringPits-1-pit)) << (8 * pit)
		if p.Blocked(side, pit) {
			m = marks(pit+1) << blockedShift
		}
	}
	if p.House(side, housePit) {
		m |= ownsHouse
	}
	return h, m | marks(p.Reserve(side))
}

// lost reports whether the side to move has an empty front row or no move.
func (p *position) lost() bool {
	return p.own.front == 0 || p.marks.reserve() == 0 && (p.own.front|p.own.back)&^eachPit == 0
}

// seeds returns those of the side to move, with their reserve.
func (p *position) seeds() int { return (p.own.front + p.own.back).sum() + p.marks.reserve() }

// lead returns the seeds of the side to move, less the opponent's.
func (p *position) lead() int { return 2*p.seeds() - allSeeds }

func (p *position) houseWorks() bool {
	return p.marks&ownsHouse != 0 && p.own.front.at(housePit) >= workingSeeds
}

// canRecur is false while there is a reserve, which every move makes smaller.
func (p *position) canRecur() bool { return p.marks&(reserveMask|reserveMask<<oppShift) == 0 }

func (p *position) hash() uint64 {
	mix := func(h uint64, next row) uint64 {
		h = (h ^ uint64(next)) * 0x9e3779b97f4a7c15
		return h ^ h>>29
	}
	own := mix(mix(mix(0x2545f4914f6cdd1d, p.own.back), p.own.front), row(p.marks))
	opp := mix(mix(0xd6e8feb86659fd93, p.opp.back), p.opp.front)
	return mix(own*0xbf58476d1ce4e5b9, row(opp))
}
