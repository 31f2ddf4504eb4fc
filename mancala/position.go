package mancala

import (
	"math/rand/v2"
	"strconv"

	"github.com/sower/sower/internal/text/i18n"
)

// Side is one of the two players.
type Side uint8

// South moves first from the usual start.
const (
	South Side = iota
	North
)

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// String returns "south" or "north".
func (s Side) String() string {
	if s == South {
		return "south"
	}
	return "north"
}

// Position is the seeds in every pit and store, and the side to move. It comes from
// [Rules] or a [Game]. Positions can be compared with == and used as map keys.
type Position struct {
	twoRows
	fourRows fourRowBoard // if set, twoRows has only the pits and the turn
}

type twoRows struct {
	rows   [2][MaxPits]int16
	stores [2]int16
	claims [2]uint8  // for each row, 1 + the pit that the other side has claimed, or 0
	closed [2]uint16 // for each row, a bit for each closed pit
	pits   uint8
	turn   Side
}

// Start returns the usual starting position.
func (r Rules) Start() Position {
	if r.FourRows() {
		return positionOf(r.fourRows().start)
	}
	p := Position{twoRows: twoRows{pits: uint8(r.Pits())}}
	for pit := range p.Pits() {
		p.rows[South][pit] = int16(r.Seeds())
	}
	p.rows[North] = p.rows[South]
	return p
}

// ShuffledStart returns a start with the usual number of seeds spread at random.
// To be fair it is the same for both rows, and leaves no pit empty unless there
// is only one seed a pit. A game from it is not over at once. A four-row game
// has only its usual start.
func (r Rules) ShuffledStart(random *rand.Rand) Position {
	if r.FourRows() {
		return r.Start()
	}
	for range 1000 {
		if p := r.shuffled(random); !startGame(r, p).Over() {
			return p
		}
	}
	return r.Start()
}

func (r Rules) shuffled(random *rand.Rand) Position {
	p := r.Start()
	row := p.rows[South][:p.pits]
	kept := min(r.Seeds()-1, 1)
	for pit := range row {
		row[pit] = int16(kept)
	}
	for range len(row) * (r.Seeds() - kept) {
		row[random.IntN(len(row))]++
	}
	p.rows[North] = p.rows[South]
	return p
}

// NewPosition makes a position from counts in the order of the notation: South's
// pits, North's pits, South's store and North's store. A pit may be [ClaimedPit] or
// [ClosedPit]. Counts do not give all of a four-row position, so use [Rules.ParsePosition] for one.
func (r Rules) NewPosition(counts []int, turn Side) (Position, error) {
	if r.FourRows() {
		return Position{}, newError("bao-position-length", i18n.Values{"found": len(counts), "wanted": baoFields})
	}
	pits := r.Pits()
	if len(counts) != 2*pits+2 {
		return Position{}, r.lengthError(len(counts))
	}
	p := Position{twoRows: twoRows{pits: uint8(pits)}}.WithTurn(turn)
	total := 0
	for i, count := range counts {
		if count == ClaimedPit {
			if i >= 2*pits {
				return Position{}, newError("claim-store", nil)
			}
			if err := r.setUpClaim(&p, Side(i/pits), i%pits); err != nil {
				return Position{}, err
			}
			continue
		}
		if count == ClosedPit {
			if i >= 2*pits {
				return Position{}, r.numberError("C")
			}
			if err := r.setUpClosed(&p, Side(i/pits), i%pits); err != nil {
				return Position{}, err
			}
			continue
		}
		if count < 0 {
			return Position{}, r.numberError(strconv.Itoa(count))
		}
		if count > MaxTotalSeeds-total {
			return Position{}, newError("too-many-seeds", i18n.Values{"max": MaxTotalSeeds})
		}
		total += count
		if i < 2*pits {
			p.rows[i/pits][i%pits] = int16(count)
		} else {
			p.stores[i-2*pits] = int16(count)
		}
	}
	return p, nil
}

func (r Rules) numberError(text string) *Error {
	return newError("position-number", i18n.Values{"text": i18n.Quote(text), "example": r.Start().String()})
}

func (r Rules) lengthError(count int) *Error {
	return newError("position-length", i18n.Values{
		"count": count, "rules": r.String(), "pits": 2 * r.Pits(), "example": r.Start().String(),
	})
}

// Pits returns the number of pits a side.
func (p Position) Pits() int { return int(p.pits) }

// Seeds returns the seeds in a pit, counted from 0 in sowing order, or as [RowPits] describes.
func (p Position) Seeds(side Side, pit int) int {
	if p.FourRows() {
		return p.fourRows.pit(side, pit).seeds
	}
	return int(p.rows[side][pit])
}

// Row returns the sum of the seeds in the pits of one side.
func (p Position) Row(side Side) int {
	sum := 0
	for pit := range p.Pits() {
		sum += p.Seeds(side, pit)
	}
	return sum
}

// Store returns the seeds in a store.
func (p Position) Store(side Side) int { return int(p.stores[side]) }

// Lead returns one side's store minus the other's. A four-row game has no stores, so there it
// compares the seeds on each side, reserves included, which do not decide who wins.
func (p Position) Lead(side Side) int {
	other := side.Other()
	if p.FourRows() {
		return p.Row(side) + p.Reserve(side) - p.Row(other) - p.Reserve(other)
	}
	return p.Store(side) - p.Store(other)
}

// Total returns all the seeds, stores and reserves included.
func (p Position) Total() int {
	return p.Row(South) + p.Row(North) + p.Store(South) + p.Store(North) + p.Reserve(South) + p.Reserve(North)
}

// Turn returns the side to move.
func (p Position) Turn() Side { return p.turn }

// WithTurn returns the same seeds with the given side to move.
func (p Position) WithTurn(side Side) Position {
	if p.turn = min(side, North); p.FourRows() {
		p.fourRows = p.fourRows.withTurn(p.turn)
	}
	return p
}

// Counts returns what [Rules.NewPosition] makes the position from. In a four-row game the
// reserves stand in place of the stores.
func (p Position) Counts() []int {
	counts := make([]int, 0, 2*p.Pits()+2)
	for _, side := range []Side{South, North} {
		for pit := range p.Pits() {
			switch {
			case p.Claimed(side, pit):
				counts = append(counts, ClaimedPit)
			case p.Closed(side, pit):
				counts = append(counts, ClosedPit)
			default:
				counts = append(counts, p.Seeds(side, pit))
			}
		}
	}
	return append(counts, p.Store(South)+p.Reserve(South), p.Store(North)+p.Reserve(North))
}

// String returns the position in notation.
func (p Position) String() string {
	if p.FourRows() {
		return p.fourRows.String()
	}
	var text []byte
	for _, count := range p.Counts() {
		switch count {
		case ClaimedPit:
			text = append(text, "X-"...)
		case ClosedPit:
			text = append(text, "C-"...)
		default:
			text = append(strconv.AppendInt(text, int64(count), 10), '-')
		}
	}
	return string(append(text, "SN"[p.turn]))
}
