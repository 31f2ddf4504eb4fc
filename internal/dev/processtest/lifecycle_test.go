package processtest

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/sower/sower/internal/store/sqlstore"
)

func TestASecondSowerFindsTheFirst(t *testing.T) {
	dir := t.TempDir()
	serve(t, dir).kill() // what a killed server leaves must mislead no one
	first := serve(t, dir)
	serve(t, dir) // one with an address of its own does not take the first one's place

	output, err := sower(t, dir, "serve", "--no-open").Output()
	if err != nil || urlPattern.FindString(string(output)) != first.url {
		t.Fatalf("the second sower printed %q (%v), but the first is at %s", output, err, first.url)
	}
	first.newGame()
}

func TestASecondSowerOpensTheFirstsPage(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for the browser is a shell script")
	}
	dir, bin := t.TempDir(), t.TempDir()
	opened := filepath.Join(bin, "opened")
	for _, launcher := range []string{"xdg-open", "open"} {
		check(t, os.WriteFile(filepath.Join(bin, launcher), []byte("#!/bin/sh\necho \"$1\" >\"$OPENED\"\n"), 0o700))
	}
	first, second := serve(t, dir), sower(t, dir)
	second.Env = append(os.Environ(), "PATH="+bin, "OPENED="+opened)
	check(t, second.Run())
	if url, err := os.ReadFile(opened); strings.TrimSpace(string(url)) != first.url {
		t.Errorf("the browser was sent to %q (%v), but the first sower is at %s", url, err, first.url)
	}
}

func TestASignalStopsTheServerCleanly(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent these signals")
	}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		dir := t.TempDir()
		s := serve(t, dir)
		var g game
		s.must("POST api/games", `{"rules": "avalanche", "seeds": 40, "south": {"player": "12"}}`, &g)
		thinking, err := http.Post(s.url+"api/games/"+g.ID+"/think", "application/json", strings.NewReader(`{"revision": 1}`))
		check(t, err)

		check(t, s.command.Process.Signal(signal))
		lines, err := io.ReadAll(thinking.Body)
		thinking.Body.Close()
		if err != nil || !strings.Contains(string(lines), `"code":"server-stopping"`) {
			t.Errorf("%v: the search ended with %s (%v)", signal, lines, err)
		}
		if err := s.command.Wait(); err != nil {
			t.Errorf("%v: sower ended with %v and %q", signal, err, &s.stderr)
		}

		// After a clean stop the one file is a whole backup.
		database, err := os.ReadFile(filepath.Join(dir, sqlstore.FileName))
		check(t, err)
		restored := t.TempDir()
		check(t, os.WriteFile(filepath.Join(restored, sqlstore.FileName), database, 0o600))
		serve(t, restored).read(g.ID)
	}
}
