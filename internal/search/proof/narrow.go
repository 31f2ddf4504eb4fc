package proof

import (
	"context"
	"math/bits"
	"unsafe"

	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/search/packed"
)

// narrowBackend is the fast backend: packed rows, one-word entries and endgame tables.
type narrowBackend struct {
	*packed.Narrow
	ctx      context.Context // ends the shallow searches
	keys     *keys
	tt       *transpositionTable
	endgames *endgame.Table
	moveOrdering
}

// tableSeeds returns the most seeds at which the endgame table's values are proofs.
func (s *narrowBackend) tableSeeds() int {
	if s.OwnerRepeats {
		return -1
	}
	return s.endgames.Seeds()
}

func (s *narrowBackend) node(p packed.NarrowPosition) node[packed.NarrowPosition] {
	return node[packed.NarrowPosition]{p, s.keys.of(p), p.Own.Sum() + p.Opp.Sum()}
}

// expandAndOrder prefetches every child's entry before it reads any, so that the cache
// misses overlap.
func (s *narrowBackend) expandAndOrder(f *frame[packed.NarrowPosition]) {
	f.start()
	var cells [packed.NarrowPits]*byte
	var inEndgames, inTT, unknown, nearly uint
	threshold, tableSeeds := f.threshold, s.tableSeeds()
	for i := range s.Expand(f.position, &f.children) {
		child := &f.children[i]
		if known := plainBounds(child, f.seeds); known.decides(threshold) {
			if f.record(i, known.decidingBound(threshold)) {
				return
			}
			continue
		}
		if left := f.seeds - int(child.Gain); left <= tableSeeds {
			if cells[i] = s.endgames.Cell(child.Position, left); cells[i] != nil {
				mem.Prefetch(unsafe.Pointer(cells[i]))
				inEndgames |= 1 << i
				continue
			}
		}
		f.keys[i] = s.keys.of(child.Position)
		if s.OwnerRepeats && child.Gain == 0 { // its value depends on the path
			unknown |= 1 << i
			continue
		}
		mem.Prefetch(unsafe.Pointer(s.tt.bucket(f.keys[i])))
		inTT |= 1 << i
	}

	for ; inEndgames != 0; inEndgames &= inEndgames - 1 {
		i := bits.TrailingZeros(inEndgames)
		child := &f.children[i]
		if f.record(i, moveScore(child, int(*cells[i])-f.seeds+int(child.Gain))) {
			return
		}
	}
	for ; inTT != 0; inTT &= inTT - 1 {
		i := bits.TrailingZeros(inTT)
		child := &f.children[i]
		known := s.tt.probe(f.keys[i], f.seeds-int(child.Gain)).After(int(child.Gain), child.Again)
		if !known.decides(threshold) {
			unknown |= 1 << i
			if known.Lower >= threshold-2 {
				nearly |= 1 << i
			}
		} else if f.record(i, known.decidingBound(threshold)) {
			return
		}
	}
	s.rank(f, unknown, nearly)
}

// rank adds the moves whose bits are set to the open list. Those whose lower bound is near
// the threshold get a bonus, as much of their proof is in the transposition table.
func (s *narrowBackend) rank(f *frame[packed.NarrowPosition], moves, nearly uint) {
	several := moves&(moves-1) != 0
	for ; moves != 0; moves &= moves - 1 {
		i, priority := bits.TrailingZeros(moves), 0
		if several {
			priority = s.priority(&f.children[i], f.threshold, s.tableSeeds()) + int(nearly>>i&1)*eval.Nat
		}
		f.addOpen(newOrderedMove(i, priority))
	}
	if f.count > 1 && s.hasEffort && f.open[0].priority() < -reorderFrom {
		s.reorderBySearch(f)
	}
}

func (s *narrowBackend) probe(n node[packed.NarrowPosition]) Bounds {
	if n.seeds <= s.tableSeeds() {
		if value, found := s.endgames.Value(n.position); found {
			return Bounds{value, value}
		}
	}
	return s.tt.probe(n.key, n.seeds)
}

func (s *narrowBackend) store(n node[packed.NarrowPosition], known Bounds, nodes uint64) {
	s.tt.store(n.key, known, nodes)
}

func (s *narrowBackend) estimate(p packed.NarrowPosition, nodes uint64) (estimate int, used uint64) {
	search := eval.ShallowSearch[packed.NarrowPosition]{Evaluator: s.values, Board: s.Narrow, Table: s.endgames, Counter: eval.Counter{Context: s.ctx}}
	return search.Deepen(p, nodes), search.Nodes
}

func (s *narrowBackend) ttBytes() int64 { return s.tt.bytes() }

func (s *narrowBackend) growTT(bytes int64) {
	if times := min(bytes, int64(len(s.tt.block.Bytes))) / s.tt.bytes(); times > 1 {
		s.tt.grow(uint(bits.Len64(uint64(times)) - 1))
	}
}

func (s *narrowBackend) release() { s.tt.block.Release() }
