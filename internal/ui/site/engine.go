package site

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sower/sower/internal/search/eval"
	"github.com/sower/sower/internal/search/shipped"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/web"
)

// Files are contents by their path, with slashes.
type Files map[string][]byte

const modulePath = "github.com/sower/sower/"

// hotPackages are all that is compiled with inlining, which elsewhere would only add size.
var hotPackages = []string{
	modulePath + "internal/search/...", "math/...", "encoding/binary", "sync/...", "cmp", "internal/runtime/atomic", "internal/byteorder",
}

// BuildEngine compiles the checkout that holds a folder to WebAssembly, and returns all that
// a page needs to run it in a worker.
func BuildEngine(ctx context.Context, checkout string) (Files, error) {
	scratch, err := os.MkdirTemp("", "sower-site")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	output := filepath.Join(scratch, "engine.wasm")
	build := []string{"build", "-tags=site", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output, "-gcflags=all=-l"}
	for _, pattern := range hotPackages {
		build = append(build, "-gcflags="+pattern+"=")
	}
	if _, err := goCommand(ctx, checkout, append(build, modulePath+"cmd/sower-wasm")...); err != nil {
		return nil, err
	}
	goRoot, err := goCommand(ctx, checkout, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	engine, err := os.ReadFile(output)
	if err != nil {
		return nil, err
	}
	runtime, runtimeErr := os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	worker, workerErr := fs.ReadFile(web.SiteFiles(), "worker.js")
	link, kernel := netKernel()
	files := Files{"engine.wasm": shrink(engine), "link.wasm": link, "kernel.wasm": kernel, "worker.js": slices.Concat(runtime, worker)}
	for _, lang := range i18n.Languages() {
		for name, texts := range lang.Files() {
			files[name], _ = json.Marshal(texts) // strings cannot fail
		}
	}
	return files, errors.Join(runtimeErr, workerErr, files.add(eval.BuiltInFiles()), files.add(shipped.Files()))
}

func goCommand(ctx context.Context, dir string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", args...)
	var stderr bytes.Buffer
	command.Dir, command.Stderr = dir, &stderr
	command.Env = append(command.Environ(), "GOOS=js", "GOARCH=wasm", "GOWASM=")
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s failed (%w); run this in a checkout of Sower\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSpace(string(output)), nil
}

// add copies a whole file system.
func (f Files) add(from fs.FS) error {
	return fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			f[name], err = fs.ReadFile(from, name)
		}
		return err
	})
}

// ReadEngine returns the files of the site in a folder, among which are those of [BuildEngine].
func ReadEngine(dir string) (Files, error) {
	found, _ := fs.Glob(os.DirFS(dir), "v-*/engine.wasm") // the pattern is well formed
	if len(found) != 1 {
		return nil, i18n.NewError("no-site", i18n.Values{"path": i18n.Quote(dir)})
	}
	files := Files{}
	return files, files.add(os.DirFS(filepath.Join(dir, filepath.Dir(found[0]))))
}
