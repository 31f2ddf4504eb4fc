package processtest

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	// The program is built apart from this test. The import lets "go test" see when it has changed.
	_ "github.com/sower/sower/internal/ui/cli"
)

var program string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "sower-processtest")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	if err := os.Chmod(dir, 0o755); err != nil { // a test may run it as another user
		panic(err)
	}
	program = filepath.Join(dir, "sower.exe") // Windows needs the extension, and the others ignore it
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", program, "../../../cmd/sower").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("building sower: %v\n%s", err, output))
	}
	m.Run()
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sower returns a command on a data folder. It is killed when the test ends, or if it hangs.
func sower(t testing.TB, dir string, args ...string) *exec.Cmd {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	return exec.CommandContext(ctx, program, append(args, "--data", dir, "--lang", "en")...)
}

// output runs a command that must succeed.
func output(t testing.TB, command *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	command.Stderr = &stderr
	text, err := command.Output()
	if err != nil {
		t.Fatalf("%v ended with %v and %q", command.Args, err, &stderr)
	}
	return string(text)
}

// server is a running "sower serve".
type server struct {
	t       testing.TB
	command *exec.Cmd
	url     string
	stderr  bytes.Buffer
}

var urlPattern = regexp.MustCompile(`http://\S+`)

var serving = []string{"serve", "--no-open", "--addr", "127.0.0.1:0"}

func serve(t testing.TB, dir string, flags ...string) *server {
	t.Helper()
	return start(t, sower(t, dir, slices.Concat(serving, flags)...))
}

func start(t testing.TB, command *exec.Cmd) *server {
	t.Helper()
	s := &server{t: t, command: command}
	s.command.Stderr = &s.stderr
	stdout, err := s.command.StdoutPipe()
	check(t, err)
	check(t, s.command.Start())
	t.Cleanup(s.kill)
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	if s.url = urlPattern.FindString(line); s.url == "" {
		s.kill()
		t.Fatalf("sower printed %q and %q", line, &s.stderr)
	}
	return s
}

// kill gives the process no chance to tidy up.
func (s *server) kill() {
	_, _ = s.command.Process.Kill(), s.command.Wait() // it may have ended already
}

type game struct {
	ID       string
	Revision int
	Moves    string
	View     struct{ Turn, Legal, Ending string }
}

// client keeps a connection for each of many pages, as their browsers would.
var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1000}}

// call decodes the answer to a route such as "GET api/games", and returns its status.
func (s *server) call(route, body string, answer any) (int, error) {
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	if err != nil {
		return 0, err
	}
	response, err := client.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, err
	}
	return response.StatusCode, json.Unmarshal(text, answer)
}

func (s *server) must(route, body string, answer any) {
	s.t.Helper()
	if status, err := s.call(route, body, answer); err != nil || status >= http.StatusMultipleChoices {
		s.t.Fatalf("%s: status %d, %v", route, status, err)
	}
}

// newGame starts a game that lasts for hundreds of moves.
func (s *server) newGame() (g game) {
	s.t.Helper()
	s.must("POST api/games", `{"rules": "awele:pits=12,seeds=40"}`, &g)
	return g
}

func (s *server) read(id string) (g game) {
	s.t.Helper()
	s.must("GET api/games/"+id, "", &g)
	return g
}

// checkKept returns a game, which must have the moves that were acknowledged. One more
// may have been saved but not yet acknowledged.
func (s *server) checkKept(acknowledged game) game {
	s.t.Helper()
	kept := s.read(acknowledged.ID)
	if further, ok := strings.CutPrefix(kept.Moves, acknowledged.Moves); !ok || len(further) > 1 {
		s.t.Fatalf("%q was acknowledged, but %q was kept", acknowledged.Moves, kept.Moves)
	}
	return kept
}

// play posts one of the legal moves; different choices give different moves.
func (s *server) play(g game, choice int) (after game, status int, err error) {
	move := g.View.Legal[(g.Revision+choice)%len(g.View.Legal)]
	status, err = s.call("POST api/games/"+g.ID+"/move", fmt.Sprintf(`{"revision": %d, "move": "%c"}`, g.Revision, move), &after)
	return after, status, err
}
