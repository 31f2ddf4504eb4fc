package mancala

import (
	"github.com/sower/sower/internal/order"
)

// Equal reports whether two rules have the same value for every option. They are then the
// same game whatever their names, as "awari:capture=both" and "kalah" are.
func (r Rules) Equal(other Rules) bool { return r.Options() == other.Options() }

// Simplified returns equal rules under the name that needs the fewest options, so
// "awari:capture=both,seeds=6" gives "kalah:seeds=6". On a tie the name stays as it is, so
// equal rules can still differ afterwards: use [Rules.Options] as the key of a map.
func (r Rules) Simplified() Rules {
	if r == r.Base() {
		return r
	}
	return r.Equivalents()[0]
}

// Equivalents returns equal rules under the name of each of the [Games] that can have them, those that need the
// fewest options first. Use it to find what may be stored under any of those names.
func (r Rules) Equivalents() []Rules {
	all := append(make([]Rules, 0, len(presets)), r)
	for _, renamed := range Games() {
		if renamed.preset != r.preset && !renamed.FourRows() && !r.FourRows() {
			for opt := range optionCount {
				renamed.choose(opt, r.chosen(opt))
			}
			all = append(all, renamed)
		}
	}
	order.Stable(all, func(a, b Rules) int { return a.changedOptions() - b.changedOptions() })
	return all
}

func (r Rules) changedOptions() (count int) {
	for _, index := range r.changed {
		if index != 0 {
			count++
		}
	}
	return count
}
