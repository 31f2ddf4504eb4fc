package sower_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/sower/sower/"

// layers is the order of docs/internals/architecture.md. A package may import its own layer and
// those before it. Of the texts, only describe needs the rules, which need the others.
var layers = []string{
	"internal/disk", "internal/text", "mancala", "internal/text/describe", "record", "internal/certificate", "internal/search", "solve", "engine",
	"internal/app", "internal/store", "internal/match", "internal/cluster", "web", "internal/ui", "cmd", "internal/dev",
}

var public = []string{"mancala", "record", "solve", "engine"}

// layerOf returns the index of the nearest layer that holds a folder, or -1.
func layerOf(dir string) int {
	for ; dir != "."; dir = path.Dir(dir) {
		if layer := slices.Index(layers, dir); layer >= 0 {
			return layer
		}
	}
	return -1
}

// eachSource visits every Go file that is not a test, whatever system it is for.
func eachSource(t *testing.T, visit func(name string, file *ast.File)) {
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "node_modules", "testdata"}, entry.Name()):
			return filepath.SkipDir
		case filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err == nil {
			visit(filepath.ToSlash(name), file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func importsOf(file *ast.File) (paths []string) {
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		paths = append(paths, imported)
	}
	return paths
}

func TestPackagesImportOnlyEarlierLayers(t *testing.T) {
	eachSource(t, func(name string, file *ast.File) {
		dir := path.Dir(name)
		if layerOf(dir) < 0 {
			t.Errorf("%s has no place among the layers", name)
		}
		for _, imported := range importsOf(file) {
			if own, ok := strings.CutPrefix(imported, module); ok && layerOf(own) > layerOf(dir) {
				t.Errorf("%s imports %s, which comes after it", name, own)
			}
			if strings.HasPrefix(imported, "modernc.org/sqlite") && dir != "internal/store/sqlite" {
				t.Errorf("%s imports SQLite", name)
			}
		}
	})
}

// The page's worker runs these, where the banned packages are dead weight or do not work.
func TestTheAppBuildsForABrowser(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "./internal/app/...", "./internal/ui/api")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	imports, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, banned := range []string{"net/http", "os/exec", "database/sql"} {
		if slices.Contains(strings.Fields(string(imports)), banned) {
			t.Errorf("the app depends on %s", banned)
		}
	}
}

func TestInternalHasAtMostTenGroups(t *testing.T) {
	if groups, err := os.ReadDir("internal"); err != nil || len(groups) > 10 {
		t.Errorf("internal holds %v (%v)", groups, err)
	}
}

func TestPublicPackagesNameNoInternalType(t *testing.T) {
	eachSource(t, func(name string, file *ast.File) {
		imports := importsOf(file)
		if !slices.Contains(public, path.Dir(name)) || !ast.FileExports(file) {
			return
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				if from, ok := selector.X.(*ast.Ident); ok && slices.ContainsFunc(imports, func(imported string) bool {
					return strings.HasPrefix(imported, module+"internal/") && path.Base(imported) == from.Name
				}) {
					t.Errorf("%s exposes %s.%s", name, from.Name, selector.Sel.Name)
				}
			}
			_, isBody := node.(*ast.BlockStmt)
			return !isBody
		})
	})
}
