// Package bao is the plain rules of Bao la Kiswahili and of Kujifunza, its form for beginners,
// as docs/internals/bao.md gives them. It is written to be read, and not for speed.
package bao

import (
	"slices"

	"github.com/sower/sower/mancala"
)

// Rules is one of the two games.
type Rules string

// The games.
const (
	Bao       Rules = "bao"
	Kujifunza Rules = "kujifunza"
)

const (
	rowPits      = 8
	ringPits     = 2 * rowPits
	house        = 4 // its place in the ring
	workingSeeds = 6 // the fewest with which a house works
	firstReserve = 22
	totalSeeds   = 64
)

// half is one player's part of a position.
type half struct {
	// ring is the front row from the owner's left, and then the back row from their right.
	ring      [ringPits]uint8
	reserve   uint8
	ownsHouse bool
}

func (h *half) houseWorks() bool { return h.ownsHouse && h.ring[house] >= workingSeeds }

// frontPitsWith counts those that have so many seeds or more.
func (h *half) frontPitsWith(seeds uint8) (pits int) {
	for _, held := range h.ring[:rowPits] {
		if held >= seeds {
			pits++
		}
	}
	return pits
}

// lift empties a pit, and returns its seeds.
func (h *half) lift(at int) int {
	seeds := int(h.ring[at])
	h.ring[at], h.ownsHouse = 0, h.ownsHouse && at != house
	return seeds
}

// Position is a value, which == compares.
type Position struct {
	halves [2]half
	turn   mancala.Side
	// blocked is the number of a front pit of the side to move, or 0.
	blocked uint8
}

// Start returns the position in which a game begins.
func (r Rules) Start() Position {
	h := half{ring: [ringPits]uint8{house: workingSeeds, house + 1: 2, house + 2: 2}, reserve: firstReserve, ownsHouse: true}
	if r == Kujifunza {
		h = half{ring: [ringPits]uint8(slices.Repeat([]uint8{2}, ringPits))}
	}
	return Position{halves: [2]half{h, h}}
}

// Turn returns the side to move.
func (p Position) Turn() mancala.Side { return p.turn }

func (p *Position) mover() *half    { return &p.halves[p.turn] }
func (p *Position) opponent() *half { return &p.halves[p.turn.Other()] }

func (p *Position) isBlocked(at int) bool { return int(p.blocked) == at+1 }

// facing returns the opponent's pit across from a front pit.
func facing(at int) int { return rowPits - 1 - at }

// facesSeeds reports whether one of the mover's pits is a front pit across from an occupied one.
func (p *Position) facesSeeds(at int) bool { return at < rowPits && p.opponent().ring[facing(at)] > 0 }

// inRing turns a pit's place in the notation, where both rows run from the left, into its place in the ring, and back.
func inRing(pit int) int {
	if pit < rowPits {
		return pit
	}
	return ringPits + rowPits - 1 - pit
}

// along returns the place in the ring that is so many steps on, or back.
func along(at, steps int) int { return ((at+steps)%ringPits + ringPits) % ringPits }
