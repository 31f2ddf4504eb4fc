package mancala

// Equal reports whether two rules have the same value for every option. They are then the
// same game whatever their names, as "awari:capture=both" and "kalah" are.
func (r Rules) Equal(other Rules) bool {
	for opt := range optionCount {
		if r.get(opt) != other.get(opt) {
			return false
		}
	}
	return true
}

// Simplified returns equal rules under the name that needs the fewest options, so
// "awari:capture=both,seeds=6" gives "kalah:seeds=6". On a tie the name stays as it is.
func (r Rules) Simplified() Rules {
	best := r
	for _, renamed := range Games() {
		if best.changedOptions() == 0 {
			break
		}
		for opt := range optionCount {
			renamed.setValue(opt, r.get(opt))
		}
		if renamed.changedOptions() < best.changedOptions() {
			best = renamed
		}
	}
	return best
}

func (r Rules) changedOptions() (count int) {
	for _, index := range r.changed {
		if index != 0 {
			count++
		}
	}
	return count
}
