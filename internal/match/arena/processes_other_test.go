//go:build !unix

package arena_test

import (
	"os"
	"strconv"
	"testing"
	"time"
)

// awaitEnd fails unless a process has gone.
func awaitEnd(t *testing.T, id string) {
	t.Helper()
	pid, _ := strconv.Atoi(id)
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		process, err := os.FindProcess(pid)
		if err != nil {
			return
		}
		_ = process.Release()
	}
	t.Errorf("process %d was left behind", pid)
}
