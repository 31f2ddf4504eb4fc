package bao

import (
	"cmp"
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/mancala"
)

// Config is what a Workspace may use.
type Config struct {
	Threads int    // for each search
	Memory  int64  // half for the transposition table, and at most half for the threads
	Data    string // the folder with trained weights; empty for none
	Warn    func(error)
}

// Request says how long the expert searches, and for what.
type Request struct {
	Time  time.Duration // 0 for no limit
	Usual time.Duration // what to aim for on a clock; 0 to use all of Time
	// Nodes and Depth, unless 0, are limits too. Under them, a search on one thread repeats exactly.
	Nodes uint64
	Depth int
	Each  bool // asks for a result for every move
	// Compare, if it is set beside Each, spends the search on this move and the best one. The
	// chances of the other moves may then be too high.
	Compare  *mancala.Move
	Random   *rand.Rand // breaks ties, unless nil
	Progress func(fraction float64, depth int, nodes uint64)
	Report   func(Result) // called after each iteration
}

// Result is what the expert has found.
type Result struct {
	Moves []Move // the one chosen; with Each, all of them, the best first
	Final bool   // the search ended because it had proven what was asked
	Depth int    // in turns, of which forced ones count less
	Nodes uint64 // positions judged
}

// Move is a move's prospects for the player who makes it.
type Move struct {
	Chance float64        // of winning, from 0 to 1, with a draw as half
	WinIn  int            // the winner may have a quicker way
	Line   []mancala.Move // the play expected, starting with the move
}

// Workspace is the expert: iterative-deepening alpha-beta with depth reductions, a net, and a
// transposition table that its threads share. It serves several searches at once.
type Workspace struct {
	Config
	inUse sync.RWMutex // read-locked by each search

	mutex sync.Mutex // guards the rest
	table *transpositionTable
	nets  map[mancala.Rules]*eval.Net
	idle  []*worker
}

// NewWorkspace returns a workspace, which must be closed. It takes no memory until it is used.
func NewWorkspace(config Config) *Workspace {
	const threadBytes = 512 << 10
	config.Threads = max(1, min(config.Threads, int(config.Memory/2/threadBytes)))
	return &Workspace{Config: config, nets: map[mancala.Rules]*eval.Net{}}
}

// forcedDepth is enough to give a chance to the only legal move.
const forcedDepth = 4

// Search chooses a move in a game that is not over. It fails with the context's error, or if the
// system refuses memory.
func (w *Workspace) Search(ctx context.Context, game *mancala.Game, request Request) (Result, error) {
	limits := newLimits(ctx, request.Time, request.Nodes)
	w.inUse.RLock()
	defer w.inUse.RUnlock()
	net, err := w.prepare(game.Rules())
	if err != nil {
		return Result{}, err
	}
	var found iteration
	depth := 1
	var progress func()
	if request.Progress != nil {
		progress = func() { request.Progress(min(1, limits.spent()), depth+1, limits.nodes.Load()) }
	}
	main := w.hire(game, net, newClock(limits, progress))
	defer w.dismiss(main)
	report := func(it *iteration) {
		if depth = it.depth; request.Report != nil {
			request.Report(it.result(&request, main.counted()))
		}
	}
	first := main.firstIteration(newRoot(game), &request)
	report(&first)
	threads := w.Threads
	if request.Depth = min(cmp.Or(request.Depth, MaxDepth), MaxDepth); len(first.moves) == 1 && !request.Each {
		threads, request.Depth = 1, min(request.Depth, forcedDepth)
	}
	_ = control.Parallel(threads, func(thread int) error { // none fails
		if thread > 0 { // helpers only fill the table, and every other one keeps a turn ahead
			helper, start := w.hire(game, net, newClock(limits, nil)), first
			defer w.dismiss(helper)
			start.depth += thread % 2
			helper.deepen(w.table, start, &request, func(_, _ *iteration) bool { return true })
			return nil
		}
		defer limits.halted.Store(true)
		var manager timeManager
		found = main.deepen(w.table, first, &request, func(before, now *iteration) bool {
			report(now)
			return request.Usual == 0 || limits.budget.Elapsed().Seconds() < request.Usual.Seconds()*manager.softLimit(before, now)
		})
		return nil
	})
	return found.result(&request, main.counted()), control.Err(ctx)
}

// timeManager decides, in a game on a clock, whether to begin another iteration. It allows more
// time while the best move keeps changing.
type timeManager struct{ instability float64 }

// softLimit returns the share of the usual time after which no iteration is begun.
func (m *timeManager) softLimit(before, now *iteration) float64 {
	if m.instability *= 0.7; now.moves[0].line[0] != before.moves[0].line[0] {
		m.instability++
	}
	return 0.6 + 0.6*m.instability
}

func (it *iteration) result(request *Request, nodes uint64) Result {
	result := Result{Final: it.final, Depth: it.depth, Nodes: nodes}
	for i, m := range it.moves {
		if i > 0 && !request.Each {
			break
		}
		found := Move{chanceOf(m.score), winIn(m.score), it.notation(m.line)}
		if i > 0 && request.Compare != nil && found.Line[0] != *request.Compare && m.score < won-1 {
			found.WinIn = min(found.WinIn, 0) // an upper bound proves no win
		}
		result.Moves = append(result.Moves, found)
	}
	return result
}

func (w *Workspace) prepare(rules mancala.Rules) (net *eval.Net, err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.table == nil {
		if w.table, err = newTranspositionTable(w.Memory / 2); err != nil {
			return nil, err
		}
	}
	w.table.age.Add(1)
	if w.nets[rules] == nil {
		if w.nets[rules], err = eval.TrainedChances(w.Data, rules); err != nil && w.Warn != nil {
			w.Warn(err)
		}
	}
	return w.nets[rules], nil
}

// hire reuses a worker, since making one takes as long as a short search.
func (w *Workspace) hire(game *mancala.Game, net *eval.Net, c clock) (hired *worker) {
	w.mutex.Lock()
	if last := len(w.idle) - 1; last >= 0 {
		hired, w.idle = w.idle[last], w.idle[:last]
	} else {
		hired = new(worker)
	}
	w.mutex.Unlock()
	if hired.net != net {
		clear(hired.estimates[:])
	}
	hired.clock, hired.net = c, net
	hired.begin(game)
	return hired
}

func (w *Workspace) dismiss(done *worker) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if done.clock = (clock{}); len(w.idle) < w.Threads {
		w.idle = append(w.idle, done)
	}
}

// Forget empties the transposition table, once the searches under way have ended.
func (w *Workspace) Forget() {
	w.inUse.Lock()
	defer w.inUse.Unlock()
	if w.table != nil {
		w.table.forget()
	}
}

// Close releases the memory, once the searches under way have ended.
func (w *Workspace) Close() {
	w.inUse.Lock()
	defer w.inUse.Unlock()
	if w.table != nil {
		w.table.block.Release()
	}
	w.table, w.idle = nil, nil
	clear(w.nets)
}
