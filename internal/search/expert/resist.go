package expert

import (
	"math"

	"github.com/sower/sower/internal/search/packed"
)

const (
	// An opponent is taken to like a move by what it wins in the next few moves, and e
	// times as much for each so many seeds more.
	obviousDepth = 3
	temptation   = 1.5
	// ownMoves is how many moves of one turn are looked through for a trap.
	ownMoves = 3
)

// outlook is what a losing move offers against an opponent who can go wrong.
type outlook struct {
	worth   int     // against the best answer
	hope    float64 // about the share of the points to expect
	escapes bool    // some answer throws the win away
}

// resist replaces the move of a lost position by the one that is hardest to answer. It
// gives up seeds only for a real chance to save the game.
func (s *search[P]) resist(best Result, found pass) Result {
	if best.Moves == nil || best.Moves[0].Estimate >= 0 || len(found.moves) == 1 {
		return best
	}
	w, value := s.lead, int(best.Moves[0].Estimate)-s.storeLead()
	s.begin(s.spent() + s.shareOfMove()/4)
	root := &w.path[w.root()]
	chosen, worth, usual := 0, 0, -1
	for depth := 2; depth <= max(2, found.depth); depth++ {
		w.refresh()
		outlooks := make([]outlook, w.expand(root))
		for i := range outlooks {
			if int(root.children[i].Pit) == best.Moves[0].Line[0].Pit() {
				usual = i
			}
			outlooks[i] = w.outlook(w.root(), i, s.storeLead(), depth*ply, ownMoves)
		}
		if depth == 2 {
			chosen = usual
		}
		if w.stopped {
			break
		}
		chosen = usual
		for i, o := range outlooks {
			// Where play can circle, a move that only seems as good may fail to make progress.
			keeps := o.worth == outlooks[usual].worth && (!w.guessed || !s.cyclic)
			if o.hope > outlooks[chosen].hope && (o.escapes || keeps) {
				chosen, worth = i, o.worth
			}
		}
		if !w.guessed {
			break
		}
	}
	if chosen == usual {
		return best
	}
	worth = min(worth, value*seed)
	return Result{Moves: []Move{s.moveOf(worth, w.line(chosen, 1))}, Proven: best.Proven && !w.guessed && worth == value*seed, Depth: best.Depth}
}

// outlook weighs a move by the player who is lost, and who leads by so many seeds before it.
func (w *worker[P]) outlook(at, i, lead, depth, movesLeft int) outlook {
	child := &w.path[at].children[i]
	worth := w.worthOfMove(at, i, depth)
	o := outlook{worth: worth, hope: hopeOf(lead*seed+worth, w.path[at].seeds)}
	if child.Over || w.stopped || child.Again && movesLeft == 1 || w.cyclic && child.Gain == 0 && w.recurs(at, child.Position) {
		return o
	}
	next := w.enter(at, child)
	defer w.leave(next)
	lead += int(child.Gain)
	count := w.expand(next)
	if child.Again {
		for j := range count {
			if later := w.outlook(at+1, j, lead, depth, movesLeft-1); later.hope > o.hope {
				o.hope, o.escapes = later.hope, later.escapes
			}
		}
		return o
	}
	var hopes, likings float64
	for j := range count {
		margin := lead*seed - w.worthOfMove(at+1, j, depth)
		liking := math.Exp(float64(w.obvious(&next.children[j], obviousDepth)-w.obvious(&next.children[0], obviousDepth)) / temptation)
		hopes, likings = hopes+liking*hopeOf(margin, next.seeds), likings+liking
		o.escapes = o.escapes || inSeeds(margin) >= 0
	}
	o.hope = hopes / likings
	return o
}

// hopeOf turns a margin into a share of the points. More seeds leave more room for errors.
func hopeOf(margin, seeds int) float64 {
	return 1 / (1 + math.Exp(-float64(margin)/seed/(0.5+float64(seeds)/16)))
}

// obvious returns what a move wins in so many moves, counting only the stores.
func (w *worker[P]) obvious(child *packed.Child[P], depth int) int {
	if child.Over || depth == 1 {
		return int(child.Gain + child.Sweep)
	}
	var children packed.Children[P]
	best := -infinity
	for i := range w.board.Expand(child.Position, &children) {
		best = max(best, w.obvious(&children[i], depth-1))
	}
	if !child.Again {
		best = -best
	}
	return int(child.Gain) + best
}
