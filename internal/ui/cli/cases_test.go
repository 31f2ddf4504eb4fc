package cli_test

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
)

// sower runs the program, which TestMain has put on the path.
func sower(t *testing.T, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	var warnings strings.Builder
	command := exec.CommandContext(t.Context(), "sower", args...)
	command.Stderr, command.Env = &warnings, append(command.Environ(), "LC_ALL=en", "GORACE=atexit_sleep_ms=0")
	output, _ := command.Output() // the status is -1 if it did not run
	return string(output), warnings.String(), command.ProcessState.ExitCode()
}

const badInput = 2

func TestBoardsAndMovesAsPeopleBringThem(t *testing.T) {
	for line := range strings.Lines(testkit.Case(t, "boards.jsonl") + testkit.Case(t, "moves.jsonl")) {
		var c struct {
			About, Rules, Position, Moves, Want string
			Flags                               []string
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		flag, given := "--position", c.Position
		if c.Moves != "" {
			flag, given = "--moves", c.Moves
		}
		got, stderr, status := sower(t, append([]string{"show", c.Rules, "--json", flag, given}, c.Flags...)...)
		if c.Want == "" {
			if status != badInput || stderr == "" {
				t.Errorf("%s: got %s%s with status %d", c.About, got, stderr, status)
			}
		} else if want, _, _ := sower(t, "show", c.Rules, "--json", flag, c.Want); status != 0 || got != want || stderr != "" {
			t.Errorf("%s: got %s%s", c.About, got, stderr)
		}
	}
}

// TestInputAsPeopleBringIt gives "sower show" the arguments on each line of input/cases.jsonl. An
// argument that starts with @ stands for the text of that file.
func TestInputAsPeopleBringIt(t *testing.T) {
	for line := range strings.Lines(testkit.Case(t, "input/cases.jsonl")) {
		var c struct {
			Args         []string
			Want, Winner string // with no position wanted, the input must be refused
			Says         string // a part of the refusal
			Or           bool   // a refusal is right too
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		args := []string{"show", "--json"}
		for _, arg := range c.Args {
			if name, isText := strings.CutPrefix(arg, "@"); isText {
				arg = testkit.Case(t, "input/"+name)
			} else if args[len(args)-1] == "--file" {
				arg = filepath.Join("..", "..", "..", "testdata", "cases", "input", arg)
			}
			args = append(args, arg)
		}
		stdout, stderr, status := sower(t, args...)
		if (c.Want == "" || c.Or) && status == badInput && stderr != "" && strings.Contains(stderr, c.Says) {
			continue
		}
		var got struct{ Position, Winner string }
		if json.Unmarshal([]byte(stdout), &got) != nil || got.Position != c.Want || c.Winner != "" && got.Winner != c.Winner {
			t.Errorf("%s: got %s%s, want %q %s", c.Args, stdout, stderr, c.Want, c.Winner)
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

func TestABoardGivesItsRulesUnlessTheyAreNamed(t *testing.T) {
	for _, rules := range []string{
		"kalah", "toguz", "kalah:pits=4", "awari:capture=both", "congkak", "pallanguzhi",
		"oware:pits=3,seeds=6,origin=sown,slam=forbidden,leftovers=surrendered,majority=no,repetition=nobody",
	} {
		want, _, _ := sower(t, "show", rules, "--moves", "C", "--json")
		for _, lang := range []string{"en", "es", "fr", "ru", "kk", "tr", "sw", "id"} {
			drawn, _, _ := sower(t, "show", rules, "--moves", "C", "--lang", lang)
			if got, stderr, _ := sower(t, "show", "--position", drawn, "--json"); got != want || stderr != "" {
				t.Errorf("%s\nis read as %s%s", drawn, got, stderr)
			}
			if _, stderr, _ := sower(t, "show", "mangala", "--position", drawn, "--lang", "en"); !strings.Contains(stderr, "use the rules "+rules) {
				t.Errorf("%s\nunder mangala gives %q", drawn, stderr)
			}
		}
	}
}
