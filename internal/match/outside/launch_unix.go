//go:build unix && !linux

package outside

import (
	"os/exec"
	"syscall"
)

// launch starts a command in a process group of its own, which a script's children join and
// a Ctrl-C does not reach. It returns a wait for its exit status.
func launch(command *exec.Cmd) (wait func() string, err error) {
	killGroup := func() { _ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) } // fails only if all have gone
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error {
		killGroup()
		return command.Process.Kill() // in case it has left its group
	}
	return func() string {
		_ = command.Wait() // its state says the same
		killGroup()
		return command.ProcessState.String()
	}, command.Start()
}
