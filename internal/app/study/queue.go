package study

import (
	"context"

	"golang.org/x/sync/semaphore"

	"github.com/sower/sower/internal/text/i18n"
)

var errTooManySearches = i18n.NewError("too-many-searches", nil)

// searchQueue caps the searches that run, and those that wait their turn.
type searchQueue struct{ admitted, running *semaphore.Weighted }

func newSearchQueue(slots, waiting int) *searchQueue {
	return &searchQueue{semaphore.NewWeighted(int64(slots + waiting)), semaphore.NewWeighted(int64(slots))}
}

// run calls search once it has some of the slots. If it must wait for them, it first
// calls waiting, unless that is nil.
func (q *searchQueue) run(ctx context.Context, slots int, waiting func(), search func() error) error {
	if !q.admitted.TryAcquire(1) {
		return errTooManySearches
	}
	defer q.admitted.Release(1)
	if !q.running.TryAcquire(int64(slots)) {
		if waiting != nil {
			waiting()
		}
		if err := q.running.Acquire(ctx, int64(slots)); err != nil {
			return err
		}
	}
	defer q.running.Release(int64(slots))
	return search()
}
