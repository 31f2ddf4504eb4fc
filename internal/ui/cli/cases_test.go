package cli_test

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
)

// sower runs the program, which TestMain has put on the path.
func sower(t *testing.T, args ...string) (stdout, stderr string, ok bool) {
	t.Helper()
	var warnings strings.Builder
	command := exec.CommandContext(t.Context(), "sower", args...)
	command.Stderr, command.Env = &warnings, append(command.Environ(), "LC_ALL=en", "GORACE=atexit_sleep_ms=0")
	output, err := command.Output()
	return string(output), warnings.String(), err == nil
}

func TestBoardsAndMovesAsPeopleBringThem(t *testing.T) {
	for line := range strings.Lines(testkit.Case(t, "boards.jsonl") + testkit.Case(t, "moves.jsonl")) {
		var c struct {
			About, Rules, Position, Moves, Want string
			Flags                               []string
			Warns                               bool
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		flag, given := "--position", c.Position
		if c.Moves != "" {
			flag, given = "--moves", c.Moves
		}
		got, stderr, ok := sower(t, append([]string{"show", c.Rules, "--json", flag, given}, c.Flags...)...)
		if c.Want == "" {
			if ok || stderr == "" {
				t.Errorf("%s: got %s", c.About, got)
			}
		} else if want, _, _ := sower(t, "show", c.Rules, "--json", flag, c.Want); !ok || got != want || strings.Contains(stderr, "warning") != c.Warns {
			t.Errorf("%s: got %s%s", c.About, got, stderr)
		}
	}
}

func TestShowReadsItsOwnDrawings(t *testing.T) {
	want, _, _ := sower(t, "show", "kalah", "--moves", "CFb", "--json")
	for _, flags := range []string{"", "--clockwise", "--labels around --lang fr", "--labels distance --clockwise --lang es"} {
		drawn, _, _ := sower(t, append([]string{"show", "kalah", "--moves", "CFb"}, strings.Fields(flags)...)...)
		lines := strings.Split(drawn, "\n")
		uncaptioned := strings.Join(append(lines[:len(lines)-3], lines[len(lines)-2]), "\n")
		for _, text := range []string{drawn, uncaptioned} {
			if got, stderr, _ := sower(t, "show", "kalah", "--position", text, "--json"); got != want || stderr != "" {
				t.Errorf("%s\nis read as %s%s", text, got, stderr)
			}
		}
	}
}
