package kgp

import (
	"context"
	"errors"
	"strings"
	"time"
)

// pongTimeout is how long "stop" is delayed while waiting for the answer to a ping.
const pongTimeout = 100 * time.Millisecond

// request is a board to be answered.
type request struct {
	preamble     []command // sent before the board
	board        string
	allowed      time.Duration // after which the last move sent counts
	timeout      time.Duration // after which an agent that has sent no move forfeits
	timeoutError error
}

// ask returns the text of the agent's last move, or nil if it yielded without one.
func (s *session) ask(ctx context.Context, r request) (move *string, err error) {
	err = s.withDeadline(ctx, "move", r.timeout, r.timeoutError, func(ctx context.Context) error {
		for range len(s.connection.lines) { // left over from before
			if _, err := s.next(ctx, nil); err != nil {
				return err
			}
		}
		state := command{id: s.newID(), name: "state", args: []string{r.board}}
		s.send(append(r.preamble, state)...)
		timer := time.NewTimer(r.allowed)
		defer timer.Stop()
		timeIsUp, yielded := false, false
		for !yielded && (!timeIsUp || move == nil || len(s.connection.lines) > 0) {
			switch c, err := s.next(ctx, timer.C); {
			case err != nil:
				return err
			case c.name == timerFired:
				timeIsUp = true
			case c.ref != "" && c.ref != state.id: // too late for an earlier board
			case c.name == "move":
				move = new(strings.Join(c.args, " "))
			case c.name == "yield":
				yielded = true
			}
		}
		s.stop(ctx, state)
		s.interrupted = !yielded
		return nil
	})
	return move, err
}

// stop sends "stop", after a ping. The protocol's Python client handles "stop" by killing a worker
// process, and hangs for ever if that worker was sending; the pong shows that it has finished sending.
// Errors are ignored, because the move is already made and a lasting failure shows at the next move.
func (s *session) stop(ctx context.Context, state command) {
	if s.pings == 0 || s.pongs > 0 {
		deadline, _ := ctx.Deadline()
		timer := time.NewTimer(min(pongTimeout, time.Until(deadline)/4))
		defer timer.Stop()
		_ = s.ping(ctx, timer.C)
	}
	s.send(command{id: s.newID(), ref: state.id, name: "stop"})
}

// ping returns once every ping has had its pong, or when the timer fires.
func (s *session) ping(ctx context.Context, timer <-chan time.Time) error {
	s.pings++
	s.send(command{id: s.newID(), name: "ping"})
	for s.pongs < s.pings {
		if c, err := s.next(ctx, timer); err != nil || c.name == timerFired {
			return err
		}
	}
	return nil
}

var errHung = errors.New("the agent has hung on being stopped")

// checkResponsive returns errHung if the agent has stopped answering since the last "stop". The Python
// client can hang if its worker found a move at that moment, which is not the fault of the agent's
// author.
func (s *session) checkResponsive(ctx context.Context, timeout time.Duration) error {
	if !s.interrupted || s.pongs == 0 {
		return nil
	}
	s.interrupted = false
	return s.withDeadline(ctx, "pong", timeout, errHung, func(ctx context.Context) error { return s.ping(ctx, nil) })
}
