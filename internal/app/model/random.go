package model

import (
	"math/rand/v2"
	"sync"
)

// Random shares one source of random numbers between goroutines, so that a seed can repeat a game.
type Random struct {
	mutex  sync.Mutex
	source *rand.Rand
}

// NewRandom wraps a source, or an unpredictable one for nil.
func NewRandom(source *rand.Rand) *Random {
	if source == nil {
		source = rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	}
	return &Random{source: source}
}

// With lends the source.
func (r *Random) With(use func(*rand.Rand)) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	use(r.source)
}
