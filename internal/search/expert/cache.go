package expert

import (
	"sync/atomic"
	"unsafe"

	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/search/packed"
)

// estimateCache remembers what a net said. Each iteration of a selective search meets most
// positions of the one before, and a look-up costs less than a pass. An entry is one word:
//
//	63     32 31   12 11    0
//	   check | value | doubt
type estimateCache [1 << 17]atomic.Uint64

const (
	doubtBits = 12
	mostDoubt = 1<<doubtBits - 1
)

func (c *estimateCache) slot(key uint64) *atomic.Uint64 { return &c[key%uint64(len(c))] }

// prefetchEstimates lets the cache misses of a node overlap. One by one, they would cost as
// much as the passes that they save.
func (w *worker[P]) prefetchEstimates(children []packed.Child[P]) {
	for i := range children {
		mem.Prefetch(unsafe.Pointer(w.cache.slot(w.board.key(children[i].Position))))
	}
}

// estimate is board.evaluate, through the cache if the search has one.
func (w *worker[P]) estimate(position P) (value, doubt int) {
	if w.cache == nil {
		return w.board.evaluate(position)
	}
	key := w.board.key(position)
	slot := w.cache.slot(key)
	if word := slot.Load(); (word^key)>>32 == 0 {
		return int(int32(word) >> doubtBits), int(word & mostDoubt)
	}
	value, doubt = w.board.evaluate(position)
	doubt = min(doubt, mostDoubt)
	slot.Store(key>>32<<32 | uint64(uint32(value<<doubtBits|doubt)))
	return value, doubt
}
