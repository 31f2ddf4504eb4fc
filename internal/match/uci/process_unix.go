//go:build unix

package uci

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate gives an engine a process group, which a script's children join and a
// Ctrl-C does not reach.
func isolate(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(command.SysProcAttr)
}

func killTree(process *os.Process) {
	_ = syscall.Kill(-process.Pid, syscall.SIGKILL) // fails only if all have gone
	_ = process.Kill()                              // in case it has left its group
}
