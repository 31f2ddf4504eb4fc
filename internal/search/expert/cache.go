package expert

import (
	"sync/atomic"
	"unsafe"

	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/search/packed"
)

// estimateCache caches a net's outputs. Each iteration of a selective search meets most positions
// of the one before, and a look-up costs less than a forward pass. An entry is one word:
//
//	63     32 31   12 11    0
//	   check | value | error
type estimateCache [1 << 17]atomic.Uint64

const (
	errorBits = 12
	maxError  = 1<<errorBits - 1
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
func (w *worker[P]) estimate(position P) (value, expectedError int) {
	if w.cache == nil {
		return w.board.evaluate(position)
	}
	key := w.board.key(position)
	slot := w.cache.slot(key)
	if word := slot.Load(); (word^key)>>32 == 0 {
		return int(int32(word) >> errorBits), int(word & maxError)
	}
	value, expectedError = w.board.evaluate(position)
	expectedError = min(expectedError, maxError)
	slot.Store(key>>32<<32 | uint64(uint32(value<<errorBits|expectedError)))
	return value, expectedError
}
