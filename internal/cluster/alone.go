package cluster

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/proof"
)

const reportEvery = 250 * time.Millisecond

// Progress is a job's status while it runs. Its nodes include those of the units under way.
type Progress struct {
	Status
	Workers int
}

// RunAlone does a job's units in this process, until it is done or the context ends.
func (f *Folder) RunAlone(ctx context.Context, config proof.Config, report func(Progress)) error {
	worker, err := NewWorker(f.Question, config)
	if err != nil {
		return err
	}
	defer worker.Close()
	for status := f.Status(); !status.Done && control.Err(ctx) == nil; status = f.Status() {
		units := f.Next(1, 1)
		if len(units) == 0 {
			return errors.New("the job has no unit to do") // unreachable: an unfinished job always has a leaf to search
		}
		before := worker.prover.Nodes()
		stop := runEvery(reportEvery, func() {
			now := Progress{status, 1}
			now.Nodes += worker.prover.Nodes() - before
			report(now)
		})
		result, err := worker.Do(ctx, units[0])
		if stop(); err == nil {
			err = f.Record(result)
		}
		if err != nil {
			return err
		}
		report(Progress{status, 1})
	}
	return nil
}

// runEvery calls a function at intervals from another goroutine, until stop is called.
func runEvery(interval time.Duration, call func()) (stop func()) {
	ticker, stopped := time.NewTicker(interval), make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for {
			select {
			case <-ticker.C:
				call()
			case <-stopped:
				return
			}
		}
	})
	return func() {
		ticker.Stop()
		close(stopped)
		running.Wait()
	}
}
