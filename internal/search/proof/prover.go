package proof

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"runtime"
	"sync/atomic"

	"github.com/sower/sower/internal/search/endgame"
	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/mem"
	"github.com/sower/sower/internal/search/packed"
	"github.com/sower/sower/mancala"
)

// Config is what a Prover may use.
type Config struct {
	Threads    int
	Memory     int64          // for the transposition table and the endgame layers built in memory
	TableSeeds int            // the largest endgame table to use or build; negative for none
	Folder     endgame.Folder // empty for no endgame tables on disk
	Warn       func(error)
	// SharedTable, if set, is an endgame table to use as it is. TableSeeds must then be
	// negative.
	SharedTable *endgame.Table
	// Wide uses the wide backend even where a packed board fits, to compare the two.
	Wide bool
}

// DefaultMemory returns a quarter of the machine's memory, or 4 GiB if that is less.
func DefaultMemory() int64 { return min(mem.Machine()/4, 4<<30) }

// NewConfig fills in the defaults, for which 0 stands, and finds the tables of a data folder.
func NewConfig(threads int, memory int64, tableSeeds int, data string, warn func(error)) Config {
	config := Config{
		Threads:    cmp.Or(max(0, threads), runtime.GOMAXPROCS(0)),
		Memory:     min(cmp.Or(max(0, memory), DefaultMemory()), mem.Machine(), math.MaxInt/2),
		TableSeeds: cmp.Or(tableSeeds, math.MaxInt),
		Warn:       warn,
	}
	if data != "" {
		config.Folder = endgame.In(data)
	}
	if warn == nil {
		config.Warn = func(error) {}
	}
	return config
}

// Prover proves values under one set of rules, one position at a time. It keeps its
// endgame table from each to the next.
type Prover struct {
	Config
	rules       mancala.Rules
	traits      packed.Traits
	narrow      *packed.Narrow // nil, like endgames, if the rules do not fit it
	classifier  endgame.MoveClassifier
	endgames    *endgame.Table
	boundsTable *endgame.BoundsTable // nil unless a repetition gives each side its row
	spent       uint64               // nodes of the positions before this one

	unitSession anySession // between units
	unitRoot    mancala.Position
	unitNodes   atomic.Uint64
}

// New returns a Prover, which must be closed.
func New(rules mancala.Rules, config Config) *Prover {
	// A few threads fit anywhere; each further one needs room for a deep stack of frames.
	const freeThreads, threadBytes = 4, 2 << 20
	config.Threads = min(config.Threads, freeThreads+int(config.Memory/4/threadBytes))
	config.Memory -= int64(max(0, config.Threads-freeThreads)) * threadBytes
	p := &Prover{Config: config, rules: rules, traits: packed.TraitsOf(rules)}
	if p.TableSeeds = min(p.TableSeeds, endgame.MaxSeeds(rules.Pits())); !endgame.Covers(rules) {
		return p
	}
	p.narrow = packed.NewNarrow(rules)
	p.classifier = endgame.NewMoveClassifier(p.narrow)
	if p.traits.PathDependent {
		p.boundsTable = endgame.NewBoundsTable(rules)
	}
	switch {
	case config.SharedTable != nil:
		p.endgames = config.SharedTable
	case config.Folder == "":
		p.endgames = endgame.New(rules)
	default:
		p.endgames = config.Folder.Open(rules, p.TableSeeds, config.Warn)
	}
	return p
}

// Close releases the tables.
func (p *Prover) Close() {
	p.closeUnitSession()
	if p.endgames != nil && p.endgames != p.SharedTable {
		p.endgames.Close()
	}
}

// Goal says what to prove.
type Goal struct {
	Each bool // the value of every move
	Line bool
	// OnlyPits, unless empty, limits Each to the moves from these pits.
	OnlyPits []int
	// TableFirst builds the endgame tables to their limits before any search.
	TableFirst bool
	// MaxNodes, unless 0, stops the work after about this many nodes.
	MaxNodes uint64
	// Enough reports whether some bounds need not be narrowed further.
	Enough func(Bounds) bool
	// Window has the least and the greatest threshold to test.
	Window   Bounds
	Progress func(Report)
}

// Report is what has been proven. Its values are net gains from the position on.
type Report struct {
	Bounds
	Estimate   int   // within the bounds, but no proof
	Pit        int   // of a move that is worth Lower at least
	Line       []int // pits, to the end of the game; nil if not asked for or not found in time
	Moves      []MoveReport
	Nodes      uint64
	TableSeeds int // -1 for no endgame table
}

// MoveReport is what a move is worth to the player who makes it.
type MoveReport struct {
	Pit int
	Bounds
}

// Prove works on a position that is not over until the goal is met or the context is done. It
// fails only if the system refuses memory, or a file of the SharedTable is cut short. If one of
// its own endgame files is damaged meanwhile, it starts again.
func (p *Prover) Prove(ctx context.Context, position mancala.Position, goal Goal) (report Report, err error) {
	p.retryOnDamagedTables(func() {
		var s anySession
		if s, err = p.open(ctx, position, goal); err == nil {
			defer s.close()
			report, err = s.prove(position)
		}
	})
	return report, err
}

// retryOnDamagedTables runs a search, and runs it again if one of the prover's own endgame files
// was damaged meanwhile.
func (p *Prover) retryOnDamagedTables(search func()) {
	if p.SharedTable != nil {
		search()
		return
	}
	for {
		if p.endgames.Stale() {
			p.Close()
			p.endgames = p.Folder.Open(p.rules, p.TableSeeds, p.Warn)
		}
		if p.endgames.RunChecked(search) {
			return
		}
		p.closeUnitSession()
	}
}

// anySession is a session on whichever board.
type anySession interface {
	prove(position mancala.Position) (Report, error)
	workOn(ctx context.Context, unit Unit) (Finding, error)
	strategies(position mancala.Position, bounds Bounds, progress func(steps int)) ([2][]byte, error)
	guess(position mancala.Position) int
	close()
}

// open returns a session for a position and all that can follow it.
func (p *Prover) open(ctx context.Context, position mancala.Position, goal Goal) (anySession, error) {
	const firstTTBytes = 64 << 10
	limit := int64(1) << (bits.Len64(uint64(p.Memory)|1) - 1)
	seeds := position.Row(mancala.South) + position.Row(mancala.North)
	if p.narrow != nil && !p.Wide && seeds <= maxKeySeeds && !position.HasClosedPits() {
		length := keyBits(p.traits.Pits, seeds)
		if least := minTTBytes(length); length <= maxKeyBits && least <= limit/2 {
			tt, err := newTranspositionTable(max(least, min(firstTTBytes, limit/4)), limit)
			if err != nil {
				return nil, err
			}
			effort, hasEffort := eval.EffortFor(p.rules)
			backend := &narrowBackend{p.narrow, ctx, newKeys(p.traits.Pits, seeds), tt, p.endgames, p.boundsTable, p.classifier, moveOrdering{eval.For(p.rules), effort, hasEffort}}
			return newSession(ctx, p, backend, p.traits, goal), nil
		}
	}
	size := min(firstTTBytes, limit/4)
	switch kind := packed.KindFor(p.rules, position); {
	case p.Wide:
	case kind == packed.ToguzKind:
		return openGeneric(ctx, p, packed.NewToguz(p.rules), toguzKey, size, limit, position, goal)
	case kind == packed.NarrowKind && p.traits.Relays() && !p.traits.PathDependent:
		// Relays empty the board so fast that an endgame table helps even with too many seeds for a short key.
		return openGeneric(ctx, p, p.narrow, narrowKey, size, limit, position, goal)
	}
	return openGeneric(ctx, p, packed.NewWide(p.rules), wideKey, size, limit, position, goal)
}

func openGeneric[P comparable](
	ctx context.Context, p *Prover, board packed.Board[P], key func(*P) uint64, size, limit int64, position mancala.Position, goal Goal,
) (anySession, error) {
	traits := p.traits.ForPosition(position)
	backend := &genericBackend[P]{Board: board, ctx: ctx, key: key, values: eval.For(p.rules), ownerRepeats: traits.PathDependent}
	if _, narrow := any(board).(*packed.Narrow); narrow {
		backend.endgames = p.endgames
	}
	if err := backend.allocate(size, limit); err != nil {
		return nil, err
	}
	return newSession(ctx, p, backend, traits, goal), nil
}

// Guess estimates the mover's net gain from a position that is not over, by a short search.
func Guess(rules mancala.Rules, position mancala.Position) int {
	const memory = 1 << 20
	p := New(rules, Config{Threads: 1, Memory: memory, TableSeeds: -1})
	defer p.Close()
	s, err := p.open(context.Background(), position, Goal{})
	if err != nil {
		return 0
	}
	defer s.close()
	return s.guess(position)
}
