//go:build unix

package processtest

import (
	"bytes"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// cramped lets no file of a command grow beyond so many blocks, as on a disk that fills.
func cramped(command *exec.Cmd, blocks int) *exec.Cmd {
	command.Path = "/bin/sh"
	command.Args = append([]string{"sh", "-c", "ulimit -f " + strconv.Itoa(blocks) + ` && exec "$0" "$@"`}, command.Args...)
	return command
}

// failsInOneLine runs a command that must fail, and say why.
func failsInOneLine(t *testing.T, command *exec.Cmd, words string) {
	t.Helper()
	var stderr bytes.Buffer
	command.Stderr = &stderr
	err := command.Run()
	if said := stderr.String(); command.ProcessState.ExitCode() != 1 || !strings.Contains(said, words) || strings.Count(said, "\n") != 1 {
		t.Errorf("%v ended with %v and %q", command.Args, err, said)
	}
}

func TestAFullDiskRefusesAMoveAndLosesNone(t *testing.T) {
	dir := t.TempDir()
	s := start(t, cramped(sower(t, dir, serving...), 1200))
	g := s.newGame()
	for {
		after, status, err := s.play(g, 0)
		check(t, err)
		if status == http.StatusInternalServerError && g.Moves != "" {
			break
		} else if status != http.StatusOK {
			t.Fatalf("the move after %q got the status %d", g.Moves, status)
		}
		g = after
	}
	if got := s.read(g.ID); got != g {
		t.Errorf("%+v was acknowledged, but the server has %+v", g, got)
	}
	s.kill()
	if got := serve(t, dir).read(g.ID); got != g {
		t.Errorf("%+v was acknowledged, but %+v was kept", g, got)
	}
}

func TestGamesCanBeExportedFromAFullDiskButLeaveNoPartOfAFile(t *testing.T) {
	dir := t.TempDir()
	output(t, sower(t, dir, "import", longGame))
	want := output(t, sower(t, dir, "export"))
	failsInOneLine(t, cramped(sower(t, dir, "import", longGame), 0), "sower.db")
	if got := output(t, cramped(sower(t, dir, "export"), 0)); got != want {
		t.Errorf("the export has %d bytes of %d", len(got), len(want))
	}
	file := filepath.Join(t.TempDir(), "backup.ogn")
	failsInOneLine(t, cramped(sower(t, dir, "export", "--out", file), 8), file+": it cannot be written")
	if _, err := os.Stat(file); err == nil {
		t.Error("part of a file was left")
	}
}

// unprivileged has a command run as a user whom permissions bind.
func unprivileged(command *exec.Cmd) *exec.Cmd {
	const nobody = 65534
	if os.Geteuid() == 0 {
		command.Dir = "/"
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return command
}

func setModes(t *testing.T, dir string, folders, files fs.FileMode) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	check(t, err)
	for _, entry := range entries {
		check(t, os.Chmod(filepath.Join(dir, entry.Name()), files))
	}
	check(t, os.Chmod(dir, folders))
}

func TestAReadOnlyFolderIsRefusedButCanBeExported(t *testing.T) {
	for name, fill := range map[string]func(dir string){
		"closed": func(dir string) { output(t, sower(t, dir, "import", longGame)) },
		"killed": func(dir string) { // so that the game is still in the log
			s := serve(t, dir)
			output(t, sower(t, dir, "import", longGame))
			s.kill()
		},
	} {
		dir := filepath.Join(filepath.Dir(program), name) // where any user can reach it
		fill(dir)
		setModes(t, dir, 0o555, 0o444)
		t.Cleanup(func() { setModes(t, dir, 0o700, 0o600); check(t, os.RemoveAll(dir)) })
		for _, args := range [][]string{serving, {"import", "-"}, {"play"}} {
			failsInOneLine(t, unprivileged(sower(t, dir, args...)), "read-only")
		}
		if got := output(t, unprivileged(sower(t, dir, "export"))); !strings.Contains(got, "2500.") {
			t.Errorf("%s: the export is %.200q", name, got)
		}
	}
}

func TestAJobStopsAtAFullDiskAndCarriesOnAfterwards(t *testing.T) {
	dir := t.TempDir()
	solve := func() *exec.Cmd {
		return sower(t, dir, "solve", "awari", "--seeds", "3", "--each", "--json", "--job", filepath.Join(dir, "job"))
	}
	failsInOneLine(t, cramped(solve(), 0), "cannot be written")
	failsInOneLine(t, cramped(solve(), 2), "the same command carries on")
	if got := output(t, solve()); !strings.Contains(got, `"moves":{"A":-14,"B":-14,"C":-10,"D":-2,"E":0,"F":0}`) {
		t.Errorf("got %s", got)
	}
}
