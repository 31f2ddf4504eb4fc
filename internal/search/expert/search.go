// Package expert is the strongest player: iterative-deepening alpha-beta with depth
// reductions, an NNUE-style evaluation, a lock-free transposition table, and Lazy SMP with
// ABDADA's deferred moves. It hands over to endgame tables and to the solver as soon as they
// can answer. In games with long chains of extra moves it searches whole turns: a beam search
// at the root, and a quiescence search at the horizon.
package expert

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// Request says how long to search, and for what.
type Request struct {
	Time  time.Duration
	Usual time.Duration // what to aim for on a clock; 0 to use all of Time
	// Nodes and Depth, unless 0, are limits too. Under either, a search uses neither
	// the solver nor a growing endgame table, so that on one thread it repeats exactly.
	Nodes uint64
	Depth int
	// Each asks for an estimate of every move, and leaves proofs to the caller.
	Each bool
	// Compare, if it is set beside Each, spends the search on this move and the best one. The
	// estimates of the other moves are then rough.
	Compare  *mancala.Move
	Random   *rand.Rand // breaks ties, unless nil
	Progress func(fraction float64, depth int, nodes uint64)
	Report   func(Result) // called after each iteration

	started time.Time
}

func (r *Request) isDeterministic() bool { return r.Nodes > 0 || r.Depth < MaxDepth }

// Result is what a search has found.
type Result struct {
	Moves  []Move // the one chosen; with Each, all of them, the best first
	Proven bool   // the first move's estimate is the position's value
	Final  bool   // more depth would change nothing
	Depth  int    // in moves, or in turns if the game has long chains
	Nodes  uint64 // moves made
}

// Move is a move's estimate of the final store difference, for the player who makes it.
type Move struct {
	Estimate float64
	Line     []mancala.Move // the play expected, starting with the move
}

// search is the work on one position.
type search[P comparable] struct {
	*Workspace
	*variant
	clock
	ctx          context.Context
	request      Request
	game         *mancala.Game
	board        board[P]
	kind         packed.Kind
	traits       packed.Traits // from the position on
	marks        *busyMarks    // nil unless threads share the work
	wholeTurns   bool          // see hasLongChains
	history      []P           // the positions that could recur, ending with the present one
	pickEndgames func() *endgame.Table
	main         *worker[P] // the thread whose answer counts
}

func newSearch[P comparable](ctx context.Context, w *Workspace, v *variant, b board[P], game *mancala.Game, request Request) *search[P] {
	request.Depth = min(cmp.Or(request.Depth, MaxDepth), MaxDepth)
	s := &search[P]{Workspace: w, variant: v, ctx: ctx, request: request, game: game, board: b}
	s.budget = control.Budget{Started: request.started, Time: request.Time, Nodes: request.Nodes}
	s.progress, s.pollEvery = control.NewThrottle(reportEvery), min(cmp.Or(request.Nodes, pollEvery), pollEvery)
	now := game.Position()
	traits := packed.TraitsOf(v.rules)
	s.kind, s.traits = packed.KindFor(v.rules, now), traits.ForPosition(now)
	s.wholeTurns = hasLongChains(s.traits, now)
	for _, past := range slices.Backward(game.History()) {
		if !s.traits.CanRepeat || past.Store(mancala.South) != now.Store(mancala.South) || past.Store(mancala.North) != now.Store(mancala.North) {
			break
		}
		s.history = append(s.history, b.Load(past))
	}
	slices.Reverse(s.history)
	s.history = append(s.history, b.Load(now))
	s.pickEndgames = func() *endgame.Table { return nil }
	if s.kind == packed.NarrowKind {
		s.pickEndgames = v.endgames.largest
		if request.isDeterministic() {
			table := v.endgames.deterministic(ctx, request.Time/2)
			s.pickEndgames = func() *endgame.Table { return table }
		}
	}
	s.main = s.newWorker()
	return s
}

func (s *search[P]) guard(work func() error) error { return s.endgames.onDisk.Guard(work) }

// forcedDepth is enough to give a score to the only legal move.
const forcedDepth = 8

func (s *search[P]) run() (result Result, err error) {
	err = s.guard(func() error {
		s.beginStage(1)
		found := s.main.firstIteration()
		s.report(found)
		if result, err = s.choose(found); err != nil {
			return err
		}
		result.Nodes = s.nodes.Load() + s.main.uncounted
		return control.Err(s.ctx)
	})
	return result, err
}

func (s *search[P]) choose(found iteration) (Result, error) {
	if s.request.Each {
		found, err := s.searchInParallel(found, 1)
		return s.resultOf(found), err
	}
	if win, ok := s.immediateWin(); ok {
		return win, nil
	}
	if len(found.moves) == 1 {
		s.request.Depth = min(s.request.Depth, forcedDepth)
	} else if s.solverMayHelp() {
		for slice, more := min(s.timeForMove()/8, firstSlice), true; more && !found.final; slice *= sliceGrowth {
			var err error
			if found, err = s.searchInParallel(found, s.shareAfter(slice)); err != nil {
				return Result{}, err
			}
			var limit time.Duration
			limit, more = s.timeForProof(slice)
			if proven, ok, err := s.solve(found, limit); ok || err != nil {
				return s.swindle(proven, found), err
			}
		}
	}
	found, err := s.searchInParallel(found, 1)
	if err != nil {
		return Result{}, err
	}
	if result := s.resultOf(found); !found.final {
		return result, nil
	}
	return s.swindle(s.resultOf(found), found), nil
}

// immediateWin finds the move that takes a majority by the widest margin. The search itself
// ignores majorities, so that its keys need no stores.
func (s *search[P]) immediateWin() (win Result, found bool) {
	now := s.game.Position()
	root := &s.main.path[s.main.root()]
	for i := range s.board.Expand(root.position, &root.children) {
		child := &root.children[i]
		lead := float64(now.Lead(now.Turn()) + int(child.Gain))
		if own, _ := child.Shares(); s.traits.Majority && now.Store(now.Turn())+own > now.Total()/2 && (!found || lead > win.Moves[0].Estimate) {
			win, found = Result{Moves: []Move{{lead, []mancala.Move{mancala.NewMove(now.Turn(), int(child.Pit))}}}, Depth: 1}, true
		}
	}
	return win, found
}

// searchInParallel deepens the search until a share of the limits is spent. Helper threads
// run the same iterations, and only fill the transposition table; see [busyMarks].
func (s *search[P]) searchInParallel(start iteration, share float64) (found iteration, err error) {
	found = start
	s.beginStage(share)
	threads := s.Threads
	if start.final {
		threads = 1
	}
	if threads > 1 && s.marks == nil {
		s.marks = new(busyMarks)
	}
	var manager timeManager
	err = control.Parallel(threads, func(thread int) error {
		return s.guard(func() error {
			if thread > 0 {
				s.newWorker().deepen(iteration{depth: start.depth, moves: start.moves}, func(_, _ iteration) bool { return true })
				return nil
			}
			defer s.halted.Store(true)
			found = s.main.deepen(start, func(before, now iteration) bool {
				s.report(now)
				return s.request.Usual == 0 || s.budget.Elapsed().Seconds() < s.timeForMove().Seconds()*manager.softLimit(before, now)
			})
			return nil
		})
	})
	return found, err
}

func (s *search[P]) report(found iteration) {
	if s.depth = found.depth; s.request.Report != nil {
		s.request.Report(s.resultOf(found))
	}
}

func (s *search[P]) resultOf(found iteration) Result {
	result := Result{Final: found.final, Depth: found.depth, Nodes: s.nodes.Load() + s.main.uncounted}
	for _, m := range found.moves {
		result.Moves = append(result.Moves, s.moveOf(int(m.score), found.lines[m.child]))
		if !s.request.Each {
			break
		}
	}
	result.Proven = found.final && s.isProvenBest(found.moves[0])
	return result
}

// isProvenBest reports whether the best move of a final iteration is proven to be the best.
func (s *search[P]) isProvenBest(best scoredMove) bool {
	if !s.traits.CanRepeat {
		return true
	}
	root := &s.main.path[s.main.root()]
	if s.traits.PathDependent || root.seeds > s.main.tableSeeds {
		return false
	}
	value, found := s.board.probeEndgames(s.main.table, root.position)
	return found && value == inSeeds(int(best.score))
}

func (s *search[P]) moveOf(score int, pits []int) Move {
	if s.main.discountQuiet {
		score = inSeeds(score) * seed
	}
	line, _ := s.replay(pits)
	return Move{float64(s.storeLead()) + float64(score)/seed, line}
}

func (s *search[P]) storeLead() int { return s.game.Position().Lead(s.game.Position().Turn()) }

func inSeeds(score int) int { return (score+infinity+seed/2)/seed - infinity/seed }
