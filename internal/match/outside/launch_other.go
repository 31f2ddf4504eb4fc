//go:build !unix

package outside

import (
	"os/exec"
	"strconv"
)

// launch starts a command, and returns a wait for its exit status.
func launch(command *exec.Cmd) (wait func() string, err error) {
	command.Cancel = func() error {
		_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid)).Run() // fails if they have gone
		return command.Process.Kill()
	}
	return func() string {
		_ = command.Wait() // its state says the same
		return command.ProcessState.String()
	}, command.Start()
}
