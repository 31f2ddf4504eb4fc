package proof

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/packed"
)

// everyPosition visits each spread of up to so many seeds.
func everyPosition(pits, seeds int, visit func(packed.NarrowPosition)) {
	var fill func(rows [2]packed.Row, pit, left int)
	fill = func(rows [2]packed.Row, pit, left int) {
		if pit == 2*pits {
			visit(packed.NarrowPosition{Own: rows[0], Opp: rows[1]})
			return
		}
		for ; left >= 0; left-- {
			fill(rows, pit+1, left)
			rows[pit/pits] += packed.Seed(pit % pits)
		}
	}
	fill([2]packed.Row{}, 0, seeds)
}

func TestNoTwoPositionsShareAKey(t *testing.T) {
	for pits, seeds := range map[int]int{1: maxKeySeeds, 2: 40, 3: 16, 6: 8, 7: 7, 8: 6} {
		keys, seen := newKeys(pits, seeds), map[uint64]bool{}
		everyPosition(pits, seeds, func(p packed.NarrowPosition) {
			key := keys.of(p)
			if seen[key] || key<<keyBits(pits, seeds) != 0 {
				t.Fatalf("%d pits: %x has the key %x", pits, p, key)
			}
			seen[key] = true
		})
		if int64(len(seen)) != endgame.Size(pits, seeds) {
			t.Errorf("%d pits: got %d keys", pits, len(seen))
		}
	}
}

func smallTable(t *testing.T, keyBits int) *transpositionTable {
	h, err := newTranspositionTable(minTTBytes(keyBits), 64*minTTBytes(keyBits))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(h.block.Release)
	return h
}

func TestEveryBitOfAKeyCounts(t *testing.T) {
	const length, key = 50, 0xdeadbeefcafe << 16
	h := smallTable(t, length)
	h.store(key, Bounds{-3, 5}, 1)
	for bit := 64 - length; bit < 64; bit++ {
		if got := h.probe(key^1<<bit, 99); got != trivialBounds(99) {
			t.Errorf("a key that differs in bit %d got %v", bit, got)
		}
	}
	if h.store(key, Bounds{1, 99}, 1); h.probe(key, 99) != (Bounds{1, 5}) {
		t.Errorf("got %v", h.probe(key, 99))
	}
}

func TestGrowingKeepsEveryEntry(t *testing.T) {
	const length = 48
	h, random := smallTable(t, length), rand.New(rand.NewPCG(1, 1))
	var keys []uint64
	for _, steps := range []uint{1, 3, 2} {
		for range 500 {
			keys = append(keys, random.Uint64()>>(64-length)<<(64-length))
			h.store(keys[len(keys)-1], Bounds{-random.IntN(99), random.IntN(99)}, random.Uint64())
		}
		before := map[uint64]Bounds{}
		for _, key := range keys {
			before[key] = h.probe(key, maxKeySeeds)
		}
		h.grow(steps)
		for key, want := range before {
			if got := h.probe(key, maxKeySeeds); got != want {
				t.Fatalf("%x: got %v, want %v", key, got, want)
			}
		}
	}
}

func TestThreadsNeverMixUpEntries(t *testing.T) {
	h := smallTable(t, 8)
	var threads sync.WaitGroup
	for thread := range uint64(4) {
		threads.Go(func() {
			random := rand.New(rand.NewPCG(thread, 1))
			for range 20_000 {
				value := random.IntN(100)
				key, known := uint64(value)<<57, Bounds{value, value}
				if got := h.probe(key, maxKeySeeds); got != known && got != trivialBounds(maxKeySeeds) {
					t.Errorf("got %v for %d", got, value)
				}
				h.store(key, known, 1)
			}
		})
	}
	threads.Wait()
}
