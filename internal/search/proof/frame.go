package proof

import (
	"math"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// node is a position, with what the hash table needs to find it.
type node[P comparable] struct {
	position P
	key      uint64
	seeds    int
}

// frame is a node on the path, and its moves.
type frame[P comparable] struct {
	node[P]
	need     int
	children packed.Children[P]
	keys     [mancala.MaxPits]uint64
	// open lists the moves that might reach need, the most promising first.
	open  [mancala.MaxPits]choice
	count int // of open moves
	// best is the greatest verdict on the moves that are not open. If it reaches
	// need, winner is that move and the other fields may be unfinished.
	best   int
	winner int
	looked int // positions that were expanded to rank the moves

	cycleState
}

// choice packs a move's promise above its number, so that sorting is plain comparing.
type choice int32

func newChoice(child, promise int) choice { return choice(promise<<4 | (15 - child)) }
func (c choice) promise() int             { return int(c >> 4) }
func (c choice) child() int               { return 15 - int(c&15) }

func (f *frame[P]) start() { f.count, f.best, f.looked = 0, math.MinInt16, 0 }

// settle takes the verdict on a move, and reports whether it reaches need.
func (f *frame[P]) settle(child, worth int) bool {
	if worth > f.best {
		f.best, f.winner = worth, child
	}
	return worth >= f.need
}

// offer adds an open move in its place.
func (f *frame[P]) offer(c choice) {
	at := f.count
	for ; at > 0 && f.open[at-1] < c; at-- {
		f.open[at] = f.open[at-1]
	}
	f.open[at] = c
	f.count++
}

func (f *frame[P]) child(i int) node[P] {
	return node[P]{f.children[i].Position, f.keys[i], f.seeds - int(f.children[i].Gain)}
}

// plainBounds returns what a move is worth by the rules alone.
func plainBounds[P comparable](child *packed.Child[P], seeds int) Bounds {
	gain := int(child.Gain)
	if child.Over {
		return Bounds{gain + int(child.Sweep), gain + int(child.Sweep)}
	}
	return Bounds{2*gain - seeds, seeds}
}

// needAfter returns the question to ask of the position that a move leads to.
func needAfter[P comparable](child *packed.Child[P], need int) int {
	if child.Again {
		return need - int(child.Gain)
	}
	return int(child.Gain) - need + 1
}

// worthOf turns the value of the position that a move leads to into the move's worth.
func worthOf[P comparable](child *packed.Child[P], value int) int {
	if child.Again {
		return int(child.Gain) + value
	}
	return int(child.Gain) - value
}
