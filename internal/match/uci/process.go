package uci

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sower/sower/internal/match/outside"
	"github.com/sower/sower/internal/text/i18n"
)

const (
	// maxOutputBytes is the bytes that an engine may write before an answer: far more
	// than any search reports. Each line counts for lineOverhead more than its length.
	maxOutputBytes = 16 << 20
	lineOverhead   = 32
)

// process is a running engine. After any error, only end may be called.
type process struct {
	running     *outside.Process
	log         *outside.Log
	input       *os.File
	lines       chan outside.Line
	otherOutput outside.OutputTail // what it has printed outside the protocol
	killed      chan struct{}
	kill        func() // any goroutine may call it, more than once
}

func startProcess(args []string, log *outside.Log) (*process, error) {
	theirInput, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirInput.Close()
	output, theirOutput, err := os.Pipe()
	if err != nil {
		input.Close()
		return nil, err
	}
	defer theirOutput.Close()
	running, err := outside.Start(outside.Setup{Command: args, Input: theirInput, Output: theirOutput, Log: log})
	if err != nil {
		input.Close()
		output.Close()
		return nil, err
	}
	p := &process{running: running, log: log, input: input, lines: make(chan outside.Line, 8), killed: make(chan struct{})}
	p.kill = sync.OnceFunc(func() {
		close(p.killed)
		running.Kill()
		input.Close() // frees a write that is blocked
	})
	go func() {
		defer output.Close()
		outside.ReadLines(output, MaxLine, p.lines, p.killed)
	}()
	return p, nil
}

// exchange is some commands to send, and the answer to wait for.
type exchange struct {
	commands     []string
	answer       string // the first word of the line that ends it
	timeout      time.Duration
	timeoutError error                // returned at the timeout; nil means "engine-stalled"
	onLine       func(words []string) // the lines before the answer, if set
}

// ask returns the words of the answer after its first. If the context ends, the
// engine is asked to stop and has a moment more to answer.
func (p *process) ask(ctx context.Context, e exchange) ([]string, error) {
	watchdog := time.AfterFunc(e.timeout, p.kill)
	defer watchdog.Stop()
	for range len(p.lines) { // left over from before
		p.logLine((<-p.lines).Text)
	}
	p.send(e.commands...)
	for bytesLeft, cancelled := maxOutputBytes, ctx.Done(); ; {
		var next outside.Line
		var open bool
		select {
		case next, open = <-p.lines:
		case <-p.killed:
		case <-cancelled:
			cancelled = nil
			watchdog.Reset(outside.GracePeriod)
			p.send("stop")
			continue
		}
		bytesLeft -= len(next.Text) + lineOverhead
		p.logLine(next.Text)
		words := strings.Fields(next.Text)
		answered := len(words) > 0 && words[0] == e.answer
		switch {
		case isClosed(p.killed), answered && !watchdog.Stop():
			return nil, cmp.Or[error](e.timeoutError, i18n.NewError("engine-stalled", i18n.Values{"answer": e.answer, "time": e.timeout}))
		case !open:
			return nil, p.running.CrashError(p.otherOutput.String())
		case next.TooLong || bytesLeft < 0:
			return nil, i18n.NewError("engine-flooded", i18n.Values{"answer": e.answer})
		case answered:
			p.otherOutput = outside.OutputTail{}
			return words[1:], nil
		case len(words) > 0 && e.onLine != nil:
			e.onLine(words)
		}
	}
}

// send ignores a failure, which the wait for the answer will show.
func (p *process) send(commands ...string) {
	for _, command := range commands {
		p.log.Sent(command)
	}
	_, _ = p.input.WriteString(strings.Join(commands, "\n") + "\n")
}

func (p *process) logLine(text string) {
	if text == "" {
		return
	}
	p.log.Received(text)
	if word, _, _ := strings.Cut(text, " "); !slices.Contains([]string{"id", "option", "info"}, word) || strings.HasPrefix(text, "info string") {
		_, _ = p.otherOutput.Write([]byte(text + "\n")) // it never fails
	}
}

// quit asks the engine to exit, and kills it if it does not.
func (p *process) quit() {
	defer time.AfterFunc(outside.GracePeriod, p.kill).Stop()
	p.send("quit")
	p.input.Close()
	for open := true; open; {
		select {
		case _, open = <-p.lines:
		case <-p.killed:
			open = false
		}
	}
	p.end()
}

// end kills the engine and all that it started.
func (p *process) end() {
	p.kill()
	<-p.running.Exited()
}
