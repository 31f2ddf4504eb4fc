package server

import (
	"runtime"
	"sync"

	"github.com/sower/sower/internal/app/study"
)

// usualMoveThreads leaves a processor for other requests. It is at least two, so that
// one long search does not hold up every other game. It is worked out once, because
// reserveProcessors changes what it reads.
var usualMoveThreads = sync.OnceValue(func() int { return max(runtime.GOMAXPROCS(0)-1, 2) })

// reserveProcessors gives Go more threads than the searches can occupy. Without them,
// on a small machine, each step of a request would wait out a search's time slice.
func reserveProcessors(budget study.Budget) {
	const forRequests = 2
	if needed := budget.Threads() + forRequests; runtime.GOMAXPROCS(0) < needed {
		runtime.GOMAXPROCS(needed)
	}
}
