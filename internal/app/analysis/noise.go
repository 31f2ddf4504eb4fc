package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/mancala"
)

// lossHistory is what one move seemed to lose after each iteration of a search.
type lossHistory struct {
	move  mancala.Move
	nodes []uint64
	seeds []float64
}

func (h *lossHistory) indexIn(result expert.Result) int {
	return slices.IndexFunc(result.Moves, func(m expert.Move) bool { return m.Line[0] == h.move })
}

func (h *lossHistory) add(result expert.Result) {
	h.nodes = append(h.nodes, result.Nodes)
	h.seeds = append(h.seeds, result.Moves[0].Estimate-result.Moves[h.indexIn(result)].Estimate)
}

// smooth gives the move its mean loss over the later iterations, which is far steadier than the
// last one's. It never more than doubles the loss, since the lines that are shown are the last one's.
func (h *lossHistory) smooth(result expert.Result) {
	const window = 8 // from this fraction of the nodes on
	last := len(h.seeds) - 1
	from, _ := slices.BinarySearchFunc(h.nodes, h.nodes[last]/window, cmp.Compare)
	sum := 0.0
	for _, seeds := range h.seeds[from:] {
		sum += seeds
	}
	if !result.Final {
		result.Moves[h.indexIn(result)].Estimate = result.Moves[0].Estimate - min(sum/float64(last+1-from), float64(2*h.seeds[last]))
	}
}

// errorScale is how a search's errors, in seeds, grow with the seeds on the board.
func errorScale(left int) float64 { return math.Sqrt(math.Sqrt(float64(left))) }

// noiseOf returns the seeds by which a search's estimate of a loss may well be too high. It shrinks
// with the nodes.
func noiseOf(result expert.Result, left int) float64 {
	const scale = 0.5
	if result.Final {
		return 0
	}
	return float64(scale * errorScale(left) * noiseFactor(result.Nodes))
}

// noiseFactor is 1 for a search of the usual length, and more for a shorter one.
func noiseFactor(nodes uint64) float64 {
	const atNodes, mostTimes = 200_000, 2
	return min(math.Sqrt(atNodes/float64(max(nodes, 1))), mostTimes)
}
