package outside

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
)

// launch starts a command under a keeper process, and returns a function that waits for its exit
// status.
func launch(command *exec.Cmd) (wait func() string, err error) {
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	ours, theirs := os.NewFile(uintptr(ends[0]), "lifeline"), os.NewFile(uintptr(ends[1]), "lifeline")
	command.Path, command.Args = "/proc/self/exe", append([]string{keeperName, command.Path}, command.Args...)
	command.ExtraFiles = []*os.File{theirs}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that Ctrl-C does not reach it
	command.Cancel = func() error { return syscall.Shutdown(ends[0], syscall.SHUT_WR) }
	err = command.Start()
	if theirs.Close(); err != nil {
		ours.Close()
		return nil, err
	}
	reports := bufio.NewReader(ours)
	wait = func() string {
		defer ours.Close()
		_ = command.Wait() // the keeper's own status matters only if it reported none
		status, _ := io.ReadAll(reports)
		return cmp.Or(string(status), command.ProcessState.String())
	}
	if startError, _ := reports.ReadString('\n'); strings.TrimSpace(startError) != "" {
		wait()
		return nil, errors.New(strings.TrimSpace(startError))
	}
	return wait, nil
}
