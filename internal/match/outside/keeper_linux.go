package outside

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// The keeper is a copy of this executable that supervises one outside program. As a subreaper it
// inherits every orphaned descendant, even one that has left its process group. It kills them all when
// its control socket to Sower closes, which happens even if Sower is killed.
//
// It writes two things to the control socket: first a line that is empty if the program started and is
// the error otherwise, and later the program's exit status.
const (
	keeperName = "engine-keeper"
	controlFD  = 3
)

// This is here, and not in main, so that it serves any executable that can start a program.
func init() {
	if len(os.Args) > 2 && os.Args[0] == keeperName {
		supervise(os.Args[1], os.Args[2:])
		syscall.Exit(0)
	}
}

func supervise(path string, args []string) {
	syscall.CloseOnExec(controlFD)
	control := os.NewFile(controlFD, "lifeline")
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // without it, the process group is still ended
	childExited, shutdown := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(childExited, syscall.SIGCHLD)
	signal.Notify(shutdown, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	program, err := syscall.ForkExec(path, args, &syscall.ProcAttr{
		Env: os.Environ(), Files: []uintptr{0, 1, 2}, Sys: &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL},
	})
	if err != nil {
		fmt.Fprintln(control, err)
		return
	}
	fmt.Fprintln(control)
	os.Stdin.Close() // so that Sower sees EOF when the program closes its copies
	os.Stdout.Close()
	go func() {
		_, _ = control.Read(make([]byte, 1)) // returns only when Sower closes its end
		shutdown <- syscall.SIGHUP
	}()

	const none = -2 // unlike any result of a wait
	for ending := false; ; {
		var status syscall.WaitStatus
		switch pid, err := syscall.Wait4(-1, &status, syscall.WNOHANG, nil); {
		case errors.Is(err, syscall.ECHILD):
			return
		case pid == program:
			fmt.Fprint(control, describe(status))
			// A script that succeeds may have left the real program running.
			program, ending = none, ending || status.ExitStatus() != 0
		case pid == 0:
			if ending {
				killChildren()
			}
			select {
			case <-childExited:
			case <-shutdown:
				ending = true
			}
		}
	}
}

func describe(status syscall.WaitStatus) string {
	if status.Signaled() {
		return "signal: " + status.Signal().String()
	}
	return "exit status " + strconv.Itoa(status.ExitStatus())
}

// killChildren cannot kill an unrelated process, since a child keeps its ID until it is waited for.
func killChildren() {
	self := strconv.Itoa(os.Getpid())
	entries, _ := os.ReadDir("/proc") // it exists, since the keeper was started through it
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat") // it may have gone
		// After the name in brackets come the state and the parent.
		if fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]); len(fields) > 1 && string(fields[1]) == self {
			_ = syscall.Kill(-pid, syscall.SIGKILL) // fails unless it leads a group
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
}
