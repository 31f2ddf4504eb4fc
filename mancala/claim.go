package mancala

import (
	"math"

	"github.com/sower/sower/internal/text/i18n"
)

// ClaimedPit is the count that stands for a claimed pit in [Rules.NewPosition] and
// [Position.Counts]. The notation writes it as X.
const ClaimedPit = math.MinInt16

// claimSeeds is what a last seed must leave in a pit to claim it.
const claimSeeds = 3

// ClaimBar says why a pit that was left with three seeds could not be claimed.
type ClaimBar string

// The reasons, in the order they are checked.
const (
	HasClaimed ClaimBar = "has-claimed" // a player claims once
	LastPit    ClaimBar = "last-pit"    // the last pit of a row is never claimed
	SameNumber ClaimBar = "same-number" // the opponent has claimed the pit of that number
)

// Claimed reports whether a pit has been claimed by the other side: a tuzdyk, in Toguz
// kumalak. Such a pit is always empty.
func (p Position) Claimed(side Side, pit int) bool { return pit >= 0 && int(p.claims[side]) == pit+1 }

// HasClaims reports whether any pit has been claimed.
func (p Position) HasClaims() bool { return p.claims != [2]uint8{} }

// claim marks a pit of one side's row as claimed by the other side. If that is not allowed, it
// returns the reason.
func (p *Position) claim(side Side, pit int) ClaimBar {
	switch {
	case p.claims[side] != 0:
		return HasClaimed
	case pit == p.Pits()-1:
		return LastPit
	case p.Claimed(side.Other(), pit):
		return SameNumber
	}
	p.claims[side] = uint8(pit + 1)
	return ""
}

// setUpClaim marks a claimed pit in a position that is being parsed, or returns why that claim is
// impossible.
func (r Rules) setUpClaim(p *Position, side Side, pit int) error {
	if !r.Options().Claims {
		return r.claimError()
	}
	if bar := p.claim(side, pit); bar != "" {
		return newError("claim-"+string(bar), i18n.Values{"pit": NewMove(side, pit), "number": pit + 1})
	}
	return nil
}

func (r Rules) claimError() *Error { return newError("claim-rules", i18n.Values{"rules": r.String()}) }

// collectFromClaimedPits sends the seeds that fell in claimed pits to the claimers' stores.
func (t *workingPosition) collectFromClaimedPits() {
	for _, claimer := range []Side{t.turn, t.turn.Other()} {
		if claim := t.claims[claimer.Other()]; claim != 0 {
			t.moveToStore(Collect, claimer.Other(), int(claim)-1, claimer)
		}
	}
}

// tryClaim claims the opponent's pit in which the last seed made three, or records why it cannot.
func (t *workingPosition) tryClaim(pit int) {
	opponent := t.turn.Other()
	if bar := t.claim(opponent, pit); bar != "" {
		t.record(Event{Kind: BarredClaim, Side: opponent, Pit: pit, Bar: bar})
		return
	}
	t.moveToStore(Claim, opponent, pit, t.turn)
}
