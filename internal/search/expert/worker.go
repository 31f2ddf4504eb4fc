package expert

import (
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

const (
	seed     = 256 // in a score, which is the mover's net gain from a position on
	infinity = 2 * mancala.MaxTotalSeeds * seed
	ply      = 4 // in a depth
	// Deepest is the depth, in moves, at which a search ends whatever its limits. Beyond
	// the length of the game, more depth only widens the look.
	Deepest = 250
)

// worker is one thread of a search.
type worker[P comparable] struct {
	*search[P]
	hash  window
	table *endgame.Table
	// The table has the positions of up to tabled seeds. Its values are final up to
	// finalTo, and a guide for the rest.
	tabled, finalTo int
	// hurry is set where play can circle within the table. Each quiet move then shrinks a
	// score a little, so that the side that stands to gain gets on with it.
	hurry bool

	// path is the positions since the game's last capture, and then the line being searched.
	path []frame[P]
	// visits counts the keys on the path by their low bits, to spare most looks along it.
	visits [1 << 10]uint16

	guessed  bool // the pass has relied on an estimate or on the hash
	stopped  bool
	unbilled uint64 // moves made since the last poll
}

// frame is the state at one position of the path.
type frame[P comparable] struct {
	position P
	key      uint64
	seeds    int
	quiet    int // moves since the stores changed
	children packed.Children[P]
	glances  [mancala.MaxPits]glance
}

// glance is what a move seems worth before any search.
type glance struct {
	worth int32
	child uint8
	final bool // no search would change the worth
}

func (s *search[P]) newWorker() *worker[P] {
	w := &worker[P]{search: s, path: make([]frame[P], len(s.history)+Deepest+1)}
	for i, position := range s.history {
		own, opp := s.board.Rows(position)
		w.path[i] = frame[P]{position: position, key: s.board.key(position), seeds: own + opp, quiet: i}
		*w.visitsTo(w.path[i].key)++
	}
	return w
}

// root is the place on the path of the position being played.
func (w *worker[P]) root() int { return len(w.history) - 1 }

// refresh takes up a larger hash and table, if there are any by now.
func (w *worker[P]) refresh() {
	if w.spent() < 0.5 { // fresh memory can hold a search up for many milliseconds
		w.shared.suit(w.nodes.Load())
	}
	w.hash, w.table, w.tabled = w.shared.window(), w.tables(), -1
	if w.table != nil {
		w.tabled = w.table.Seeds()
	}
	seeds := w.path[w.root()].seeds
	w.finalTo, w.hurry = w.tabled, w.cyclic && seeds <= w.tabled
	if w.cyclic { // the table knows nothing of the positions that the game has been through
		w.finalTo = min(w.tabled, seeds-1)
	}
	w.guessed = false
}

func (w *worker[P]) visitsTo(key uint64) *uint16 { return &w.visits[key%uint64(len(w.visits))] }

// recurs reports whether a quiet move from a place on the path leads back onto it. Where
// that is possible the sides take turns, so only every second position can be the same.
func (w *worker[P]) recurs(at int, position P) bool {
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

// settled returns what a move is worth, if that needs no search.
func (w *worker[P]) settled(at int, child *packed.Child[P]) (worth int, final bool) {
	if child.Over {
		return int(child.Gain+child.Sweep) * seed, true
	}
	if w.cyclic && child.Gain == 0 && w.recurs(at, child.Position) {
		return -w.traits.Repeated(w.board.Rows(child.Position)) * seed, true
	}
	if left := w.path[at].seeds - int(child.Gain); left <= w.finalTo {
		if value, found := w.board.lookUp(w.table, child.Position); found {
			return worthOf(child, value*seed), true
		}
	}
	return 0, false
}

func (w *worker[P]) glanceAt(at, i int) glance {
	child := &w.path[at].children[i]
	if worth, final := w.settled(at, child); final {
		return glance{int32(worth), uint8(i), true}
	}
	w.guessed = true
	left := w.path[at].seeds - int(child.Gain)
	if left <= w.tabled {
		if value, found := w.board.lookUp(w.table, child.Position); found {
			return glance{worth: int32(w.shrunk(child, worthOf(child, value*seed))), child: uint8(i)}
		}
	}
	value := w.board.judge(child.Position) * (seed / eval.Seed)
	return glance{worth: int32(worthOf(child, max(-left*seed, min(value, left*seed)))), child: uint8(i)}
}

// worthOf turns the value of the position after a move into the worth of the move.
func worthOf[P comparable](child *packed.Child[P], value int) int {
	if !child.Again {
		value = -value
	}
	return int(child.Gain)*seed + value
}

// shrunk applies the hurry to the worth of a move.
func (w *worker[P]) shrunk(child *packed.Child[P], worth int) int {
	if w.hurry && child.Gain == 0 {
		return worth - max(-1, min(worth, 1))
	}
	return worth
}

// unshrunk returns the greatest worth that shrinks to no more than a limit.
func unshrunk(limit int) int {
	if limit < 0 {
		return limit - 1
	}
	return limit + 1
}

// enter puts the position after a move on the path.
func (w *worker[P]) enter(at int, child *packed.Child[P]) *frame[P] {
	f, next := &w.path[at], &w.path[at+1]
	next.position, next.key, next.seeds, next.quiet = child.Position, w.board.key(child.Position), f.seeds-int(child.Gain), 0
	if child.Gain == 0 {
		next.quiet = f.quiet + 1
	}
	*w.visitsTo(next.key)++
	return next
}

func (w *worker[P]) leave(f *frame[P]) { *w.visitsTo(f.key)-- }

func (w *worker[P]) expand(f *frame[P]) (count int) {
	count = w.board.Expand(f.position, &f.children)
	if w.unbilled += uint64(count); w.unbilled >= w.pollEvery {
		w.poll()
	}
	return count
}
