package site

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestASiteNamesOnlyItsOwnFilesAndReplacesAnEarlierOne(t *testing.T) {
	dir, engine := t.TempDir(), Files{"engine.wasm": {1}, "worker.js": {2}}
	for _, version := range []string{"v1", "v2"} {
		site := Assemble(engine, version)
		if err := site.Write(dir); err != nil {
			t.Fatal(err)
		}
		named := regexp.MustCompile(`(?:href=|src=|"src": |"url":)"([^"]+)"`).FindAllStringSubmatch(
			string(site["index.html"])+string(site["manifest.json"])+strings.SplitN(string(site["sw.js"]), "\n", 2)[0], -1)
		for _, match := range named {
			if _, err := os.Stat(filepath.Join(dir, match[1])); err != nil || strings.HasPrefix(match[1], "/") {
				t.Errorf("%s is named (%v)", match[1], err)
			}
		}
		if entries, _ := os.ReadDir(dir); len(entries) != 4 || len(named) < len(site) {
			t.Errorf("the folder has %v, and %d of %d files are named", entries, len(named), len(site))
		}
	}
}

func TestAnotherSiteIsNotOverwritten(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "index.html"), []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := Assemble(Files{"worker.js": {2}}, "v1").Write(dir)
	if kept, _ := os.ReadFile(filepath.Join(dir, "index.html")); err == nil || string(kept) != "mine" {
		t.Errorf("got %v, and the page %.20q", err, kept)
	}
}

func TestAHostIsNamedOnlyByItsOrigin(t *testing.T) {
	host, err := ParseHost(" https://mancala.example/ ")
	if err != nil || !strings.Contains(string(AssembleWithHost(Files{}, "v1", host)["index.html"]), `data-host="https://mancala.example"`) {
		t.Errorf("the page does not name %v (%v)", host, err)
	}
	for _, text := range []string{"", "mancala.example", "javascript:alert(1)", "https://mancala.example/lobby", "https://ama:secret@mancala.example", "https://mancala.example?a"} {
		if host, err := ParseHost(text); err == nil {
			t.Errorf("%q was taken as %v", text, host)
		}
	}
}
