package mancala

import (
	"math"

	"github.com/sower/sower/internal/text/i18n"
)

// ClosedPit is the count that stands for a closed pit in [Rules.NewPosition] and
// [Position.Counts]. The notation writes it as C.
const ClosedPit = math.MinInt16 + 1

// HasRounds reports whether these rules can be played as a match of rounds, and so whether their
// positions may have closed pits. Those with relay sowing can, such as Congkak and Pallanguzhi.
func (r Rules) HasRounds() bool {
	o := r.Options()
	return o.Relay || o.RelayNext
}

// Closed reports whether a pit is out of play for this round. It is always empty, and sowing
// passes it by.
func (p Position) Closed(side Side, pit int) bool { return pit >= 0 && p.closed[side]>>pit&1 != 0 }

// HasClosedPits reports whether any pit is closed.
func (p Position) HasClosedPits() bool { return p.closed != [2]uint16{} }

// setUpClosed closes a pit in a position that is being parsed, or returns why that is impossible.
func (r Rules) setUpClosed(p *Position, side Side, pit int) error {
	if !r.HasRounds() {
		return r.closedError()
	}
	if p.closed[side] |= 1 << pit; p.closed[side] == 1<<p.pits-1 {
		return newError("closed-row", nil)
	}
	return nil
}

func (r Rules) closedError() *Error {
	return newError("closed-rules", i18n.Values{"rules": r.String()})
}

// NextRound returns the start of the round after one that began at start and finished at end.
// Each side refills its pits from its store and its row: backwards from the store if stores are
// sown, and otherwise from the first pit. The pits that it cannot fill are closed, and the other
// side begins.
//
// It returns false if the rules have no rounds, or if a side cannot fill one pit and so has lost
// the match.
func (r Rules) NextRound(start, end Position) (Position, bool) {
	if !r.HasRounds() || end.Pits() != r.Pits() || end.FourRows() {
		return Position{}, false
	}
	next := Position{twoRows: twoRows{pits: end.pits, turn: start.turn.Other()}}
	for _, side := range []Side{South, North} {
		owned := end.Store(side) + end.Row(side)
		filled := min(owned/r.Seeds(), r.Pits())
		if filled == 0 {
			return Position{}, false
		}
		next.stores[side] = int16(owned - filled*r.Seeds())
		for i := range r.Pits() {
			pit := i
			if r.Options().SownStore {
				pit = r.Pits() - 1 - i
			}
			if i < filled {
				next.rows[side][pit] = int16(r.Seeds())
			} else {
				next.closed[side] |= 1 << pit
			}
		}
	}
	return next, true
}
