package expert

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/sower/sower/internal/search/mem"
)

// entry is one word, so that threads share it without locks and cannot tear it:
//
//	63    40 39    20 19     10 9    6 5   2 1     0
//	  check |  score |  depth  | move | age | bound
//
// About one probe in four million finds another position's entry. That would spoil a
// proof, so nothing found here is called proven.
type entry uint64

type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exactly = atLeast | atMost
)

const (
	ageShift   = 2
	moveShift  = 6
	depthShift = 10
	scoreShift = 20
	checkShift = 40
	ages       = 1 << (moveShift - ageShift)
	noMove     = 1<<(depthShift-moveShift) - 1
)

func (e entry) bound() bound { return bound(e) & exactly }
func (e entry) age() int     { return int(e>>ageShift) % ages }
func (e entry) move() int    { return int(e>>moveShift) & noMove }
func (e entry) depth() int   { return int(e>>depthShift) & (1<<(scoreShift-depthShift) - 1) }
func (e entry) score() int {
	return int(int64(e<<(64-checkShift)) >> (64 - checkShift + scoreShift))
}

// noEntry is what a probe returns for a position that is not in the transposition table.
const noEntry entry = noMove << moveShift

type bucket [4]atomic.Uint64

const (
	bucketBytes  = int64(unsafe.Sizeof(bucket{}))
	firstBuckets = 1 << 13
)

// transpositionTable holds search results by key. It uses only as much of its memory as
// the longest search so far could fill, since more would only add page faults and cache
// misses.
type transpositionTable struct {
	block   mem.Block
	buckets []bucket
	used    atomic.Uint64 // buckets; a power of two
	age     atomic.Uint32
}

func newTranspositionTable(bytes int64) (*transpositionTable, error) {
	count := max(firstBuckets, 1<<bits.Len64(uint64(bytes/bucketBytes))/2)
	block, err := mem.Alloc(count * int(bucketBytes))
	if err != nil {
		return nil, err
	}
	h := &transpositionTable{block: block, buckets: mem.As[bucket](block)}
	h.used.Store(firstBuckets)
	return h, nil
}

// forget clears every entry. No search may be running.
func (h *transpositionTable) forget() {
	clear(h.buckets[:h.used.Swap(firstBuckets)])
	h.age.Store(0)
}

// ttView is the part of the transposition table that one iteration uses.
type ttView struct {
	buckets []bucket
	age     int
}

// growFor enlarges the part in use for a search that has made the given number of moves. Growing
// loses most entries, so it is done early and in few steps.
func (h *transpositionTable) growFor(nodes uint64) {
	const nodesPerBucket, step = 4, 4
	if used := h.used.Load(); nodes > used*nodesPerBucket {
		h.used.CompareAndSwap(used, min(used*step, uint64(len(h.buckets))))
	}
}

func (h *transpositionTable) view() ttView {
	return ttView{h.buckets[:h.used.Load()], int(h.age.Load() % ages)}
}

func (v *ttView) bucket(key uint64) *bucket { return &v.buckets[key&uint64(len(v.buckets)-1)] }

func (v *ttView) prefetch(key uint64) { mem.Prefetch(unsafe.Pointer(v.bucket(key))) }

func (v *ttView) probe(key uint64) entry {
	b := v.bucket(key)
	for i := range b {
		if word := b[i].Load(); (word^key)>>checkShift == 0 && word != 0 {
			return entry(word)
		}
	}
	return noEntry
}

// store replaces the position's entry, or else the shallowest or oldest in its bucket.
func (v *ttView) store(key uint64, score, depth, move int, kind bound) {
	b, victim, least := v.bucket(key), 0, infinity
	for i := range b {
		old := entry(b[i].Load())
		if (uint64(old)^key)>>checkShift == 0 && old != 0 {
			if kind != exactly && old.age() == v.age && old.depth() > depth+2*ply {
				return
			}
			if victim = i; move == noMove {
				move = old.move()
			}
			break
		}
		if priority := old.depth() - 4*ply*((v.age-old.age())&(ages-1)); priority < least {
			victim, least = i, priority
		}
	}
	const scoreMask = 1<<(checkShift-scoreShift) - 1
	b[victim].Store(key>>checkShift<<checkShift | uint64(score&scoreMask)<<scoreShift |
		uint64(depth<<depthShift|move<<moveShift|v.age<<ageShift) | uint64(kind))
}
