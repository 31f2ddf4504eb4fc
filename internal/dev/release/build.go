package main

import (
	"bytes"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const mainPackage = "./cmd/sower"

// checkout is the folder of Sower's source.
type checkout string

func findCheckout() (checkout, error) {
	goMod, err := checkout(".").goCommand(targets[0], "env", "GOMOD")
	if err != nil {
		return "", err
	}
	if filepath.Base(goMod) != "go.mod" {
		return "", errors.New("this folder is not in Sower's source")
	}
	return checkout(filepath.Dir(goMod)), nil
}

func (c checkout) path(name string) string { return filepath.Join(string(c), name) }

// goCommand runs go for a target, without cgo, and returns what it printed.
func (c checkout) goCommand(t target, args ...string) (string, error) {
	system, processor := t.split()
	command := exec.Command("go", args...)
	command.Dir = string(c)
	// GOAMD64 and GOARM64 are set so that the program runs on any processor of that architecture,
	// whatever the builder's own settings are.
	command.Env = append(command.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor, "GOAMD64=v1", "GOARM64=v8.0")
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSpace(string(output)), nil
}

// hasHistory reports whether Go can take a version from git. Given a copy of the
// source or a linked worktree, it would take that of any repository around it.
func (c checkout) hasHistory() bool {
	info, err := os.Stat(c.path(".git"))
	return err == nil && info.IsDir() && exec.Command("git", "-C", string(c), "rev-parse", "HEAD").Run() == nil
}

// program is sower, built for one target.
type program struct {
	file
	version   string // as "sower --version" gives it
	committed time.Time
}

func (c checkout) build(t target) (program, error) {
	built := program{
		file:      file{name: "sower", executable: true},
		version:   "devel",
		committed: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC),
	}
	if t.isWindows() {
		built.name += ".exe"
	}
	dir, err := os.MkdirTemp("", "sower-release")
	if err != nil {
		return program{}, err
	}
	defer os.RemoveAll(dir)

	output := filepath.Join(dir, built.name)
	stamp := fmt.Sprintf("-buildvcs=%t", c.hasHistory())
	if _, err := c.goCommand(t, "build", "-trimpath", stamp, "-ldflags=-s -w", "-o", output, mainPackage); err != nil {
		return program{}, err
	}
	if built.data, err = os.ReadFile(output); err != nil {
		return program{}, err
	}
	info, err := buildinfo.Read(bytes.NewReader(built.data))
	if err != nil {
		return program{}, err
	}
	if strings.HasPrefix(info.Main.Version, "v") {
		built.version = info.Main.Version
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" {
			built.committed, err = time.Parse(time.RFC3339, setting.Value)
		}
	}
	return built, err
}
