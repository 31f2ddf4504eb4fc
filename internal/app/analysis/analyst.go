package analysis

import (
	"cmp"
	"context"
	"reflect"
	"sync"
	"time"

	"github.com/sower/sower/internal/search/expert"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

// The time that each job takes at most, unless it is given another.
const (
	AnalysisTime = 30 * time.Second
	HintTime     = time.Second
	ReviewTime   = 10 * time.Second
)

const (
	firstLookTime  = 30 * time.Millisecond
	reportInterval = 100 * time.Millisecond
	// mostExpertMemory is plenty for estimates, which seldom have more than a few seconds.
	mostExpertMemory = 64 << 20
)

// Analyst values positions and games, by proof where it can and by estimate
// elsewhere. It does one job at a time, and keeps what it has learned for the next.
type Analyst struct {
	options solve.Options
	rules   mancala.Rules // the solver's
	solver  *solve.Solver
	expert  *expert.Workspace
}

// NewAnalyst returns an analyst, which must be closed to release its memory. The solver
// and the expert share options.Memory.
func NewAnalyst(options solve.Options) *Analyst {
	if options.Warn == nil {
		options.Warn = func(error) {}
	}
	memory := cmp.Or(options.Memory, solve.DefaultMemory())
	config := expert.Config{Threads: 1, Memory: min(memory/8, mostExpertMemory), Data: options.Data, Warn: options.Warn}
	options.Memory = memory - config.Memory
	return &Analyst{options: options, expert: expert.NewWorkspace(config)}
}

// Close releases the memory. The analyst can still be used.
func (a *Analyst) Close() {
	a.expert.Close()
	a.closeSolver()
}

func (a *Analyst) closeSolver() {
	if a.solver != nil {
		a.solver.Close()
		a.solver = nil
	}
}

// prove adds to a study until the context ends: the best move and its line come
// first, and then, if asked, the other moves.
func (a *Analyst) prove(ctx context.Context, s *study, each bool) {
	var err error
	if a.solver == nil || a.rules != s.rules {
		a.closeSolver()
		a.rules = s.rules
		a.solver, err = solve.New(a.rules, a.options)
	}
	requests := []solve.Request{{Progress: s.takeProof}}
	if each || s.repeats {
		requests = append(requests, solve.Request{Progress: s.takeProof, Each: true, SkipLine: true})
	}
	for _, request := range requests {
		if err != nil || ctx.Err() != nil {
			break
		}
		var result solve.Result
		if result, err = a.solver.Solve(ctx, s.position, request); err == nil {
			s.takeProof(result)
		}
	}
	if err != nil {
		a.options.Warn(err) // the estimates still stand
	}
}

// Analyse finds what each move of a game is worth, until all are exact or the time is
// up. It reports its first figures at once, and then whenever they change. A game that
// the players stopped is taken as it stood.
func (a *Analyst) Analyse(ctx context.Context, game *mancala.Game, limit time.Duration, report func(Appraisal)) (Appraisal, error) {
	if game = asItStood(game); game.Over() {
		turn := game.Position().Turn()
		final := plainBounds(game, turn)
		return Appraisal{Done: true, Turn: turn.String(), Value: newValue(0, final, final), Moves: []MoveValue{}}, nil
	}
	return a.refine(ctx, game, limit, true, report)
}

// asItStood returns a game without its resignation, forfeit or agreement.
func asItStood(game *mancala.Game) *mancala.Game {
	if ending := game.Ending(); ending == mancala.Resignation || ending == mancala.Forfeit || ending == mancala.Agreement {
		game = game.Clone()
		game.Undo()
	}
	return game
}

// refine estimates and proves side by side, since neither can tell beforehand which
// will have the more to say.
func (a *Analyst) refine(ctx context.Context, game *mancala.Game, limit time.Duration, each bool, report func(Appraisal)) (Appraisal, error) {
	started := time.Now()
	open, err := openEnded(game, game.Moves())
	if err != nil {
		return Appraisal{}, err
	}
	s, err := newStudy(open)
	if err != nil {
		return Appraisal{}, err
	}
	recent, err := recentPlay(s, game.History(), game.Moves())
	if err != nil {
		return Appraisal{}, err
	}
	if err := a.estimate(ctx, s, recent, started.Add(min(limit, firstLookTime))); err != nil {
		return Appraisal{}, err
	}
	shown := s.appraisal(game.Clone())
	report(shown)

	guessing, stopGuessing := context.WithCancel(ctx)
	proving, stopProving := context.WithDeadline(ctx, started.Add(limit))
	var work sync.WaitGroup
	defer work.Wait()
	defer stopGuessing()
	defer stopProving()
	work.Go(func() {
		// Each further look costs as much as all before it, so the proof gets the rest.
		if err := a.estimate(guessing, s, recent, started.Add(min(limit, max(limit/3, time.Second)))); err != nil && guessing.Err() == nil {
			a.options.Warn(err) // the first guesses still stand
		}
	})
	work.Go(func() {
		a.prove(proving, s, each)
		if s.settled() || !each && s.appraisal(game.Clone()).Value.Certainty == Exact {
			stopGuessing()
		}
	})
	finished := make(chan struct{})
	go func() { work.Wait(); close(finished) }()

	ticker := time.NewTicker(reportInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			if now := s.appraisal(game.Clone()); !reflect.DeepEqual(now, shown) {
				shown = now
				report(shown)
			}
		case <-finished:
			last := s.appraisal(game.Clone())
			last.Done = true
			return last, ctx.Err()
		}
	}
}
