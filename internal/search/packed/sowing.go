package packed

import "sync"

// Sowing is the effect of lifting a pit and scattering its seeds.
type Sowing struct {
	Own, Opp Row // to add to the rows; the lifted seeds are subtracted already
	// If the last seed falls in the mover's row: a row of that seed alone, and a mask
	// of the opponent's slot that faces it.
	lastSeed, facing Row
	lastOpposite     Row // if it falls in the opponent's row, a row of that seed alone
	Banked           uint8
	Last             uint8 // where the last seed falls: a slot of the mover's, OppSlots + a slot, or Store
	Following        uint8 // with an unsown store, the place after that
	Crosses          bool  // a seed falls in the opponent's row
}

// The places where a last seed can fall, besides the mover's own slots.
const (
	OppSlots = NarrowPits
	Store    = 2 * NarrowPits
)

// sowingTable has every sowing, by the number of seeds and the place lifted.
type sowingTable [NarrowSeeds + 1][Store]Sowing

var sowingTables sync.Map // of *sowingTable, by routeRules

func newSowingTable(r routeRules) *sowingTable {
	var places []int // by stop
	for slot := r.Pits - 1; slot >= 0; slot-- {
		places = append(places, slot)
	}
	if r.SownStore {
		places = append(places, Store)
	}
	for slot := r.Pits - 1; slot >= 0; slot-- {
		places = append(places, OppSlots+slot)
	}
	all := new(sowingTable)
	for start, origin := range places {
		for seeds := 1; seeds <= NarrowSeeds && origin != Store; seeds++ {
			s := &all[seeds][origin]
			dropped, last := r.scatter(start, seeds)
			s.add(origin, -seeds)
			for stop, place := range places {
				s.add(place, dropped[stop])
				s.Crosses = s.Crosses || dropped[stop] > 0 && place >= OppSlots && place < Store
			}
			s.Following = uint8(places[(last+1)%len(places)])
			if s.Last = uint8(places[last]); s.Last < OppSlots {
				s.lastSeed, s.facing = Seed(places[last]), 0xff*Seed(r.Pits-1-places[last])
			} else if s.Last != Store {
				s.lastOpposite = Seed(places[last] - OppSlots)
			}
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
