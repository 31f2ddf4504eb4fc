package kgp

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/sower/sower/internal/match/outside"
	"github.com/sower/sower/internal/text/i18n"
)

const (
	// mostLines is how many an agent may send before an answer: far more than its changes of mind.
	mostLines = 10_000
	// afterHangUp is how long an agent that has closed its connection has to exit. Some never do.
	afterHangUp = 100 * time.Millisecond
)

// session is one run of an agent's program. After any error it is of no use but to be ended.
type session struct {
	log     *outside.Log
	process *outside.Process
	link    *link
	name    string
	game    int // that it was last told of
	lastID  int

	pings, pongs int
	cutShort     bool // by the last stop

	awaited string // the command that should end this exchange
	heard   int    // lines in this exchange
}

func (s *session) start(ctx context.Context, program Program) error {
	door, err := openDoor(program.WebSocket)
	if err != nil {
		return err
	}
	defer door.close()
	// Python would otherwise lose what it has printed when it is killed.
	s.process, err = outside.Start(outside.Setup{Command: program.Command, Env: append(door.env, "PYTHONUNBUFFERED=1"), Log: s.log})
	if err != nil {
		return err
	}
	patience := outside.MarginsToStart * program.Margin
	select {
	case conn := <-door.arrived:
		s.link = newLink(conn)
	case <-s.process.Gone():
		return s.process.Crash("")
	case <-time.After(patience):
		return i18n.NewError("kgp-absent", i18n.Values{"time": patience})
	case <-ctx.Done():
		return ctx.Err()
	}
	late := i18n.NewError("engine-stalled", i18n.Values{"answer": "mode", "time": patience})
	return s.exchange(ctx, "mode", patience, late, s.greet)
}

func (s *session) greet(ctx context.Context) error {
	s.send(command{name: "kgp", args: []string{"1", "1", "0"}})
	for {
		switch c, err := s.next(ctx, nil); {
		case err != nil:
			return err
		case c.name == "GET":
			return i18n.NewError("kgp-websocket", nil)
		case c.name == "mode" && c.arg(0) == "freeplay":
			s.send(setText("info:name", "Sower"))
			return nil
		case c.name == "mode":
			s.send(c.reply("error", quote("Unsupported activity")), command{name: "goodbye"})
			return i18n.NewError("kgp-mode", i18n.Values{"text": i18n.Quote(c.arg(0))})
		}
	}
}

// newID returns even numbers, since clients use the odd ones.
func (s *session) newID() string {
	s.lastID += 2
	return strconv.Itoa(s.lastID)
}

// exchange holds some talk to a time, even if the agent has stopped reading.
func (s *session) exchange(ctx context.Context, awaited string, patience time.Duration, late error, talk func(context.Context) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, late)
	defer cancel()
	// The program dies before its connection, or its log would end with a complaint about that.
	spare := context.AfterFunc(ctx, s.end)
	s.awaited, s.heard = awaited, 0
	err := talk(ctx)
	if !spare() && err == nil {
		return context.Cause(ctx)
	}
	return err
}

// alarmName cannot be the name of a real command.
const alarmName = "(alarm)"

// next returns the agent's next command, having dealt with those that may come at any time.
func (s *session) next(ctx context.Context, alarm <-chan time.Time) (command, error) {
	var line outside.Line
	var open bool
	select {
	case line, open = <-s.link.lines:
	case <-alarm:
		return command{name: alarmName}, nil
	case <-ctx.Done():
	}
	c := parseCommand(line.Text)
	if c.name == "set" && strings.HasPrefix(c.arg(0), "auth:") { // a log may be handed round
		line.Text = "set " + c.arg(0) + " …"
	}
	if line.Text != "" {
		s.log.Heard(line.Text)
	}
	switch s.heard++; {
	case ctx.Err() != nil:
		return c, context.Cause(ctx)
	case !open, c.name == "goodbye":
		return c, s.process.Crash("")
	case line.TooLong || s.heard > mostLines:
		return c, i18n.NewError("engine-flooded", i18n.Values{"answer": s.awaited})
	case c.name == "pong":
		s.pongs++
	case c.name == "ping":
		s.send(c.reply("pong"))
	case c.name == "set" && c.arg(0) == "info:name":
		s.name = outside.Plain(strings.Join(c.args[1:], " "), outside.LongestName)
	}
	return c, nil
}

func (s *session) send(commands ...command) {
	for _, c := range commands {
		s.log.Sent(c.String())
	}
	s.link.send(commands...)
}

// sayGoodbye lets the program leave by itself.
func (s *session) sayGoodbye() {
	defer time.AfterFunc(outside.Grace, s.end).Stop()
	s.send(command{name: "goodbye"})
	for range s.link.lines {
		continue
	}
	s.process.End(afterHangUp)
}

// end kills the program and all that it started. It may be called from anywhere, and again.
func (s *session) end() {
	if s.process != nil {
		s.process.End(0)
	}
	if s.link != nil {
		s.link.close()
	}
}
