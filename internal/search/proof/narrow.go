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
	ctx         context.Context // ends the shallow searches
	keys        *keys
	tt          *transpositionTable
	endgames    *endgame.Table
	boundsTable *endgame.BoundsTable // nil unless a repetition gives each side its row
	classifier  endgame.MoveClassifier
	moveOrdering
}

func (*narrowBackend) usesEndgames() bool { return true }

// tableSeeds returns the most seeds at which the endgame table's values are proofs.
func (s *narrowBackend) tableSeeds() int {
	if s.PathDependent {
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
	if f.start(); f.reachedBy&smallSubtree != 0 && s.searchLeaves(f) {
		return
	}
	best, inEndgames, undecided := s.classifier.Classify(f.position, f.seeds, f.threshold, s.tableSeeds(), &f.children)
	if f.record(bits.TrailingZeros(inEndgames), best) {
		return
	}
	var cells [packed.NarrowPits]*byte
	var inTT, unknown, nearThreshold uint
	threshold := f.threshold
	for rest := inEndgames | undecided; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros(rest)
		child := &f.children[i]
		if inEndgames>>i&1 != 0 {
			if cells[i] = s.endgames.Cell(child.Position, f.seeds-int(child.Banked)); cells[i] != nil {
				mem.Prefetch(unsafe.Pointer(cells[i]))
				continue
			}
			inEndgames &^= 1 << i
		}
		f.keys[i] = s.keys.of(child.Position)
		if s.PathDependent && child.Banked == 0 { // its value depends on the path
			unknown |= 1 << i
			continue
		}
		mem.Prefetch(unsafe.Pointer(s.tt.bucket(f.keys[i])))
		inTT |= 1 << i
	}

	for ; inEndgames != 0; inEndgames &= inEndgames - 1 {
		i := bits.TrailingZeros(inEndgames)
		child := &f.children[i]
		if f.record(i, moveScore(child, int(*cells[i])-f.seeds+int(child.Banked))) {
			return
		}
	}
	for ; inTT != 0; inTT &= inTT - 1 {
		i := bits.TrailingZeros(inTT)
		child := &f.children[i]
		known := s.probeHash(f.child(i)).After(int(child.Gain), child.Again)
		if !known.Decides(threshold) {
			unknown |= 1 << i
			if known.Lower >= threshold-2 {
				nearThreshold |= 1 << i
			}
		} else if f.record(i, known.decidingBound(threshold)) {
			return
		}
	}
	s.rank(f, unknown, nearThreshold)
}

// searchLeaves tries to settle a frame by a leafSearch. It names no winner.
func (s *narrowBackend) searchLeaves(f *frame[packed.NarrowPosition]) (settled bool) {
	l := f.leaves
	l.narrowBackend, l.tableSeeds, l.nodes = s, s.tableSeeds(), 0
	value := l.search(0, f.position, f.seeds, f.threshold, f.reachedBy|tinySubtree)
	if f.orderingNodes = l.nodes - 1; l.nodes > leafNodes {
		f.reachedBy = 0
		return false
	}
	f.best = value
	return true
}

// rank adds the moves whose bits are set to the open list. Those whose lower bound is near
// the threshold get a bonus, as much of their proof is in the transposition table.
func (s *narrowBackend) rank(f *frame[packed.NarrowPosition], moves, nearThreshold uint) {
	var order [packed.NarrowPits]orderedMove
	for _, c := range order[:s.prioritize(&f.children, moves, f.seeds, f.threshold, f.reachedBy, &f.leaves.batch, &order)] {
		f.addOpen(c.withPriority(c.priority() + int(nearThreshold>>c.child()&1)*eval.Nat))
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
	return s.probeHash(n).Intersect(s.guaranteedBounds(n))
}

func (s *narrowBackend) guaranteedBounds(n node[packed.NarrowPosition]) Bounds {
	if s.classifier.Guaranteed == nil {
		return trivialBounds(n.seeds)
	}
	return Bounds{2*s.classifier.Guaranteed.Moving(n.position.Own) - n.seeds, n.seeds - 2*s.classifier.Guaranteed.Waiting(n.position.Opp)}
}

// probeHash combines the bounds of the transposition table with those of the bounds table.
func (s *narrowBackend) probeHash(n node[packed.NarrowPosition]) Bounds {
	known := s.tt.probe(n.key, n.seeds)
	if n.seeds <= s.boundsTable.Seeds() {
		return known.Intersect(s.tableBounds(n.position, n.seeds))
	}
	return known
}

func (s *narrowBackend) store(n node[packed.NarrowPosition], known Bounds, nodes uint64) {
	s.tt.store(n.key, known, nodes)
}

func (s *narrowBackend) estimate(p packed.NarrowPosition, nodes uint64) (estimate int, used uint64) {
	search := eval.ShallowSearch[packed.NarrowPosition]{Evaluator: s.values, Board: s.Narrow, Table: s.endgames, NodeCounter: eval.NodeCounter{Context: s.ctx}}
	return search.Deepen(p, nodes), search.Nodes
}

func (s *narrowBackend) work(n node[packed.NarrowPosition]) int { return s.tt.work(n.key) }

func (s *narrowBackend) setContext(ctx context.Context) { s.ctx = ctx }

func (s *narrowBackend) ttBytes() int64 { return s.tt.bytes() }

func (s *narrowBackend) growTT(bytes int64) {
	if times := min(bytes, int64(len(s.tt.block.Bytes))) / s.tt.bytes(); times > 1 {
		s.tt.grow(uint(bits.Len64(uint64(times)) - 1))
	}
}

func (s *narrowBackend) release() { s.tt.block.Release() }
