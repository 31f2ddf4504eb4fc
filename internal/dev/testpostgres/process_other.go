//go:build !linux

package testpostgres

import (
	"os"
	"os/exec"
)

var immediateShutdown = os.Kill

func confine(*exec.Cmd, string) error { return nil }
