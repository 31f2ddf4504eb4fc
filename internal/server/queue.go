package server

import (
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/sower/sower/internal/i18n"
)

// searchCap leaves a processor for other requests. It is at least two, so that
// one long search does not hold up every other game. It is worked out once,
// because reserveProcessor changes what it reads.
var searchCap = sync.OnceValue(func() int { return max(runtime.GOMAXPROCS(0)-1, 2) })

// reserveProcessor gives Go a thread more than the searches can occupy. Without it,
// on a small machine, each step of a request would wait out a search's time slice.
func reserveProcessor(searches int) {
	if runtime.GOMAXPROCS(0) <= searches {
		runtime.GOMAXPROCS(searches + 1)
	}
}

// searchQueue caps the searches that run, and those that wait their turn.
type searchQueue struct{ admitted, running *semaphore.Weighted }

func newSearchQueue(running, waiting int) *searchQueue {
	return &searchQueue{semaphore.NewWeighted(int64(running + waiting)), semaphore.NewWeighted(int64(running))}
}

// run calls search when its turn comes, and waiting first if that is not at once.
func (q *searchQueue) run(ctx context.Context, waiting func(), search func() error) error {
	if !q.admitted.TryAcquire(1) {
		return i18n.NewError("too-many-searches", nil)
	}
	defer q.admitted.Release(1)
	if !q.running.TryAcquire(1) {
		waiting()
		if err := q.running.Acquire(ctx, 1); err != nil {
			return err
		}
	}
	defer q.running.Release(1)
	return search()
}
