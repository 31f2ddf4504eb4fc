//go:build release

package main

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const (
	modulePath = "github.com/sower/sower"
	tag        = "v1.2.3"
)

func TestFromAGitURL(t *testing.T) {
	env := publish(t)

	t.Run("go install", func(t *testing.T) {
		bin := t.TempDir()
		run(t, t.TempDir(), append(env, "GOBIN="+bin), "go", "install", modulePath+"/cmd/sower@latest")
		tryOut(t, filepath.Join(bin, "sower"), tag)
	})

	t.Run("another module", func(t *testing.T) {
		dir := t.TempDir()
		check(t, os.CopyFS(dir, os.DirFS("testdata/outside")))
		run(t, dir, env, "go", "mod", "init", "outside")
		run(t, dir, env, "go", "get", modulePath+"@latest")
		output := run(t, dir, env, "go", "run", "-mod=mod", ".")
		if want := regexp.MustCompile(`(?s)^solved: win by 6\n\[Variant "kalah:seeds=2"\].*\[Result "\d+-\d+"\]\n\n1\. [A-F]`); !want.MatchString(output) {
			t.Errorf("the program printed:\n%s", output)
		}
	})
}

// publish commits the source as it stands to a new repository, and returns an
// environment in which Go fetches Sower from there. The user's git settings and module
// cache are left alone, and nothing in that environment reaches the network.
func publish(t *testing.T) []string {
	run(t, root, nil, "go", "mod", "download")
	setting := func(name string) string { return strings.TrimSpace(run(t, root, nil, "go", "env", name)) }

	dir := t.TempDir()
	repository, config := filepath.Join(dir, "sower.git"), filepath.Join(dir, "gitconfig")
	check(t, os.WriteFile(config, fmt.Appendf(nil, "[url %q]\ninsteadOf = https://%s\n[user]\nname = Sower\nemail = sower@example.com\n",
		fileURL(repository), modulePath), 0o644))
	env := []string{
		"GIT_CONFIG_GLOBAL=" + config, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file",
		"GIT_INDEX_FILE=" + filepath.Join(dir, "index"), // a git hook would pass on the checkout's
		"GOENV=off", "GOWORK=off", "GOTOOLCHAIN=local", "GOPRIVATE=" + modulePath[:strings.LastIndex(modulePath, "/")], "GONOPROXY=",
		// Sower's dependencies come from the user's cache, where go.sum has vouched for them.
		"GOPROXY=" + fileURL(filepath.Join(setting("GOMODCACHE"), "cache", "download")), "GOSUMDB=off",
		"GOMODCACHE=" + filepath.Join(dir, "modules"),
		// With the archives' flags, the dependencies need not be compiled again.
		"GOCACHE=" + setting("GOCACHE"), "GOFLAGS=-trimpath -modcacherw -buildvcs=false", "CGO_ENABLED=0",
	}
	run(t, dir, env, "git", "init", "--bare", repository)
	for _, args := range [][]string{{"add", "--all"}, {"commit", "--message", "Sower"}, {"tag", tag}} {
		run(t, root, env, "git", append([]string{"--git-dir", repository, "--work-tree", "."}, args...)...)
	}
	return env
}

func fileURL(name string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(name), "/")}).String()
}
