package endgame

import (
	"sync/atomic"

	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/internal/search/simd"
	"github.com/sower/sower/mancala"
)

// Table is the layers from 0 seeds up, each in memory or mapped from a file. Probes
// may run concurrently with each other, but not with anything that changes it.
type Table struct {
	rules  mancala.Rules
	index  *Index
	layers []*layer
	warn   func(error)
	source *source // nil unless it was opened from a folder
}

type layer struct {
	splits []split
	cells  []byte // with simd.Slack more in its capacity
	block  mem.Block
	file   *layerFile // nil for a layer that was built in memory
}

// Covers reports whether the given rules can have a table: up to [MaxPits] pits, and no claims.
// A table has no position with a closed pit.
func Covers(rules mancala.Rules) bool {
	traits := packed.TraitsOf(rules)
	return traits.FitsNarrow()
}

// New returns a table with no layers, for rules that pass [Covers].
func New(rules mancala.Rules) *Table {
	return &Table{rules: RulesOf(rules), index: NewIndex(rules.Pits())}
}

// Seeds returns the seeds of the last layer, or -1 if there is none.
func (t *Table) Seeds() int { return len(t.layers) - 1 }

// Memory returns the bytes of the layers that are not mapped from files.
func (t *Table) Memory() (bytes int64) {
	for _, l := range t.layers {
		if l.file == nil {
			bytes += int64(len(l.cells))
		}
	}
	return bytes
}

// View returns the table as it is now, for probes that run while this one grows. The
// view must not be grown or closed, and ends when this table drops a layer.
func (t *Table) View() *Table {
	view := *t
	return &view
}

// Close releases every layer.
func (t *Table) Close() { t.truncate(0) }

func (t *Table) truncate(layers int) {
	for _, l := range t.layers[layers:] {
		l.block.Release()
	}
	t.layers = t.layers[:layers]
}

// Cell finds a position with the given number of seeds, which the table must reach, without
// reading it, so that it can be prefetched. It is nil in a damaged part of a file.
func (t *Table) Cell(p packed.NarrowPosition, seeds int) *byte {
	l := t.layers[seeds]
	at := t.index.offset(l.splits, p)
	if l.file != nil && atomic.LoadUint32(&l.file.states[at/blockSize]) != valid && !t.check(l, at/blockSize) {
		return nil
	}
	return &l.cells[at]
}

// cellOf reads a layer that is known to be undamaged.
func (t *Table) cellOf(p packed.NarrowPosition, seeds int) byte {
	l := t.layers[seeds]
	return l.cells[t.index.offset(l.splits, p)]
}

// Value returns the mover's net gain from a position on, if the table has it.
func (t *Table) Value(p packed.NarrowPosition) (value int, found bool) {
	seeds := p.Own.Sum() + p.Opp.Sum()
	if seeds > t.Seeds() {
		return 0, false
	}
	cell := t.Cell(p, seeds)
	if cell == nil {
		return 0, false
	}
	return int(*cell) - seeds, true
}

func newLayer(pits, seeds int) (*layer, error) {
	size := int(LayerSize(pits, seeds))
	block, err := mem.Alloc(size + simd.Slack)
	if err != nil {
		return nil, err
	}
	return &layer{splits: splitsOf(pits, seeds), cells: block.Bytes[:size], block: block}, nil
}

// matrix returns the positions whose mover has the given number of seeds.
func (l *layer) matrix(own int) simd.Matrix {
	s := l.splits[own]
	return simd.Matrix{Bytes: l.cells[s.start:][:s.lines*s.columns], Stride: s.columns}
}
