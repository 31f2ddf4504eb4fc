package expert

import (
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// hasLongChains reports whether a game's turns can run to many extra moves. No evaluation
// foresees what such a turn will score, so the search then counts depth in turns, and evaluates
// only where a turn ends.
func hasLongChains(traits packed.Traits, position mancala.Position) bool {
	const usualPits, usualSeeds = 6, 72 // the most of the usual games of Kalah
	return traits.SownStore && (traits.Relay || traits.Pits > usualPits || position.Total() > usualSeeds)
}

// continuesTurn reports whether the search must look past a move, whatever its depth.
func (w *worker[P]) continuesTurn(child *packed.Child[P]) bool { return w.wholeTurns && child.Again }

// depthAfter returns the depth that is left after a move.
func (w *worker[P]) depthAfter(child *packed.Child[P], depth int) int {
	if w.continuesTurn(child) {
		return depth
	}
	return depth - ply
}

// turnSalt keeps the entries of quiesce from replacing those of deeper searches.
const turnSalt = 0x6a09e667f3bcc908

// quiesce is the quiescence search: it scores a move by the best way to finish its turn.
// A score of beta or more is only a lower bound.
func (w *worker[P]) quiesce(at int, child *packed.Child[P], beta int) int {
	next, gain := w.enter(at, child), int(child.Gain)*seed
	defer w.leave(next)
	key := next.key ^ turnSalt
	known := w.tt.probe(key)
	if known.bound() == exactly || known.bound() == atLeast && gain+known.score() >= beta {
		return gain + known.score()
	}
	best, move := w.bestStaticScore(at+1, w.expand(next), known.move(), beta-gain)
	switch {
	case w.stopped:
	case gain+best >= beta:
		w.tt.store(key, best, ply, move, atLeast)
	default:
		w.tt.store(key, best, ply, move, exactly)
	}
	return gain + best
}
