package eval

import "github.com/sower/sower/internal/search/packed"

// Batch is up to eight queries for an [Effort], which answers them faster together.
type Batch struct {
	queries [packed.NarrowPits]query
	count   int
}

// query is the inputs and the outputs of one pass. The assembly depends on its layout.
type query struct {
	position       packed.NarrowPosition
	extraA, extraB int32
	x, y           int32
}

// Reset empties the batch.
func (b *Batch) Reset() { b.count = 0 }

// Add queues the query of [Effort.Predict], for a position with the given number of seeds.
func (b *Batch) Add(p packed.NarrowPosition, seeds, threshold, tableSeeds int) {
	q := &b.queries[b.count&(packed.NarrowPits-1)]
	q.position, q.extraA, q.extraB = p, thresholdInput(seeds, threshold), heightInput(seeds, tableSeeds)
	b.count++
}

// Answer returns the log-odds and the logarithm of the nodes for a query, counted from 0.
func (b *Batch) Answer(i int) (odds, nodes int) {
	q := &b.queries[i&(packed.NarrowPits-1)]
	return int(q.x >> effortShift), int(q.y >> effortShift)
}

// PredictAll answers a batch.
func (e Effort) PredictAll(b *Batch) {
	if bank := &e.net.bank[0]; wideVectors && b.count > 0 {
		inferBatch(bank.pits, &bank.extras[0], &bank.outputs[0], &b.queries[0], b.count)
		return
	}
	for i := range b.queries[:b.count] {
		q := &b.queries[i]
		q.x, q.y = e.net.forward(q.position, extraInputs{extraA: int(q.extraA), extraB: int(q.extraB)})
	}
}
