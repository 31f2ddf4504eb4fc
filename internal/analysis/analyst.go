package analysis

import (
	"context"
	"reflect"
	"sync"
	"time"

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
)

// Analyst values positions and games, by proof where it can and by estimate
// elsewhere. It does one job at a time, and keeps its solver from one to the next.
type Analyst struct {
	options solve.Options
	rules   mancala.Rules // the solver's
	solver  *solve.Solver
}

// NewAnalyst returns an analyst, which must be closed to release its memory.
func NewAnalyst(options solve.Options) *Analyst { return &Analyst{options: options} }

// Close releases the solver. The analyst can still be used.
func (a *Analyst) Close() {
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
		a.Close()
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
	if err != nil && a.options.Warn != nil {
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
	estimate(ctx, open, started.Add(min(limit, firstLookTime)), s.takeGuesses)
	if err := ctx.Err(); err != nil {
		return Appraisal{}, err
	}
	shown := s.appraisal(game)
	report(shown)

	guessing, stopGuessing := context.WithCancel(ctx)
	proving, stopProving := context.WithDeadline(ctx, started.Add(limit))
	var work sync.WaitGroup
	defer work.Wait()
	defer stopGuessing()
	defer stopProving()
	work.Go(func() {
		// Each further turn costs as much as all before it and more, so the proof gets the rest.
		estimate(guessing, open, started.Add(min(limit, max(limit/3, time.Second))), s.takeGuesses)
	})
	work.Go(func() {
		a.prove(proving, s, each)
		if s.settled() || !each && s.appraisal(game).Value.Certainty == Exact {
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
			if now := s.appraisal(game); !reflect.DeepEqual(now, shown) {
				shown = now
				report(shown)
			}
		case <-finished:
			last := s.appraisal(game)
			last.Done = true
			return last, ctx.Err()
		}
	}
}
