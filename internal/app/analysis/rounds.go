package analysis

import (
	"math"

	"github.com/sower/sower/internal/order"
)

// round is one pass of the expert over a game. The first estimates every move of every position.
// The later ones compare the move played with the best one, wherever its verdict is still in doubt.
type round struct {
	nodesFactor uint64
	// A move is searched if it seems to lose suspectFrom percentage points, unless it seems to lose
	// clearFrom, which is a blunder beyond doubt.
	suspectFrom, clearFrom int
	// overlooked is the loss that the rounds so far may have missed, in units of [errorScale]. A move
	// is also searched if that much more would make it a mistake.
	overlooked float64
	// closest, unless 0, is the most moves that the round searches: those nearest to the line between
	// an inaccuracy and a mistake. It keeps a game full of errors from taking much longer than others.
	closest   int
	timeShare float64 // of what is left
	workShare float64 // for the progress reports
}

const neverClear = math.MaxInt

var rounds = []round{
	{nodesFactor: 1, clearFrom: neverClear, timeShare: 0.15, workShare: 0.15},
	{nodesFactor: 4, suspectFrom: 4, clearFrom: neverClear, overlooked: 2, timeShare: 0.2, workShare: 0.15},
	{nodesFactor: 24, suspectFrom: 9, clearFrom: neverClear, overlooked: 1.2, timeShare: 0.3, workShare: 0.2},
	{nodesFactor: 160, suspectFrom: mistakeFrom, clearFrom: 35, overlooked: 0.4, closest: 10, timeShare: 1, workShare: 0.5},
}

// takes reports whether the round searches a move, given its judgement so far.
func (r round) takes(j Judgement, odds odds) bool {
	if j.ChanceLost >= r.suspectFrom {
		return j.ChanceLost < r.clearFrom
	}
	if j.Forced || j.Exact || j.isOutcomeProven() {
		return false
	}
	return odds.lost(float64(j.before.Seeds), float64(j.after.Seeds)-float64(r.overlooked*errorScale(odds.left))) >= mistakeFrom
}

// limit cuts down the moves that a round takes, given the points that each move of the game seems to
// lose. In a very long game it keeps the worst, since even the smallest search takes time to start.
func (r round) limit(indexes, lost []int) []int {
	switch {
	case r.closest > 0 && len(indexes) > r.closest:
		distance := func(i int) int { return max(lost[i]-mistakeFrom, mistakeFrom-lost[i]) }
		order.Stable(indexes, func(a, b int) int { return distance(a) - distance(b) })
		return indexes[:r.closest]
	case r.suspectFrom > 0 && len(indexes) > fullEffortMoves:
		order.Stable(indexes, func(a, b int) int { return lost[b] - lost[a] })
		return indexes[:fullEffortMoves]
	}
	return indexes
}
