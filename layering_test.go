package sower_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/sower/sower/"

// layers is the order of docs/architecture.md. A package may import only those before
// it; one in a subfolder counts as its parent.
var layers = []string{
	"internal/i18n", "mancala", "internal/describe", "record",
	"internal/mem", "internal/bytevec", "internal/packed", "internal/endgame", "internal/eval",
	"internal/proof", "solve", "internal/lookahead", "internal/expert", "engine", "internal/bench",
	"internal/lines", "internal/uci", "internal/player", "internal/arena", "internal/train", "internal/analysis", "internal/lessons", "internal/library",
	"web", "internal/server", "internal/tui", "internal/cli", "cmd/sower",
	"internal/testkit", "internal/browsertest", "internal/processtest", "internal/release",
}

var public = []string{"mancala", "record", "solve", "engine"}

func layerOf(dir string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return dir == layer || strings.HasPrefix(dir, layer+"/") })
}

// eachSource visits every Go file that is not a test, whatever system it is for.
func eachSource(t *testing.T, visit func(name string, file *ast.File)) {
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains([]string{".git", "node_modules", "testdata"}, entry.Name()):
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
			if strings.HasPrefix(imported, "modernc.org/sqlite") && dir != "internal/library" {
				t.Errorf("%s imports SQLite", name)
			}
		}
	})
}

func TestPublicPackagesNameNoInternalType(t *testing.T) {
	eachSource(t, func(name string, file *ast.File) {
		imports := importsOf(file)
		if !slices.Contains(public, path.Dir(name)) || !ast.FileExports(file) {
			return
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				if from, ok := selector.X.(*ast.Ident); ok && slices.Contains(imports, module+"internal/"+from.Name) {
					t.Errorf("%s exposes %s.%s", name, from.Name, selector.Sel.Name)
				}
			}
			_, isBody := node.(*ast.BlockStmt)
			return !isBody
		})
	})
}
