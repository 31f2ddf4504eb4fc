package proof

import (
	"math/bits"
	"sync"
	"unsafe"

	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/search/packed"
)

// wideBackend serves any position. Its transposition table stores whole positions, under
// striped locks.
type wideBackend struct {
	*packed.Wide
	block mem.Block
	pairs []widePair
	locks [256]sync.Mutex
}

type wideEntry struct {
	position     packed.WidePosition
	lower, upper int16
	work         uint32 // 0 if empty
	key          uint64
}

// widePair is a two-tier bucket: the entry that took the most work, and the latest.
type widePair [2]wideEntry

const widePairBytes = int64(unsafe.Sizeof(widePair{}))

// newWideBackend returns a backend whose transposition table has size bytes and can grow
// to limit; both are powers of two.
func newWideBackend(board *packed.Wide, size, limit int64) (*wideBackend, error) {
	block, err := reserve(max(size, widePairBytes), max(limit, widePairBytes))
	if err != nil {
		return nil, err
	}
	return &wideBackend{Wide: board, block: block, pairs: mem.As[widePair](block)[:max(1, size/widePairBytes)]}, nil
}

func (s *wideBackend) node(p packed.WidePosition) node[packed.WidePosition] {
	own, opp := s.RowSums(p)
	return node[packed.WidePosition]{p, wideKey(&p), own + opp}
}

func wideKey(p *packed.WidePosition) (key uint64) {
	for i := 0; i < len(p); i += 4 {
		key += uint64(p[i]) | uint64(p[i+1])<<16 | uint64(p[i+2])<<32 | uint64(p[i+3])<<48
		key *= 0x9e3779b97f4a7c15
		key ^= key >> 29
	}
	return key
}

func (s *wideBackend) expandAndOrder(f *frame[packed.WidePosition]) {
	f.start()
	for i := range s.Expand(f.position, &f.children) {
		child := &f.children[i]
		known := plainBounds(child, f.seeds)
		f.keys[i] = wideKey(&child.Position)
		if !known.decides(f.threshold) && (child.Gain > 0 || !s.OwnerRepeats) {
			known = s.probe(f.child(i)).After(int(child.Gain), child.Again)
		}
		switch {
		case known.decides(f.threshold):
			if f.record(i, known.decidingBound(f.threshold)) {
				return
			}
		case child.Again:
			f.addOpen(newOrderedMove(i, 4*eval.Seed))
		default:
			f.addOpen(newOrderedMove(i, int(child.Gain)*eval.Seed))
		}
	}
}

func (s *wideBackend) lock(key uint64) (*widePair, *sync.Mutex) {
	at := key & uint64(len(s.pairs)-1)
	lock := &s.locks[at%uint64(len(s.locks))]
	lock.Lock()
	return &s.pairs[at], lock
}

func (s *wideBackend) probe(n node[packed.WidePosition]) Bounds {
	pair, lock := s.lock(n.key)
	defer lock.Unlock()
	if entry := pair.find(&n); entry != nil {
		return Bounds{int(entry.lower), int(entry.upper)}
	}
	return trivialBounds(n.seeds)
}

func (p *widePair) find(n *node[packed.WidePosition]) *wideEntry {
	for i := range p {
		if p[i].key == n.key && p[i].work > 0 && p[i].position == n.position {
			return &p[i]
		}
	}
	return nil
}

func (s *wideBackend) store(n node[packed.WidePosition], known Bounds, nodes uint64) {
	pair, lock := s.lock(n.key)
	defer lock.Unlock()
	entry, work := pair.find(&n), uint32(bits.Len64(nodes|1))
	switch {
	case entry != nil:
		known, work = known.Within(Bounds{int(entry.lower), int(entry.upper)}), max(work, entry.work)
	case work >= pair[0].work:
		entry, pair[1] = &pair[0], pair[0]
	default:
		entry = &pair[1]
	}
	*entry = wideEntry{n.position, int16(known.Lower), int16(known.Upper), work, n.key}
}

func (s *wideBackend) estimate(packed.WidePosition, uint64) (estimate int, used uint64) {
	return 0, 0
}

func (s *wideBackend) ttBytes() int64 { return int64(len(s.pairs)) * widePairBytes }

func (s *wideBackend) growTT(bytes int64) {
	for 2*s.ttBytes() <= min(bytes, int64(len(s.block.Bytes))) {
		half := len(s.pairs)
		s.pairs = s.pairs[:2*half]
		for at := range half {
			for i := range s.pairs[at] {
				if entry := &s.pairs[at][i]; entry.key&uint64(half) != 0 {
					s.pairs[half+at][i], *entry = *entry, wideEntry{}
				}
			}
		}
	}
}

func (s *wideBackend) release() { s.block.Release() }
