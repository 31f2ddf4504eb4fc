// Package packed is the move generator of the searches. It has two boards: [Narrow], which
// keeps each row in one machine word and sows by SWAR additions from a precomputed sowing
// table, and [Wide], a plain array for whatever does not fit.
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
	Gain     int16 // seeds that the move put in the mover's store
	Sweep    int16 // if Over, what the sweep gives the mover less what it gives the opponent
	Pit      uint8 // from 0 in sowing order
	Again    bool  // the mover moves next
	Over     bool  // the game ends by empty-row or no-move
}

// Children has room for the moves of any position.
type Children[P comparable] [mancala.MaxPits]Child[P]

// Capture is the capture option.
type Capture uint8

// The values of the capture option; Run stands for 1-2 and 2-3.
const (
	None Capture = iota
	Facing
	Both
	Always
	Run
)

// Traits are the rules in a form that is quick to test.
type Traits struct {
	Pits          int
	SownStore     bool // also means that no position can recur
	SkipOrigin    bool
	Relay         bool
	Capture       Capture
	RunFrom       int // a Run takes pits of this many seeds, or one more
	MustCross     bool
	MustFeed      bool
	VoidSlam      bool
	ForbidSlam    bool
	EndOnEmptyRow bool
	Majority      bool
	OwnerRepeats  bool // when a position recurs, each side takes its own row

	// What each seed left in the row of the player who is out, and in the other
	// row, is worth to the player who is out.
	outRowWorth, otherRowWorth int
}

// TraitsOf translates rules.
func TraitsOf(rules mancala.Rules) Traits {
	is := func(option, value string) bool { return rules.Option(option) == value }
	capture := rules.Option("capture")
	worth := map[string][2]int{
		"owner": {1, -1}, "opponent": {-1, -1}, "finisher": {1, 1}, "nobody": {0, 0}, "surrendered": {-1, 0},
	}[rules.Option("leftovers")]
	t := Traits{
		Pits:          rules.Pits(),
		SownStore:     is("store", "sown"),
		SkipOrigin:    is("origin", "skipped"),
		Relay:         is("relay", "yes"),
		Capture:       map[string]Capture{"facing": Facing, "both": Both, "always": Always, "1-2": Run, "2-3": Run}[capture],
		RunFrom:       map[string]int{"1-2": 1, "2-3": 2}[capture],
		MustCross:     is("must", "cross"),
		MustFeed:      is("must", "feed"),
		EndOnEmptyRow: is("end", "empty-row"),
		Majority:      is("majority", "yes"),
		outRowWorth:   worth[0],
		otherRowWorth: worth[1],
	}
	t.VoidSlam = t.Capture == Run && is("slam", "void")
	t.ForbidSlam = t.Capture == Run && is("slam", "forbidden")
	t.OwnerRepeats = !t.SownStore && is("repetition", "owner")
	return t
}

// SharesEverySeed reports whether every game ends with all its seeds in the
// stores, in which case a value has the parity of the seeds on the board.
func (t *Traits) SharesEverySeed() bool {
	return t.otherRowWorth != 0 && (t.SownStore || t.OwnerRepeats)
}

// MustReach reports whether a move is legal only if it reaches the opponent's row,
// when that holds so many seeds.
func (t *Traits) MustReach(opp int) bool { return t.MustCross || t.MustFeed && opp == 0 }

// Sweep returns the net gain of the side to move when the game ends by empty-row
// or no-move with so many seeds in its own row and in the opponent's.
func (t *Traits) Sweep(own, opp int) int {
	if t.EndOnEmptyRow && opp == 0 {
		return -t.otherRowWorth * own
	}
	return t.outRowWorth*own + t.otherRowWorth*opp
}

// Repeated is like [Traits.Sweep], for a position that has recurred.
func (t *Traits) Repeated(own, opp int) int {
	if t.OwnerRepeats {
		return own - opp
	}
	return 0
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
