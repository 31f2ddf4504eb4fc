package proof

import (
	"sync/atomic"

	"github.com/sower/sower/internal/search/mem"
)

// failureCache remembers the attempts that ran out of budget, so that they are not
// repeated without a larger one. A hit can only make a prover give up, so a false match
// proves nothing false.
type failureCache struct {
	block mem.Block
	slots []atomic.Uint64
	salt  uint64
}

const maxBudget = 1<<20 - 1

func (c *failureCache) find(key uint64, threshold int, a attempt) (slot *atomic.Uint64, check uint64) {
	test := 2 * threshold
	if a.moverProves {
		test++
	}
	key = (key ^ key>>32 + uint64(test) + c.salt) * 0xd6e8feb86659fd93
	return &c.slots[key>>32&uint64(len(c.slots)-1)], (key ^ key<<32) &^ maxBudget
}

func (c *failureCache) failed(key uint64, threshold int, a attempt) bool {
	slot, check := c.find(key, threshold, a)
	entry := slot.Load()
	return entry&^maxBudget == check && int(entry&maxBudget) >= a.quietMoveBudget
}

func (c *failureCache) add(key uint64, threshold int, a attempt) {
	slot, check := c.find(key, threshold, a)
	slot.Store(check | uint64(a.quietMoveBudget))
}

// forget invalidates every entry, without the cost of clearing them.
func (c *failureCache) forget() { c.salt += 1 << 16 }

// resize takes a size that is a power of two. If that is a change, it forgets all.
func (c *failureCache) resize(bytes int64) (err error) {
	if int64(len(c.block.Bytes)) != bytes {
		c.block.Release()
		c.block, err = mem.Alloc(int(bytes))
		c.slots = mem.As[atomic.Uint64](c.block)
	}
	return err
}
