package proof

import (
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/endgame"
)

const (
	shareAbove   = 9   // seeds above the endgame table from which a move is worth claiming
	pendingBytes = 256 // at most, for a pending result and its place in the map

	enoughForAnyTable = 1 << 60 // nodes
)

// growTables grows the endgame and transposition tables in proportion to the nodes so far
// and the slice to come. A proof's length is not known beforehand, and this way neither
// costs much more than it saves. The endgame table also counts the nodes that are foreseen.
func (s *session[P]) growTables(slice, ahead uint64, seeds int) {
	nodes := s.nodes.Load() + slice
	room := s.Memory
	if s.cyclic {
		s.maxPending = int(room / 8 / pendingBytes / int64(s.Threads))
		room -= room / 8
	}
	s.shareFrom = shareAbove
	if s.backend.usesEndgames() {
		spent := s.spent
		if s.goal.TableFirst {
			spent = enoughForAnyTable
		}
		if s.boundsTable != nil {
			room -= s.growBoundsTable(spent+nodes, min(seeds, s.TableSeeds), room/3)
		}
		if s.SharedTable == nil {
			s.growEndgames(spent+max(nodes, ahead), min(seeds, s.TableSeeds), min(room*2/3, room-s.backend.ttBytes()-int64(len(s.failures.block.Bytes))))
			room -= s.endgames.Memory()
		}
		s.shareFrom += s.endgames.Seeds()
	}
	if s.Threads == 1 {
		s.shareFrom = never
	}
	// Most entries are never read again, and fresh memory is slow to touch.
	ttBytesPerNode := int64(3)
	if s.cyclic { // attempts revisit positions, and the failure cache takes half as much again
		ttBytesPerNode, room = 8, room*2/3
	}
	if want := int64(nodes) * ttBytesPerNode; want > s.backend.ttBytes() {
		s.backend.growTT(min(room, 2*want))
	}
	if s.cyclic && s.err == nil {
		s.err = s.failures.resize(s.backend.ttBytes() / 2)
	}
}

// predictedNodesFor returns the nodes that a target is predicted to take, up to a multiple of
// those so far. A table saves the most when it is built first, but a search may be stopped at any
// time, and should then have bounds to show.
func (s *session[P]) predictedNodesFor(t *target[P], threshold int) uint64 {
	const worthAsking, furthest = 1 << 14, 8
	backend, narrow := any(s.backend).(*narrowBackend)
	if !narrow || !backend.hasEffort || s.cyclic || t != s.root || t.nodes < worthAsking {
		return 0
	}
	if t.predictedWithTable != s.tableSeeds {
		_, t.predictedNodes = s.backend.forecast(t.node, threshold)
		t.predictedWithTable = s.tableSeeds
	}
	return uint64(min(t.predictedNodes, float64(furthest*t.nodes)))
}

// growBoundsTable grows the bounds table, and returns its size in bytes.
func (s *session[P]) growBoundsTable(nodes uint64, most int, room int64) int64 {
	const nodesPerCell = 6
	seeds := s.boundsTable.Seeds()
	for ; seeds < most; seeds++ {
		kept, scratch := endgame.BoundsTableMemory(s.traits.Pits, seeds+1)
		if nodesPerCell*uint64(endgame.Size(s.traits.Pits, seeds+1)) > nodes || kept+scratch > room {
			break
		}
	}
	if seeds > s.boundsTable.Seeds() {
		_ = s.boundsTable.Grow(s.ctx, seeds) // it fails only when the context ends
		s.failures.forget()
	}
	kept, _ := endgame.BoundsTableMemory(s.traits.Pits, s.boundsTable.Seeds())
	return kept
}

// cellsPerNode is how many cells to build for each node searched. It follows the speed
// of building, which differs widely between rules.
func (s *session[P]) cellsPerNode() float64 {
	switch t := &s.traits; {
	case t.PathDependent: // the endgame table only orders moves
		return 0.5
	case t.LapByLap():
		return 2
	case t.ForbidSlam:
		return 3
	case t.Relay:
		return 15
	case t.CanRepeat && !t.MustCross: // long quiet play, this many sweeps
		return 5
	case t.CanRepeat:
		return 20
	}
	return 18
}

func (s *session[P]) growEndgames(nodes uint64, most int, room int64) {
	var err error
	if s.affordableSeeds(nodes, most, room) > s.endgames.Seeds() {
		err = s.endgames.DropDamaged(s.ctx) // first, as what it drops would have to be built too
	}
	if err == nil {
		s.tableSeeds = s.affordableSeeds(nodes, most, room)
		err = s.endgames.Grow(s.ctx, s.tableSeeds, endgame.Work{Threads: s.Threads, Progress: func(int, float64) { s.showProgress() }})
	}
	if s.tableSeeds = s.endgames.Seeds(); control.Err(s.ctx) == nil {
		s.err = err
	}
}

// affordableSeeds returns the last endgame layer that fits in room, and that is worth building
// after the given number of nodes.
func (s *session[P]) affordableSeeds(nodes uint64, most int, room int64) int {
	pits, seeds := s.traits.Pits, s.endgames.Seeds()
	mapped := endgame.Size(pits, seeds) - s.endgames.Memory()
	for ; seeds < most; seeds++ {
		size := endgame.Size(pits, seeds+1) - mapped
		if float64(size) > s.cellsPerNode()*float64(nodes) || size+endgame.ScratchBytes(s.traits, seeds+1, s.Threads) > room {
			break
		}
	}
	return seeds
}
