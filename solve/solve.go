// Package solve proves what a mancala position is worth when both sides play
// perfectly, under any rules of package mancala.
//
// A value is the final store difference for the side to move, the seeds already in
// the stores included. It is taken with no history, and as if the rules had
// majority=no, which has the same winner. Under repetition=owner a result can depend
// on the moves that led to it, and a search often proves no more than bounds.
//
// A proof is a series of null-window alpha-beta searches, with a transposition table and
// endgame tables built by retrograde analysis.
//
// A four-row game has no margin. Its [Bounds] are 1 for a win, 0 for a draw and -1 for a loss, so
// that [Bounds.Outcome] works alike, and [Result.WinIn] counts the moves. Its proof is a
// proof-number search on one thread, with no endgame tables and no certificates.
package solve

import (
	"context"
	"sync"

	"github.com/sower/sower/internal/search/bao"
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/proof"
	"github.com/sower/sower/mancala"
)

// NoTable is the [Options.TableUpTo] that keeps a solver from using any endgame table.
const NoTable = -1

// Options say what a solver may use. The zero value is ready to use.
type Options struct {
	// Threads is at most how many search at once; zero means one for each processor.
	Threads int
	// Memory is at most how many bytes the solver takes, tables on disk aside; zero
	// means [DefaultMemory]. A small problem takes far less.
	Memory int64
	// Data is Sower's data folder, whose endgame tables are used if they suit the
	// rules. It is only read. With or without it, a solver builds in memory whatever
	// endgame table pays for itself.
	Data string
	// TableUpTo is the most seeds of an endgame table to use or build; zero means no limit.
	TableUpTo int
	// Warn, if set, is told of each table file that is damaged, and so not used. It
	// may be called from any goroutine.
	Warn func(error)
}

// DefaultMemory returns a quarter of the machine's memory, or 4 GiB if that is less.
func DefaultMemory() int64 { return proof.DefaultMemory() }

// Request says what to prove. The zero value asks for the value and a perfect line.
type Request struct {
	Each        bool // also prove the value of every legal move
	OutcomeOnly bool // stop once it is known who wins, and find no line
	SkipLine    bool
	// AtLeast, if set, asks only whether the value is that or more, which [Bounds.Reaches] then
	// tells. It overrides OutcomeOnly, and no line is found.
	AtLeast *int
	// Only, if set, limits Each to these moves. The others keep the bounds that need no search.
	Only []mancala.Move
	// TableFirst builds the largest endgame table that the options allow before searching.
	// Otherwise the table grows in step with the search.
	TableFirst bool
	// MaxNodes, unless zero, stops the search after about this many nodes. On one thread, a new
	// solver then gives the same results for the same series of requests.
	MaxNodes uint64
	// Progress, if set, gets what is proven so far about ten times a second. Calls
	// do not overlap, but come from any goroutine and hold up the search.
	Progress func(Result)
}

// Solver solves positions under one set of rules. It keeps the endgame table that it builds, so
// later positions go faster. Concurrent calls run one at a time.
type Solver struct {
	rules    mancala.Rules // with majority=no
	mutex    sync.Mutex
	prover   *proof.Prover
	fourRows *bao.Prover // in place of prover
}

// New returns a solver, which must be closed to release its memory.
func New(rules mancala.Rules, options Options) (*Solver, error) {
	config := proof.NewConfig(options.Threads, options.Memory, options.TableUpTo, options.Data, options.Warn)
	if rules.FourRows() {
		return &Solver{rules: rules, fourRows: bao.NewProver(config.Memory)}, nil
	}
	rules, err := rules.With("majority", "no")
	if err != nil {
		return nil, err
	}
	return &Solver{rules: rules, prover: proof.New(rules, config)}, nil
}

// Close releases the solver's memory. A later Solve allocates it again, perhaps without the
// tables on disk, and needs another Close.
func (s *Solver) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.fourRows != nil {
		s.fourRows.Close()
		return
	}
	s.prover.Close()
}

// Solve works until the request is met or the context is done, and either way returns
// what it has proven. It fails if the position does not suit the rules, or if the system
// refuses memory. It takes the endgame tables on disk as they are at each call.
func (s *Solver) Solve(ctx context.Context, position mancala.Position, request Request) (Result, error) {
	game, err := mancala.NewGameFrom(s.rules, position)
	if err != nil {
		return Result{}, err
	}
	if s.rules.FourRows() {
		return s.solveFourRows(ctx, game, request)
	}
	mover := position.Turn()
	lead := game.Position().Lead(mover)
	if game.Over() {
		return Result{Bounds: Bounds{lead, lead}, Estimate: lead}, nil
	}
	goal := proof.Goal{
		Each:       request.Each,
		TableFirst: request.TableFirst,
		MaxNodes:   request.MaxNodes,
		Line:       !request.SkipLine && !request.OutcomeOnly,
		Enough:     proof.Bounds.Exact,
		Window:     proof.Bounds{Lower: -mancala.MaxTotalSeeds, Upper: mancala.MaxTotalSeeds},
	}
	for _, move := range request.Only {
		goal.OnlyPits = append(goal.OnlyPits, move.Pit())
	}
	if request.OutcomeOnly {
		goal.Enough = func(b proof.Bounds) bool { return withLead(b, lead).Outcome() != Unknown }
		goal.Window = proof.Bounds{Lower: -lead, Upper: 1 - lead}
	}
	if request.AtLeast != nil {
		least := max(-mancala.MaxTotalSeeds, min(*request.AtLeast, mancala.MaxTotalSeeds+1)) - lead
		goal.Enough = func(b proof.Bounds) bool { return b.Lower >= least || b.Upper < least }
		goal.Window, goal.Line = proof.Bounds{Lower: least, Upper: least}, false
	}
	if request.Progress != nil {
		goal.Progress = func(report proof.Report) { request.Progress(resultOf(report, mover, lead)) }
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	report, err := s.prover.Prove(ctx, position, goal)
	if err != nil {
		return Result{}, err
	}
	control.AwaitDone(ctx)
	result := resultOf(report, mover, lead)
	for _, pit := range report.Line {
		if game.Over() { // by the limit on moves, which a search ignores
			break
		}
		if err := game.Play(mancala.NewMove(game.Position().Turn(), pit)); err != nil {
			return Result{}, err
		}
	}
	result.Line = game.Moves()
	return result, nil
}
