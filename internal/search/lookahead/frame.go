package lookahead

import (
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// frame is the search's state at one ply.
type frame[P comparable] struct {
	position   P
	children   packed.Children[P]
	priorities [mancala.MaxPits]int32 // a child's priority, with its index in the low bits
	count      int
	tried      int
	killer     uint8 // the pit that last caused a cutoff at this ply
	quiet      int   // moves since the stores changed
	line       []step
}

type step struct {
	pit   uint8
	again bool
}

// newStack allocates all that a search of the given number of plies will need.
func newStack[P comparable](plies int) []frame[P] {
	stack := make([]frame[P], plies)
	steps := make([]step, plies*(plies+1)/2)
	for ply := range stack {
		capacity := plies - ply
		stack[ply].line, steps = steps[:0:capacity], steps[capacity:]
	}
	return stack
}

const (
	indexBits = 4
	indexMask = 1<<indexBits - 1

	// A child's priority is in half seeds.
	extraMoveBonus = 6
	killerBonus    = 3
)

// rank sets the order in which next gives the children. Among equals, the pit
// nearest the store comes first.
func (f *frame[P]) rank() {
	for i := range f.children[:f.count] {
		child := &f.children[i]
		priority := 2 * int32(child.Gain+child.Sweep)
		priority += extraMoveBonus*oneIf(child.Again) + killerBonus*oneIf(child.Pit == f.killer)
		f.priorities[i] = priority<<indexBits | int32(indexMask-i)
	}
}

// oneIf compiles without a branch.
func oneIf(condition bool) (one int32) {
	if condition {
		one = 1
	}
	return one
}

// next returns the most promising child that has not been tried.
func (f *frame[P]) next() *packed.Child[P] {
	rest := f.priorities[f.tried:f.count]
	top := rest[0]
	for i := 1; i < len(rest); i++ {
		top, rest[i] = max(top, rest[i]), min(top, rest[i])
	}
	return &f.children[indexMask-top&indexMask]
}
