package kgp

import (
	"context"
	"errors"
	"strings"
	"time"
)

// longestPong is how long a stop is held back for the answer to a ping.
const longestPong = 100 * time.Millisecond

// request is a board to be answered.
type request struct {
	news     []command // sent before it
	board    string
	allowed  time.Duration // after which the last move sent counts
	patience time.Duration // after which there must be one
	late     error
}

// ask returns the text of the agent's last move, or nil if it yielded without one.
func (s *session) ask(ctx context.Context, r request) (move *string, err error) {
	err = s.exchange(ctx, "move", r.patience, r.late, func(ctx context.Context) error {
		for range len(s.link.lines) { // left over from before
			if _, err := s.next(ctx, nil); err != nil {
				return err
			}
		}
		state := command{id: s.newID(), name: "state", args: []string{r.board}}
		s.send(append(r.news, state)...)
		alarm := time.NewTimer(r.allowed)
		defer alarm.Stop()
		rung, yielded := false, false
		for !yielded && (!rung || move == nil || len(s.link.lines) > 0) {
			switch c, err := s.next(ctx, alarm.C); {
			case err != nil:
				return err
			case c.name == alarmName:
				rung = true
			case c.ref != "" && c.ref != state.id: // too late for an earlier board
			case c.name == "move":
				move = new(strings.Join(c.args, " "))
			case c.name == "yield":
				yielded = true
			}
		}
		s.stop(ctx, state)
		s.cutShort = !yielded
		return nil
	})
	return move, err
}

// stop pings first. The protocol's Python client obeys a stop by killing a worker, and hangs
// for good if that was sending; its pong shows that it has finished. No fault here spoils the
// move that was made, and one that lasts is found at the next.
func (s *session) stop(ctx context.Context, state command) {
	if s.pings == 0 || s.pongs > 0 {
		deadline, _ := ctx.Deadline()
		alarm := time.NewTimer(min(longestPong, time.Until(deadline)/4))
		defer alarm.Stop()
		_ = s.ping(ctx, alarm.C)
	}
	s.send(command{id: s.newID(), ref: state.id, name: "stop"})
}

// ping returns once every ping has had its pong, or at the alarm.
func (s *session) ping(ctx context.Context, alarm <-chan time.Time) error {
	s.pings++
	s.send(command{id: s.newID(), name: "ping"})
	for s.pongs < s.pings {
		if c, err := s.next(ctx, alarm); err != nil || c.name == alarmName {
			return err
		}
	}
	return nil
}

var errHung = errors.New("the agent has hung on being stopped")

// checkHearing returns errHung if a stop has left the agent deaf, as it still may if its worker
// found a new move just then. That is no fault of its author's.
func (s *session) checkHearing(ctx context.Context, patience time.Duration) error {
	if !s.cutShort || s.pongs == 0 {
		return nil
	}
	s.cutShort = false
	return s.exchange(ctx, "pong", patience, errHung, func(ctx context.Context) error { return s.ping(ctx, nil) })
}
