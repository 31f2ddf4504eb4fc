//go:build unix

package cli_test

import (
	"context"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
)

// converse runs sower on a terminal. Its steps alternate between a text to wait for
// and keys to press. It returns all that was drawn.
func converse(t *testing.T, env, args string, steps ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, "sower", strings.Fields(args)...)
	command.Env = []string{
		"TERM=xterm-256color", "SOWER_DATA=" + t.TempDir(), "GORACE=atexit_sleep_ms=0", "GOCOVERDIR=" + os.Getenv("GOCOVERDIR"), env,
	}
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()

	var drawn strings.Builder
	for i := 0; i < len(steps); i += 2 {
		for !strings.Contains(ansi.Strip(drawn.String()), steps[i]) {
			if _, err := io.CopyN(&drawn, terminal, 1); err != nil {
				t.Fatalf("%q never came (%v):\n%s", steps[i], err, ansi.Strip(drawn.String()))
			}
		}
		if _, err := terminal.WriteString(steps[i+1]); err != nil {
			t.Fatal(err)
		}
	}
	_, _ = io.Copy(&drawn, terminal) // a terminal whose program has left gives an error, not EOF
	if err := command.Wait(); err != nil {
		t.Fatalf("%v:\n%s", err, ansi.Strip(drawn.String()))
	}
	return drawn.String()
}

var cyan = regexp.MustCompile(`\x1b\[(\d+;)*36(;\d+)*m`)

func TestATerminalGetsTheBoardAndColourUnlessDeclined(t *testing.T) {
	for env, wantColour := range map[string]bool{"NO_COLOR=": true, "NO_COLOR=yes": false} {
		played := converse(t, env, "play awele --north 1 --pause", "quit", "4", "chosen", " ", "captures", "q")
		shown := converse(t, env, "show")
		if cyan.MatchString(played) != wantColour || cyan.MatchString(shown) != wantColour {
			t.Errorf("%s: colour in play %t, in show %t", env, cyan.MatchString(played), cyan.MatchString(shown))
		}
		if !strings.Contains(played, ansi.ResetModeAltScreenSaveCursor) {
			t.Errorf("%s: the screen was not given back", env)
		}
	}
}

func TestTheExpertsWarningsWaitUntilTheBoardIsGone(t *testing.T) {
	data := t.TempDir()
	if err := os.CopyFS(data, fstest.MapFS{"weights/awele.value": {Data: []byte("damaged")}}); err != nil {
		t.Fatal(err)
	}
	drawn := converse(t, "SOWER_DATA="+data, "play awele --south expert,nodes=100 --north human", "South plays", "q")
	during, after, _ := strings.Cut(drawn, ansi.ResetModeAltScreenSaveCursor)
	if strings.Contains(during, "warning") || !strings.Contains(after, "awele.value") {
		t.Errorf("got %q", drawn)
	}
}

func TestBaoIsPlayedByKeysWithoutColour(t *testing.T) {
	drawn := converse(t, "NO_COLOR=yes", "play bao --north human", "South to move", "\r", "Which way", "\x1b[C\r", "South plays A6R", "q")
	if cyan.MatchString(drawn) || !strings.Contains(drawn, "6h") {
		t.Errorf("got %q", drawn)
	}
}

func TestADumbTerminalGetsTheDialogue(t *testing.T) {
	drawn := converse(t, "TERM=dumb", "play awele", "South to move", "4\n", "North plays", "quit\n")
	if strings.Contains(drawn, "\x1b") {
		t.Errorf("it has escape sequences: %q", drawn)
	}
}
