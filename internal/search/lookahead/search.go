package lookahead

import (
	"context"
	"slices"

	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

const infinity = 1 << 24

type search[P comparable] struct {
	board     packed.Board[P]
	traits    packed.Traits
	request   Request
	mover     mancala.Side
	stores    [2]int // the mover's first
	majority  int    // a store above this ends the game
	scoreLeaf leafScorer[P]
	seedUnit  int // what one seed is worth in stores and scores

	recent []P           // the game's positions that could recur, latest first
	older  [2]map[P]bool // the older ones, by the parity of the plies at which they could recur
	stack  []frame[P]    // by ply

	turns          int // of the iteration under way
	nodes          uint64
	reachedHorizon bool
	clock
}

func newSearch[P comparable](ctx context.Context, board packed.Board[P], game *mancala.Game, request Request) *search[P] {
	now := game.Position()
	s := &search[P]{
		board:    board,
		traits:   packed.TraitsOf(game.Rules()),
		request:  request,
		mover:    now.Turn(),
		majority: infinity,
		clock:    newClock(ctx, request),
	}
	s.scoreLeaf, s.seedUnit = s.newLeafScorer(game.Rules())
	s.stores = [2]int{s.seedUnit * now.Store(s.mover), s.seedUnit * now.Store(s.mover.Other())}
	if s.traits.Majority {
		s.majority = s.seedUnit * (now.Total() / 2)
	}
	for _, past := range slices.Backward(game.History()) {
		if past.Store(mancala.South) != now.Store(mancala.South) || past.Store(mancala.North) != now.Store(mancala.North) {
			break
		}
		s.remember(board.Load(past), past.Turn() != s.mover)
	}
	plies := request.Turns + 1
	if s.traits.SownStore { // each extra move puts a seed in the store
		plies += now.Row(mancala.South) + now.Row(mancala.North)
	}
	s.stack = newStack[P](plies)
	s.stack[0].position, s.stack[0].quiet = board.Load(now), len(s.recent)
	return s
}

// maxRecent is how many of the game's positions are quicker to scan than to look up.
const maxRecent = 32

func (s *search[P]) remember(past P, opponentToMove bool) {
	if len(s.recent) < maxRecent {
		s.recent = append(s.recent, past)
		return
	}
	if s.older[0] == nil {
		s.older = [2]map[P]bool{{}, {}}
	}
	s.older[oneIf(opponentToMove)][past] = true
}

// scoreMove scores a move for the side that makes it, whose store held mine before. Like
// any alpha-beta score it is only a bound unless it lies inside the window.
func (s *search[P]) scoreMove(ply int, child *packed.Child[P], turns, mine, theirs, alpha, beta int) int {
	s.nodes++
	next := &s.stack[ply+1]
	next.line = next.line[:0]
	given := int(child.Banked-child.Gain) >> 1
	mine, theirs = mine+s.seedUnit*(int(child.Gain)+given), theirs+s.seedUnit*given
	if max(mine, theirs) > s.majority {
		return mine - theirs
	}
	if child.Over {
		return mine - theirs + s.seedUnit*int(child.Sweep)
	}
	next.position, next.quiet = child.Position, 0
	if s.traits.CanRepeat && child.Banked == 0 {
		if next.quiet = s.stack[ply].quiet + 1; s.isRepetition(ply + 1) {
			return mine - theirs - s.seedUnit*s.traits.RepetitionGain(s.board.RowSums(child.Position))
		}
	}
	switch {
	case child.Again:
		return s.scorePosition(ply+1, turns, mine, theirs, alpha, beta)
	case turns == 1:
		if s.reachedHorizon = true; s.scoreLeaf != nil {
			return s.scoreLeaf(child.Position, mine, theirs)
		}
		return mine - theirs
	}
	return -s.scorePosition(ply+1, turns-1, theirs, mine, -beta, -alpha)
}

// scorePosition scores the position at a ply for the side to move.
func (s *search[P]) scorePosition(ply, turns, mine, theirs, alpha, beta int) int {
	if s.nodes >= s.nextPoll {
		s.poll(ply)
	}
	f := &s.stack[ply]
	f.count = s.board.Expand(f.position, &f.children)
	f.rank()
	best := -infinity
	for f.tried = 0; f.tried < f.count; f.tried++ {
		child := f.next()
		score := alpha + 1
		if f.tried > 0 && turns > 2 && beta > alpha+1 { // a later move is probably worse, which a null window shows cheaply
			score = s.scoreMove(ply, child, turns, mine, theirs, alpha, alpha+1)
		}
		if score > alpha {
			score = s.scoreMove(ply, child, turns, mine, theirs, alpha, beta)
		}
		best = max(best, score)
		if score >= beta {
			f.killer = child.Pit
			break
		}
		if score > alpha {
			alpha = score
			s.extendLine(ply, child)
		}
		if s.stopped {
			break
		}
	}
	return best
}

// isRepetition reports whether the position at a ply has occurred before. Where that is
// possible the sides take turns, so only every second position can be the same.
func (s *search[P]) isRepetition(ply int) bool {
	f := &s.stack[ply]
	if f.quiet >= ply+maxRecent && s.older[ply%2][f.position] {
		return true
	}
	for back := 2; back <= f.quiet; back += 2 {
		if back <= ply && s.stack[ply-back].position == f.position || back > ply && s.recent[back-ply-1] == f.position {
			return true
		}
	}
	return false
}

func (s *search[P]) extendLine(ply int, child *packed.Child[P]) {
	f := &s.stack[ply]
	f.line = append(append(f.line[:0], step{child.Pit, child.Again}), s.stack[ply+1].line...)
}
