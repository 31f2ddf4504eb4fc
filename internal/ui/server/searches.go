package server

import (
	"cmp"
	"runtime"
	"sync"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

const (
	glancesAtOnce = 1
	hintsAtOnce   = 1
	studiesAtOnce = 2
	// analystsAtOnce each prove on one thread and estimate on another.
	analystsAtOnce = hintsAtOnce + studiesAtOnce

	// The expert and each analyst get a share of the memory, and one more is left for requests.
	memoryShares = 1 + analystsAtOnce + 1
	// usualShare is the most of a share that nobody asked for.
	usualShare = 384 << 20
)

// searches shares the processors and the memory between the kinds of search. Each kind
// has a queue of its own, so that a long search never holds up a shorter kind.
type searches struct {
	glances *searchQueue // the first try at a level's move
	moves   *searchQueue
	hints   *searchQueue
	studies *searchQueue // analyses and reviews

	expert   *engine.Workspace
	analysts *analysts
}

func newSearches(config Config, tune tuning) *searches {
	share := memoryShare(config.Memory)
	return &searches{
		glances:  newSearchQueue(glancesAtOnce, tune.waitingSearches),
		moves:    newSearchQueue(tune.moveThreads, tune.waitingSearches),
		hints:    newSearchQueue(hintsAtOnce, tune.waitingSearches),
		studies:  newSearchQueue(studiesAtOnce, tune.waitingSearches),
		expert:   engine.NewWorkspace(engine.Resources{Threads: expertThreads(tune.moveThreads), Memory: share, Data: config.DataDir, Warn: config.Warn}),
		analysts: &analysts{options: solve.Options{Threads: 1, Memory: share, Data: config.DataDir, Warn: config.Warn}},
	}
}

func (s *searches) close() {
	s.analysts.close()
	s.expert.Close()
}

func memoryShare(budget int64) int64 {
	return cmp.Or(budget, min(solve.DefaultMemory(), memoryShares*usualShare)) / memoryShares
}

// expertThreads is half of those for moves, so that an expert leaves room for another game.
func expertThreads(moveThreads int) int { return max(moveThreads/2, 1) }

// usualMoveThreads leaves a processor for other requests. It is at least two, so that
// one long search does not hold up every other game. It is worked out once, because
// reserveProcessors changes what it reads.
var usualMoveThreads = sync.OnceValue(func() int { return max(runtime.GOMAXPROCS(0)-1, 2) })

// reserveProcessors gives Go more threads than the searches can occupy. Without them,
// on a small machine, each step of a request would wait out a search's time slice.
func reserveProcessors(moveThreads int) {
	const forRequests = 2
	// Each expert builds a table in the background for each game that it meets.
	builders := analystsAtOnce + len(mancala.Games())
	if needed := moveThreads + glancesAtOnce + 2*analystsAtOnce + builders + forRequests; runtime.GOMAXPROCS(0) < needed {
		runtime.GOMAXPROCS(needed)
	}
}
