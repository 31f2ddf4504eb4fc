//go:build unix

package arena_test

import (
	"bytes"
	"os"
	"strconv"
	"syscall"
	"testing"
	"time"
)

// awaitEnd fails unless a process has gone, or is dead and only waits for init to collect it.
func awaitEnd(t *testing.T, id string) {
	t.Helper()
	pid, _ := strconv.Atoi(id)
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		stat, _ := os.ReadFile("/proc/" + id + "/stat")
		orphanDead := bytes.Contains(stat, []byte(") Z ")) && !bytes.Contains(stat, []byte(") Z "+strconv.Itoa(os.Getpid())+" "))
		if orphanDead || syscall.Kill(pid, 0) != nil {
			return
		}
	}
	t.Errorf("process %d was left behind", pid)
}
