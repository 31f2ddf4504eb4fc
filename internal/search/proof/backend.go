package proof

import (
	"context"

	"github.com/sower/sower/internal/search/packed"
)

// backend is a board with its transposition and endgame tables. The search is written once
// for any backend, and spends most of a node in one call of expandAndOrder.
type backend[P comparable] interface {
	packed.Board[P]
	// node makes a position ready to be looked up.
	node(position P) node[P]
	// expandAndOrder lists a frame's moves: it records those that need no search, and
	// orders the rest.
	expandAndOrder(f *frame[P])
	usesEndgames() bool
	probe(n node[P]) Bounds
	store(n node[P], known Bounds, nodes uint64)
	// estimate returns a value in eval's units, by a search of about that many nodes.
	estimate(position P, nodes uint64) (estimate int, used uint64)
	// forecast returns the chance that the mover reaches a threshold, and the nodes that it takes to find out.
	forecast(n node[P], threshold int) (chance, nodes float64)
	// work returns the bits of the nodes that a position's entry took, or 0 if it has none.
	work(n node[P]) int
	// setContext replaces what ends the shallow searches.
	setContext(ctx context.Context)

	// ttBytes is the size of the transposition table, and growTT raises it towards this many
	// bytes. No search may be running.
	ttBytes() int64
	growTT(bytes int64)
	release()
}
