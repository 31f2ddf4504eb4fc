package analysis

import (
	"encoding/json"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// Certainty says how much of a [Value] is proven.
type Certainty string

// The degrees of certainty.
const (
	Exact     Certainty = "exact"
	Bounded   Certainty = "bounds"   // a search has narrowed the bounds
	Estimated Certainty = "estimate" // the bounds only count the seeds on the board
)

// Value is a final difference of the stores. Lower and Upper are always proven.
//
// Under majority=yes the figures are those of a game that is played out, unless the move itself
// ends the game. Such a game has the same winner but another score, so Outcome is what counts.
//
// A four-row game has no margin. Its values have a Chance instead, and their JSON has no seeds or bounds.
type Value struct {
	Seeds     int       `json:"seeds,omitzero"`
	Certainty Certainty `json:"certainty"`
	Lower     int       `json:"lower,omitzero"`
	Upper     int       `json:"upper,omitzero"`
	// Outcome is set only under majority=yes and in a four-row game, once it is proven.
	Outcome solve.Outcome `json:"outcome,omitzero"`
	// Chance is the chance of winning, from 0 to 100 with a draw as 50. Only a proof gives 0 or 100.
	Chance *int `json:"chance,omitzero"`
	// WinIn is the most moves of their own that the winner needs. It is negative for a loss.
	WinIn int `json:"winIn,omitzero"`
}

// MarshalJSON writes all the figures of a margin, even those that are 0.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.Chance != nil {
		type fields Value
		return json.Marshal(fields(v))
	}
	return json.Marshal(struct {
		Seeds     int           `json:"seeds"`
		Certainty Certainty     `json:"certainty"`
		Lower     int           `json:"lower"`
		Upper     int           `json:"upper"`
		Outcome   solve.Outcome `json:"outcome,omitzero"`
	}{v.Seeds, v.Certainty, v.Lower, v.Upper, v.Outcome})
}

// newValue clamps an estimate to the proven bounds. plain is the trivial bounds, which need no
// search.
func newValue(estimate int, proven, plain solve.Bounds) Value {
	value := Value{Seeds: clamp(estimate, proven), Certainty: Bounded, Lower: proven.Lower, Upper: proven.Upper}
	if proven.Exact() {
		value.Certainty = Exact
	} else if proven == plain {
		value.Certainty = Estimated
	}
	return value
}

// finalValue is the value to a side of a game that is over.
func finalValue(game *mancala.Game, side mancala.Side) Value {
	if game.Rules().FourRows() {
		return finalChance(game.Winner(), side)
	}
	final := trivialBounds(game, side)
	return newValue(0, final, final)
}

func (v Value) provenOutcome() solve.Outcome {
	if v.Chance != nil {
		return v.Outcome
	}
	return solve.Bounds{Lower: v.Lower, Upper: v.Upper}.Outcome()
}

// under returns the value with its Outcome, if the rules stop at a majority.
func (v Value) under(rules mancala.Rules) Value {
	if rules.Options().Majority {
		v.Outcome = v.provenOutcome()
	}
	return v
}

// forSouth turns a side's value into South's.
func (v Value) forSouth(side mancala.Side) Value {
	if side == mancala.South {
		return v
	}
	return v.negated()
}

// negated turns a side's value into its opponent's.
func (v Value) negated() Value {
	if v.Chance != nil {
		return chanceValue(100-*v.Chance, v.Certainty == Exact, -v.WinIn)
	}
	if v.Seeds, v.Lower, v.Upper = -v.Seeds, -v.Upper, -v.Lower; v.Outcome != solve.Unknown {
		v.Outcome = v.provenOutcome()
	}
	return v
}

// standing is positive if the value's owner is ahead, and negative if they are behind.
func (v Value) standing() int {
	if v.Chance != nil {
		return *v.Chance - evenChance
	}
	return v.Seeds
}

// outlook tells the player to move in a sentence who their value favours.
func (v Value) outlook(lang i18n.Language) string {
	if v.Chance != nil {
		return v.chanceOutlook(lang)
	}
	kind, standing := "estimate", "ahead"
	if v.Certainty == Exact {
		kind = "exact"
	}
	if v.Seeds == 0 {
		return lang.Text("outlook.level." + kind)
	} else if v.Seeds < 0 {
		standing = "behind"
	}
	if v.Outcome != solve.Unknown {
		return lang.Text("outlook." + standing + ".proven")
	}
	return lang.Count("outlook."+standing+"."+kind, max(v.Seeds, -v.Seeds))
}

func clamp(seeds int, b solve.Bounds) int { return min(max(seeds, b.Lower), b.Upper) }

func intersect(a, b solve.Bounds) solve.Bounds {
	return solve.Bounds{Lower: max(a.Lower, b.Lower), Upper: min(a.Upper, b.Upper)}
}

// maxBounds bounds the greater of two values.
func maxBounds(a, b solve.Bounds) solve.Bounds {
	return solve.Bounds{Lower: max(a.Lower, b.Lower), Upper: max(a.Upper, b.Upper)}
}

// trivialBounds bounds a side's final lead by the seeds still on the board, with no search.
func trivialBounds(game *mancala.Game, side mancala.Side) solve.Bounds {
	position, left := game.Position(), 0
	if !game.Over() {
		left = seedsInPlay(position)
	}
	return solve.Bounds{Lower: position.Lead(side) - left, Upper: position.Lead(side) + left}
}
