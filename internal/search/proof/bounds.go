package proof

// Bounds hold a value: Lower <= value <= Upper.
type Bounds struct{ Lower, Upper int }

// Exact reports whether the bounds meet.
func (b Bounds) Exact() bool { return b.Lower == b.Upper }

// Decides reports whether the bounds tell if the value is at least threshold.
func (b Bounds) Decides(threshold int) bool { return b.Lower >= threshold || b.Upper < threshold }

// decidingBound returns the bound that decides a threshold.
func (b Bounds) decidingBound(threshold int) int {
	if b.Lower >= threshold {
		return b.Lower
	}
	return b.Upper
}

// Intersect returns the intersection of two bounds.
func (b Bounds) Intersect(other Bounds) Bounds {
	return Bounds{max(b.Lower, other.Lower), min(b.Upper, other.Upper)}
}

// After returns the bounds for the player who, with some gain, has moved to a position.
func (b Bounds) After(gain int, again bool) Bounds {
	if again {
		return Bounds{gain + b.Lower, gain + b.Upper}
	}
	return Bounds{gain - b.Upper, gain - b.Lower}
}

// trivialBounds holds for any position with the given number of seeds on the board.
func trivialBounds(seeds int) Bounds { return Bounds{-seeds, seeds} }

// boundOf returns what a null-window search proved by returning value.
func boundOf(value, threshold, seeds int) Bounds {
	if value >= threshold {
		return Bounds{value, seeds}
	}
	return Bounds{-seeds, value}
}

func (b Bounds) clamp(value int) int { return max(b.Lower, min(value, b.Upper)) }
