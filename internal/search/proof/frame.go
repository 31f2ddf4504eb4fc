package proof

import (
	"math"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// node is a position, with its key in the transposition table.
type node[P comparable] struct {
	position P
	key      uint64
	seeds    int
}

// frame is a node on the path, and its moves.
type frame[P comparable] struct {
	node[P]
	threshold int
	// reachedBy is the move that led here, with what was predicted of this node.
	reachedBy orderedMove
	leaves    *leafSearch // the worker's
	children  packed.Children[P]
	keys      [mancala.MaxPits]uint64
	// open lists the moves that might reach the threshold, in the order to try them.
	open  [mancala.MaxPits]orderedMove
	count int // of open moves
	// best is the greatest bound on the moves that are not open. If it reaches the
	// threshold, winner is that move and the other fields may be unfinished.
	best          int
	winner        int
	orderingNodes int // positions that were expanded to order the moves

	cycleState
}

// orderedMove packs a move's priority above its index, so that moves sort as integers.
// Between them is what the net predicts of the position that it leads to.
type orderedMove int32

const (
	likelyToFail  orderedMove = 16 << iota // its mover will probably fail, so move order does not matter there
	smallSubtree                           // it suits a leafSearch
	tinySubtree                            // it is quicker to search than to look up
	priorityShift = 7
)

func newOrderedMove(child, priority int) orderedMove {
	return orderedMove(priority<<priorityShift | (15 - child))
}
func (c orderedMove) priority() int { return int(c >> priorityShift) }
func (c orderedMove) child() int    { return 15 - int(c&15) }

// withPriority keeps the move and its predictions.
func (c orderedMove) withPriority(priority int) orderedMove {
	return orderedMove(priority<<priorityShift) | c&(1<<priorityShift-1)
}

func (f *frame[P]) start() { f.count, f.best, f.orderingNodes = 0, math.MinInt16, 0 }

// record takes the deciding bound of a move, and reports whether it reaches the threshold.
func (f *frame[P]) record(child, worth int) bool {
	if worth > f.best {
		f.best, f.winner = worth, child
	}
	return worth >= f.threshold
}

// addOpen inserts an open move by its priority.
func (f *frame[P]) addOpen(c orderedMove) {
	at := f.count
	for ; at > 0 && f.open[at-1] < c; at-- {
		f.open[at] = f.open[at-1]
	}
	f.open[at] = c
	f.count++
}

func (f *frame[P]) child(i int) node[P] {
	return node[P]{f.children[i].Position, f.keys[i], f.seeds - int(f.children[i].Banked)}
}

// boundsByRules returns what a move is worth by the rules alone.
func boundsByRules[P comparable](child *packed.Child[P], seeds int) Bounds {
	gain := int(child.Gain)
	if child.Over {
		return Bounds{gain + int(child.Sweep), gain + int(child.Sweep)}
	}
	left := seeds - int(child.Banked)
	return Bounds{gain - left, gain + left}
}

// moveScore turns the value of the position after a move into the move's value for its
// player.
func moveScore[P comparable](child *packed.Child[P], value int) int {
	if child.Again {
		return int(child.Gain) + value
	}
	return int(child.Gain) - value
}
