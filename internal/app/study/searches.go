package study

import (
	"cmp"
	"context"
	"math"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

const (
	quickTriesAtOnce = 1
	hintsAtOnce      = 1
	analysesAtOnce   = 2
	// analystsAtOnce each prove on one thread and estimate on another.
	analystsAtOnce = hintsAtOnce + analysesAtOnce

	// The expert and each analyst get a share of the memory, and one more is left for requests.
	memoryShares = 1 + analystsAtOnce + 1
	// defaultShare is the largest share when no amount of memory was given.
	defaultShare = 384 << 20

	defaultWaiting = 256
	// bytesPerMove is what a search's game holds in memory for each move, its copies included.
	bytesPerMove = 512
	// reviewBytesPerMove is what a review holds for each move while it runs.
	reviewBytesPerMove = 4 << 10
)

// Budget is what the searches may use.
type Budget struct {
	Expert  engine.Resources // shared by all the expert's moves
	Analyst solve.Options    // for each hint, analysis or review
	// MoveThreads search for the computer's moves, in all games together. There are at
	// least as many as one expert takes.
	MoveThreads int
	// Waiting searches of each kind may queue, or 256 for zero; a negative number means none.
	Waiting int
	// Requests is the memory for the games and bodies of the requests under way, or zero for no limit.
	Requests int64
	// OneSearchAtATime is for a host, whose moves must not wait for searches. One hint, analysis
	// or review then runs at a time, for at most hostSearchTime.
	OneSearchAtATime bool
}

const hostSearchTime = 10 * time.Second

// GameLimit returns the most bytes of one imported game, or zero for the reader's own limit. A game can
// take a hundred times its size while it is read.
func (b Budget) GameLimit() int {
	const least, most = 128 << 10, 8 << 20
	if b.Requests == 0 {
		return 0
	}
	return int(min(max(b.Requests/48, least), most)) &^ (1<<10 - 1)
}

// SharedBudget divides some memory, or the default for zero, between many games at once.
func SharedBudget(moveThreads int, memory int64, data string, warn func(error)) Budget {
	share := cmp.Or(memory, min(solve.DefaultMemory(), memoryShares*defaultShare)) / memoryShares
	return Budget{
		// Half of the threads, so that an expert leaves room for another game.
		Expert:      engine.Resources{Threads: max(moveThreads/2, 1), Memory: share, Data: data, Warn: warn},
		Analyst:     solve.Options{Threads: 1, Memory: share, Data: data, Warn: warn},
		MoveThreads: moveThreads,
		Requests:    share,
	}
}

// Threads returns the most that the searches can keep busy at once.
func (b Budget) Threads() int {
	// Each expert builds an endgame table in the background for each game that it meets.
	builders := analystsAtOnce + len(mancala.Games())
	return b.MoveThreads + quickTriesAtOnce + 2*analystsAtOnce + builders
}

// Observer is told how a search goes. Any field may be nil.
type Observer struct {
	Waiting  func()                    // it has to wait for others to end
	Progress func(engine.Progress)     // of a move or a review
	Analysis func(analysis.Evaluation) // the figures so far
}

// searches shares the processors and the memory between the kinds of search. Each kind
// has a queue of its own, so that a long search never holds up a shorter kind.
type searches struct {
	quickTries *searchQueue // see quickTryNodes
	moves      *searchQueue
	hints      *searchQueue
	analyses   *searchQueue // analyses and reviews

	oneAtATime bool
	gameMemory *semaphore.Weighted // for the games of the searches that run or wait, in moves

	choose        ChooseFunc
	expert        *engine.Workspace
	expertThreads int
	analysts      *analystPool
	plans         plans
}

func newSearches(config Config, books *book.Cache) *searches {
	budget := config.Budget
	waiting, expertThreads := max(cmp.Or(budget.Waiting, defaultWaiting), 0), max(budget.Expert.Threads, 1)
	s := &searches{
		oneAtATime:    budget.OneSearchAtATime,
		quickTries:    newSearchQueue(quickTriesAtOnce, waiting),
		moves:         newSearchQueue(max(budget.MoveThreads, expertThreads), waiting),
		hints:         newSearchQueue(hintsAtOnce, waiting),
		analyses:      newSearchQueue(analysesAtOnce, waiting),
		gameMemory:    semaphore.NewWeighted(max(cmp.Or(budget.Requests, math.MaxInt64)/bytesPerMove, mancala.MaxMoves+1000)),
		choose:        config.Choose,
		expert:        engine.NewWorkspace(budget.Expert),
		expertThreads: expertThreads,
		analysts:      &analystPool{options: budget.Analyst, books: books},
	}
	if s.oneAtATime {
		s.analyses = s.hints
	}
	return s
}

func (s *searches) timeFor(subject Subject, usual time.Duration) time.Duration {
	if s.oneAtATime {
		return min(cmp.Or(subject.Time, usual), hostSearchTime)
	}
	return cmp.Or(subject.Time, usual)
}

// effortFor returns a review's effort. A host allows no more than the default nodes.
func (s *searches) effortFor(subject Subject) analysis.Effort {
	if s.oneAtATime {
		return analysis.Effort{Nodes: min(subject.Nodes, analysis.ReviewNodes), Time: min(subject.Time, hostSearchTime), Cutoff: hostSearchTime}
	}
	return analysis.Effort{Nodes: subject.Nodes, Time: subject.Time}
}

func (s *searches) close() {
	s.analysts.close()
	s.expert.Close()
}

// reservingMemory does some work if there is room for its game to stay in memory meanwhile.
func (s *searches) reservingMemory(moves int, work func() error) error {
	if !s.gameMemory.TryAcquire(int64(moves)) {
		return errTooManySearches
	}
	defer s.gameMemory.Release(int64(moves))
	return work()
}

// withAnalyst lends an analyst to some work on a game, when its turn comes in a queue.
func (s *searches) withAnalyst(ctx context.Context, board *mancala.Game, queue *searchQueue, slots int, waiting func(), work func(*analysis.Analyst) error) error {
	return s.reservingMemory(len(board.Moves()), func() error {
		return queue.run(ctx, slots, waiting, func() error { return s.analysts.lend(work) })
	})
}

// slotsForReview has a game that would outgrow an analyst's share of the memory reviewed alone.
func (s *searches) slotsForReview(moves int) int {
	if share := s.analysts.options.Memory; !s.oneAtATime && share > 0 && int64(moves)*reviewBytesPerMove > share {
		return analysesAtOnce
	}
	return 1
}
