package expert

import (
	"slices"

	"github.com/sower/sower/mancala"
)

// iteration is the result of searching the root to one depth.
type iteration struct {
	depth int          // in moves, or in turns where those are searched whole
	moves []scoredMove // the best first; without Request.Each, only its score is reliable
	final bool         // more depth would change nothing
	// lines has the principal variation of each child, as pits. Each is read out at once,
	// before the transposition table overwrites it.
	lines [mancala.MaxPits][]int
}

// firstIteration has a result whatever the limits. Ties fall at random.
func (w *worker[P]) firstIteration() (first iteration) {
	if w.startIteration(); w.wholeTurns && w.path[w.root()].seeds > w.exactSeeds {
		first = w.greedyIteration()
	} else {
		first = w.staticIteration()
	}
	if moves := first.moves; w.request.Random != nil {
		w.request.Random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	}
	sortByScore(first.moves)
	return first
}

func (w *worker[P]) staticIteration() iteration {
	moves := slices.Clone(w.rank(w.root(), w.expand(&w.path[w.root()]), noMove, infinity))
	first := iteration{depth: 1, moves: moves, final: !w.inexact}
	for _, m := range moves {
		first.lines[m.child] = w.line(int(m.child), 1)
	}
	return first
}

func sortByScore(moves []scoredMove) {
	slices.SortStableFunc(moves, func(a, b scoredMove) int { return int(b.score - a.score) })
}

// deepen searches one move deeper each time, for as long as keepGoing and the limits
// allow. An iteration that is cut short still counts if it found a better move.
func (w *worker[P]) deepen(last iteration, keepGoing func(before, now iteration) bool) iteration {
	w.expand(&w.path[w.root()])
	for unchanged := 0; !last.final && last.depth < w.request.Depth && !w.stopped; {
		before := last
		w.startIteration()
		last.moves = slices.Clone(before.moves)
		switch {
		case w.request.Compare != nil:
			w.compareWithBest(&last, w.request.Compare.Pit())
		case w.request.Each:
			w.scoreEach(&last)
		default:
			w.findBest(&last)
		}
		if w.stopped {
			if w.request.Each {
				return before
			}
			break
		}
		// With discountQuiet, the score changes at each depth while a gain lies beyond the
		// horizon.
		if unchanged++; last.moves[0].score != before.moves[0].score {
			unchanged = 0
		}
		last.depth++
		last.final = !w.inexact || w.discountQuiet && unchanged >= w.stableIterations()
		if !keepGoing(before, last) {
			break
		}
	}
	return last
}

// stableIterations is how many iterations must agree to end the search of a position
// within the endgame table.
func (w *worker[P]) stableIterations() int {
	if w.traits.PathDependent { // it takes a seed twelve moves to go round
		return 4 * w.traits.Pits
	}
	return 6
}

// findBest brings the best move to the front.
func (w *worker[P]) findBest(p *iteration) {
	best, moves, depth := -infinity, p.moves, (p.depth+1)*ply
	for i := range moves {
		if w.marks != nil && i > 0 {
			w.deferBusyMove(w.root(), moves[i:])
		}
		m := w.staticScore(w.root(), int(moves[i].child), infinity)
		score := w.searchReduced(w.root(), m, depth, best, infinity)
		var line []int
		if score > best && !w.stopped {
			line = w.line(int(m.child), p.depth+1)
		}
		if w.stopped {
			return
		}
		if score > best {
			best, m.score = score, int32(score)
			copy(moves[1:i+1], moves)
			moves[0], p.lines[m.child] = m, line
		}
	}
}

// scoreEach searches every move with a full window, and sorts them by score.
func (w *worker[P]) scoreEach(p *iteration) {
	for i, m := range p.moves {
		p.moves[i].score = int32(w.fullScore(w.root(), int(m.child), (p.depth+1)*ply))
		p.lines[m.child] = w.line(int(m.child), p.depth+1)
	}
	sortByScore(p.moves)
}

// compareWithBest brings the best move to the front, and gives a pit's move a reliable score too.
func (w *worker[P]) compareWithBest(p *iteration, pit int) {
	w.findBest(p)
	i := slices.IndexFunc(p.moves, func(m scoredMove) bool { return int(w.path[w.root()].children[m.child].Pit) == pit })
	if i <= 0 || w.stopped {
		return
	}
	m := p.moves[i]
	m.score = int32(w.fullScore(w.root(), int(m.child), (p.depth+1)*ply))
	p.moves[i], p.lines[m.child] = m, w.line(int(m.child), p.depth+1)
	if m.score > p.moves[0].score { // a reduced search had missed its point
		copy(p.moves[1:i+1], p.moves)
		p.moves[0] = m
	}
}

func (w *worker[P]) fullScore(at, child, depth int) int {
	return w.searchReduced(at, w.staticScore(at, child, infinity), depth, -infinity, infinity)
}

// line returns the principal variation of a root move, as far as the transposition and
// endgame tables have it. In a search by whole turns it does not end within one.
func (w *worker[P]) line(child, depth int) (line []int) {
	at := w.root()
	defer func(inexact bool) { w.inexact = inexact }(w.inexact)
	for ; ; at++ {
		move := &w.path[at].children[child]
		line = append(line, int(move.Pit))
		if move.Over || at+2 == len(w.path) || w.traits.CanRepeat && move.Banked == 0 && w.isRepetition(at, move.Position) {
			return line
		}
		if !w.continuesTurn(move) {
			depth--
		}
		next := w.enter(at, move)
		defer w.leave(next)
		count := w.board.Expand(next.position, &next.children)
		switch child = w.tt.probe(next.key).move(); {
		case next.seeds <= w.tableSeeds && !w.traits.CanRepeat, child >= count && w.continuesTurn(move):
			_, child = w.bestStaticScore(at+1, count, noMove, infinity)
		case child >= count || depth <= 0 && !move.Again:
			return line
		}
	}
}
