package expert

import "sync/atomic"

// The threads of a search share its work as in ABDADA: each marks the positions that it is
// in, and leaves for last any move that leads to a marked one. By then the answer is often in
// the transposition table. A lost or stale mark only changes the order of moves.
type busyMarks [1 << 10]struct {
	key atomic.Uint64
	_   [56]byte // a cache line each
}

// minSharedDepth is the least depth at which a mark saves more than it costs.
const minSharedDepth = 3 * ply

func (m *busyMarks) slot(key uint64) *atomic.Uint64 { return &m[key%uint64(len(m))].key }

// deferBusyMove swaps the first of some ranked moves for the next that no other thread is in.
func (w *worker[P]) deferBusyMove(at int, moves []scoredMove) {
	for i, m := range moves {
		if key := w.board.key(w.path[at].children[m.child].Position); w.marks.slot(key).Load() != key {
			copy(moves[1:i+1], moves)
			moves[0] = m
			return
		}
	}
}
