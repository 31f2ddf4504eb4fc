package expert

import (
	"math/bits"

	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
)

// board is a way to make moves, with what can be said of a position at a glance.
type board[P comparable] interface {
	packed.Board[P]
	key(position P) uint64
	// judge estimates the mover's net gain in eval's units.
	judge(position P) int
	lookUp(table *endgame.Table, position P) (value int, found bool)
}

type narrowBoard struct {
	*packed.Narrow
	values eval.Evaluator
	salt   uint64 // keeps apart the entries of different rules
}

func (b *narrowBoard) key(p packed.Rows) uint64 {
	return mix(mix(b.salt, uint64(p.Own)), uint64(p.Opp))
}

func (b *narrowBoard) judge(p packed.Rows) int { return b.values.Value(p) }

func (*narrowBoard) lookUp(table *endgame.Table, p packed.Rows) (value int, found bool) {
	return table.Value(p)
}

type wideBoard struct {
	*packed.Wide
	values eval.General
	salt   uint64
}

func (b *wideBoard) key(p packed.Pits) uint64 {
	key := b.salt
	for i := 0; i < 2*b.Pits; i += 4 {
		key = mix(key, uint64(p[i])|uint64(p[i+1])<<16|uint64(p[i+2])<<32|uint64(p[i+3])<<48)
	}
	return mix(key, 0)
}

func (b *wideBoard) judge(p packed.Pits) int {
	var seeds, occupied [2]int
	for side := range seeds {
		for _, count := range p[side*b.Pits:][:b.Pits] {
			seeds[side], occupied[side] = seeds[side]+int(count), occupied[side]+min(int(count), 1)
		}
	}
	return b.values.Weigh(seeds[0], seeds[1], occupied[0], occupied[1])
}

func (*wideBoard) lookUp(*endgame.Table, packed.Pits) (value int, found bool) { return 0, false }

// mix folds a word into a key, so that each bit of either moves every bit of the result.
func mix(key, word uint64) uint64 {
	high, low := bits.Mul64(key^word, 0x9e3779b97f4a7c15)
	return high ^ low
}
