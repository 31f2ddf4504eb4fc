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

// sowings are indexed by the place lifted and its seeds.
type sowings [NarrowSeeds + 1][Store]Sowing

// course is the options that decide where seeds fall.
type course struct {
	Pits                  int
	SownStore, SkipOrigin bool
}

// allSowings has the sowings of each course met so far. Making them takes as long as
// a short search.
var allSowings sync.Map

func sowingsFor(t *Traits) *sowings {
	key := course{t.Pits, t.SownStore, t.SkipOrigin}
	entry, found := allSowings.Load(key)
	if !found {
		entry, _ = allSowings.LoadOrStore(key, newSowings(key))
	}
	all, _ := entry.(*sowings)
	return all
}

func newSowings(t course) *sowings {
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
	all := new(sowings)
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
