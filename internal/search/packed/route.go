package packed

import (
	"sync"

	"github.com/sower/sower/mancala"
)

// routeRules are the options that decide where seeds fall. The stops of a route are the
// mover's pits in sowing order, the store if it is sown, and the opponent's pits.
type routeRules struct {
	Pits                              int
	SownStore, SkipOrigin, KeepOrigin bool
}

func (t *Traits) routeRules() routeRules {
	return routeRules{t.Pits, t.SownStore, t.SkipOrigin, t.KeepOrigin}
}

func (r routeRules) stops() int {
	if r.SownStore {
		return 2*r.Pits + 1
	}
	return 2 * r.Pits
}

// scatter returns how many of the seeds lifted at one stop fall at each, and where the last falls.
func (r routeRules) scatter(start, seeds int) (dropped [2*mancala.MaxPits + 1]int, last int) {
	first, lap := start+1, r.stops()
	if r.KeepOrigin && seeds > 1 {
		first = start
	} else if r.SkipOrigin {
		lap--
	}
	for step := range min(lap, seeds) {
		dropped[(first+step)%r.stops()] = (seeds - step + lap - 1) / lap
	}
	return dropped, (first + (seeds-1)%lap) % r.stops()
}

// cached keeps a sowing table for each route, since making one takes as long as a short search.
func cached[T any](tables *sync.Map, route routeRules, create func(routeRules) *T) *T {
	entry, found := tables.Load(route)
	if !found {
		entry, _ = tables.LoadOrStore(route, create(route))
	}
	table, _ := entry.(*T)
	return table
}
