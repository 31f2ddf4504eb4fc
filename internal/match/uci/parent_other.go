//go:build unix && !linux

package uci

import "syscall"

// dieWithParent has no means here; an engine sees its input end.
func dieWithParent(*syscall.SysProcAttr) {}
