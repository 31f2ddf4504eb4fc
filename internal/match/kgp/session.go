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
	// maxLinesPerAnswer is how many lines an agent may send for one request. Real agents send far
	// fewer.
	maxLinesPerAnswer = 10_000
	// exitTimeout is how long an agent that has closed its connection has to exit. Some never do.
	exitTimeout = 100 * time.Millisecond
)

// session is one run of an agent's program. After any error, only end may be called.
type session struct {
	log        *outside.Log
	process    *outside.Process
	connection *connection
	name       string
	game       int // the number of the game that the agent was last told about
	lastID     int

	pings, pongs int
	interrupted  bool // the last "stop" came before the agent had yielded

	awaited       string // the command that should end this exchange
	linesReceived int    // lines in this exchange
}

func (s *session) start(ctx context.Context, program Program) error {
	listener, err := listenForAgent(program.WebSocket)
	if err != nil {
		return err
	}
	defer listener.close()
	// Python would otherwise lose what it has printed when it is killed.
	s.process, err = outside.Start(outside.Setup{Command: program.Command, Env: append(listener.env, "PYTHONUNBUFFERED=1"), Log: s.log})
	if err != nil {
		return err
	}
	timeout := outside.MarginsToStart * program.Margin
	select {
	case conn := <-listener.connections:
		s.connection = newConnection(conn)
	case <-s.process.Exited():
		return s.process.CrashError("")
	case <-time.After(timeout):
		return i18n.NewError("kgp-absent", i18n.Values{"time": timeout})
	case <-ctx.Done():
		return ctx.Err()
	}
	timeoutError := i18n.NewError("engine-stalled", i18n.Values{"answer": "mode", "time": timeout})
	return s.withDeadline(ctx, "mode", timeout, timeoutError, s.greet)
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

// withDeadline calls talk, and kills the program at the timeout, even if the agent has stopped
// reading.
func (s *session) withDeadline(ctx context.Context, awaited string, timeout time.Duration, timeoutError error, talk func(context.Context) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, timeoutError)
	defer cancel()
	// Kill the program before closing its connection, or its log would end with a connection error.
	cancelKill := context.AfterFunc(ctx, s.end)
	s.awaited, s.linesReceived = awaited, 0
	err := talk(ctx)
	if !cancelKill() && err == nil {
		return context.Cause(ctx)
	}
	return err
}

// timerFired cannot be the name of a real command.
const timerFired = "(alarm)"

// next returns the agent's next command, having dealt with those that may come at any time.
func (s *session) next(ctx context.Context, timer <-chan time.Time) (command, error) {
	var line outside.Line
	var open bool
	select {
	case line, open = <-s.connection.lines:
	case <-timer:
		return command{name: timerFired}, nil
	case <-ctx.Done():
	}
	c := parseCommand(line.Text)
	if c.name == "set" && strings.HasPrefix(c.arg(0), "auth:") { // logs get shared, so hide tokens
		line.Text = "set " + c.arg(0) + " …"
	}
	if line.Text != "" {
		s.log.Received(line.Text)
	}
	switch s.linesReceived++; {
	case ctx.Err() != nil:
		return c, context.Cause(ctx)
	case !open, c.name == "goodbye":
		return c, s.process.CrashError("")
	case line.TooLong || s.linesReceived > maxLinesPerAnswer:
		return c, i18n.NewError("engine-flooded", i18n.Values{"answer": s.awaited})
	case c.name == "pong":
		s.pongs++
	case c.name == "ping":
		s.send(c.reply("pong"))
	case c.name == "set" && c.arg(0) == "info:name":
		s.name = outside.Printable(strings.Join(c.args[1:], " "), outside.MaxNameLength)
	}
	return c, nil
}

func (s *session) send(commands ...command) {
	for _, c := range commands {
		s.log.Sent(c.String())
	}
	s.connection.send(commands...)
}

// sayGoodbye asks the program to exit, and gives it a moment to do so.
func (s *session) sayGoodbye() {
	defer time.AfterFunc(outside.GracePeriod, s.end).Stop()
	s.send(command{name: "goodbye"})
	for range s.connection.lines {
		continue
	}
	s.process.End(exitTimeout)
}

// end kills the program and its descendants. Any goroutine may call it, more than once.
func (s *session) end() {
	if s.process != nil {
		s.process.End(0)
	}
	if s.connection != nil {
		s.connection.close()
	}
}
