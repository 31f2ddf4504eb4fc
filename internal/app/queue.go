package app

import (
	"context"

	"golang.org/x/sync/semaphore"

	"github.com/sower/sower/internal/text/i18n"
)

var errTooManySearches = i18n.NewError("too-many-searches", nil)

// searchQueue caps the searches that run, and those that wait their turn.
type searchQueue struct{ admitted, running *semaphore.Weighted }

func newSearchQueue(places, waiting int) *searchQueue {
	return &searchQueue{semaphore.NewWeighted(int64(places + waiting)), semaphore.NewWeighted(int64(places))}
}

// run calls search once it has some of the places. If it must wait for them, it first
// calls waiting, unless that is nil.
func (q *searchQueue) run(ctx context.Context, places int, waiting func(), search func() error) error {
	if !q.admitted.TryAcquire(1) {
		return errTooManySearches
	}
	defer q.admitted.Release(1)
	if !q.running.TryAcquire(int64(places)) {
		if waiting != nil {
			waiting()
		}
		if err := q.running.Acquire(ctx, int64(places)); err != nil {
			return err
		}
	}
	defer q.running.Release(int64(places))
	return search()
}
