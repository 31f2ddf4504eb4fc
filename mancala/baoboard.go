package mancala

import "slices"

const (
	housePit     = 4
	workingSeeds = 6 // the fewest with which a house works
	firstReserve = 22
	baoSeeds     = 64
)

// baoHalf is one player's part of a board.
type baoHalf struct {
	// ring is the front row from the owner's left, and then the back row from their right.
	ring      [FourRowPits]uint8
	reserve   uint8
	ownsHouse bool
}

func (h *baoHalf) houseWorks() bool { return h.ownsHouse && h.ring[housePit] >= workingSeeds }

// frontPitsWith counts those that have so many seeds or more.
func (h *baoHalf) frontPitsWith(seeds uint8) (pits int) {
	for _, held := range h.ring[:RowPits] {
		if held >= seeds {
			pits++
		}
	}
	return pits
}

// baoBoard is the [fourRowBoard] of Bao la Kiswahili and of Kujifunza, which differ only in
// their starts.
type baoBoard struct {
	halves [2]baoHalf
	turn   Side
	// blocked is the number of a front pit of the side to move, or 0.
	blocked uint8
}

var (
	baoGame = fourRowGame{
		start: baoStart(baoHalf{ring: [FourRowPits]uint8{housePit: workingSeeds, housePit + 1: 2, housePit + 2: 2}, reserve: firstReserve, ownsHouse: true}),
		parse: parseBao, admit: func(fourRowBoard) error { return nil },
	}
	kujifunzaGame = fourRowGame{
		start: baoStart(baoHalf{ring: [FourRowPits]uint8(slices.Repeat([]uint8{2}, FourRowPits))}), seeds: 2,
		parse: parseBao, admit: admitToKujifunza,
	}
)

func baoStart(half baoHalf) fourRowBoard { return baoBoard{halves: [2]baoHalf{half, half}} }

func admitToKujifunza(board fourRowBoard) error {
	for _, side := range []Side{South, North} {
		if board.reserve(side) > 0 || board.pit(side, housePit).house {
			return newError("bao-kujifunza", nil)
		}
	}
	return nil
}

func (b baoBoard) sideToMove() Side      { return b.turn }
func (b baoBoard) reserve(side Side) int { return int(b.halves[side].reserve) }

func (b baoBoard) withTurn(side Side) fourRowBoard {
	if side != b.turn {
		b.turn, b.blocked = side, 0
	}
	return b
}

func (b baoBoard) pit(side Side, pit int) fourRowPit {
	half := &b.halves[side]
	return fourRowPit{seeds: int(half.ring[inRing(pit)]), house: pit == housePit && half.ownsHouse, blocked: side == b.turn && b.isBlocked(pit)}
}

func (b baoBoard) loss() Ending {
	switch {
	case b.mover().frontPitsWith(1) == 0:
		return EmptyRow
	case len(b.starts(b.isCapture)) == 0 && len(b.starts(b.isPlain)) == 0:
		return NoMove
	}
	return ""
}

func (b *baoBoard) mover() *baoHalf    { return &b.halves[b.turn] }
func (b *baoBoard) opponent() *baoHalf { return &b.halves[b.turn.Other()] }

func (b *baoBoard) isBlocked(at int) bool { return int(b.blocked) == at+1 }

// across returns the opponent's pit that faces a front pit.
func across(at int) int { return RowPits - 1 - at }

// facesSeeds reports whether one of the mover's pits is a front pit across from an occupied one.
func (b *baoBoard) facesSeeds(at int) bool { return at < RowPits && b.opponent().ring[across(at)] > 0 }

// inRing turns a pit's place in the notation, where both rows run from the left, into its place
// in the ring, and back.
func inRing(pit int) int {
	if pit < RowPits {
		return pit
	}
	return FourRowPits + RowPits - 1 - pit
}

// alongRing returns the place in the ring that is so many steps on, or back.
func alongRing(at, steps int) int { return ((at+steps)%FourRowPits + FourRowPits) % FourRowPits }
