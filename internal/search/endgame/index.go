package endgame

import (
	"math/bits"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// The limits of a table. A cell must hold twice its seeds, and a rank must fit 32 bits.
const (
	MaxPits  = packed.NarrowPits
	maxSeeds = 127
	maxCells = 1 << 40
)

// Index numbers the rows and positions of a board.
type Index struct {
	pits int
	// terms[j][n] is C(n+j, j+1): what a total of n seeds up to slot j adds to a rank.
	// It is 0 from the last slot on, so that a rank does not depend on the row's sum.
	terms [MaxPits - 1][256]uint32
}

// NewIndex returns the index of a board with the given number of pits a side.
func NewIndex(pits int) *Index {
	x := &Index{pits: pits}
	for total := range MaxSeeds(pits) {
		for slot := range pits - 1 {
			x.terms[slot][total+1] = uint32(Distributions(total, slot+2))
		}
	}
	return x
}

// Rank numbers the rows that have the same sum, from 0. Moving a seed towards the store
// raises it. Sowing into the far pits adds the same amount to long runs of ranks, which
// the builder relies on.
func (x *Index) Rank(row packed.Row) int {
	t := row.PrefixSums()
	rank := x.terms[0][uint8(t)] + x.terms[1][uint8(t>>8)] + x.terms[2][uint8(t>>16)] + x.terms[3][uint8(t>>24)] + x.terms[4][uint8(t>>32)]
	if x.pits > 6 {
		rank += x.terms[5][uint8(t>>40)] + x.terms[6][uint8(t>>48)]
	}
	return int(rank)
}

// offset returns where a position is among the cells of its layer.
func (x *Index) offset(splits []split, p packed.NarrowPosition) int {
	s := &splits[p.Own.Sum()]
	return s.start + x.Rank(p.Opp)*s.columns + x.Rank(p.Own)
}

// rows lists the rows with a sum, by rank.
func (x *Index) rows(sum int) []packed.Row {
	rows := make([]packed.Row, 0, Distributions(sum, x.pits))
	var fill func(row packed.Row, slot, left int)
	fill = func(row packed.Row, slot, left int) {
		if slot == 0 {
			rows = append(rows, row+packed.Row(left))
			return
		}
		for nearer := range left + 1 {
			fill(row+packed.Row(left-nearer)*packed.Seed(slot), slot-1, nearer)
		}
	}
	fill(0, x.pits-1, sum)
	return rows
}

// split locates the matrix of the positions whose mover has one particular number of seeds.
type split struct {
	start   int
	columns int
	lines   int
}

func splitsOf(pits, seeds int) []split {
	splits, start := make([]split, seeds+1), 0
	for own := range splits {
		splits[own] = split{start, int(Distributions(own, pits)), int(Distributions(seeds-own, pits))}
		start += splits[own].columns * splits[own].lines
	}
	return splits
}

// Distributions returns the number of ways to distribute seeds over pits, or 1<<62 if that is
// less.
func Distributions(seeds, pits int) int64 {
	const most = 1 << 62
	ways := uint64(1) // C(seeds+n, n)
	for n := uint64(1); n < uint64(pits); n++ {
		high, low := bits.Mul64(ways, uint64(seeds)+n)
		if high >= n {
			return most
		}
		if ways, _ = bits.Div64(high, low, n); ways >= most {
			return most
		}
	}
	return int64(ways)
}

// LayerSize returns the cells, and so the bytes, of one layer.
func LayerSize(pits, seeds int) int64 { return Distributions(seeds, 2*pits) }

// Size returns the cells of all the layers up to the given number of seeds.
func Size(pits, seeds int) int64 {
	if seeds < 0 {
		return 0
	}
	return Distributions(seeds, 2*pits+1)
}

// MaxSeeds returns the last layer that a table can have, or -1 if the board is too wide.
func MaxSeeds(pits int) int {
	seeds := -1
	for pits <= MaxPits && seeds < maxSeeds && Size(pits, seeds+1) <= maxCells {
		seeds++
	}
	return seeds
}

// RulesOf returns the rules that a new table for the given rules is named after.
func RulesOf(rules mancala.Rules) mancala.Rules { return namesOf(rules)[0] }

// namesOf returns all the rules that a table for the given rules may be named after, the simplest
// first: equal rules under each game's name, without the options that a table's values ignore.
func namesOf(rules mancala.Rules) []mancala.Rules {
	names := rules.Equivalents()
	if rules.FourRows() { // it has no options
		return names
	}
	for i, same := range names {
		same, _ = same.With("seeds", same.Base().Option("seeds")) // any rules allow each of these changes
		same, _ = same.With("majority", "no")
		names[i], _ = same.With("repetition", "nobody")
	}
	return names
}
