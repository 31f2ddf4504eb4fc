package control

import (
	"cmp"
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Parallel runs work on the given number of threads, and returns an error of theirs. Thread 0 is
// the calling goroutine. Even if it panics, the others have ended before Parallel does, since the
// memory that they use may be unmapped next.
func Parallel(threads int, work func(thread int) error) (err error) {
	var others errgroup.Group
	for thread := 1; thread < threads; thread++ {
		others.Go(func() error { return work(thread) })
	}
	defer func() { err = cmp.Or(err, others.Wait()) }()
	return work(0)
}

// ForEach hands out jobs in order to at most the given number of threads, until one fails or the
// context ends.
func ForEach(ctx context.Context, threads, jobs int, run func(thread, job int) error) error {
	var next atomic.Int64
	return Parallel(min(threads, jobs), func(thread int) error {
		defer next.Store(int64(jobs))
		for {
			job := int(next.Add(1)) - 1
			if err := Err(ctx); err != nil || job >= jobs {
				return err
			}
			if err := run(thread, job); err != nil {
				return err
			}
		}
	})
}
