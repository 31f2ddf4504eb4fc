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
	"internal/disk", "internal/order", "internal/text", "mancala", "internal/text/describe", "record", "internal/certificate", "internal/search", "solve", "engine",
	"internal/rating", "internal/pairing", "internal/app", "internal/store", "internal/match", "internal/cluster", "web", "internal/ui", "cmd", "internal/dev",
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

// boundaries are the import rules that the order of the layers does not give. Each name
// stands for a package and all below it.
var boundaries = []struct {
	importers []string // if nil, every package but the exceptions
	except    []string
	banned    []string
	reason    string
}{
	{
		except: []string{"internal/store", "internal/dev"}, banned: []string{"database/sql", "modernc.org/sqlite", "github.com/jackc/pgx"},
		reason: "only a store speaks to a database",
	},
	{
		except: []string{"internal/ui", "internal/match", "internal/cluster", "internal/dev", "cmd"}, banned: []string{"net/http"},
		reason: "the rules, the searches, the application and the stores know nothing of HTTP",
	},
	{
		importers: []string{"internal/match", "internal/cluster"}, banned: []string{module + "internal/store"},
		reason: "matches and distributed proofs keep their own files, and need no library of games",
	},
	{
		importers: []string{"internal/rating", "internal/pairing"}, banned: []string{"os", module + "internal/disk"},
		reason: "ratings and pairings are calculations, with no storage",
	},
	{
		importers: []string{"internal/ui/api"},
		banned:    []string{module + "internal/store", module + "internal/ui/server", module + "internal/ui/worker", module + "internal/ui/tui", module + "internal/ui/cli"},
		reason:    "the API is the same whatever carries it and whatever stores its data",
	},
}

func isWithin(name string, roots []string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return name == root || strings.HasPrefix(name, root+"/") })
}

// importProblem says why the package in a folder must not import another, or returns "".
func importProblem(dir, imported string) string {
	if own, ok := strings.CutPrefix(imported, module); ok && layerOf(own) > layerOf(dir) {
		return "it is in a later layer"
	}
	for _, b := range boundaries {
		if (b.importers == nil || isWithin(dir, b.importers)) && !isWithin(dir, b.except) && isWithin(imported, b.banned) {
			return b.reason
		}
	}
	return ""
}

func TestImportsKeepToTheLayersAndBoundaries(t *testing.T) {
	eachSource(t, func(name string, file *ast.File) {
		dir := path.Dir(name)
		if layerOf(dir) < 0 {
			t.Errorf("%s has no place among the layers", name)
		}
		for _, imported := range importsOf(file) {
			if problem := importProblem(dir, imported); problem != "" {
				t.Errorf("%s must not import %s: %s", name, imported, problem)
			}
		}
	})
}

func TestWrongImportsAreFound(t *testing.T) {
	for dir, imported := range map[string]string{
		"mancala":              module + "internal/search/packed",
		"internal/certificate": module + "internal/search/proof",
		"internal/app/puzzles": module + "internal/store/memory",
		"internal/app":         "net/http",
		"internal/ui/server":   "database/sql",
		"internal/match/arena": module + "internal/store/memory",
		"internal/pairing":     "os",
		"internal/ui/api":      module + "internal/ui/server",
	} {
		if importProblem(dir, imported) == "" {
			t.Errorf("%s may import %s", dir, imported)
		}
	}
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
