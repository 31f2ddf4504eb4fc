// Package outside runs external engines and agents as child processes, whatever protocol they speak.
// It kills each one together with its descendants, and logs its input and output.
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
	// GracePeriod is how long a program has to stop searching or to exit after it is told to.
	GracePeriod = 500 * time.Millisecond
	// maxKillWait bounds the wait for processes that cannot be killed.
	maxKillWait = 5 * time.Second
	// killed is the status that Kill gives on Unix.
	killed = "signal: killed"
)

// Setup says how to run a program.
type Setup struct {
	Command []string
	Env     []string // added to Sower's environment
	Input   *os.File // nil for none
	Output  *os.File // nil to log it with the standard error
	Log     *Log
}

// Process is a running program, which must be ended.
type Process struct {
	// Kill starts to kill the program, and does not wait. Any goroutine may call it, more than once.
	Kill func()

	log    *Log
	exited chan struct{}
	status string // the exit status; valid once exited is closed
}

// IsSetupError reports whether an error is caused by the command or options that the user gave, as
// opposed to the program's behaviour.
func IsSetupError(err error) bool {
	coded, ok := errors.AsType[i18n.Coded](err)
	return ok && (coded.Code() == "engine-missing" || coded.Code() == "engine-option")
}

// Start runs a program.
func Start(setup Setup) (*Process, error) {
	ctx, kill := context.WithCancel(context.Background())
	p := &Process{Kill: kill, log: setup.Log, exited: make(chan struct{})}
	command := exec.CommandContext(ctx, setup.Command[0], setup.Command[1:]...)
	command.Env, command.WaitDelay = append(os.Environ(), setup.Env...), maxKillWait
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
		return nil, cannotStartError(err)
	}
	go func() {
		defer close(p.exited)
		p.status = wait()
	}()
	return p, nil
}

func cannotStartError(err error) error {
	if notFound, ok := errors.AsType[*exec.Error](err); ok {
		err = notFound.Err
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return i18n.NewError("engine-missing", i18n.Values{"cause": err})
}

// Exited is closed once the program and all that it started have ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// End waits a while for the program to exit, and then kills it and its descendants. It reports whether
// the program exited by itself.
func (p *Process) End(after time.Duration) (exitedByItself bool) {
	select {
	case <-p.exited:
		exitedByItself = true
	case <-time.After(after):
	}
	p.Kill()
	<-p.exited
	return exitedByItself
}

// CrashError ends a program that has closed its connection, and returns an error that describes the
// crash. The error quotes the end of its standard error or, if that is empty, otherOutput.
func (p *Process) CrashError(otherOutput string) error {
	exitedByItself := p.End(GracePeriod) // it may still be writing its stack trace
	detail := p.status
	if !exitedByItself && detail == killed {
		detail = "hung up"
	}
	if last := cmp.Or(p.log.errors.String(), otherOutput); last != "" {
		detail += ", " + last
	}
	return i18n.NewError("engine-crashed", i18n.Values{"detail": detail})
}
