package analysis

import (
	"slices"

	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// carryBounds passes proven bounds along a game, backwards and then forwards: a move that
// was played has the value of the position that it led to. No search may be running.
func carryBounds(positions []*evidence, moves []mancala.Move) {
	carry := func(i int) {
		e, next := positions[i], positions[i+1]
		if !next.independentOf(e) {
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
		e.narrow(e.bounds())
		next.narrow(seenBy(played.proven))
	}
	for i := range slices.Backward(positions[1:]) {
		carry(i)
	}
	for i := range positions[1:] {
		carry(i)
	}
}

// independentOf reports whether what is proven of a position holds whatever came before it.
func (e *evidence) independentOf(before *evidence) bool {
	pathDependent := e.rules.Options().PathDependent() && !e.position.HasClaims()
	return !e.repeats && (!pathDependent || seedsInPlay(e.position) < seedsInPlay(before.position))
}
