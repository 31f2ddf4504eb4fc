package expert

import (
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

const (
	seed     = 256 // the unit of a score, which is the mover's net gain from a position on
	infinity = 2 * mancala.MaxTotalSeeds * seed
	ply      = 4 // the unit of a depth, so that a reduction can be a fraction of a move
	// MaxDepth is the depth, in moves, at which a search ends whatever its limits. Depth
	// beyond the length of the game only undoes reductions.
	MaxDepth = 250
)

// worker is one thread of a search.
type worker[P comparable] struct {
	*search[P]
	tt    ttView
	table *endgame.Table
	// The endgame table has the positions of up to tableSeeds seeds. Its values are exact
	// up to exactSeeds, and estimates above that.
	tableSeeds, exactSeeds int
	// discountQuiet is set if the root is in the endgame table and positions can recur.
	// Each quiet move then moves a score one unit towards zero, so that the side that
	// stands to gain takes the shortest way and does not repeat.
	discountQuiet bool

	// path is the positions since the game's last capture, and then the line being searched.
	path []frame[P]
	// visits counts the keys on the path by their low bits, so that most repetition checks
	// need no scan.
	visits [1 << 10]uint16

	inexact   bool // the iteration has relied on an estimate or on the transposition table
	stopped   bool
	uncounted uint64 // moves made since the last poll
}

// frame is the state at one position of the path.
type frame[P comparable] struct {
	position P
	key      uint64
	seeds    int
	quiet    int // moves since the stores changed
	children packed.Children[P]
	scored   [mancala.MaxPits]scoredMove
}

// scoredMove is a move with its static score or, at the root, its latest one.
type scoredMove struct {
	score         int32
	child         uint8
	final         bool   // no search would change the score
	expectedError uint16 // the net's, in eval's units; 0 if it has none
}

func (s *search[P]) newWorker() *worker[P] {
	w := &worker[P]{search: s, path: make([]frame[P], len(s.history)+MaxDepth+1)}
	for i, position := range s.history {
		own, opp := s.board.RowSums(position)
		w.path[i] = frame[P]{position: position, key: s.board.key(position), seeds: own + opp, quiet: i}
		*w.visitsTo(w.path[i].key)++
	}
	return w
}

// root is the place on the path of the position being played.
func (w *worker[P]) root() int { return len(w.history) - 1 }

// startIteration starts an iteration, with the transposition and endgame tables at their present
// sizes.
func (w *worker[P]) startIteration() {
	if w.spent() < 0.5 { // fresh memory can hold a search up for many milliseconds
		w.transpositions.growFor(w.nodes.Load())
	}
	w.tt, w.table, w.tableSeeds = w.transpositions.view(), w.pickEndgames(), -1
	if w.table != nil {
		w.tableSeeds = w.table.Seeds()
	}
	seeds := w.path[w.root()].seeds
	w.exactSeeds, w.discountQuiet = w.tableSeeds, w.traits.CanRepeat && seeds <= w.tableSeeds
	if w.traits.CanRepeat { // the endgame table ignores the positions that the game has been through
		w.exactSeeds = min(w.tableSeeds, seeds-1)
	}
	w.inexact = false
}

func (w *worker[P]) visitsTo(key uint64) *uint16 { return &w.visits[key%uint64(len(w.visits))] }

// isRepetition reports whether a quiet move from a place on the path leads back onto it. Where
// that is possible the sides take turns, so only every second position can be the same.
func (w *worker[P]) isRepetition(at int, position P) bool {
	if *w.visitsTo(w.board.key(position)) == 0 {
		return false
	}
	for back := at - 1; back >= at-w.path[at].quiet; back -= 2 {
		if w.path[back].position == position {
			return true
		}
	}
	return false
}

// exactScore returns a move's score, if that needs no search.
func (w *worker[P]) exactScore(at int, child *packed.Child[P]) (score int, final bool) {
	if child.Over {
		return int(child.Gain+child.Sweep) * seed, true
	}
	if w.traits.CanRepeat && child.Banked == 0 && w.isRepetition(at, child.Position) {
		return -w.traits.RepetitionGain(w.board.RowSums(child.Position)) * seed, true
	}
	if left := w.path[at].seeds - int(child.Banked); left <= w.exactSeeds {
		if value, found := w.board.probeEndgames(w.table, child.Position); found {
			return moveScore(child, value*seed), true
		}
	}
	return 0, false
}

// staticScore scores a move at the horizon. A score of beta or more may be only a lower bound.
func (w *worker[P]) staticScore(at, i, beta int) scoredMove {
	child := &w.path[at].children[i]
	if score, final := w.exactScore(at, child); final {
		return scoredMove{score: int32(score), child: uint8(i), final: true}
	}
	w.inexact = true
	if w.continuesTurn(child) && !w.stopped && at+1 < len(w.path) {
		return scoredMove{score: int32(w.quiesce(at, child, beta)), child: uint8(i)}
	}
	left := w.path[at].seeds - int(child.Banked)
	if left <= w.tableSeeds {
		if value, found := w.board.probeEndgames(w.table, child.Position); found {
			return scoredMove{score: int32(w.discounted(child, moveScore(child, value*seed))), child: uint8(i)}
		}
	}
	value, expectedError := w.estimate(child.Position)
	value = max(-left*seed, min(value*(seed/eval.Seed), left*seed))
	return scoredMove{score: int32(moveScore(child, value)), child: uint8(i), expectedError: uint16(expectedError)}
}

// moveScore turns the value of the position after a move into the move's score.
func moveScore[P comparable](child *packed.Child[P], value int) int {
	if !child.Again {
		value = -value
	}
	return int(child.Gain)*seed + value
}

// discounted applies discountQuiet to a move's score.
func (w *worker[P]) discounted(child *packed.Child[P], score int) int {
	if w.discountQuiet && child.Banked == 0 {
		return score - max(-1, min(score, 1))
	}
	return score
}

// undiscounted returns the greatest score that is at most limit once discounted.
func undiscounted(limit int) int {
	if limit < 0 {
		return limit - 1
	}
	return limit + 1
}

// enter puts the position after a move on the path.
func (w *worker[P]) enter(at int, child *packed.Child[P]) *frame[P] {
	f, next := &w.path[at], &w.path[at+1]
	next.position, next.key, next.seeds, next.quiet = child.Position, w.board.key(child.Position), f.seeds-int(child.Banked), 0
	if child.Banked == 0 {
		next.quiet = f.quiet + 1
	}
	*w.visitsTo(next.key)++
	return next
}

func (w *worker[P]) leave(f *frame[P]) { *w.visitsTo(f.key)-- }

func (w *worker[P]) expand(f *frame[P]) (count int) {
	count = w.board.Expand(f.position, &f.children)
	if w.cache != nil {
		w.prefetchEstimates(f.children[:count])
	}
	if w.uncounted += uint64(count); w.uncounted >= w.pollEvery {
		w.poll()
	}
	return count
}
