package uci

import (
	"cmp"
	"context"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sower/sower/internal/text/i18n"
)

const (
	// mostOutput is the bytes that an engine may write before an answer: far more
	// than any search reports. Each line counts for lineCost more than its length.
	mostOutput = 16 << 20
	lineCost   = 32
	// grace is the time that an engine has to obey stop or quit.
	grace = 500 * time.Millisecond
)

// process is a running engine. After any error it is of no use but to be ended.
type process struct {
	command *exec.Cmd
	input   io.WriteCloser
	lines   chan line
	errors  lastWords
	remarks lastWords // what it has printed outside the protocol
	killed  chan struct{}
	kill    func() // safe to call from anywhere, and again
}

func startProcess(args []string) (*process, error) {
	p := &process{command: exec.Command(args[0], args[1:]...), lines: make(chan line, 8), killed: make(chan struct{})}
	p.command.Stderr, p.command.WaitDelay = &p.errors, grace
	isolate(p.command)
	output, err := p.command.StdoutPipe()
	if err == nil {
		p.input, err = p.command.StdinPipe()
	}
	if err == nil {
		err = p.command.Start()
	}
	if err != nil {
		return nil, err
	}
	// The process is not waited for until it has been killed, so its ID cannot have passed to another.
	p.kill = sync.OnceFunc(func() {
		close(p.killed)
		killTree(p.command.Process)
		_ = p.input.Close() // frees a write that is blocked
	})
	go readLines(output, p.lines, p.killed)
	return p, nil
}

// exchange is commands and the wait for their answer.
type exchange struct {
	commands []string
	answer   string // the first word of the line that ends it
	patience time.Duration
	hear     func(words []string) // the lines before that, if set
}

// ask returns the words of the answer after its first. If the context ends, the
// engine is asked to stop and has a moment more to answer.
func (p *process) ask(ctx context.Context, e exchange) ([]string, error) {
	watchdog := time.AfterFunc(e.patience, p.kill)
	defer watchdog.Stop()
	for range len(p.lines) { // left over from before
		p.overhear((<-p.lines).text)
	}
	p.send(e.commands...)
	for room, cancelled := mostOutput, ctx.Done(); ; {
		var next line
		var open bool
		select {
		case next, open = <-p.lines:
		case <-p.killed:
		case <-cancelled:
			cancelled = nil
			watchdog.Reset(grace)
			p.send("stop")
			continue
		}
		room -= len(next.text) + lineCost
		p.overhear(next.text)
		words := strings.Fields(next.text)
		answered := len(words) > 0 && words[0] == e.answer
		switch {
		case isClosed(p.killed), answered && !watchdog.Stop():
			return nil, i18n.NewError("engine-stalled", i18n.Values{"answer": e.answer, "time": e.patience})
		case !open:
			return nil, p.crash()
		case next.tooLong || room < 0:
			return nil, i18n.NewError("engine-flooded", i18n.Values{"answer": e.answer})
		case answered:
			p.remarks = lastWords{}
			return words[1:], nil
		case len(words) > 0 && e.hear != nil:
			e.hear(words)
		}
	}
}

// send ignores a failure, which the wait for the answer will show.
func (p *process) send(commands ...string) {
	_, _ = io.WriteString(p.input, strings.Join(commands, "\n")+"\n")
}

func (p *process) overhear(text string) {
	if word, _, _ := strings.Cut(text, " "); !slices.Contains([]string{"id", "option", "info"}, word) || strings.HasPrefix(text, "info string") {
		_, _ = p.remarks.Write([]byte(text + "\n")) // it never fails
	}
}

func (p *process) crash() error {
	p.end()
	detail := p.command.ProcessState.String()
	if last := cmp.Or(p.errors.String(), p.remarks.String()); last != "" {
		detail += ", " + last
	}
	return i18n.NewError("engine-crashed", i18n.Values{"detail": detail})
}

// quit lets the engine leave by itself before it is ended.
func (p *process) quit() {
	defer time.AfterFunc(grace, p.kill).Stop()
	p.send("quit")
	_ = p.input.Close()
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
	_ = p.command.Wait() // its status is of no interest, or is read from ProcessState
}
