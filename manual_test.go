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
	notInSlug  = regexp.MustCompile(`[^\pL\d _-]`)
)

// manual returns the text of each page, without its blocks of code.
func manual(t *testing.T) map[string]string {
	var names []string
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		found, err := fs.Glob(os.DirFS("."), pattern)
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, found...)
	}
	if !slices.Contains(names, "README.md") {
		t.Fatalf("the README is not among the pages %v", names)
	}
	pages := map[string]string{}
	for _, name := range names {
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

func TestREADMEListsEveryPage(t *testing.T) {
	pages := manual(t)
	for name := range pages {
		if name != "README.md" && !strings.Contains(pages["README.md"], "]("+name+") |") {
			t.Errorf("the README's table lacks %s", name)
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
