package analysis

import (
	"slices"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// propagateBounds passes proven bounds along a game, backwards and then forwards: a move that was
// played has the value of the position that it led to. No search may be running.
func propagateBounds(positions []*positionValues, moves []mancala.Move) {
	carry := func(i int) {
		e, next := positions[i], positions[i+1]
		if !next.isHistoryIndependent(e) {
			return
		}
		seenBy := func(b solve.Bounds) solve.Bounds {
			if next.position.Turn() == e.position.Turn() {
				return b
			}
			return solve.Bounds{Lower: -b.Upper, Upper: -b.Lower}
		}
		played := e.candidate(moves[i])
		played.proven = intersect(played.proven, seenBy(next.bounds()))
		e.applyBounds(e.bounds())
		next.applyBounds(seenBy(played.proven))
	}
	for i := range slices.Backward(positions[1:]) {
		carry(i)
	}
	for i := range positions[1:] {
		carry(i)
	}
}

// isHistoryIndependent reports whether the bounds proven for a position hold whatever moves led
// to it.
func (e *positionValues) isHistoryIndependent(before *positionValues) bool {
	pathDependent := e.rules.Options().PathDependent() && !e.position.HasClaims()
	return !e.endsByHistory && (!pathDependent || seedsInPlay(e.position) < seedsInPlay(before.position))
}
