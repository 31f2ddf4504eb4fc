package packed

import "github.com/sower/sower/mancala"

// FacingCapture is what a last seed takes when it is alone in one of the mover's pits.
type FacingCapture uint8

// The facing captures, named as in the capture option.
const (
	NoFacing FacingCapture = iota
	Facing
	Both
	Always
)

// Traits are the rules in a form that is quick to test.
type Traits struct {
	Pits       int
	SownStore  bool
	SkipOrigin bool
	KeepOrigin bool
	Relay      bool
	captures
	Claims        bool
	MustCross     bool
	MustFeed      bool
	VoidSlam      bool
	ForbidSlam    bool
	EndOnEmptyRow bool
	Majority      bool
	Recurs        bool // a position can come up again
	OwnerRepeats  bool // and each side then takes its own row

	// What each seed left in the row of the player who is out, and in the other
	// row, is worth to the player who is out.
	outRowWorth, otherRowWorth int
}

// captures are the parts of the capture option.
type captures struct {
	Facing    FacingCapture
	RunFrom   int  // unless 0, a run of the opponent's pits with this many seeds or one more is taken
	TakesEven bool // an opponent's pit with an even count is taken
}

var capturesByOption = map[string]captures{
	"none": {}, "facing": {Facing: Facing}, "both": {Facing: Both}, "always": {Facing: Always},
	"1-2": {RunFrom: 1}, "2-3": {RunFrom: 2}, "even": {TakesEven: true}, "both-even": {Facing: Both, TakesEven: true},
}

var worthByLeftovers = map[string][2]int{
	"owner": {1, -1}, "opponent": {-1, -1}, "finisher": {1, 1}, "nobody": {0, 0}, "surrendered": {-1, 0},
}

// meaning panics on a value that package mancala has and this one lacks, which would
// otherwise be searched as another game. A test tries every value.
func meaning[T any](meanings map[string]T, rules mancala.Rules, option string) T {
	found, ok := meanings[rules.Option(option)]
	if !ok {
		panic("packed: no meaning for " + option + "=" + rules.Option(option))
	}
	return found
}

// TraitsOf translates rules.
func TraitsOf(rules mancala.Rules) Traits {
	is := func(option, value string) bool { return rules.Option(option) == value }
	worth := meaning(worthByLeftovers, rules, "leftovers")
	t := Traits{
		Pits:          rules.Pits(),
		SownStore:     is("store", "sown"),
		SkipOrigin:    is("origin", "skipped"),
		KeepOrigin:    is("origin", "kept"),
		Relay:         is("relay", "yes"),
		captures:      meaning(capturesByOption, rules, "capture"),
		Claims:        is("claim", "yes"),
		MustCross:     is("must", "cross"),
		MustFeed:      is("must", "feed"),
		EndOnEmptyRow: is("end", "empty-row"),
		Majority:      is("majority", "yes"),
		Recurs:        is("store", "unsown"), // a sown store takes a seed from whatever passes it
		outRowWorth:   worth[0],
		otherRowWorth: worth[1],
	}
	t.VoidSlam = t.RunFrom > 0 && is("slam", "void")
	t.ForbidSlam = t.RunFrom > 0 && is("slam", "forbidden")
	t.OwnerRepeats = t.Recurs && is("repetition", "owner")
	return t
}

// From returns the traits of the play that can follow a position. For a position to recur
// seeds must go all the way round, and a claimed pit takes one from whatever passes it.
func (t *Traits) From(position mancala.Position) Traits {
	after := *t
	if position.HasClaims() {
		after.Recurs, after.OwnerRepeats = false, false
	}
	return after
}

// FitsNarrow reports whether a [Narrow] board can play the rules.
func (t *Traits) FitsNarrow() bool { return t.Pits <= NarrowPits && !t.Claims }

// TakesOpposite reports whether a last seed in the opponent's row can capture.
func (t *Traits) TakesOpposite() bool { return t.RunFrom > 0 || t.TakesEven }

// SharesEverySeed reports whether every game ends with all its seeds in the
// stores, in which case a value has the parity of the seeds on the board.
func (t *Traits) SharesEverySeed() bool {
	return t.otherRowWorth != 0 && (!t.Recurs || t.OwnerRepeats)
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
