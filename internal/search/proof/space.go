package proof

import (
	"github.com/sower/sower/internal/search/packed"
)

// space is a board with all that is known of its positions. The search is written
// once for any space, and spends most of a node in one call of survey.
type space[P comparable] interface {
	packed.Board[P]
	// node makes a position ready to be looked up.
	node(position P) node[P]
	// survey lists a frame's moves: it settles those that need no search, and ranks the rest.
	survey(f *frame[P])
	probe(n node[P]) Bounds
	store(n node[P], known Bounds, nodes uint64)
	// guess estimates a value in eval's units, with about so many nodes of looking.
	guess(position P, nodes uint64) (estimate int, used uint64)

	// hashBytes is the memory in use, and growHash raises it towards so many bytes.
	// No search may be running.
	hashBytes() int64
	growHash(bytes int64)
	release()
}
