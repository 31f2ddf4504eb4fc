package expert

import (
	"math/bits"

	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
)

// board is a move generator with a hash function, an evaluation and endgame probes.
type board[P comparable] interface {
	packed.Board[P]
	key(position P) uint64
	// evaluate estimates the mover's net gain, and the expected error of that estimate, in eval's
	// units.
	evaluate(position P) (value, expectedError int)
	probeEndgames(table *endgame.Table, position P) (value int, found bool)
}

type narrowBoard struct {
	*packed.Narrow
	values eval.Evaluator
	salt   uint64 // keeps apart the entries of different rules
}

func (b *narrowBoard) key(p packed.NarrowPosition) uint64 {
	return mix(mix(b.salt, uint64(p.Own)), uint64(p.Opp))
}

func (b *narrowBoard) evaluate(p packed.NarrowPosition) (value, expectedError int) {
	return b.values.Narrow(p)
}

func (*narrowBoard) probeEndgames(table *endgame.Table, p packed.NarrowPosition) (value int, found bool) {
	return table.Value(p)
}

type toguzBoard struct {
	*packed.Toguz
	values eval.Evaluator
	salt   uint64
}

func (b *toguzBoard) key(p packed.ToguzPosition) uint64 {
	return mix(mix(mix(b.salt, uint64(p.OwnEnd)<<16|uint64(p.OppEnd)), uint64(p.Own)), uint64(p.Opp))
}

func (b *toguzBoard) evaluate(p packed.ToguzPosition) (value, expectedError int) {
	return b.values.Toguz(p)
}

func (*toguzBoard) probeEndgames(*endgame.Table, packed.ToguzPosition) (value int, found bool) {
	return 0, false
}

type wideBoard struct {
	*packed.Wide
	values eval.Evaluator
	salt   uint64
}

func (b *wideBoard) key(p packed.WidePosition) uint64 {
	key := b.salt
	for i := 0; i < 2*b.Pits; i += 4 {
		key = mix(key, uint64(p[i])|uint64(p[i+1])<<16|uint64(p[i+2])<<32|uint64(p[i+3])<<48)
	}
	return mix(key, 0)
}

func (b *wideBoard) evaluate(p packed.WidePosition) (value, expectedError int) {
	return b.values.Wide(&p)
}

func (*wideBoard) probeEndgames(*endgame.Table, packed.WidePosition) (value int, found bool) {
	return 0, false
}

// mix folds a word into a key, so that each bit of either affects every bit of the result.
func mix(key, word uint64) uint64 {
	high, low := bits.Mul64(key^word, 0x9e3779b97f4a7c15)
	return high ^ low
}
