// Release builds Sower's archives and their checksums. It needs only Go:
//
//	go run ./internal/dev/release [-o DIR] [OS/ARCH ...]
//
// With no targets it builds for Linux, macOS and Windows, on amd64 and arm64.
package main

import (
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sower/sower/internal/ui/site"
)

const checksumsName = "SHA256SUMS"

// target is a system and a processor, as "go tool dist list" writes them.
type target string

var targets = []target{
	"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64",
}

func (t target) split() (system, processor string) {
	system, processor, _ = strings.Cut(string(t), "/")
	return system, processor
}

func (t target) isWindows() bool { return strings.HasPrefix(string(t), "windows/") }

func main() {
	dir := flag.String("o", "dist", "`DIR` for the archives")
	flag.Parse()
	chosen, err := chooseTargets(flag.Args())
	if err == nil {
		err = release(*dir, chosen, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func chooseTargets(names []string) ([]target, error) {
	for _, name := range names {
		if !slices.Contains(targets, target(name)) {
			return nil, fmt.Errorf("unknown target %q; the targets are %v", name, targets)
		}
	}
	return slices.DeleteFunc(slices.Clone(targets), func(t target) bool {
		return len(names) > 0 && !slices.Contains(names, string(t))
	}), nil
}

// release writes an archive for each target and then their checksums, in the form
// that "sha256sum -c" reads. It logs the path of each file.
func release(dir string, chosen []target, log io.Writer) error {
	source, err := findCheckout()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	write := func(name string, data []byte) error {
		name = filepath.Join(dir, name)
		if err := os.WriteFile(name, data, 0o644); err != nil {
			return err
		}
		fmt.Fprintln(log, name)
		return nil
	}
	engine, err := site.BuildEngine(context.Background(), string(source))
	if err != nil {
		return err
	}
	var sums []byte
	for _, t := range chosen {
		name, data, err := pack(source, t, engine)
		if err == nil {
			err = write(name, data)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", t, err)
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
	}
	return write(checksumsName, sums)
}

// pack returns the name and the bytes of one target's archive.
func pack(source checkout, t target, engine site.Files) (name string, data []byte, err error) {
	built, err := source.build(t)
	if err != nil {
		return "", nil, err
	}
	manual, err := source.manual()
	if err != nil {
		return "", nil, err
	}
	licences, err := source.licences(t)
	if err != nil {
		return "", nil, err
	}
	system, processor := t.split()
	a := archive{
		folder:   strings.Join([]string{"sower", built.version, system, processor}, "_"),
		modified: built.committed,
		files:    slices.Concat([]file{built.file}, manual, licences, siteFiles(site.Assemble(engine, built.version))),
	}
	if t.isWindows() {
		data, err = a.zip()
		return a.folder + ".zip", data, err
	}
	data, err = a.tarGzip()
	return a.folder + ".tar.gz", data, err
}

func siteFiles(assembled site.Files) (files []file) {
	for _, name := range slices.Sorted(maps.Keys(assembled)) {
		files = append(files, file{name: "site/" + name, data: assembled[name]})
	}
	return files
}
