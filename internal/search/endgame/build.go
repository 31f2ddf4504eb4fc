package endgame

import (
	"context"
	"sync/atomic"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/search/simd"
)

const (
	stripLines = 128
	// A layer with fewer cells is finished sooner than threads can be started.
	minParallelCells = 1 << 16
)

// Work holds the options of a long job on a table, such as building or verifying it.
type Work struct {
	Threads int
	// Progress, if set, is called often, from any thread, with the layer under way
	// and the share of the whole job that is done.
	Progress func(seeds int, fraction float64)
}

// Grow builds layers in memory until the table reaches the given number of seeds. Whatever stops
// it, the table keeps its whole layers.
func (t *Table) Grow(ctx context.Context, seeds int, work Work) error {
	return t.grow(ctx, seeds, work, func(*layer) error { return nil })
}

func (t *Table) grow(ctx context.Context, seeds int, work Work, finished func(*layer) error) error {
	if seeds <= t.Seeds() {
		return nil
	}
	if err := t.DropDamaged(ctx); err != nil {
		return err
	}
	b := newBuilder(t, seeds, work)
	defer b.release()
	for t.Seeds() < seeds {
		if err := b.addLayer(ctx); err != nil {
			return err
		}
		if err := finished(t.layers[t.Seeds()]); err != nil {
			return err
		}
	}
	return nil
}

// ScratchBytes returns about the most bytes that building a layer takes besides the layers.
func ScratchBytes(traits packed.Traits, seeds, threads int) int64 {
	pits := traits.Pits
	if traits.LapByLap() {
		return moveListBytes(pits, seeds)
	}
	var matrix, strip int64
	for _, s := range splitsOf(pits, seeds) {
		matrix = max(matrix, int64(s.lines)*int64(s.columns))
		strip = max(strip, int64(s.lines)*int64(min(stripLines, s.columns)))
	}
	plans := 16 * Distributions(seeds, pits+2) // a run or so for each row and each effect on it
	if traits.CanRepeat {
		return plans + matrix + int64(threads)*strip
	}
	return plans + int64(min(threads, seeds/2+1))*(matrix+strip)
}

type builder struct {
	*Table
	board     *packed.Narrow
	seeds     int // of the layer under way
	last      int // the seeds of the last layer to build
	scratches []*scratch

	rowLists  memo[int, []packed.Row]
	blanks    memo[int, []byte]
	allPlans  memo[effect, *gatherPlan]
	allShifts memo[int, *shifts]

	progress     func(seeds int, fraction float64)
	before, goal int64 // cells of the whole table
	done         atomic.Int64
}

// scratch is the working memory that one thread reuses from job to job.
type scratch struct {
	matrix, strip buffer
	costKernel    *costKernel
	moves         moveList
}

func newBuilder(t *Table, last int, work Work) *builder {
	b := &builder{Table: t, board: packed.NewNarrow(t.rules), last: last, progress: work.Progress}
	b.before, b.goal = Size(b.board.Pits, t.Seeds()), Size(b.board.Pits, last)
	largest := 0
	for _, s := range splitsOf(b.board.Pits, last) {
		largest = max(largest, s.lines*s.columns)
	}
	for range max(1, work.Threads) {
		b.scratches = append(b.scratches, &scratch{matrix: buffer{reserve: largest}})
	}
	return b
}

func (b *builder) release() {
	for _, scratch := range b.scratches {
		scratch.matrix.Release()
		scratch.strip.Release()
	}
}

func (b *builder) addLayer(ctx context.Context) error {
	b.seeds = b.Seeds() + 1
	l, err := newLayer(b.board.Pits, b.seeds)
	if err != nil {
		return err
	}
	b.layers = append(b.layers, l)
	b.done.Store(0)
	switch {
	case b.board.LapByLap():
		err = b.fillByMoveLists(ctx)
	case b.board.CanRepeat:
		err = b.fillCyclic(ctx)
	default:
		err = b.fillAcyclic(ctx)
	}
	if err != nil {
		b.truncate(b.seeds)
	}
	return err
}

// addProgress reports that more cells of the layer are done.
func (b *builder) addProgress(cells int) {
	if b.progress != nil {
		done := Size(b.board.Pits, b.seeds-1) + min(b.done.Add(int64(cells)), int64(len(b.layers[b.seeds].cells)))
		b.progress(b.seeds, float64(done-b.before)/float64(b.goal-b.before))
	}
}

// inParallel runs jobs in order on the builder's threads.
func (b *builder) inParallel(ctx context.Context, jobs int, run func(scratch *scratch, job int) error) error {
	threads := len(b.scratches)
	if len(b.layers[b.seeds].cells) < minParallelCells {
		threads = 1
	}
	return b.forEachGuarded(ctx, threads, jobs, func(thread, job int) error { return run(b.scratches[thread], job) })
}

func (t *Table) forEachGuarded(ctx context.Context, threads, jobs int, run func(thread, job int) error) error {
	return control.ForEach(ctx, threads, jobs, func(thread, job int) error {
		return t.Guard(func() error { return run(thread, job) })
	})
}

// buffer is memory that is reused, since a fresh page costs more than filling it.
type buffer struct {
	mem.Block
	reserve int // the least to allocate; pages that are never touched are free
}

func (b *buffer) atLeast(size int) (bytes []byte, err error) {
	if len(b.Bytes) < size {
		b.Release()
		if b.Block, err = mem.Alloc(max(size, b.reserve)); err != nil {
			return nil, err
		}
	}
	return b.Bytes[:size], nil
}

// stripFor returns room for some of a split's columns, as lines.
func (w *scratch) stripFor(s split) (simd.Matrix, error) {
	cells, err := w.strip.atLeast(min(stripLines, s.columns) * s.lines)
	return simd.Matrix{Bytes: cells, Stride: s.lines}, err
}
