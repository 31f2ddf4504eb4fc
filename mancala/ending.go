package mancala

import (
	"bytes"
	"hash/maphash"
)

// Ending says why a game is over. It is empty while play goes on. Later versions
// may add endings.
type Ending string

// The endings that the rules cause, in the order they are checked.
const (
	Majority   Ending = "majority"   // a store holds more than half of the seeds
	EmptyRow   Ending = "empty-row"  // a row is empty; with four rows, the front row of the side to move
	NoMove     Ending = "no-move"    // the side to move has no legal move
	Repetition Ending = "repetition" // the position has occurred before
	Limit      Ending = "limit"      // MaxMoves have been played
)

// The endings that the players or their clocks cause.
const (
	Resignation Ending = "resignation"
	Forfeit     Ending = "forfeit"
	Timeout     Ending = "timeout"
	Agreement   Ending = "agreement"   // each side takes its own row
	DrawAgreed  Ending = "draw-agreed" // a draw, whatever the stores hold
)

// ByPlayers reports whether the players or their clocks ended the game, and not the rules.
func (e Ending) ByPlayers() bool { return e == Agreement || e.Outright() }

// Outright reports whether the ending decides the winner regardless of the seeds in the stores.
func (e Ending) Outright() bool {
	return e == Resignation || e == Forfeit || e == Timeout || e == DrawAgreed
}

// Winner is the outcome of a game. It is empty while play goes on.
type Winner string

// The outcomes.
const (
	SouthWins Winner = "south"
	NorthWins Winner = "north"
	Draw      Winner = "draw"
)

// endIfOver checks whether the rules end the game in a new position, and if so sweeps the board.
// The game's own states must not include that position yet.
func (g *Game) endIfOver(t *workingPosition, movesPlayed int) Ending {
	o := &g.options
	if t.FourRows() {
		if loss := t.fourRows.loss(); loss != "" {
			return loss
		}
	}
	switch {
	case o.Majority && t.hasMajority():
		return Majority
	case o.EndOnEmptyRow && t.Row(South) == 0:
		o.sweepLeftovers(t, South)
		return EmptyRow
	case o.EndOnEmptyRow && t.Row(North) == 0:
		o.sweepLeftovers(t, North)
		return EmptyRow
	case !t.FourRows() && len(o.legal(t.Position)) == 0:
		o.sweepLeftovers(t, t.turn)
		return NoMove
	case g.hasOccurred(t.Position):
		o.sweepOnRepetition(t)
		return Repetition
	case movesPlayed >= MaxMoves:
		o.sweepOnRepetition(t)
		return Limit
	}
	return ""
}

func (p Position) hasMajority() bool { return 2*max(p.Store(South), p.Store(North)) > p.Total() }

func (g *Game) hasOccurred(p Position) bool {
	hash := hashOf(p)
	for at := 0; ; at++ {
		skipped := bytes.IndexByte(g.hashes[at:], hash)
		if skipped < 0 {
			return false
		}
		if at += skipped; g.states[at].position == p {
			return true
		}
	}
}

var hashSeed = maphash.MakeSeed()

func hashOf(p Position) byte {
	if p.FourRows() {
		return byte(maphash.Comparable(hashSeed, p.fourRows))
	}
	return byte(maphash.Comparable(hashSeed, p.twoRows))
}

func (o *Options) sweepLeftovers(t *workingPosition, out Side) {
	switch o.Leftovers {
	case LeftoversOwner:
		t.sweep(South, North)
	case LeftoversOpponent:
		t.sweep(out.Other(), out.Other())
	case LeftoversFinisher:
		t.sweep(out, out)
	case LeftoversSurrendered:
		t.sweepRow(out, out.Other())
	case LeftoversNobody:
	}
}

func (o *Options) sweepOnRepetition(t *workingPosition) {
	if o.SweepOnRepeat {
		t.sweep(South, North)
	}
}

func (t *workingPosition) sweep(southTo, northTo Side) {
	t.sweepRow(South, southTo)
	t.sweepRow(North, northTo)
}

func (t *workingPosition) sweepRow(side, to Side) {
	for pit := range t.Pits() {
		t.moveToStore(Sweep, side, pit, to)
	}
}
