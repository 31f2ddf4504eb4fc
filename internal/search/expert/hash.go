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

// nothing is what a probe returns for a position that has no entry.
const nothing entry = noMove << moveShift

type bucket [4]atomic.Uint64

const (
	bucketBytes  = int64(unsafe.Sizeof(bucket{}))
	firstBuckets = 1 << 13
)

// hash remembers what searches found, by key. It uses only as much of its memory as the
// longest search so far could fill, since the rest is slow to touch and to reach.
type hash struct {
	block   mem.Block
	buckets []bucket
	used    atomic.Uint64 // buckets; a power of two
	age     atomic.Uint32
}

func newHash(bytes int64) (*hash, error) {
	count := max(firstBuckets, 1<<bits.Len64(uint64(bytes/bucketBytes))/2)
	block, err := mem.Alloc(count * int(bucketBytes))
	if err != nil {
		return nil, err
	}
	h := &hash{block: block, buckets: mem.As[bucket](block)}
	h.used.Store(firstBuckets)
	return h, nil
}

// forget needs the hash to itself.
func (h *hash) forget() {
	clear(h.buckets[:h.used.Swap(firstBuckets)])
	h.age.Store(0)
}

// window is the part of a hash that one pass of a search uses.
type window struct {
	buckets []bucket
	age     int
}

// suit widens the part in use for a search that has made so many moves. That loses most
// of the entries, so it goes in few steps, and ahead of the need.
func (h *hash) suit(nodes uint64) {
	const nodesPerBucket, step = 4, 4
	if used := h.used.Load(); nodes > used*nodesPerBucket {
		h.used.CompareAndSwap(used, min(used*step, uint64(len(h.buckets))))
	}
}

func (h *hash) window() window { return window{h.buckets[:h.used.Load()], int(h.age.Load() % ages)} }

func (w *window) bucket(key uint64) *bucket { return &w.buckets[key&uint64(len(w.buckets)-1)] }

func (w *window) prefetch(key uint64) { mem.Prefetch(unsafe.Pointer(w.bucket(key))) }

func (w *window) probe(key uint64) entry {
	b := w.bucket(key)
	for i := range b {
		if word := b[i].Load(); (word^key)>>checkShift == 0 && word != 0 {
			return entry(word)
		}
	}
	return nothing
}

// store replaces the position's entry, or else the shallowest or oldest in its bucket.
func (w *window) store(key uint64, score, depth, move int, kind bound) {
	b, victim, least := w.bucket(key), 0, infinity
	for i := range b {
		old := entry(b[i].Load())
		if (uint64(old)^key)>>checkShift == 0 && old != 0 {
			if kind != exactly && old.age() == w.age && old.depth() > depth+2*ply {
				return
			}
			if victim = i; move == noMove {
				move = old.move()
			}
			break
		}
		if worth := old.depth() - 4*ply*((w.age-old.age())&(ages-1)); worth < least {
			victim, least = i, worth
		}
	}
	const scoreMask = 1<<(checkShift-scoreShift) - 1
	b[victim].Store(key>>checkShift<<checkShift | uint64(score&scoreMask)<<scoreShift |
		uint64(depth<<depthShift|move<<moveShift|w.age<<ageShift) | uint64(kind))
}
