package analysis

import (
	"cmp"
	"context"
	"reflect"
	"sync"
	"time"

	"github.com/sower/sower/internal/search/bao"
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/internal/search/control"
	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// The time that each job takes at most, unless it is given another.
const (
	AnalysisTime = 30 * time.Second
	HintTime     = time.Second
	// ReviewTime is for the jobs that prove their way through a game, such as finding puzzles in it.
	ReviewTime = 10 * time.Second
)

const (
	firstEstimateTime = 30 * time.Millisecond
	reportInterval    = 100 * time.Millisecond
	// maxExpertMemory is plenty for estimates, which seldom have more than a few seconds.
	maxExpertMemory = 64 << 20
)

// Analyst evaluates positions and games, by proof where it can and by estimate elsewhere. It does
// one job at a time, and keeps its tables for the next.
type Analyst struct {
	options  solve.Options
	rules    mancala.Rules // the solver's
	solver   *solve.Solver
	expert   *expert.Workspace
	fourRows *bao.Workspace
	books    *book.Cache
}

// NewAnalyst returns an analyst, which must be closed to release its memory. The solver
// and the expert share options.Memory. Any number of analysts can share one cache of books.
func NewAnalyst(options solve.Options, books *book.Cache) *Analyst {
	if options.Warn == nil {
		options.Warn = func(error) {}
	}
	memory := cmp.Or(options.Memory, solve.DefaultMemory())
	config := expert.Config{Threads: 1, Memory: min(memory/8, maxExpertMemory), Data: options.Data, Warn: options.Warn}
	options.Memory = memory - config.Memory
	fourRows := bao.Config{Threads: 1, Memory: min(options.Memory, maxExpertMemory), Data: options.Data, Warn: options.Warn}
	return &Analyst{options: options, expert: expert.NewWorkspace(config), fourRows: bao.NewWorkspace(fourRows), books: books}
}

// Close releases the memory. The analyst can still be used.
func (a *Analyst) Close() {
	a.expert.Close()
	a.fourRows.Close()
	a.closeSolver()
}

func (a *Analyst) closeSolver() {
	if a.solver != nil {
		a.solver.Close()
		a.solver = nil
	}
}

// Solver returns the analyst's solver for the given rules. It is valid until the analyst's next
// job.
func (a *Analyst) Solver(rules mancala.Rules) (_ *solve.Solver, err error) {
	if !rules.FourRows() {
		rules, err = rules.With("majority", "no")
	}
	if err == nil && (a.solver == nil || !a.rules.Equal(rules)) {
		a.closeSolver()
		a.fourRows.Close()
		a.rules = rules
		a.solver, err = solve.New(rules, a.options)
	}
	return a.solver, err
}

// prove runs the solver until the context ends: first for the best move and its line, and
// then, if asked, for the other moves.
func (a *Analyst) prove(ctx context.Context, e *positionValues, each bool, tick func()) {
	a.runSolver(ctx, e, tick, solve.Request{})
	if each || e.endsByHistory {
		a.runSolver(ctx, e, tick, solve.Request{Each: true, SkipLine: true})
	}
}

// proveOutcome finds only who wins, of the position or after each move. That is far cheaper than
// the values, and is what counts under majority=yes. It reports whether the time was enough.
func (a *Analyst) proveOutcome(ctx context.Context, e *positionValues, each bool, limit time.Duration, tick func()) bool {
	ctx, stop := context.WithTimeout(ctx, limit)
	defer stop()
	a.runSolver(ctx, e, tick, solve.Request{OutcomeOnly: true, Each: each || e.endsByHistory})
	return control.Err(ctx) == nil
}

// runSolver adds what one request proves before the context ends.
func (a *Analyst) runSolver(ctx context.Context, e *positionValues, tick func(), request solve.Request) {
	if control.Err(ctx) != nil {
		return
	}
	request.Progress = func(result solve.Result) {
		e.addProof(result)
		tick()
	}
	var result solve.Result
	solver, err := a.Solver(e.rules)
	if err == nil {
		result, err = solver.Solve(ctx, e.position, request)
	}
	if err != nil {
		a.options.Warn(err) // the estimates still stand
		return
	}
	request.Progress(result)
}

// Analyse finds what each move of a game is worth, until all are exact or the time is
// up. It reports its first figures at once, and then whenever they change. A game that
// the players ended is analysed at its last position.
func (a *Analyst) Analyse(ctx context.Context, game *mancala.Game, limit time.Duration, report func(Evaluation)) (Evaluation, error) {
	if game = withoutPlayersEnding(game); game.Over() {
		turn := game.Position().Turn()
		return Evaluation{Done: true, Turn: turn.String(), Value: finalValue(game, turn), Moves: []MoveValue{}}, nil
	}
	return a.evaluate(ctx, game, limit, true, report)
}

// evaluate runs the expert and the solver at the same time, since it is not known beforehand
// which will give the better answer.
func (a *Analyst) evaluate(ctx context.Context, game *mancala.Game, limit time.Duration, each bool, report func(Evaluation)) (Evaluation, error) {
	if game.Rules().FourRows() {
		return a.evaluateFourRows(ctx, game, limit, each, report)
	}
	started := time.Now()
	noMajority, err := withoutMajority(game, game.Moves())
	if err != nil {
		return Evaluation{}, err
	}
	e, err := newPositionValues(noMajority)
	if err != nil {
		return Evaluation{}, err
	}
	if settled := e.addBook(a.books.For(game.Rules())); settled && (!each || e.allExact()) {
		last := e.evaluation(game.Clone())
		last.Done = true
		return last, nil
	}
	recent, err := recentHistory(e.rules, e.position, game.History(), game.Moves())
	if err != nil {
		return Evaluation{}, err
	}
	if err := a.runExpert(ctx, e, recent, started.Add(min(limit, firstEstimateTime)), func() {}); err != nil {
		return Evaluation{}, err
	}
	shown := e.evaluation(game.Clone())
	report(shown)

	reportChange := func() {
		if now := e.evaluation(game.Clone()); !reflect.DeepEqual(now, shown) {
			shown = now
			report(shown)
		}
	}
	err = control.Watch(ctx, reportInterval, reportChange, func(ctx context.Context, tick func()) error {
		estimating, stopEstimating := context.WithCancel(ctx)
		defer stopEstimating()
		proving, stopProving := context.WithDeadline(ctx, started.Add(limit))
		defer stopProving()
		var expertRun sync.WaitGroup
		expertRun.Go(func() {
			// Each iteration costs as much as all before it, so most of the time goes to the proof.
			deadline := started.Add(min(limit, max(limit/3, time.Second)))
			if err := a.runExpert(estimating, e, recent, deadline, tick); err != nil && control.Err(estimating) == nil {
				a.options.Warn(err) // the first estimates still stand
			}
		})
		if game.Rules().Options().Majority {
			a.proveOutcome(proving, e, each, limit/8, tick)
		}
		a.prove(proving, e, each, tick)
		if e.allExact() || !each && e.evaluation(game.Clone()).Value.Certainty == Exact {
			stopEstimating()
		}
		expertRun.Wait()
		return control.Err(ctx)
	})
	last := e.evaluation(game.Clone())
	last.Done = true
	return last, err
}
