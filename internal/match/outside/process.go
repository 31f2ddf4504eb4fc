// Package outside runs other people's programs for a referee, whatever protocol they speak.
// It ends each together with every process that it started, and logs what it said.
package outside

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"time"

	"github.com/sower/sower/internal/text/i18n"
)

const (
	// DefaultMargin is how late a program may answer, unless it is given a margin of its own.
	DefaultMargin = 2 * time.Second
	// MarginsToStart is how many margins a program has to start or get ready.
	MarginsToStart = 5
	// Grace is the time that a program has to stop or leave when it is told to.
	Grace = 500 * time.Millisecond
	// longestEnd bounds the wait for processes that cannot be killed.
	longestEnd = 5 * time.Second
	// killed is the status that Kill gives on Unix.
	killed = "signal: killed"
)

// Setup says how to run a program.
type Setup struct {
	Command []string
	Env     []string // beside Sower's own
	Input   *os.File // nil for none
	Output  *os.File // nil to log it with the standard error
	Log     *Log
}

// Process is a running program, which must be ended.
type Process struct {
	// Kill begins to end it. It may be called from anywhere, and again.
	Kill func()

	log    *Log
	gone   chan struct{}
	status string // how it ended, once it is gone
}

// IsSetupError reports whether an error lies with the command or the options that
// a program was given, and not with its conduct.
func IsSetupError(err error) bool {
	coded, ok := errors.AsType[i18n.Coded](err)
	return ok && (coded.Code() == "engine-missing" || coded.Code() == "engine-option")
}

// Start runs a program.
func Start(setup Setup) (*Process, error) {
	ctx, kill := context.WithCancel(context.Background())
	p := &Process{Kill: kill, log: setup.Log, gone: make(chan struct{})}
	command := exec.CommandContext(ctx, setup.Command[0], setup.Command[1:]...)
	command.Env, command.WaitDelay = append(os.Environ(), setup.Env...), longestEnd
	command.Stdout, command.Stderr = &p.log.errors, &p.log.errors
	if setup.Input != nil {
		command.Stdin = setup.Input
	}
	if setup.Output != nil {
		command.Stdout = setup.Output
	}
	wait, err := launch(command)
	if err != nil {
		kill()
		return nil, missing(err)
	}
	go func() {
		defer close(p.gone)
		p.status = wait()
	}()
	return p, nil
}

func missing(err error) error {
	if unfound, ok := errors.AsType[*exec.Error](err); ok {
		err = unfound.Err
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return i18n.NewError("engine-missing", i18n.Values{"cause": err})
}

// Gone is closed once the program and all that it started have ended.
func (p *Process) Gone() <-chan struct{} { return p.gone }

// End gives the program a while to leave by itself, and then kills it and all that it
// started. It reports whether there was no need.
func (p *Process) End(after time.Duration) (left bool) {
	select {
	case <-p.gone:
		left = true
	case <-time.After(after):
	}
	p.Kill()
	<-p.gone
	return left
}

// Crash ends a program that has hung up, and returns its fault. The remarks stand in
// for its last words if it wrote nothing to standard error.
func (p *Process) Crash(remarks string) error {
	left := p.End(Grace) // it may still be writing its stack trace
	detail := p.status
	if !left && detail == killed {
		detail = "hung up"
	}
	if last := cmp.Or(p.log.errors.String(), remarks); last != "" {
		detail += ", " + last
	}
	return i18n.NewError("engine-crashed", i18n.Values{"detail": detail})
}
