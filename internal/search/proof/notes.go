package proof

import (
	"sync/atomic"

	"github.com/sower/sower/internal/search/mem"
)

// notes remembers the attempts that ran dry, so that they are not made again with no
// more fuel. A note can only make a prover give up, so a false match proves nothing false.
type notes struct {
	block mem.Block
	slots []atomic.Uint64
	salt  uint64
}

const fuelMask = 1<<20 - 1

func (n *notes) find(key uint64, need int, a attempt) (slot *atomic.Uint64, check uint64) {
	question := 2 * need
	if a.moverProves {
		question++
	}
	key = (key ^ key>>32 + uint64(question) + n.salt) * 0xd6e8feb86659fd93
	return &n.slots[key>>32&uint64(len(n.slots)-1)], (key ^ key<<32) &^ fuelMask
}

func (n *notes) failed(key uint64, need int, a attempt) bool {
	slot, check := n.find(key, need, a)
	note := slot.Load()
	return note&^fuelMask == check && int(note&fuelMask) >= a.fuel
}

func (n *notes) add(key uint64, need int, a attempt) {
	slot, check := n.find(key, need, a)
	slot.Store(check | uint64(a.fuel))
}

// forget makes every note miss, without the cost of clearing them.
func (n *notes) forget() { n.salt += 1 << 16 }

// resize takes a size that is a power of two. If that is a change, it forgets all.
func (n *notes) resize(bytes int64) (err error) {
	if int64(len(n.block.Bytes)) != bytes {
		n.block.Release()
		n.block, err = mem.Alloc(int(bytes))
		n.slots = mem.As[atomic.Uint64](n.block)
	}
	return err
}
