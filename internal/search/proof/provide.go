package proof

import (
	"github.com/sower/sower/internal/search/endgame"
)

const (
	shareAbove = 9   // seeds above the table from which a move is worth claiming
	heldBytes  = 256 // at most, for a held verdict and its place in the map
)

// provide grows the table and the hash to suit the work so far and the slice to come.
// Nobody knows how long a proof will take, so each is kept in step with the search:
// neither can then cost much more than it saves.
func (s *session[P]) provide(slice uint64, seeds int) {
	nodes := s.nodes.Load() + slice
	room := s.Memory
	if s.cyclic {
		s.mostHeld = int(room / 8 / heldBytes / int64(s.Threads))
		room -= room / 8
	}
	s.shareFrom = shareAbove
	if s.tabled {
		if s.Lent == nil {
			s.growTable(s.spent+nodes, min(seeds, s.TableSeeds), min(room*2/3, room-s.space.hashBytes()-int64(len(s.notes.block.Bytes))))
			room -= s.table.Memory()
		}
		s.shareFrom += s.table.Seeds()
	}
	if s.Threads == 1 {
		s.shareFrom = never
	}
	// Most entries are never read again, and fresh memory is slow to touch.
	hashBytesPerNode := int64(3)
	if s.cyclic { // each attempt goes over the last, and the notes take half as much again
		hashBytesPerNode, room = 8, room*2/3
	}
	if want := int64(nodes) * hashBytesPerNode; want > s.space.hashBytes() {
		s.space.growHash(min(room, 2*want))
	}
	if s.cyclic && s.err == nil {
		s.err = s.notes.resize(s.space.hashBytes() / 2)
	}
}

// cellsPerNode is how many cells to build for each node searched. It follows the speed
// of building, which differs widely between rules.
func (s *session[P]) cellsPerNode() float64 {
	switch t := &s.traits; {
	case t.OwnerRepeats: // the table only guides the search
		return 0.5
	case t.Relay || t.ForbidSlam:
		return 3
	case !t.SownStore && !t.MustCross: // long quiet play, so many sweeps
		return 5
	case !t.SownStore:
		return 20
	}
	return 45
}

func (s *session[P]) growTable(nodes uint64, most int, room int64) {
	var err error
	if s.affordableSeeds(nodes, most, room) > s.table.Seeds() {
		err = s.table.DropDamaged(s.ctx) // first, as what it drops would have to be built too
	}
	if err == nil {
		s.tableSeeds = s.affordableSeeds(nodes, most, room)
		err = s.table.Grow(s.ctx, s.tableSeeds, endgame.Work{Threads: s.Threads, Progress: func(int, float64) { s.showProgress() }})
	}
	if s.tableSeeds = s.table.Seeds(); s.ctx.Err() == nil {
		s.err = err
	}
}

// affordableSeeds returns the last layer that the search so far has paid for, and that fits.
func (s *session[P]) affordableSeeds(nodes uint64, most int, room int64) int {
	pits, seeds := s.traits.Pits, s.table.Seeds()
	mapped := endgame.Size(pits, seeds) - s.table.Memory()
	for ; seeds < most; seeds++ {
		size := endgame.Size(pits, seeds+1) - mapped
		if float64(size) > s.cellsPerNode()*float64(nodes) || size+endgame.Scratch(pits, seeds+1, s.Threads, s.cyclic) > room {
			break
		}
	}
	return seeds
}
