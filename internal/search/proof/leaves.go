package proof

import (
	"math/bits"
	"unsafe"

	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/search/packed"
)

// The first three are logarithms of what the net predicts.
const (
	leafSize       = 9 * eval.Nat / 2  // nodes, below which a subtree suits a leafSearch
	hashedFrom     = 3 * eval.Nat / 2  // nodes, below which it is quicker to search than to look up
	likelyFailOdds = -3 * eval.Nat / 2 // odds, below which every move will have to be tried

	// A subtree that goes beyond these is handed back, so that a search can always stop soon.
	leafNodes = 4000
	leafDepth = 48
)

// leafSearch proves the small subtrees that hold most of a proof's
// nodes. Their first move nearly always succeeds and few of them transpose, so it does
// without frames, threads and enhanced transposition cutoffs. It knows nothing of cycles: a line
// that repeats is too deep for it. Only the mover scores in the games that have weights for effort,
// which alone send it work.
type leafSearch struct {
	*narrowBackend
	tableSeeds int
	nodes      int
	batch      eval.Batch
	stack      [leafDepth]packed.Children[packed.NarrowPosition]
}

// search is like worker.search. Its result means nothing if it has used over leafNodes.
func (l *leafSearch) search(ply int, p packed.NarrowPosition, seeds, threshold int, reachedBy orderedMove) (best int) {
	if l.nodes++; ply == leafDepth {
		l.nodes += leafNodes
		return 0
	}
	children := &l.stack[ply]
	best, inEndgames, open := l.classifier.ClassifyVectorized(p, seeds, threshold, l.tableSeeds, children)
	if best >= threshold {
		return best
	}
	var cells [packed.NarrowPits]*byte
	for rest := inEndgames; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros(rest) & 7
		if cells[i] = l.endgames.Cell(children[i].Position, seeds-int(children[i].Gain)); cells[i] == nil {
			inEndgames, open = inEndgames&^(1<<i), open|1<<i
		} else if inEndgames&(inEndgames-1) != 0 {
			mem.Prefetch(unsafe.Pointer(cells[i]))
		}
	}
	for ; inEndgames != 0; inEndgames &= inEndgames - 1 {
		i := bits.TrailingZeros(inEndgames) & 7
		child := &children[i]
		if best = max(best, moveScore(child, int(*cells[i])-seeds+int(child.Gain))); best >= threshold {
			return best
		}
	}
	if open == 0 {
		return best
	}
	var key uint64
	hashed := reachedBy&tinySubtree == 0
	if hashed {
		key = l.keys.of(p)
		mem.Prefetch(unsafe.Pointer(l.tt.bucket(key)))
	}
	var order [packed.NarrowPits]orderedMove
	count := l.prioritize(children, open, seeds, threshold, reachedBy, &l.batch, &order)
	if hashed {
		if known := l.tt.probe(key, seeds); known.Decides(threshold) {
			return known.decidingBound(threshold)
		}
	}
	before := l.nodes
	for ; count > 0 && best < threshold; count-- {
		next := order[count-1]
		for j := range count - 1 {
			order[j], next = min(order[j], next), max(order[j], next)
		}
		child := &children[next.child()&7]
		value := l.search(ply+1, child.Position, seeds-int(child.Gain), child.Threshold(threshold), next)
		if l.nodes > leafNodes {
			return 0
		}
		best = max(best, moveScore(child, value))
	}
	if hashed {
		l.tt.store(key, boundOf(best, threshold, seeds), uint64(l.nodes-before))
	}
	return best
}
