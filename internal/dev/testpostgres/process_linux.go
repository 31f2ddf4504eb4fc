package testpostgres

import (
	"os"
	"os/exec"
	"syscall"
)

const immediateShutdown = syscall.SIGQUIT

// confine runs a command as nobody in place of root, whom PostgreSQL refuses.
func confine(command *exec.Cmd, dir string) error {
	const nobody = 65534
	if os.Geteuid() != 0 {
		return nil
	}
	command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	return os.Chown(dir, nobody, nobody)
}
