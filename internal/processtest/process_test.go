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
	"strings"
	"testing"
	"time"

	// The program is built apart from this test. The import lets "go test" see when it has changed.
	_ "github.com/sower/sower/internal/cli"
)

var program string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "sower-processtest")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	program = filepath.Join(dir, "sower.exe") // Windows needs the extension, and the others ignore it
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", program, "../../cmd/sower").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("building sower: %v\n%s", err, output))
	}
	m.Run()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sower returns a command on a data folder. It is killed when the test ends, or if it hangs.
func sower(t *testing.T, dir string, args ...string) *exec.Cmd {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	return exec.CommandContext(ctx, program, append(args, "--data", dir, "--lang", "en")...)
}

// server is a running "sower serve".
type server struct {
	t       *testing.T
	command *exec.Cmd
	url     string
	stderr  bytes.Buffer
}

var urlPattern = regexp.MustCompile(`http://\S+`)

func serve(t *testing.T, dir string) *server {
	t.Helper()
	s := &server{t: t, command: sower(t, dir, "serve", "--no-open", "--addr", "127.0.0.1:0")}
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
	View     struct{ Legal string }
}

// call decodes the answer to a route such as "GET api/games", and returns its status.
func (s *server) call(route, body string, answer any) (int, error) {
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	if err != nil {
		return 0, err
	}
	response, err := http.DefaultClient.Do(request)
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

// play posts one of the legal moves; different choices give different moves.
func (s *server) play(g game, choice int) (after game, status int, err error) {
	move := g.View.Legal[(g.Revision+choice)%len(g.View.Legal)]
	status, err = s.call("POST api/games/"+g.ID+"/move", fmt.Sprintf(`{"revision": %d, "move": "%c"}`, g.Revision, move), &after)
	return after, status, err
}
