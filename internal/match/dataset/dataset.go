// Package dataset draws distinct positions from random games and proves what each of their
// moves is worth, as ground truth for learning or testing an evaluation.
//
// Which positions come, and in what order, depends on the job alone: never on the threads,
// the memory, the endgame tables or the speed of the machine.
package dataset

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

const (
	// PositionBytes is the most memory used for each position, to detect duplicates.
	PositionBytes = 40
	// SolverBytes is the least memory for a solver. A search with a node budget gets exactly this
	// much.
	SolverBytes = 16 << 20
	// maxUnprovenInARow is how many consecutive positions may be skipped as too hard before the job
	// fails.
	maxUnprovenInARow = 200
	// queuePerThread is how many positions may be queued for each thread, so that a hard one does not
	// block the others.
	queuePerThread = 256
)

// Job is a data set to be made.
type Job struct {
	From               *mancala.Game // where the games begin
	Level              engine.Level  // that plays them, which is not the expert
	MinSeeds, MaxSeeds int           // on the board
	Count              int
	Seed               uint64

	Solver solve.Options // for all the threads together
}

// Row is a position with its proven values.
type Row struct {
	Position mancala.Position
	Value    int
	Moves    []solve.MoveValue // all exact
}

// Sink takes the rows.
type Sink interface {
	Write(Row) error
	// Flush is called whenever the next row is not ready, and at the end.
	Flush() error
}

// Summary counts the rows written, and the positions skipped because they could not be proven.
type Summary struct{ Rows, Unproven int }

// task is a position and the place for its row, which has no moves if it was not proven.
type task struct {
	position mancala.Position
	row      chan Row
}

var errComplete = errors.New("the data set is complete")

// Run writes the rows as they are proven.
func (j Job) Run(ctx context.Context, sink Sink) (summary Summary, err error) {
	threads := int(max(min(int64(j.Solver.Threads), j.Solver.Memory/SolverBytes, int64(j.Count)), 1))
	work, inOrder := make(chan task, queuePerThread*threads), make(chan task, queuePerThread*threads)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(work)
		defer close(inOrder)
		for position := range j.positions(ctx, threads) {
			next := task{position, make(chan Row, 1)}
			for _, queue := range []chan task{work, inOrder} {
				select {
				case queue <- next:
				case <-ctx.Done():
					return nil
				}
			}
		}
		return nil
	})
	for range threads {
		group.Go(func() error { return j.proveEach(ctx, work, j.Solver.Memory/int64(threads)) })
	}
	group.Go(func() error { return j.collect(ctx, inOrder, sink, &summary) })
	if err = group.Wait(); errors.Is(err, errComplete) {
		err = nil
	}
	if flushErr := sink.Flush(); err == nil {
		err = flushErr
	}
	return summary, err
}

func (j Job) collect(ctx context.Context, inOrder <-chan task, sink Sink, summary *Summary) error {
	unproven := 0
	for next := range inOrder {
		if len(next.row) == 0 {
			if err := sink.Flush(); err != nil {
				return err
			}
		}
		var row Row
		select {
		case row = <-next.row:
		case <-ctx.Done():
			return ctx.Err()
		}
		if row.Moves == nil {
			summary.Unproven++
			if unproven++; unproven == maxUnprovenInARow {
				return i18n.NewError("dataset-unproven", i18n.Values{"count": maxUnprovenInARow})
			}
			continue
		}
		if err := sink.Write(row); err != nil {
			return err
		}
		if summary.Rows, unproven = summary.Rows+1, 0; summary.Rows == j.Count {
			return errComplete
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return i18n.NewError("dataset-exhausted", i18n.Values{"count": summary.Rows, "min": j.MinSeeds, "max": j.MaxSeeds})
}
