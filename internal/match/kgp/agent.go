package kgp

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sower/sower/internal/match/clock"
	"github.com/sower/sower/internal/match/outside"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Program says how to run an agent.
type Program struct {
	Command   []string
	Margin    time.Duration // how late its move may be
	WebSocket bool
}

// Agent is the server of one program. A program that fails is ended, and started again
// when it is next needed. Its methods may be called from any goroutine.
type Agent struct {
	program Program
	name    atomic.Pointer[string]

	mutex    sync.Mutex
	session  *session     // nil while it is not running
	log      *outside.Log // of the last session
	games    int
	opponent string
	closed   bool
}

// NewAgent returns an agent, which must be closed. It starts the program when it first needs it.
func NewAgent(program Program) *Agent {
	program.Margin = cmp.Or(program.Margin, outside.DefaultMargin)
	return &Agent{program: program, log: outside.NewLog(), games: 1}
}

// Start runs the program, unless it is running, and waits until it has asked to play.
func (a *Agent) Start(ctx context.Context) error {
	return a.attempt(ctx, func(*session) error { return nil })
}

// Prepare does all that Choose would before it sends the board, so that a clock need not run for it.
func (a *Agent) Prepare(ctx context.Context, _ *mancala.Game) error { return a.Start(ctx) }

// Name returns what the agent called itself when it first started, made printable. It may be empty.
func (a *Agent) Name() string { return *cmp.Or(a.name.Load(), new("")) }

// Log returns what the last process said. It is for after a fault.
func (a *Agent) Log() *outside.Log { return a.log }

// Meet begins a game. A program that has left since the last is not held to blame for that in this one.
func (a *Agent) Meet(opponent string) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.opponent = opponent
	if a.session == nil || a.session.game == 0 {
		return
	}
	a.games++
	select {
	case <-a.session.process.Gone():
		a.abandon()
	default:
	}
}

// Close ends the program, once any request has returned.
func (a *Agent) Close() {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.session != nil {
		a.session.sayGoodbye()
	}
	a.abandon()
	a.closed = true
}

func (a *Agent) abandon() {
	if a.session != nil {
		a.session.end()
		a.session = nil
	}
}

// attempt does some work with the running program, and ends it after a fault.
func (a *Agent) attempt(ctx context.Context, work func(*session) error) (err error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.closed || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), fs.ErrClosed)
	}
	if a.session != nil {
		if err = a.session.checkHearing(ctx, a.program.Margin); errors.Is(err, errHung) {
			a.abandon()
		}
	}
	if a.session == nil {
		a.log = outside.NewLog()
		a.session = &session{log: a.log}
		if err = a.session.start(ctx, a.program); err == nil {
			a.name.CompareAndSwap(nil, new(a.session.name))
		}
	}
	if err == nil {
		err = work(a.session)
	}
	if err != nil {
		a.abandon()
	}
	return cmp.Or(ctx.Err(), err)
}

// Choose asks for a legal move in a game that is not over. The agent is stopped once it has
// sent a move and had its time, which on a clock may be 0 for its share of that. Unless the
// context has ended, an error is the agent's fault.
func (a *Agent) Choose(ctx context.Context, game *mancala.Game, allowed time.Duration, clocks *clock.Clocks, random *rand.Rand) (move mancala.Move, err error) {
	if err := CheckRules(game.Rules()); err != nil {
		return move, err
	}
	position := game.Position()
	r := request{board: formatBoard(position), allowed: allowed, patience: allowed + a.program.Margin}
	r.late = i18n.NewError("engine-stalled", i18n.Values{"answer": "move", "time": r.patience})
	mode, times := "relative", []command{setNumber("time:clock", int(allowed.Seconds()))}
	if mover := position.Turn(); clocks != nil {
		r.allowed, r.patience, r.late = cmp.Or(allowed, clocks.Plan(position, 0).Usual), clocks.Left[mover], clocks.Flag(mover)
		mode, times = "absolute", []command{
			setNumber("time:clock", int(clocks.Left[mover].Seconds())), setNumber("time:opclock", int(clocks.Left[mover.Other()].Seconds())),
		}
	}
	err = a.attempt(ctx, func(s *session) error {
		if s.game != a.games {
			s.game = a.games
			r.news = []command{
				setText("game:id", strconv.Itoa(a.games)), setText("game:opponent", a.opponent),
				setText(rulesOption, game.Rules().String()), setText("time:mode", mode),
			}
		}
		r.news = append(r.news, times...)
		chosen, err := s.ask(ctx, r)
		if legal := game.Legal(); err == nil && chosen == nil { // the protocol has the server choose
			move = legal[random.IntN(len(legal))]
		} else if err == nil {
			move, err = parseMove(game, *chosen)
		}
		return err
	})
	return move, err
}
