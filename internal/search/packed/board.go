// Package packed is the move generator of the searches. It has three boards: [Narrow], which
// keeps each row in one machine word and sows by SWAR additions from a precomputed sowing
// table; [Toguz], which does the same for nine pits and claims; and [Wide], a plain array
// for whatever fits neither, such as a position with closed pits.
//
// A position here is seen from the side to move and has no stores, so that it can
// be a key. A search keeps the score itself, from the gain of each move. Majority
// and repetition need the stores and the history, and are the search's job too.
package packed

import "github.com/sower/sower/mancala"

// Board makes moves on positions of type P. A search that is generic over P pays
// for one indirect call a node, so that call does all of a node's work.
type Board[P comparable] interface {
	// Load converts a position, which must fit the board.
	Load(position mancala.Position) P
	// Expand lists the legal moves of a position that is not over, nearest the
	// store first, and returns how many there are.
	Expand(position P, children *Children[P]) int
	// RowSums returns the seeds in the mover's row and in the opponent's.
	RowSums(position P) (own, opp int)
}

// Child is a move and where it leads.
type Child[P comparable] struct {
	Position P     // as seen by whoever moves next
	Gain     int16 // seeds that the move put in the mover's store, less those in the opponent's
	Banked   int16 // seeds that it put in either store; more than Gain only by a claimed pit or fours=owner
	Sweep    int16 // if Over, what the sweep gives the mover less what it gives the opponent
	Pit      uint8 // from 0 in sowing order
	Again    bool  // the mover moves next
	Over     bool  // the game ends by empty-row or no-move
}

// Shares returns the seeds that the move put in the mover's store and in the opponent's.
func (c *Child[P]) Shares() (own, opp int) { return int(c.Banked+c.Gain) / 2, int(c.Banked-c.Gain) / 2 }

// Threshold converts a threshold for this move into one for the position that it leads to. If the
// mover moves again, the move reaches its threshold when that position does. Otherwise it does so
// when that position does not.
func (c *Child[P]) Threshold(threshold int) int {
	if c.Again {
		return threshold - int(c.Gain)
	}
	return int(c.Gain) - threshold + 1
}

// Children has room for the moves of any position.
type Children[P comparable] [mancala.MaxPits]Child[P]

// Kind names a board.
type Kind uint8

// The boards.
const (
	NarrowKind Kind = iota
	ToguzKind
	WideKind
)

// KindFor returns the fastest board that holds a position and all that can follow it.
func KindFor(rules mancala.Rules, position mancala.Position) Kind {
	switch t := TraitsOf(rules); {
	case position.Row(mancala.South)+position.Row(mancala.North) > NarrowSeeds, position.HasClosedPits():
		return WideKind
	case t.FitsNarrow():
		return NarrowKind
	case t.Pits <= ToguzPits && t.Even && t.Facing == mancala.FacingNone && !t.SownStore && !t.MustCross && !t.MustFeed && !t.LapByLap():
		return ToguzKind
	}
	return WideKind
}

// markOver marks a child as the end of the game, given the row sums of its position.
func markOver[P comparable](child *Child[P], t *Traits, own, opp int) {
	child.Over = true
	child.Sweep = int16(t.Sweep(own, opp))
	if !child.Again {
		child.Sweep = -child.Sweep
	}
}

// withoutSlams drops the moves whose bit is set in slams, unless that is all of them.
func withoutSlams[P comparable](children *Children[P], count int, slams uint) int {
	if slams == 1<<count-1 {
		return count
	}
	kept := 0
	for i := range count {
		if slams>>i&1 == 0 {
			children[kept] = children[i]
			kept++
		}
	}
	return kept
}
