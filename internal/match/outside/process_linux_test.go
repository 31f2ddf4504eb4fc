package outside

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// scatter prints the IDs of a child, of an orphan in a session of its own, and of itself.
const scatter = `sleep 300 & a=$!; b=$(env -i setsid sleep 300 >/dev/null & echo $!); echo $a $b $$; `

func startScript(t *testing.T, script string) (*Process, []string) {
	output, theirs, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer output.Close()
	process, err := Start(Setup{Command: []string{"sh", "-c", script}, Output: theirs, Log: NewLog()})
	if theirs.Close(); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(output).ReadString('\n')
	return process, strings.Fields(line)
}

func running(ids []string) (count int) {
	for _, id := range ids {
		if _, err := os.Stat("/proc/" + id); err == nil {
			count++
		}
	}
	return count
}

func TestEveryDescendantEndsWithAProgram(t *testing.T) {
	process, ids := startScript(t, scatter+"wait")
	before := running(ids)
	if process.End(0); before != 3 || running(ids) != 0 {
		t.Errorf("of %v, %d ran and %d are left", ids, before, running(ids))
	}
	process, ids = startScript(t, scatter+"echo broken >&2; exit 4")
	<-process.Exited()
	if err := process.CrashError(""); len(ids) != 3 || running(ids) != 0 || !strings.Contains(err.Error(), "exit status 4, broken") {
		t.Errorf("of %v, %d are left after %v", ids, running(ids), err)
	}
}

func TestEveryDescendantEndsWithAKilledReferee(t *testing.T) {
	if os.Getenv("BE_REFEREE") != "" {
		process, ids := startScript(t, scatter+"wait")
		os.Stdout.WriteString(strings.Join(ids, " ") + "\n")
		<-process.Exited()
		return
	}
	referee := exec.Command(os.Args[0], "-test.run="+t.Name())
	referee.Env = append(os.Environ(), "BE_REFEREE=1")
	output, _ := referee.StdoutPipe()
	if err := referee.Start(); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(output).ReadString('\n')
	ids := strings.Fields(line)
	before := running(ids)
	_, _ = referee.Process.Kill(), referee.Wait()
	for deadline := time.Now().Add(time.Minute); running(ids) > 0 && time.Now().Before(deadline); {
		time.Sleep(5 * time.Millisecond)
	}
	if before != 3 || running(ids) != 0 {
		t.Errorf("of %v, %d ran and %d are left", ids, before, running(ids))
	}
}
