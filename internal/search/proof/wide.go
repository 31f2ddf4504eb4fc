package proof

import (
	"math/bits"
	"sync"
	"unsafe"

	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/search/packed"
)

// wideSpace serves any position. Its entries hold the whole position, under a lock.
type wideSpace struct {
	*packed.Wide
	block mem.Block
	pairs []widePair
	locks [256]sync.Mutex
}

type wideEntry struct {
	position     packed.Pits
	lower, upper int16
	work         uint32 // 0 if empty
	key          uint64
}

// widePair has one entry for the most work and one for the latest.
type widePair [2]wideEntry

const widePairBytes = int64(unsafe.Sizeof(widePair{}))

// newWideSpace returns a space of size bytes that can grow to limit; both are powers of two.
func newWideSpace(board *packed.Wide, size, limit int64) (*wideSpace, error) {
	block, err := reserve(max(size, widePairBytes), max(limit, widePairBytes))
	if err != nil {
		return nil, err
	}
	return &wideSpace{Wide: board, block: block, pairs: mem.As[widePair](block)[:max(1, size/widePairBytes)]}, nil
}

func (s *wideSpace) node(p packed.Pits) node[packed.Pits] {
	own, opp := s.Rows(p)
	return node[packed.Pits]{p, wideKey(&p), own + opp}
}

func wideKey(p *packed.Pits) (key uint64) {
	for i := 0; i < len(p); i += 4 {
		key += uint64(p[i]) | uint64(p[i+1])<<16 | uint64(p[i+2])<<32 | uint64(p[i+3])<<48
		key *= 0x9e3779b97f4a7c15
		key ^= key >> 29
	}
	return key
}

func (s *wideSpace) survey(f *frame[packed.Pits]) {
	f.start()
	for i := range s.Expand(f.position, &f.children) {
		child := &f.children[i]
		known := plainBounds(child, f.seeds)
		f.keys[i] = wideKey(&child.Position)
		if !known.decides(f.need) && (child.Gain > 0 || !s.OwnerRepeats) {
			known = s.probe(f.child(i)).After(int(child.Gain), child.Again)
		}
		switch {
		case known.decides(f.need):
			if f.settle(i, known.verdict(f.need)) {
				return
			}
		case child.Again:
			f.offer(newChoice(i, 4*eval.Seed))
		default:
			f.offer(newChoice(i, int(child.Gain)*eval.Seed))
		}
	}
}

func (s *wideSpace) lock(key uint64) (*widePair, *sync.Mutex) {
	at := key & uint64(len(s.pairs)-1)
	lock := &s.locks[at%uint64(len(s.locks))]
	lock.Lock()
	return &s.pairs[at], lock
}

func (s *wideSpace) probe(n node[packed.Pits]) Bounds {
	pair, lock := s.lock(n.key)
	defer lock.Unlock()
	if entry := pair.find(&n); entry != nil {
		return Bounds{int(entry.lower), int(entry.upper)}
	}
	return anything(n.seeds)
}

func (p *widePair) find(n *node[packed.Pits]) *wideEntry {
	for i := range p {
		if p[i].key == n.key && p[i].work > 0 && p[i].position == n.position {
			return &p[i]
		}
	}
	return nil
}

func (s *wideSpace) store(n node[packed.Pits], known Bounds, nodes uint64) {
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

func (s *wideSpace) guess(packed.Pits, uint64) (estimate int, used uint64) { return 0, 0 }

func (s *wideSpace) hashBytes() int64 { return int64(len(s.pairs)) * widePairBytes }

func (s *wideSpace) growHash(bytes int64) {
	for 2*s.hashBytes() <= min(bytes, int64(len(s.block.Bytes))) {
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

func (s *wideSpace) release() { s.block.Release() }
