//go:build release

package main

import (
	"bufio"
	"bytes"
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
)

const root = "../../.."

// tryOut uses an installed program from an empty folder: it serves the page, plays a
// game through the page's routes, and plays one in the terminal.
func tryOut(t *testing.T, program, version string) {
	dir := t.TempDir()
	env := []string{"SOWER_DATA=" + filepath.Join(dir, "data"), "LC_ALL=en"}
	if got := run(t, dir, env, program, "--version"); got != "sower "+version+"\n" {
		t.Errorf("--version printed %q, want %s", got, version)
	}

	site := serve(t, dir, env, program)
	for address, name := range map[string]string{"": "index.html", "app.js": "app.js", "app.css": "app.css"} {
		if !bytes.Equal(fetch(t, http.MethodGet, site+address, ""), readFile(t, root, "web/dist/page/"+name)) {
			t.Errorf("/%s is not the page's %s", address, name)
		}
	}
	var game struct {
		ID       string
		Revision int
		View     struct{ Legal, Position, Winner string }
	}
	post := func(route, body string) { check(t, json.Unmarshal(fetch(t, http.MethodPost, site+route, body), &game)) }
	post("api/games", `{"rules": "kalah:pits=3,seeds=2", "north": {"player": "human"}}`)
	for game.View.Legal != "" {
		post("api/games/"+game.ID+"/move", fmt.Sprintf(`{"revision": %d, "move": "%c"}`, game.Revision, game.View.Legal[0]))
	}
	if game.View.Winner != "north" || game.View.Position != "0-0-0-0-0-0-2-10-N" {
		t.Errorf("the game ended as %+v", game.View)
	}

	// The expert needs what is embedded for it, and it beats random moves.
	output := run(t, dir, env, program, "play", "awari", "--south", "expert,time=20ms", "--north", "0", "--random-seed", "1")
	if !regexp.MustCompile(`South wins, \d+–\d+\.\n$`).MatchString(output) {
		t.Errorf("sower play printed:\n%s", output)
	}
}

// serve returns the URL of a server that stops when the test ends.
func serve(t *testing.T, dir string, env []string, program string) string {
	server := command(t, dir, env, program, "serve", "--no-open", "--addr", "127.0.0.1:0")
	stdout, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // the test's context has killed it
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	site := regexp.MustCompile(`http://\S+`).FindString(line)
	if site == "" {
		t.Fatalf("sower serve printed %q", line)
	}
	return site
}

func fetch(t *testing.T, method, address, body string) []byte {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(body))
	check(t, err)
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= http.StatusMultipleChoices {
		t.Fatalf("%s %s: %s, %v\n%s", method, address, response.Status, err, data)
	}
	return data
}

func command(t *testing.T, dir string, env []string, name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), name, args...)
	command.Dir = dir
	command.Env = append(command.Environ(), env...)
	return command
}

// run returns what a command that must succeed printed.
func run(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	command := command(t, dir, env, name, args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil {
		t.Fatalf("%s: %v\n%s%s", command, err, &stdout, &stderr)
	}
	return stdout.String()
}

func readFile(t *testing.T, dir, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	check(t, err)
	return data
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
