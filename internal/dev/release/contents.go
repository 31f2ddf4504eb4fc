package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^([\w-]*licen[cs]e|copying|notice|patents)[\w-]*(\.md|\.txt|\.mit)?$`)

// manual returns Sower's own licence, the pages in the root folder and everything in docs.
func (c checkout) manual() ([]file, error) {
	rootPages, err := fs.Glob(os.DirFS(string(c)), "*.md")
	if err != nil {
		return nil, err
	}
	sources := map[string]string{}
	for _, name := range append(rootPages, "LICENSE") {
		sources[name] = c.path(name)
	}
	err = fs.WalkDir(os.DirFS(string(c)), "docs", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			sources[name] = c.path(name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return readFiles(sources)
}

// licences returns those of Go, of the page's libraries and of every module that is
// linked in for a target.
func (c checkout) licences(t target) ([]file, error) {
	goLicence, err := c.goLicence(t)
	if err != nil {
		return nil, err
	}
	sources := map[string]string{"licences/go/LICENSE": goLicence, "licences/page.txt": c.path("web/dist/page/licences.txt")}

	list, err := c.goCommand(t, "list", "-deps", "-buildvcs=false", "-json=ImportPath,Module", mainPackage)
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(strings.NewReader(list)); decoder.More(); {
		var linked struct {
			ImportPath string
			Module     *module
		}
		if err := decoder.Decode(&linked); err != nil {
			return nil, err
		}
		if linked.Module == nil || linked.Module.Main {
			continue
		}
		found, err := linked.Module.licencesOf(linked.ImportPath)
		if err != nil {
			return nil, err
		}
		for _, name := range found {
			sources[path.Join("licences", linked.Module.Path, name)] = filepath.Join(linked.Module.Dir, name)
		}
	}
	return readFiles(sources)
}

func (c checkout) goLicence(t target) (string, error) {
	root, err := c.goCommand(t, "env", "GOROOT")
	if err != nil {
		return "", err
	}
	for _, dir := range []string{root, filepath.Dir(root)} { // Homebrew moves it up a folder
		name := filepath.Join(dir, "LICENSE")
		if _, err := os.Stat(name); err == nil {
			return name, nil
		}
	}
	return "", fmt.Errorf("%s has no LICENSE to put in the archive; use one of Go's own releases", root)
}

// module is as "go list" describes it.
type module struct {
	Path, Dir string
	Main      bool
}

// licencesOf returns the licences in a package's folder and in those above it, since
// part of a module may have one of its own.
func (m module) licencesOf(importPath string) (names []string, err error) {
	for dir := path.Clean("." + strings.TrimPrefix(importPath, m.Path)); dir != ".."; dir = path.Join(dir, "..") {
		entries, err := os.ReadDir(filepath.Join(m.Dir, dir))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if !entry.IsDir() && licenceName.MatchString(entry.Name()) {
				names = append(names, path.Join(dir, entry.Name()))
			}
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s is linked in, but has no licence file", importPath)
	}
	return names, nil
}

// readFiles is given the path of each file by its name in the archive.
func readFiles(sources map[string]string) (files []file, err error) {
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		data, err := os.ReadFile(sources[name])
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: name, data: data})
	}
	return files, nil
}
