package cli

import (
	"cmp"
	"math"
	"math/rand/v2"
	"runtime"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/match/uci"
	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/solve"
)

const (
	leastMemory = 40 << 20
	// expertMemory is what an expert gets without --memory, if the machine has enough.
	expertMemory = 256 << 20
)

// searchFlags are the limits of a search.
type searchFlags struct {
	time    time.Duration // 0 for no limit
	nodes   uint64        // likewise
	threads int
	memory  int64 // bytes for the whole process; 0 if not given
	seed    uint64
	random  *rand.Rand // from the seed

	threadsOptional bool // --threads may be 0
}

// addSearchFlags adds --time, --threads, --memory and --random-seed.
func addSearchFlags(command *cobra.Command) *searchFlags {
	return addResourceFlags(command).withTimeFlag(command)
}

// addSolverFlags is addSearchFlags for a proof, which may leave all its work to others.
func addSolverFlags(command *cobra.Command) *searchFlags {
	return (&searchFlags{threadsOptional: true}).withResourceFlags(command).withTimeFlag(command)
}

func (s *searchFlags) withTimeFlag(command *cobra.Command) *searchFlags {
	command.Flags().Func("time", "longest `DURATION` of a search, such as 500ms or 2m (default: no limit)", func(text string) (err error) {
		s.time, err = player.ParseDuration("--time", text)
		return err
	})
	completeWith(command, "time")
	return s
}

// addThinkingFlags is addSearchFlags for choosing moves, where the default time is the player's own.
func addThinkingFlags(command *cobra.Command) *searchFlags {
	s := addSearchFlags(command)
	command.Flag("time").Usage = "`DURATION` of a move, such as 100ms (default: 1s, or 10s at most for a level below expert)"
	return s
}

// addNodesFlag adds --nodes.
func (s *searchFlags) addNodesFlag(command *cobra.Command) {
	command.Flags().Func("nodes", "search about `N` nodes a move", func(text string) (err error) {
		s.nodes, err = player.ParseCount("--nodes", text, math.MaxInt64)
		return err
	})
	completeWith(command, "nodes")
}

func (s *searchFlags) limits() uci.Limits { return uci.Limits{Time: s.time, Nodes: s.nodes} }

// searchMemory returns what the program itself leaves of the process's memory.
func searchMemory(process int64) int64 { return max(process, leastMemory) - mem.Program - process/64 }

// resources returns what each of so many experts may use.
func (p *program) resources(s *searchFlags, experts int) engine.Resources {
	shares := int64(max(experts, 1))
	memory := min(expertMemory, mem.Machine()/4/max(shares, 2))
	if s.memory > 0 {
		memory = searchMemory(s.memory) / shares
	}
	data, _ := p.dataDir() // with no data folder there are no tables on disk
	return engine.Resources{Threads: s.threads, Memory: memory, Data: data, Warn: p.warn}
}

// solverOptions returns what a solver may use, with the endgame tables of the data folder.
func (p *program) solverOptions(s *searchFlags) solve.Options {
	data, _ := p.dataDir() // with no data folder there are no tables on disk
	return solve.Options{Threads: s.threads, Memory: searchMemory(cmp.Or(s.memory, solve.DefaultMemory())), Data: data, Warn: p.warn}
}

// addResourceFlags adds --threads, --memory and --random-seed.
func addResourceFlags(command *cobra.Command) *searchFlags {
	return new(searchFlags).withResourceFlags(command)
}

func (s *searchFlags) withResourceFlags(command *cobra.Command) *searchFlags {
	s.seed = rand.Uint64()
	s.random = seeded(s.seed)
	s.addThreadsFlag(command)
	s.addMemoryFlag(command)
	command.Flags().Func("random-seed", "seed `N`, to make random choices repeat", s.setSeed)
	completeWith(command, "random-seed")
	return s
}

// addLevelFlag adds --level.
func addLevelFlag(command *cobra.Command) *engine.Level {
	level := engine.Expert()
	command.Flags().Func("level", "`LEVEL` of play: bot1 to bot10, 0 to 12, easy or expert (default: expert)", func(text string) (err error) {
		level, err = engine.ParseLevel(text)
		return err
	})
	completeWith(command, "level", game.LevelNames()...)
	return &level
}

func (s *searchFlags) addThreadsFlag(command *cobra.Command) {
	s.threads = runtime.GOMAXPROCS(0)
	least := 1
	if s.threadsOptional {
		least = 0
	}
	numberFlag(command, &s.threads, "threads", least, uci.MaxThreads, "use at most `N` threads (default: one for each processor)")
}

func (s *searchFlags) addMemoryFlag(command *cobra.Command) {
	command.Flags().Func("memory", "use at most `SIZE` of memory in all, such as 2GiB", s.setMemory)
	completeWith(command, "memory")
}

func (s *searchFlags) setMemory(text string) error {
	size, err := humanize.ParseBytes(text)
	if err != nil || size < leastMemory || size > math.MaxInt64 {
		return i18n.NewError("flag-size", i18n.Values{"option": "--memory", "text": i18n.Quote(text), "min": humanize.IBytes(leastMemory)})
	}
	s.memory = int64(size)
	return nil
}

func (s *searchFlags) setSeed(text string) error {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return i18n.NewError("flag-range", i18n.Values{"option": "--random-seed", "text": i18n.Quote(text), "min": 0, "max": uint64(math.MaxUint64)})
	}
	s.seed, s.random = seed, seeded(seed)
	return nil
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }
