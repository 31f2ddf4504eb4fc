package proof

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/search/packed"
)

// An entry is one word, so that threads share it without locks and cannot tear it:
//
//	63            22 21    16 15     8 7      0
//	  rest of key   |  work  |  upper |  lower
//
// The bucket's index is the top of the key and the entry has all the rest, so there are no
// false matches. An empty entry is 0.
const (
	tagShift    = 22
	tagBits     = 64 - tagShift
	workShift   = 16
	workMask    = 1<<(tagShift-workShift) - 1
	maxKeySeeds = 127 // what a signed byte holds
)

type bucket [4]atomic.Uint64

const bucketBytes = int64(unsafe.Sizeof(bucket{}))

// keys is a perfect hash: it ranks the positions with up to a fixed number of seeds, and
// scrambles the ranks.
type keys struct {
	pits  int
	terms [2 * packed.NarrowPits][maxKeySeeds + 1]uint64 // as in endgame.Index, over both rows
	spare uint                                           // the low bits of a key, which are 0
}

// maxKeyBits stays below the count at which endgame.Size saturates.
const maxKeyBits = 60

func keyBits(pits, seeds int) int { return max(1, bits.Len64(uint64(endgame.Size(pits, seeds)-1))) }

func newKeys(pits, seeds int) *keys {
	k := &keys{pits: pits, spare: uint(64 - keyBits(pits, seeds))}
	for slot := range 2 * pits {
		for total := 1; total <= seeds; total++ {
			k.terms[slot/pits*packed.NarrowPits+slot%pits][total] = uint64(endgame.Distributions(total-1, slot+2))
		}
	}
	return k
}

func (k *keys) of(p packed.NarrowPosition) uint64 {
	const m, second = maxKeySeeds, packed.NarrowPits
	a := p.Own.PrefixSums()
	b := (p.Opp + a>>56).PrefixSums()
	t := &k.terms
	rank := t[0][a&m] + t[1][a>>8&m] + t[2][a>>16&m] + t[3][a>>24&m] + t[4][a>>32&m] + t[5][a>>40&m] +
		t[second][b&m] + t[second+1][b>>8&m] + t[second+2][b>>16&m] + t[second+3][b>>24&m] + t[second+4][b>>32&m] + t[second+5][b>>40&m]
	if k.pits > 6 {
		rank += t[6][a>>48&m] + t[7][a>>56&m] + t[second+6][b>>48&m] + t[second+7][b>>56&m]
	}
	// Multiplying by an odd number maps the keys one to one, and spreads their top bits.
	return rank << (k.spare & 63) * 0x9e3779b97f4a7c15
}

// transpositionTable holds proven bounds by key. It starts small and doubles in place; the
// pages that it has not yet reached cost no memory.
type transpositionTable struct {
	block     mem.Block
	buckets   []bucket
	indexBits uint
}

// minTTBytes is the size at which an entry can hold the rest of a key.
func minTTBytes(keyBits int) int64 { return bucketBytes << max(1, keyBits-tagBits) }

// reserve allocates limit bytes or, where the system refuses, a quarter or less of that.
func reserve(least, limit int64) (mem.Block, error) {
	block, err := mem.Alloc(int(limit))
	if err != nil && limit/4 >= least {
		return reserve(least, limit/4) // not the most that fits, since an endgame table needs room too
	}
	return block, err
}

// newTranspositionTable starts with size bytes, and can grow to limit; both are powers of
// two.
func newTranspositionTable(size, limit int64) (*transpositionTable, error) {
	block, err := reserve(size, limit)
	if err != nil {
		return nil, err
	}
	count := size / bucketBytes
	return &transpositionTable{block, mem.As[bucket](block)[:count], uint(bits.Len64(uint64(count)) - 1)}, nil
}

func (h *transpositionTable) bytes() int64 { return int64(len(h.buckets)) * bucketBytes }

func (h *transpositionTable) bucket(key uint64) *bucket {
	return &h.buckets[key>>((64-h.indexBits)&63)]
}

// find returns a key's entry, or 0.
func (h *transpositionTable) find(key uint64) uint64 {
	b, tag := h.bucket(key), key<<(h.indexBits&63)
	for i := range b {
		if entry := b[i].Load(); (entry^tag)>>tagShift == 0 && entry != 0 {
			return entry
		}
	}
	return 0
}

func (h *transpositionTable) probe(key uint64, seeds int) Bounds {
	if entry := h.find(key); entry != 0 {
		return Bounds{int(int8(entry)), int(int8(entry >> 8))}
	}
	return trivialBounds(seeds)
}

func (h *transpositionTable) work(key uint64) int { return int(h.find(key) >> workShift & workMask) }

// store adds to what is known of a position, or else replaces the entry in its bucket
// that took the least work. A race between threads loses a bound at worst.
func (h *transpositionTable) store(key uint64, known Bounds, nodes uint64) {
	b, tag := h.bucket(key), key<<(h.indexBits&63)
	work, victim, least := uint64(min(bits.Len64(nodes|1), workMask)), 0, uint64(workMask+1)
	for i := range b {
		entry := b[i].Load()
		entryWork := entry >> workShift & workMask
		if (entry^tag)>>tagShift == 0 && entry != 0 {
			known, work, victim = known.Intersect(Bounds{int(int8(entry)), int(int8(entry >> 8))}), max(work, entryWork), i
			break
		}
		if entryWork < least {
			victim, least = i, entryWork
		}
	}
	b[victim].Store(tag | work<<workShift | uint64(uint8(known.Upper))<<8 | uint64(uint8(known.Lower)))
}

// grow multiplies the size by 2 to the power of steps. No search may be running.
func (h *transpositionTable) grow(steps uint) {
	const plain = 1<<tagShift - 1
	words := mem.As[[len(bucket{})]uint64](h.block)
	for from := len(h.buckets) - 1; from >= 0; from-- { // downwards, so that no bucket is overwritten unread
		entries := words[from]
		parts := words[from<<steps : (from+1)<<steps]
		clear(parts)
		for i, entry := range entries {
			parts[entry>>(64-steps)][i] = entry&^plain<<steps | entry&plain
		}
	}
	h.buckets = h.buckets[:len(h.buckets)<<steps]
	h.indexBits += steps
}
