package packed

import "github.com/sower/sower/mancala"

// Traits are [mancala.Options] as the flags that the searches test. An option that can have no
// effect is left unset, so rules that play alike have equal traits.
type Traits struct {
	Pits       int
	SownStore  bool
	SkipOrigin bool
	KeepOrigin bool
	Relay      bool
	RelayNext  bool
	mancala.CaptureRule
	Fours         mancala.FoursRule
	Claims        bool
	MustCross     bool
	MustFeed      bool
	VoidSlam      bool
	ForbidSlam    bool
	EndOnEmptyRow bool
	Majority      bool
	CanRepeat     bool // a position can come up again
	PathDependent bool // and each side then takes its own row, so a value can depend on earlier moves

	// What each seed left in the row of the player who is out, and in the other
	// row, is worth to the player who is out.
	outRowWorth, otherRowWorth int
}

// leftoversWorth returns the outRowWorth and the otherRowWorth of [Traits]. It panics on a rule
// that package mancala has and this one lacks, which would otherwise be searched as another
// game. A test tries every value.
func leftoversWorth(rule mancala.LeftoversRule) (outRow, otherRow int) {
	switch rule {
	case mancala.LeftoversOwner:
		return 1, -1
	case mancala.LeftoversOpponent:
		return -1, -1
	case mancala.LeftoversFinisher:
		return 1, 1
	case mancala.LeftoversNobody:
		return 0, 0
	case mancala.LeftoversSurrendered:
		return -1, 0
	}
	panic("packed: unknown value of the leftovers option")
}

// TraitsOf returns the traits of the given rules.
func TraitsOf(rules mancala.Rules) Traits {
	o := rules.Options()
	t := Traits{
		Pits:          o.Pits,
		SownStore:     o.SownStore,
		SkipOrigin:    o.Origin == mancala.OriginSkipped,
		KeepOrigin:    o.Origin == mancala.OriginKept,
		Relay:         o.Relay,
		RelayNext:     o.RelayNext,
		CaptureRule:   o.Capture,
		Fours:         o.Fours,
		Claims:        o.Claims,
		MustCross:     o.Must == mancala.MustCross,
		MustFeed:      o.Must == mancala.MustFeed,
		VoidSlam:      o.Capture.RunFrom > 0 && o.Slam == mancala.SlamVoid,
		ForbidSlam:    o.Capture.RunFrom > 0 && o.Slam == mancala.SlamForbidden,
		EndOnEmptyRow: o.EndOnEmptyRow,
		Majority:      o.Majority,
		CanRepeat:     o.CanRepeat(),
		PathDependent: o.PathDependent(),
	}
	t.outRowWorth, t.otherRowWorth = leftoversWorth(o.Leftovers)
	return t
}

// ForPosition returns the traits of the play that can follow a position. For a position to recur
// seeds must go all the way round, and a claimed pit takes one from whatever passes it.
func (t *Traits) ForPosition(position mancala.Position) Traits {
	after := *t
	if position.HasClaims() {
		after.CanRepeat, after.PathDependent = false, false
	}
	return after
}

// FitsNarrow reports whether a [Narrow] board can play the rules.
func (t *Traits) FitsNarrow() bool { return t.Pits <= NarrowPits && !t.Claims }

// LapByLap reports whether each lap of a move can depend on both rows, or take seeds from either,
// as under relay=next and fours. Shortcuts that follow one row at a time do not hold then.
func (t *Traits) LapByLap() bool { return t.RelayNext || t.Fours != mancala.FoursNo }

// Relays reports whether a move can lift more than one pit. Only such rules have closed pits.
func (t *Traits) Relays() bool { return t.Relay || t.RelayNext }

// CapturesInOpponentRow reports whether a last seed in the opponent's row can capture.
func (t *Traits) CapturesInOpponentRow() bool { return t.RunFrom > 0 || t.Even }

// AwardsEverySeed reports whether every game ends with all its seeds in the
// stores, in which case a value has the parity of the seeds on the board.
func (t *Traits) AwardsEverySeed() bool {
	return t.otherRowWorth != 0 && (!t.CanRepeat || t.PathDependent)
}

// MustReachOpponent reports whether a move is legal only if it reaches the opponent's row, when
// that holds the given number of seeds.
func (t *Traits) MustReachOpponent(opp int) bool { return t.MustCross || t.MustFeed && opp == 0 }

// Sweep returns the net gain of the side to move when the game ends by empty-row or no-move with
// the given number of seeds in its own row and in the opponent's.
func (t *Traits) Sweep(own, opp int) int {
	if t.EndOnEmptyRow && opp == 0 {
		return -t.otherRowWorth * own
	}
	return t.outRowWorth*own + t.otherRowWorth*opp
}

// RepetitionGain is like [Traits.Sweep], for a game that ends by repetition.
func (t *Traits) RepetitionGain(own, opp int) int {
	if t.PathDependent {
		return own - opp
	}
	return 0
}
