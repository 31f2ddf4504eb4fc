package expert

import (
	"math"

	"github.com/sower/sower/internal/search/packed"
)

const (
	// The opponent is modelled as a softmax, at this temperature in seeds, over what each move
	// gains within this many moves.
	opponentDepth = 3
	temperature   = 1.5
	// ownMoves is how many moves of one turn are searched for a trap.
	ownMoves = 3
)

// swindleChance is what a losing move offers against an opponent who makes mistakes.
type swindleChance struct {
	score        int     // against the best answer
	points       float64 // expected, from 0 to 1
	allowsEscape bool    // some answer throws the win away
}

// swindle sets a trap in a lost position: it replaces the best move by the one that is hardest to
// answer. It gives up seeds only if some answer would throw the win away. Its model of the
// opponent looks only a few moves ahead, and so is not used in games with long chains of extra
// moves.
func (s *search[P]) swindle(best Result, found iteration) Result {
	if best.Moves == nil || best.Moves[0].Estimate >= 0 || len(found.moves) == 1 || s.wholeTurns {
		return best
	}
	w, value := s.main, int(best.Moves[0].Estimate)-s.storeLead()
	s.beginStage(s.spent() + s.shareOfMove()/4)
	root := &w.path[w.root()]
	chosen, score, usual := 0, 0, -1
	for depth := 2; depth <= max(2, found.depth); depth++ {
		w.startIteration()
		chances := make([]swindleChance, w.expand(root))
		for i := range chances {
			if int(root.children[i].Pit) == best.Moves[0].Line[0].Pit() {
				usual = i
			}
			chances[i] = w.swindleOdds(w.root(), i, s.storeLead(), depth*ply, ownMoves)
		}
		if depth == 2 {
			chosen = usual
		}
		if w.stopped {
			break
		}
		chosen = usual
		for i, o := range chances {
			// Where positions can recur, a move with an equal estimate may only repeat.
			keeps := o.score == chances[usual].score && (!w.inexact || !s.traits.CanRepeat)
			if o.points > chances[chosen].points && (o.allowsEscape || keeps) {
				chosen, score = i, o.score
			}
		}
		if !w.inexact {
			break
		}
	}
	if chosen == usual {
		return best
	}
	score = min(score, value*seed)
	return Result{Moves: []Move{s.moveOf(score, w.line(chosen, 1))}, Proven: best.Proven && !w.inexact && score == value*seed, Depth: best.Depth}
}

// swindleOdds rates a move by the player who is lost, and who leads by the given number of seeds
// before it.
func (w *worker[P]) swindleOdds(at, i, lead, depth, movesLeft int) swindleChance {
	child := &w.path[at].children[i]
	score := w.fullScore(at, i, depth)
	o := swindleChance{score: score, points: expectedPoints(lead*seed+score, w.path[at].seeds)}
	if child.Over || w.stopped || child.Again && movesLeft == 1 || w.traits.CanRepeat && child.Banked == 0 && w.isRepetition(at, child.Position) {
		return o
	}
	next := w.enter(at, child)
	defer w.leave(next)
	lead += int(child.Gain)
	count := w.expand(next)
	if child.Again {
		for j := range count {
			if later := w.swindleOdds(at+1, j, lead, depth, movesLeft-1); later.points > o.points {
				o.points, o.allowsEscape = later.points, later.allowsEscape
			}
		}
		return o
	}
	var points, weights float64
	for j := range count {
		margin := lead*seed - w.fullScore(at+1, j, depth)
		weight := math.Exp(float64(w.storeGain(&next.children[j], opponentDepth)-w.storeGain(&next.children[0], opponentDepth)) / temperature)
		points, weights = points+weight*expectedPoints(margin, next.seeds), weights+weight
		o.allowsEscape = o.allowsEscape || inSeeds(margin) >= 0
	}
	o.points = points / weights
	return o
}

// expectedPoints turns a margin into a share of the points. More seeds leave more room for errors.
func expectedPoints(margin, seeds int) float64 {
	return 1 / (1 + math.Exp(-float64(margin)/seed/(0.5+float64(seeds)/16)))
}

// storeGain returns what a move gains within the given number of moves, by minimax on the stores
// alone.
func (w *worker[P]) storeGain(child *packed.Child[P], depth int) int {
	if child.Over || depth == 1 {
		return int(child.Gain + child.Sweep)
	}
	var children packed.Children[P]
	best := -infinity
	for i := range w.board.Expand(child.Position, &children) {
		best = max(best, w.storeGain(&children[i], depth-1))
	}
	if !child.Again {
		best = -best
	}
	return int(child.Gain) + best
}
