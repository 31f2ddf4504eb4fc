//go:build release

// These tests compile Sower seven times, so they run only with "-tags release".
// With -short, only this machine's archive is built.
package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

const host = target(runtime.GOOS + "/" + runtime.GOARCH)

func TestArchives(t *testing.T) {
	chosen, dir := targets, t.TempDir()
	if testing.Short() {
		chosen = []target{host}
	}
	check(t, release(dir, chosen, io.Discard))
	sums := slices.Collect(strings.Lines(string(readFile(t, dir, checksumsName))))
	if len(sums) != len(chosen) {
		t.Fatalf("%d targets have the checksums %q", len(chosen), sums)
	}
	for i, target := range chosen {
		t.Run(string(target), func(t *testing.T) {
			sum, name, _ := strings.Cut(strings.TrimSpace(sums[i]), "  ")
			if got := fmt.Sprintf("%x", sha256.Sum256(readFile(t, dir, name))); got != sum {
				t.Errorf("%s has the checksum %s, and is listed with %s", name, got, sum)
			}
			folder := unpack(t, filepath.Join(dir, name))
			program := filepath.Join(folder, "sower")
			if target.isWindows() {
				program += ".exe"
			}
			info, err := buildinfo.ReadFile(program)
			check(t, err)
			checkBuild(t, info, target)
			checkContents(t, info, folder)

			version := strings.Split(name, "_")[1]
			checkVersion(t, version, info)
			if target == host {
				tryOut(t, program, version)
			}
		})
	}
}

// unpack returns the one folder that an archive holds.
func unpack(t *testing.T, name string) string {
	dir := t.TempDir()
	folder, isZip := strings.CutSuffix(filepath.Base(name), ".zip")
	if isZip {
		reader, err := zip.OpenReader(name)
		check(t, err)
		defer reader.Close()
		check(t, os.CopyFS(dir, reader))
	} else {
		run(t, dir, nil, "tar", "-xzf", name)
	}
	return filepath.Join(dir, strings.TrimSuffix(folder, ".tar.gz"))
}

func checkBuild(t *testing.T, info *debug.BuildInfo, target target) {
	system, processor := target.split()
	for key, value := range map[string]string{"GOOS": system, "GOARCH": processor, "CGO_ENABLED": "0", "-trimpath": "true"} {
		if !slices.Contains(info.Settings, debug.BuildSetting{Key: key, Value: value}) {
			t.Errorf("want %s=%s among %v", key, value, info.Settings)
		}
	}
}

func checkContents(t *testing.T, info *debug.BuildInfo, folder string) {
	manual := []string{"LICENSE", "docs/agent.py", "docs/images/board.png"}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		pages, err := fs.Glob(os.DirFS(root), pattern)
		check(t, err)
		manual = append(manual, pages...)
	}
	for _, name := range manual {
		if !bytes.Equal(readFile(t, folder, name), readFile(t, root, name)) {
			t.Errorf("%s differs from the checkout's", name)
		}
	}
	if _, err := os.Stat(filepath.Join(folder, "site", "sw.js")); err != nil {
		t.Error("the archive has no site")
	}
	licensed := []string{"page.txt", "go/LICENSE"}
	for _, module := range info.Deps {
		licensed = append(licensed, module.Path+"/LICEN*")
	}
	for _, pattern := range licensed {
		if found, _ := fs.Glob(os.DirFS(folder), "licences/"+pattern); len(found) == 0 {
			t.Errorf("the archive has no licences/%s", pattern)
		}
	}
}

// checkVersion expects the commit or one of its tags, unless the source has no history.
func checkVersion(t *testing.T, version string, info *debug.BuildInfo) {
	commit, err := exec.Command("git", "-C", root, "rev-parse", "HEAD").Output()
	if _, notRepository := os.Stat(filepath.Join(root, ".git", "HEAD")); err != nil || notRepository != nil {
		if version != "devel" {
			t.Errorf("a source with no history has the version %s", version)
		}
		return
	}
	tags := strings.Fields(run(t, root, nil, "git", "tag", "--points-at", "HEAD"))
	clean := strings.TrimSuffix(version, "+dirty")
	if version != info.Main.Version || !slices.Contains(tags, clean) && !strings.HasSuffix(clean, string(commit[:12])) {
		t.Errorf("commit %s with the tags %v gave %s in an archive named %s", commit, tags, info.Main.Version, version)
	}
}
