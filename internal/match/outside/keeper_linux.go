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

// A keeper is a copy of this executable that stands between Sower and a program. As a
// subreaper it inherits every orphan below it, even one that has left its process group. It
// kills them all when its lifeline to Sower closes, which happens even if Sower is killed.
//
// On the lifeline it writes a line that is empty unless the program could not be run, and
// later the program's exit status.
const (
	keeperName = "engine-keeper"
	lifelineFD = 3
)

// This is here, and not in main, so that it serves any executable that can start a program.
func init() {
	if len(os.Args) > 2 && os.Args[0] == keeperName {
		keep(os.Args[1], os.Args[2:])
		syscall.Exit(0)
	}
}

func keep(path string, args []string) {
	syscall.CloseOnExec(lifelineFD)
	lifeline := os.NewFile(lifelineFD, "lifeline")
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // without it, the process group is still ended
	died, cut := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(died, syscall.SIGCHLD)
	signal.Notify(cut, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	program, err := syscall.ForkExec(path, args, &syscall.ProcAttr{
		Env: os.Environ(), Files: []uintptr{0, 1, 2}, Sys: &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL},
	})
	if err != nil {
		fmt.Fprintln(lifeline, err)
		return
	}
	fmt.Fprintln(lifeline)
	os.Stdin.Close() // so that Sower sees the program close its own
	os.Stdout.Close()
	go func() {
		_, _ = lifeline.Read(make([]byte, 1)) // nothing comes but the end
		cut <- syscall.SIGHUP
	}()

	const none = -2 // unlike any result of a wait
	for ending := false; ; {
		var status syscall.WaitStatus
		switch pid, err := syscall.Wait4(-1, &status, syscall.WNOHANG, nil); {
		case errors.Is(err, syscall.ECHILD):
			return
		case pid == program:
			fmt.Fprint(lifeline, describe(status))
			// A script that succeeds may have left the real program running.
			program, ending = none, ending || status.ExitStatus() != 0
		case pid == 0:
			if ending {
				killChildren()
			}
			select {
			case <-died:
			case <-cut:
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

// killChildren cannot hit a stranger, since a child keeps its ID until it is waited for.
func killChildren() {
	self := strconv.Itoa(os.Getpid())
	entries, _ := os.ReadDir("/proc") // this executable was found there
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
