package proof

import (
	"math/bits"
	"unsafe"

	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/search/packed"
)

// narrowSpace is the fast space: packed rows, one-word entries and endgame tables.
type narrowSpace struct {
	*packed.Narrow
	keys  *keys
	hash  *hash
	table *endgame.Table
	guide
}

// tableSeeds returns the most seeds at which the table's values are proofs.
func (s *narrowSpace) tableSeeds() int {
	if s.OwnerRepeats {
		return -1
	}
	return s.table.Seeds()
}

func (s *narrowSpace) node(p packed.Rows) node[packed.Rows] {
	return node[packed.Rows]{p, s.keys.of(p), p.Own.Sum() + p.Opp.Sum()}
}

// survey asks for every child's memory first and reads it afterwards, so that the
// waits overlap.
func (s *narrowSpace) survey(f *frame[packed.Rows]) {
	f.start()
	var cells [packed.NarrowPits]*byte
	var tabled, hashed, unknown, nearly uint
	need, tableSeeds := f.need, s.tableSeeds()
	for i := range s.Expand(f.position, &f.children) {
		child := &f.children[i]
		if known := plainBounds(child, f.seeds); known.decides(need) {
			if f.settle(i, known.verdict(need)) {
				return
			}
			continue
		}
		if left := f.seeds - int(child.Gain); left <= tableSeeds {
			if cells[i] = s.table.Cell(child.Position, left); cells[i] != nil {
				mem.Prefetch(unsafe.Pointer(cells[i]))
				tabled |= 1 << i
				continue
			}
		}
		f.keys[i] = s.keys.of(child.Position)
		if s.OwnerRepeats && child.Gain == 0 { // its value depends on the path
			unknown |= 1 << i
			continue
		}
		mem.Prefetch(unsafe.Pointer(s.hash.bucket(f.keys[i])))
		hashed |= 1 << i
	}

	for ; tabled != 0; tabled &= tabled - 1 {
		i := bits.TrailingZeros(tabled)
		child := &f.children[i]
		if f.settle(i, worthOf(child, int(*cells[i])-f.seeds+int(child.Gain))) {
			return
		}
	}
	for ; hashed != 0; hashed &= hashed - 1 {
		i := bits.TrailingZeros(hashed)
		child := &f.children[i]
		known := s.hash.probe(f.keys[i], f.seeds-int(child.Gain)).After(int(child.Gain), child.Again)
		if !known.decides(need) {
			unknown |= 1 << i
			if known.Lower >= need-2 {
				nearly |= 1 << i
			}
		} else if f.settle(i, known.verdict(need)) {
			return
		}
	}
	s.rank(f, unknown, nearly)
}

// rank opens the moves whose bits are set. Those that are nearly proven get a bonus, as
// much of their proof is in the hash.
func (s *narrowSpace) rank(f *frame[packed.Rows], moves, nearly uint) {
	several := moves&(moves-1) != 0
	for ; moves != 0; moves &= moves - 1 {
		i, promise := bits.TrailingZeros(moves), 0
		if several {
			promise = s.promise(&f.children[i], f.need, s.tableSeeds()) + int(nearly>>i&1)*eval.Nat
		}
		f.offer(newChoice(i, promise))
	}
	if f.count > 1 && s.foresees && f.open[0].promise() < -lookFrom {
		s.reconsider(f)
	}
}

func (s *narrowSpace) probe(n node[packed.Rows]) Bounds {
	if n.seeds <= s.tableSeeds() {
		if value, found := s.table.Value(n.position); found {
			return Bounds{value, value}
		}
	}
	return s.hash.probe(n.key, n.seeds)
}

func (s *narrowSpace) store(n node[packed.Rows], known Bounds, nodes uint64) {
	s.hash.store(n.key, known, nodes)
}

func (s *narrowSpace) guess(p packed.Rows, nodes uint64) (estimate int, used uint64) {
	const deepest = 24
	looker := eval.Looker{Evaluator: s.values, Board: s.Narrow, Table: s.table}
	estimate, before := looker.Look(p, 0, -eval.Infinity, eval.Infinity), 0
	for depth := 1; depth == 1 || depth <= deepest && looker.Nodes < nodes/2; depth++ {
		before, estimate = estimate, looker.Look(p, depth, -eval.Infinity, eval.Infinity)
	}
	return (before + estimate) / 2, looker.Nodes // looks of odd and even depth err in opposite ways
}

func (s *narrowSpace) hashBytes() int64 { return s.hash.bytes() }

func (s *narrowSpace) growHash(bytes int64) {
	if times := min(bytes, int64(len(s.hash.block.Bytes))) / s.hash.bytes(); times > 1 {
		s.hash.grow(uint(bits.Len64(uint64(times)) - 1))
	}
}

func (s *narrowSpace) release() { s.hash.block.Release() }
