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
	// mostOutput is the bytes that an engine may write before an answer: far more
	// than any search reports. Each line counts for lineCost more than its length.
	mostOutput = 16 << 20
	lineCost   = 32
)

// process is a running engine. After any error it is of no use but to be ended.
type process struct {
	running *outside.Process
	log     *outside.Log
	input   *os.File
	lines   chan outside.Line
	remarks outside.LastWords // what it has printed outside the protocol
	killed  chan struct{}
	kill    func() // safe to call from anywhere, and again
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

// exchange is commands and the wait for their answer.
type exchange struct {
	commands []string
	answer   string // the first word of the line that ends it
	patience time.Duration
	late     error                // the fault once patience ends, if it is not a stall
	hear     func(words []string) // the lines before the answer, if set
}

// ask returns the words of the answer after its first. If the context ends, the
// engine is asked to stop and has a moment more to answer.
func (p *process) ask(ctx context.Context, e exchange) ([]string, error) {
	watchdog := time.AfterFunc(e.patience, p.kill)
	defer watchdog.Stop()
	for range len(p.lines) { // left over from before
		p.overhear((<-p.lines).Text)
	}
	p.send(e.commands...)
	for room, cancelled := mostOutput, ctx.Done(); ; {
		var next outside.Line
		var open bool
		select {
		case next, open = <-p.lines:
		case <-p.killed:
		case <-cancelled:
			cancelled = nil
			watchdog.Reset(outside.Grace)
			p.send("stop")
			continue
		}
		room -= len(next.Text) + lineCost
		p.overhear(next.Text)
		words := strings.Fields(next.Text)
		answered := len(words) > 0 && words[0] == e.answer
		switch {
		case isClosed(p.killed), answered && !watchdog.Stop():
			return nil, cmp.Or[error](e.late, i18n.NewError("engine-stalled", i18n.Values{"answer": e.answer, "time": e.patience}))
		case !open:
			return nil, p.running.Crash(p.remarks.String())
		case next.TooLong || room < 0:
			return nil, i18n.NewError("engine-flooded", i18n.Values{"answer": e.answer})
		case answered:
			p.remarks = outside.LastWords{}
			return words[1:], nil
		case len(words) > 0 && e.hear != nil:
			e.hear(words)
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

func (p *process) overhear(text string) {
	if text == "" {
		return
	}
	p.log.Heard(text)
	if word, _, _ := strings.Cut(text, " "); !slices.Contains([]string{"id", "option", "info"}, word) || strings.HasPrefix(text, "info string") {
		_, _ = p.remarks.Write([]byte(text + "\n")) // it never fails
	}
}

// quit lets the engine leave by itself before it is ended.
func (p *process) quit() {
	defer time.AfterFunc(outside.Grace, p.kill).Stop()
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
	<-p.running.Gone()
}
