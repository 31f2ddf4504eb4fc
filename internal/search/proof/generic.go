package proof

import (
	"context"
	"math/bits"
	"sync"
	"unsafe"

	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/search/packed"
)

// genericBackend works on any board. Its transposition table stores whole
// positions, under striped locks.
type genericBackend[P comparable] struct {
	packed.Board[P]
	ctx          context.Context // ends the shallow searches
	key          func(*P) uint64
	values       eval.Evaluator
	ownerRepeats bool
	endgames     *endgame.Table // nil but for the narrow board
	block        mem.Block
	pairs        []genericBucket[P]
	locks        [256]sync.Mutex
}

type genericEntry[P comparable] struct {
	position     P
	lower, upper int16
	work         uint32 // 0 if empty
	key          uint64
}

// genericBucket is a two-tier bucket: the entry that took the most work, and the latest.
type genericBucket[P comparable] [2]genericEntry[P]

func (*genericBackend[P]) pairBytes() int64 { return int64(unsafe.Sizeof(genericBucket[P]{})) }

// allocate makes a transposition table of up to size bytes, which can grow to limit.
func (s *genericBackend[P]) allocate(size, limit int64) (err error) {
	if s.block, err = reserve(max(size, s.pairBytes()), max(limit, s.pairBytes())); err == nil {
		s.pairs = mem.As[genericBucket[P]](s.block)[:1<<(bits.Len64(uint64(size/s.pairBytes())|1)-1)]
	}
	return err
}

func (s *genericBackend[P]) node(p P) node[P] {
	own, opp := s.RowSums(p)
	return node[P]{p, s.key(&p), own + opp}
}

func mixed(key, word uint64) uint64 {
	key = (key + word) * 0x9e3779b97f4a7c15
	return key ^ key>>29
}

func wideKey(p *packed.WidePosition) (key uint64) {
	for i := 0; i < len(p); i += 4 {
		key = mixed(key, uint64(p[i])|uint64(p[i+1])<<16|uint64(p[i+2])<<32|uint64(p[i+3])<<48)
	}
	return key
}

func narrowKey(p *packed.NarrowPosition) uint64 {
	return mixed(mixed(mixed(0, uint64(p.Own)), uint64(p.Opp)), 0)
}

func toguzKey(p *packed.ToguzPosition) uint64 {
	return mixed(mixed(mixed(mixed(0, uint64(p.Own)), uint64(p.Opp)), uint64(p.OwnEnd)<<16|uint64(p.OppEnd)), 0)
}

func (s *genericBackend[P]) expandAndOrder(f *frame[P]) {
	f.start()
	for i := range s.Expand(f.position, &f.children) {
		child := &f.children[i]
		known := boundsByRules(child, f.seeds)
		f.keys[i] = s.key(&child.Position)
		if !known.Decides(f.threshold) && (child.Banked > 0 || !s.ownerRepeats) {
			known = s.probe(f.child(i)).After(int(child.Gain), child.Again)
		}
		switch {
		case known.Decides(f.threshold):
			if f.record(i, known.decidingBound(f.threshold)) {
				return
			}
		case s.values.SupportsEveryBoard():
			value, _ := eval.Estimate(&s.values, child.Position)
			if !child.Again {
				value = -value
			}
			f.addOpen(newOrderedMove(i, int(child.Gain)*2*eval.Seed+value))
		case child.Again:
			f.addOpen(newOrderedMove(i, 4*eval.Seed))
		default:
			f.addOpen(newOrderedMove(i, int(child.Gain)*eval.Seed))
		}
	}
}

func (s *genericBackend[P]) lock(key uint64) (*genericBucket[P], *sync.Mutex) {
	at := key & uint64(len(s.pairs)-1)
	lock := &s.locks[at%uint64(len(s.locks))]
	lock.Lock()
	return &s.pairs[at], lock
}

func (s *genericBackend[P]) usesEndgames() bool { return s.endgames != nil }

func (s *genericBackend[P]) probe(n node[P]) Bounds {
	if s.endgames != nil && n.seeds <= s.endgames.Seeds() {
		p, _ := any(&n.position).(*packed.NarrowPosition)
		if value, found := s.endgames.Value(*p); found {
			return Bounds{value, value}
		}
	}
	pair, lock := s.lock(n.key)
	defer lock.Unlock()
	if entry := pair.find(&n); entry != nil {
		return Bounds{int(entry.lower), int(entry.upper)}
	}
	return trivialBounds(n.seeds)
}

func (p *genericBucket[P]) find(n *node[P]) *genericEntry[P] {
	for i := range p {
		if p[i].key == n.key && p[i].work > 0 && p[i].position == n.position {
			return &p[i]
		}
	}
	return nil
}

func (s *genericBackend[P]) store(n node[P], known Bounds, nodes uint64) {
	pair, lock := s.lock(n.key)
	defer lock.Unlock()
	entry, work := pair.find(&n), uint32(bits.Len64(nodes|1))
	switch {
	case entry != nil:
		known, work = known.Intersect(Bounds{int(entry.lower), int(entry.upper)}), max(work, entry.work)
	case work >= pair[0].work:
		entry, pair[1] = &pair[0], pair[0]
	default:
		entry = &pair[1]
	}
	*entry = genericEntry[P]{n.position, int16(known.Lower), int16(known.Upper), work, n.key}
}

func (s *genericBackend[P]) estimate(p P, nodes uint64) (estimate int, used uint64) {
	if !s.values.SupportsEveryBoard() {
		return 0, 0
	}
	search := eval.ShallowSearch[P]{Evaluator: s.values, Board: s.Board, Table: s.endgames, NodeCounter: eval.NodeCounter{Context: s.ctx}}
	return search.Deepen(p, nodes), search.Nodes
}

func (s *genericBackend[P]) forecast(n node[P], threshold int) (chance, nodes float64) {
	return forecastByValue(s, n, threshold, n.seeds)
}

func (s *genericBackend[P]) work(n node[P]) int {
	pair, lock := s.lock(n.key)
	defer lock.Unlock()
	if entry := pair.find(&n); entry != nil {
		return int(entry.work)
	}
	return 0
}

func (s *genericBackend[P]) setContext(ctx context.Context) { s.ctx = ctx }

func (s *genericBackend[P]) ttBytes() int64 { return int64(len(s.pairs)) * s.pairBytes() }

func (s *genericBackend[P]) growTT(bytes int64) {
	for 2*s.ttBytes() <= min(bytes, int64(len(s.block.Bytes))) {
		half := len(s.pairs)
		s.pairs = s.pairs[:2*half]
		for at := range half {
			for i := range s.pairs[at] {
				if entry := &s.pairs[at][i]; entry.key&uint64(half) != 0 {
					s.pairs[half+at][i], *entry = *entry, genericEntry[P]{}
				}
			}
		}
	}
}

func (s *genericBackend[P]) release() { s.block.Release() }
