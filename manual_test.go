package sower_test

import (
	"go/ast"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	fencedCode = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	inlineCode = regexp.MustCompile("`[^`\n]*`")
	link       = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	firstCell  = regexp.MustCompile(`(?m)^\|[^|]*`)
	pagePath   = regexp.MustCompile(`docs/[\w/-]+\.md`)
	notInSlug  = regexp.MustCompile(`[^\pL\d _-]`)
)

// pageNames lists the Markdown files in the root folder and anywhere under docs.
func pageNames(t *testing.T) []string {
	names, err := fs.Glob(os.DirFS("."), "*.md")
	if err != nil {
		t.Fatal(err)
	}
	err = fs.WalkDir(os.DirFS("."), "docs", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".md" {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

// manual returns the text of each page, without its blocks of code.
func manual(t *testing.T) map[string]string {
	pages := map[string]string{}
	for _, name := range pageNames(t) {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		pages[name] = fencedCode.ReplaceAllString(string(text), "")
	}
	return pages
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page string) (anchors []string) {
	seen := map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		slug := strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
		if seen[slug]++; seen[slug] > 1 {
			slug += "-" + strconv.Itoa(seen[slug]-1)
		}
		anchors = append(anchors, slug)
	}
	return anchors
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages := manual(t)
	for name, page := range pages {
		for _, match := range link.FindAllStringSubmatch(inlineCode.ReplaceAllString(page, ""), -1) {
			if strings.Contains(match[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(match[1], "#")
			target := name
			if file != "" {
				target = path.Join(path.Dir(name), file)
			}
			switch _, err := os.Stat(target); {
			case err != nil:
				t.Errorf("%s links to %s: %v", name, match[1], err)
			case !strings.HasPrefix(target, "docs/") && pages[target] == "" && target != "LICENSE":
				t.Errorf("%s links to %s, which the archives do not hold", name, match[1])
			case anchor != "" && !slices.Contains(anchorsOf(pages[target]), anchor):
				t.Errorf("%s links to %s, which is not a heading", name, match[1])
			}
		}
	}
}

func TestREADMEListsEveryPageUnderItsReader(t *testing.T) {
	tableHeadings := map[string]string{
		"docs/guide":     "| For players, coaches and hosts |",
		"docs/reference": "| For programmers and researchers |",
		"docs/internals": "| For contributors |",
	}
	_, contents, _ := strings.Cut(manual(t)["README.md"], "\n## Manual\n")
	for _, name := range pageNames(t) {
		tableHeading, sorted := tableHeadings[path.Dir(name)]
		switch {
		case name == "README.md":
		case sorted:
			_, table, _ := strings.Cut(contents, tableHeading)
			if table, _, _ = strings.Cut(table, "\n\n"); !strings.Contains(table, "]("+name+") |") {
				t.Errorf("the README's table %s lacks %s", tableHeading, name)
			}
		case path.Dir(name) != "." && name != "docs/glossary.md":
			t.Errorf("%s belongs in docs/guide, docs/reference or docs/internals", name)
		case !strings.Contains(contents, "]("+name+")"):
			t.Errorf("the README's Manual section lacks %s", name)
		}
	}
}

// Comments and error messages send their readers to the manual by a page's path.
func TestPagesNamedInTheSourceExist(t *testing.T) {
	for _, root := range []string{"cmd", "engine", "internal", "mancala", "record", "solve", "web/src"} {
		err := fs.WalkDir(os.DirFS("."), root, func(name string, _ fs.DirEntry, err error) error {
			isSource := slices.Contains([]string{".go", ".json", ".ts", ".tsx"}, path.Ext(name))
			if err != nil || !isSource || strings.Contains(name, "/testdata/") {
				return err
			}
			text, err := os.ReadFile(name)
			for _, page := range pagePath.FindAllString(string(text), -1) {
				if _, err := os.Stat(page); err != nil {
					t.Errorf("%s names a missing page: %v", name, err)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestArchitectureListsEveryPackageByLayer(t *testing.T) {
	_, table, _ := strings.Cut(manual(t)["docs/internals/architecture.md"], "| Package |")
	table, _, _ = strings.Cut(table, "\n\n")
	var listed []string
	for _, cell := range firstCell.FindAllString(table, -1) {
		for _, name := range inlineCode.FindAllString(cell, -1) {
			listed = append(listed, strings.Trim(name, "`"))
		}
	}
	if !slices.IsSortedFunc(listed, func(a, b string) int { return layerOf(a) - layerOf(b) }) {
		t.Errorf("docs/internals/architecture.md lists\n%v, but the layers are\n%v", listed, layers)
	}
	for _, dir := range listed {
		if _, err := os.Stat(dir); err != nil {
			t.Error(err)
		}
	}
	eachSource(t, func(name string, _ *ast.File) {
		if dir := path.Dir(name); !slices.Contains(listed, dir) && !slices.Contains(listed, path.Dir(dir)) {
			t.Errorf("docs/internals/architecture.md lacks the package of %s", name)
		}
	})
}
