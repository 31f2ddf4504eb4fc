package packed

import "sync"

// Sowing is the effect of lifting a pit and scattering its seeds.
type Sowing struct {
	Own, Opp Row // to add to the rows; the lifted seeds are subtracted already
	// If the last seed falls in the mover's row: a row of that seed alone, and a mask
	// of the opponent's slot that faces it.
	lastSeed, facing Row
	Banked           uint8
	Last             uint8 // where the last seed falls: a slot of the mover's, OppSlots + a slot, or Store
	Crosses          bool  // a seed falls in the opponent's row
}

// The places where a last seed can fall, besides the mover's own slots.
const (
	OppSlots = NarrowPits
	Store    = 2 * NarrowPits
)

// sowingTable has every sowing, by the number of seeds and the place lifted.
type sowingTable [NarrowSeeds + 1][Store]Sowing

// routeRules are the options that decide where seeds fall.
type routeRules struct {
	Pits                  int
	SownStore, SkipOrigin bool
}

// sowingTables caches a sowingTable for each routeRules, since making one takes as long as
// a short search.
var sowingTables sync.Map

func sowingTableFor(t *Traits) *sowingTable {
	key := routeRules{t.Pits, t.SownStore, t.SkipOrigin}
	entry, found := sowingTables.Load(key)
	if !found {
		entry, _ = sowingTables.LoadOrStore(key, newSowingTable(key))
	}
	all, _ := entry.(*sowingTable)
	return all
}

func newSowingTable(t routeRules) *sowingTable {
	var route []int
	for slot := t.Pits - 1; slot >= 0; slot-- {
		route = append(route, slot)
	}
	if t.SownStore {
		route = append(route, Store)
	}
	for slot := t.Pits - 1; slot >= 0; slot-- {
		route = append(route, OppSlots+slot)
	}
	all := new(sowingTable)
	for start, origin := range route {
		if origin == Store {
			continue
		}
		var s Sowing
		at := start
		for seeds := 1; seeds <= NarrowSeeds; seeds++ {
			if at = (at + 1) % len(route); at == start && t.SkipOrigin {
				at = (at + 1) % len(route)
			}
			s.Last = uint8(route[at])
			s.Crosses = s.Crosses || s.Last >= OppSlots && s.Last < Store
			if s.lastSeed, s.facing = 0, 0; s.Last < OppSlots {
				s.lastSeed, s.facing = Seed(route[at]), 0xff*Seed(t.Pits-1-route[at])
			}
			s.add(origin, -1)
			s.add(route[at], 1)
			all[seeds][origin] = s
		}
	}
	return all
}

func (s *Sowing) add(place, seeds int) {
	switch {
	case place == Store:
		s.Banked += uint8(seeds)
	case place >= OppSlots:
		s.Opp += Row(seeds) * Seed(place-OppSlots)
	default:
		s.Own += Row(seeds) * Seed(place)
	}
}
