package bao

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/sower/sower/internal/search/mem"
)

// entry is what a search has found for a position:
//
//	47  32 31   16 15  10 9     8 7   0
//	 score | depth | move  | bound | age
type entry uint64

type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exactly = atLeast | atMost
)

const noEntry = entry(noMove) << 10

func (e entry) age() uint8   { return uint8(e) }
func (e entry) bound() bound { return bound(e>>8) & exactly }
func (e entry) move() move   { return move(e>>10) & noMove }
func (e entry) depth() int   { return int(uint16(e >> 16)) }

// score counts a win from the root of a search that has reached the position at a ply.
func (e entry) score(ply int) int { return shifted(int(int16(e>>32)), -ply) }

// shifted brings a win or a loss so many moves nearer.
func shifted(score, plies int) int {
	switch {
	case score > decided:
		return score + plies
	case score < -decided:
		return score - plies
	}
	return score
}

// slot keeps a whole hash, since wins are reported as proven. It is XORed with the entry, so that
// a slot that two threads have torn matches no position.
type slot struct{ check, entry atomic.Uint64 }

// bucket has a slot for the deepest recent entry, and one for the latest.
type bucket [2]slot

const (
	bucketBytes  = int64(unsafe.Sizeof(bucket{}))
	firstBuckets = 1 << 11
)

// transpositionTable uses only as much of its memory as the longest search so far could fill.
type transpositionTable struct {
	block   mem.Block
	buckets []bucket
	used    atomic.Uint64 // buckets; a power of two
	age     atomic.Uint32
}

func newTranspositionTable(bytes int64) (*transpositionTable, error) {
	count := max(firstBuckets, 1<<bits.Len64(uint64(max(0, bytes)/bucketBytes))/2)
	block, err := mem.Alloc(count * int(bucketBytes))
	if err != nil {
		return nil, err
	}
	t := &transpositionTable{block: block, buckets: unsafe.Slice((*bucket)(unsafe.Pointer(&block.Bytes[0])), count)}
	t.used.Store(firstBuckets)
	return t, nil
}

// forget clears every entry. No search may be running.
func (t *transpositionTable) forget() {
	clear(t.buckets[:t.used.Swap(firstBuckets)])
	t.age.Store(0)
}

// view returns the part to use for the next iteration of a search that has had so many nodes.
// Growing loses most entries, so it is done early and in few steps.
func (t *transpositionTable) view(nodes uint64) tableView {
	const nodesPerBucket, step = 2, 4
	if used := t.used.Load(); nodes > used*nodesPerBucket {
		t.used.CompareAndSwap(used, min(used*step, uint64(len(t.buckets))))
	}
	return tableView{t.buckets[:t.used.Load()], uint8(t.age.Load())}
}

type tableView struct {
	buckets []bucket
	age     uint8
}

func (v *tableView) bucket(hash uint64) *bucket { return &v.buckets[hash&uint64(len(v.buckets)-1)] }

func (v *tableView) prefetch(hash uint64) { mem.Prefetch(unsafe.Pointer(v.bucket(hash))) }

func (v *tableView) probe(hash uint64) entry {
	b := v.bucket(hash)
	for i := range b {
		if found := b[i].entry.Load(); b[i].check.Load()^found == hash {
			return entry(found)
		}
	}
	return noEntry
}

func (v *tableView) store(hash uint64, ply, score, depth int, best move, kind bound) {
	b := v.bucket(hash)
	s, old := &b[0], entry(b[0].entry.Load())
	if s.check.Load()^uint64(old) != hash && old.age() == v.age && old.depth() > depth {
		s = &b[1]
	}
	word := uint64(uint16(shifted(score, ply)))<<32 | uint64(depth)<<16 | uint64(best)<<10 | uint64(kind)<<8 | uint64(v.age)
	s.check.Store(hash ^ word)
	s.entry.Store(word)
}
