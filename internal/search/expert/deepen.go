package expert

import (
	"slices"

	"github.com/sower/sower/mancala"
)

// pass is what one look at the root found.
type pass struct {
	depth int      // in moves
	moves []glance // the best first; unless each was asked for, only its worth is more than a guess
	final bool     // a deeper look would find the same
	// lines has the pits of the play expected after each child. They are noted at once,
	// as the hash soon forgets.
	lines [mancala.MaxPits][]int
}

// firstPass glances at the moves, which is always quick. Ties fall at random.
func (w *worker[P]) firstPass() pass {
	w.refresh()
	moves := slices.Clone(w.rank(w.root(), w.expand(&w.path[w.root()]), noMove))
	if w.request.Random != nil {
		w.request.Random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	}
	sortByWorth(moves)
	first := pass{depth: 1, moves: moves, final: !w.guessed}
	for _, g := range moves {
		first.lines[g.child] = w.line(int(g.child), 1)
	}
	return first
}

func sortByWorth(moves []glance) {
	slices.SortStableFunc(moves, func(a, b glance) int { return int(b.worth - a.worth) })
}

// deepen looks one move further each time, for as long as carryOn and the limits allow.
// A pass that is cut short still counts if it found a better move.
func (w *worker[P]) deepen(last pass, carryOn func(before, now pass) bool) pass {
	w.expand(&w.path[w.root()])
	for unchanged := 0; !last.final && last.depth < w.request.Depth && !w.stopped; {
		before := last
		w.refresh()
		last.moves = slices.Clone(before.moves)
		if w.request.Each {
			w.weighEach(&last)
		} else {
			w.findBest(&last)
		}
		if w.stopped {
			if w.request.Each {
				return before
			}
			break
		}
		// While a gain lies beyond the horizon, the hurry makes each pass differ from the last.
		if unchanged++; last.moves[0].worth != before.moves[0].worth {
			unchanged = 0
		}
		last.depth++
		last.final = !w.guessed || w.hurry && unchanged >= w.steadyPasses()
		if !carryOn(before, last) {
			break
		}
	}
	return last
}

// steadyPasses is how many passes must agree for a position within the table to be done with.
func (w *worker[P]) steadyPasses() int {
	if w.traits.OwnerRepeats { // it takes a seed twelve moves to go round
		return 4 * w.traits.Pits
	}
	return 6
}

// findBest brings the best move to the front.
func (w *worker[P]) findBest(p *pass) {
	best, moves, depth := -infinity, p.moves, (p.depth+1)*ply
	for i := range moves {
		g := w.glanceAt(w.root(), int(moves[i].child))
		worth := w.try(w.root(), g, depth, best, infinity)
		if w.stopped {
			return
		}
		if worth > best {
			best, g.worth = worth, int32(worth)
			copy(moves[1:i+1], moves)
			moves[0], p.lines[g.child] = g, w.line(int(g.child), p.depth+1)
		}
	}
}

// weighEach gives every move its worth, and sorts them by it.
func (w *worker[P]) weighEach(p *pass) {
	for i, g := range p.moves {
		p.moves[i].worth = int32(w.worthOfMove(w.root(), int(g.child), (p.depth+1)*ply))
		p.lines[g.child] = w.line(int(g.child), p.depth+1)
	}
	sortByWorth(p.moves)
}

func (w *worker[P]) worthOfMove(at, child, depth int) int {
	return w.try(at, w.glanceAt(at, child), depth, -infinity, infinity)
}

// line returns the pits of a move from the root and the play expected after it, as far as the hash
// and the table know it.
func (w *worker[P]) line(child, depth int) (line []int) {
	at := w.root()
	defer func(guessed bool) { w.guessed = guessed }(w.guessed)
	for ; ; at++ {
		move := &w.path[at].children[child]
		line = append(line, int(move.Pit))
		if move.Over || at+2 == len(w.path) || w.cyclic && move.Gain == 0 && w.recurs(at, move.Position) {
			return line
		}
		next := w.enter(at, move)
		defer w.leave(next)
		count := w.board.Expand(next.position, &next.children)
		switch child = w.hash.probe(next.key).move(); {
		case next.seeds <= w.tabled && !w.cyclic:
			_, child = w.bestAtAGlance(at+1, count, noMove, infinity)
		case child >= count || len(line) >= depth && !move.Again:
			return line
		}
	}
}
