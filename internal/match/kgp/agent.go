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

// Agent runs one agent program and acts as its server. A program that fails is killed, and started
// again when it is next needed. Its methods may be called from any goroutine.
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
	return a.withProcess(ctx, func(*session) error { return nil })
}

// Prepare starts the program if needed, so that starting it takes no time from its clock.
func (a *Agent) Prepare(ctx context.Context, _ *mancala.Game) error { return a.Start(ctx) }

// Name returns what the agent called itself when it first started, made printable. It may be empty.
func (a *Agent) Name() string { return *cmp.Or(a.name.Load(), new("")) }

// Log returns the log of the most recent process. Call it after an error.
func (a *Agent) Log() *outside.Log { return a.log }

// NewGame begins a game. If the program has exited since the last game, it is restarted and does not
// forfeit this one.
func (a *Agent) NewGame(opponent string) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.opponent = opponent
	if a.session == nil || a.session.game == 0 {
		return
	}
	a.games++
	select {
	case <-a.session.process.Exited():
		a.endSession()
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
	a.endSession()
	a.closed = true
}

func (a *Agent) endSession() {
	if a.session != nil {
		a.session.end()
		a.session = nil
	}
}

// withProcess starts the program if needed and calls work. It kills the program after any error.
func (a *Agent) withProcess(ctx context.Context, work func(*session) error) (err error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.closed || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), fs.ErrClosed)
	}
	if a.session != nil {
		if err = a.session.checkResponsive(ctx, a.program.Margin); errors.Is(err, errHung) {
			a.endSession()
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
		a.endSession()
	}
	return cmp.Or(ctx.Err(), err)
}

// Choose asks for a legal move in a game that is not over. The agent is stopped once it has sent a
// move and the allowed time has passed. On a clock, an allowed time of 0 means the usual share of the
// time left. Unless the context has ended, any error is the agent's fault.
func (a *Agent) Choose(ctx context.Context, game *mancala.Game, allowed time.Duration, clocks *clock.Clocks, random *rand.Rand) (move mancala.Move, err error) {
	if err := CheckRules(game.Rules()); err != nil {
		return move, err
	}
	position := game.Position()
	r := request{board: formatBoard(position), allowed: allowed, timeout: allowed + a.program.Margin}
	r.timeoutError = i18n.NewError("engine-stalled", i18n.Values{"answer": "move", "time": r.timeout})
	mode, times := "relative", []command{setNumber("time:clock", int(allowed.Seconds()))}
	if mover := position.Turn(); clocks != nil {
		r.allowed, r.timeout, r.timeoutError = cmp.Or(allowed, clocks.Plan(position, 0).Usual), clocks.Left[mover], clocks.TimeoutError(mover)
		mode, times = "absolute", []command{
			setNumber("time:clock", int(clocks.Left[mover].Seconds())), setNumber("time:opclock", int(clocks.Left[mover.Other()].Seconds())),
		}
	}
	err = a.withProcess(ctx, func(s *session) error {
		if s.game != a.games {
			s.game = a.games
			r.preamble = []command{
				setText("game:id", strconv.Itoa(a.games)), setText("game:opponent", a.opponent),
				setText(rulesOption, game.Rules().String()), setText("time:mode", mode),
			}
		}
		r.preamble = append(r.preamble, times...)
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
