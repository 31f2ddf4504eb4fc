package bot

import (
	"cmp"
	"context"
	"slices"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

const (
	infinity = 1 << 28
	// winBonus is added to the winner's lead in a finished game. It is more than twice any lead.
	winBonus = 8 * mancala.MaxTotalSeeds * eval.Seed
	// turn is one turn in the unit of depth. An extra move costs a part of it.
	turn = 120
	// fullJudgement is a judgement of 1 as a whole number.
	fullJudgement = 256
	// extraMoveWorth is what an extra move seems to be worth without the learned evaluation.
	extraMoveWorth = eval.Seed
	// remembered is how many of the game's positions a bot knows that it could repeat.
	remembered = 48
	pollEvery  = 512
)

// search is alpha-beta with iterative deepening and late move reductions, for one move.
type search[P comparable] struct {
	ctx       context.Context
	board     packed.Board[P]
	traits    packed.Traits
	values    eval.Evaluator
	judgement int
	extraCost int // of an extra move, in depth
	mover     mancala.Side
	stores    [2]int // the mover's first
	majority  int    // a store above this ends the game
	// overlooked marks the opponent's pits that the bot leaves out of the first reply.
	overlooked [mancala.MaxPits]bool

	path   []P         // the positions that could recur, ending with the one being searched
	frames []*frame[P] // by ply

	nodes, budget, nextPoll uint64
	stopped, reachedHorizon bool
}

type frame[P comparable] struct {
	children packed.Children[P]
	order    [mancala.MaxPits]ranked
	killer   uint8 // the pit that last caused a cutoff at this ply
}

type ranked struct{ child, priority int }

// node is a position's place in the search, as its mover sees it.
type node struct {
	ply          int
	turns        int // that have ended since the root
	depth        int // that is left
	mine, theirs int // the stores
	quiet        int // moves since they changed
}

func newSearch[P comparable](ctx context.Context, board packed.Board[P], game *mancala.Game, style style) *search[P] {
	now := game.Position()
	s := &search[P]{
		ctx: ctx, board: board, traits: packed.TraitsOf(game.Rules()), mover: now.Turn(), majority: infinity,
		judgement: int(style.judgement * fullJudgement), extraCost: int(turn / style.chain), budget: uint64(style.nodes),
		stores: [2]int{now.Store(now.Turn()), now.Store(now.Turn().Other())},
	}
	if s.traits.Relay { // the chains are far longer, and decide the game
		s.extraCost = int(turn / (style.chain * (1 + float64(3*style.judgement))))
	}
	if s.traits.Majority {
		s.majority = now.Total() / 2
	}
	if s.judgement > 0 {
		s.values = eval.For(game.Rules())
	}
	if s.traits.CanRepeat {
		for _, past := range slices.Backward(game.History()) {
			if len(s.path) == remembered || past.Store(s.mover) != s.stores[0] || past.Store(s.mover.Other()) != s.stores[1] {
				break
			}
			s.path = append(s.path, board.Load(past))
		}
		slices.Reverse(s.path)
	}
	s.path = append(s.path, board.Load(now))
	return s
}

func (s *search[P]) frameAt(ply int) *frame[P] {
	for len(s.frames) <= ply {
		s.frames = append(s.frames, new(frame[P]))
	}
	return s.frames[ply]
}

// deepen looks one move ahead, then along its own extra moves, and then a turn further each time,
// until it has seen some turns or used its nodes.
func (s *search[P]) deepen(moves []candidate[P], turns int) (result Result) {
	root := node{depth: 1, mine: s.stores[0], theirs: s.stores[1], quiet: len(s.path) - 1}
	for !s.stopped && root.depth <= turns*turn {
		best := -infinity
		s.reachedHorizon = false
		for i, move := range moves {
			score := s.scoreMove(root, &move.Child, best-move.bias, infinity)
			if s.stopped {
				break
			}
			if score+move.bias > best {
				best, result.Estimate = score+move.bias, inSeeds(score)
				copy(moves[1:i+1], moves)
				moves[0] = move
			}
		}
		if !s.stopped {
			result.Turns = max(1, root.depth/turn)
		}
		switch {
		case !s.reachedHorizon || len(moves) == 1:
			s.stopped = true
		case root.depth >= turn:
			root.depth += turn
		case s.traits.SownStore:
			root.depth = min(root.depth+3*s.extraCost, turn)
		default:
			root.depth = 2 * turn
		}
	}
	result.Move, result.Nodes = mancala.NewMove(s.mover, int(moves[0].Pit)), s.nodes
	return result
}

func finalScore(lead int) int { return lead*eval.Seed + winBonus*cmp.Compare(lead, 0) }

func inSeeds(score int) float64 {
	if max(score, -score) > winBonus/2 {
		score -= winBonus * cmp.Compare(score, 0)
	}
	return float64(score) / eval.Seed
}

// scoreMove scores a move for the side that makes it. Outside the window, the score is only a bound.
func (s *search[P]) scoreMove(at node, child *packed.Child[P], alpha, beta int) int {
	s.nodes++
	own, given := child.Shares()
	next := node{ply: at.ply + 1, turns: at.turns, depth: at.depth - s.extraCost, mine: at.mine + own, theirs: at.theirs + given}
	lead := next.mine - next.theirs
	if s.traits.CanRepeat && child.Banked == 0 {
		next.quiet = at.quiet + 1
	}
	switch {
	case max(next.mine, next.theirs) > s.majority:
		return finalScore(lead)
	case child.Over:
		return finalScore(lead + int(child.Sweep))
	case s.isRepetition(child.Position, next.quiet):
		return finalScore(lead - s.traits.RepetitionGain(s.board.RowSums(child.Position)))
	case !child.Again:
		next.turns, next.depth, next.mine, next.theirs = at.turns+1, at.depth-turn, next.theirs, next.mine
	}
	if next.depth <= 0 {
		s.reachedHorizon = true
		return lead*eval.Seed + s.prospects(child)
	}
	s.path = append(s.path, child.Position)
	var score int
	if child.Again {
		score = s.scorePosition(next, child.Position, alpha, beta)
	} else {
		score = -s.scorePosition(next, child.Position, -beta, -alpha)
	}
	s.path = s.path[:len(s.path)-1]
	return score
}

// prospects is what a move's maker seems likely to gain after it.
func (s *search[P]) prospects(child *packed.Child[P]) (value int) {
	if s.judgement > 0 {
		value, _ = eval.Estimate(&s.values, child.Position)
	}
	if child.Again {
		return (value*s.judgement + extraMoveWorth*(fullJudgement-s.judgement)) / fullJudgement
	}
	return -value * s.judgement / fullJudgement
}

// isRepetition relies on the sides taking turns wherever a position can recur.
func (s *search[P]) isRepetition(position P, quiet int) bool {
	for back := 2; back <= quiet; back += 2 {
		if s.path[len(s.path)-back] == position {
			return true
		}
	}
	return false
}

func (s *search[P]) scorePosition(at node, position P, alpha, beta int) int {
	if s.nodes >= s.nextPoll {
		s.nextPoll = min(s.nodes+pollEvery, s.budget)
		s.stopped = s.nodes >= s.budget || control.Err(s.ctx) != nil
	}
	f, best := s.frameAt(at.ply), -infinity
	for tried, move := range s.rank(at, position, f) {
		child, score := &f.children[move.child], infinity
		if tried >= 2 && at.depth > 2*turn && !child.Again && s.judgement > fullJudgement/2 {
			reduced := at // a late move is probably worse, which a shallower search shows cheaply
			reduced.depth -= 2 * turn
			score = s.scoreMove(reduced, child, alpha, alpha+1)
		}
		if score > alpha {
			score = s.scoreMove(at, child, alpha, beta)
		}
		if best, alpha = max(best, score), max(alpha, score); score >= beta || s.stopped {
			f.killer = child.Pit
			break
		}
	}
	return best
}

// rank lists the moves that the bot thinks of, the most promising first. There is at least one.
func (s *search[P]) rank(at node, position P, f *frame[P]) []ranked {
	order, count := f.order[:0], s.board.Expand(position, &f.children)
	for i := range count {
		child := &f.children[i]
		if at.turns == 1 && s.overlooked[child.Pit] && (len(order) > 0 || i < count-1) {
			continue
		}
		priority := int(child.Gain+child.Sweep) * eval.Seed
		switch {
		case at.depth > turn && !child.Over:
			s.nodes++
			priority += s.prospects(child)
		case child.Again:
			priority += 3 * eval.Seed
		}
		if child.Pit == f.killer {
			priority += eval.Seed / 2
		}
		place := len(order)
		for order = append(order, ranked{}); place > 0 && order[place-1].priority < priority; place-- {
			order[place] = order[place-1]
		}
		order[place] = ranked{i, priority}
	}
	return order
}
