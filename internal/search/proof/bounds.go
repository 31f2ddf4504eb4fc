package proof

// Bounds hold a value: Lower <= value <= Upper.
type Bounds struct{ Lower, Upper int }

// Exact reports whether the bounds meet.
func (b Bounds) Exact() bool { return b.Lower == b.Upper }

// decides reports whether the bounds tell if the value is at least need.
func (b Bounds) decides(need int) bool { return b.Lower >= need || b.Upper < need }

// verdict returns the bound that decides.
func (b Bounds) verdict(need int) int {
	if b.Lower >= need {
		return b.Lower
	}
	return b.Upper
}

// Within returns what both bounds prove.
func (b Bounds) Within(other Bounds) Bounds {
	return Bounds{max(b.Lower, other.Lower), min(b.Upper, other.Upper)}
}

// After returns the bounds for the player who, with some gain, has moved to a position.
func (b Bounds) After(gain int, again bool) Bounds {
	if again {
		return Bounds{gain + b.Lower, gain + b.Upper}
	}
	return Bounds{gain - b.Upper, gain - b.Lower}
}

// anything is all that is known of a position with so many seeds on the board.
func anything(seeds int) Bounds { return Bounds{-seeds, seeds} }

// boundOf returns what a search for need proved by returning value.
func boundOf(value, need, seeds int) Bounds {
	if value >= need {
		return Bounds{value, seeds}
	}
	return Bounds{-seeds, value}
}

func (b Bounds) clamp(value int) int { return max(b.Lower, min(value, b.Upper)) }
