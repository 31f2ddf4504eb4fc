package sower_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"

	// The imports let "go test" see when these packages have changed.
	_ "github.com/sower/sower/engine"
	_ "github.com/sower/sower/mancala"
	_ "github.com/sower/sower/record"
	_ "github.com/sower/sower/solve"
)

var recordRelease = flag.String("record-release", "", "record the public API of the release that is checked out in `DIR`")

// releaseFile holds the exported declarations of a public package, as of the last release.
func releaseFile(name string) string { return filepath.Join("testdata", "api", name+".txt") }

func TestChangelogNamesEveryIncompatibleChange(t *testing.T) {
	if *recordRelease != "" {
		recordAPI(t, compiledPackages(*recordRelease))
	}
	changelog, current := readFile(t, "CHANGELOG.md"), compiledPackages(".")
	released := recordedPackages{current, map[string]*types.Package{}}
	for _, name := range public { // each imports only those before it
		before := released.add(t, name, readFile(t, releaseFile(name)))
		for _, change := range unlistedChanges(before, importPublic(t, current, name), changelog) {
			t.Errorf("%s\nThis breaks programs written for the last release. Undo it, or name it with its upgrade step under %q in CHANGELOG.md.", change, unreleased)
		}
	}
}

func TestIncompatibleChangesAreFound(t *testing.T) {
	const release = `package game
		const Limit = 1
		type Board struct{ Pits int }
		func (*Board) Play(pit int)
		func New() *Board`
	for _, c := range []struct {
		name, old, new, changelog, want string
	}{
		{name: "no change"},
		{name: "an addition", old: "Pits int", new: "Pits, Seeds int"},
		{name: "a removed function", old: "func New() *Board", want: "game.New"},
		{name: "a changed method", old: "pit int", new: "pit string", want: "game.Board.Play"},
		{name: "a renamed field", old: "Pits", new: "Holes", want: "game.Board.Pits"},
		{name: "a changed constant", old: "= 1", new: "= 2", want: "game.Limit"},
		{name: "a listed change", old: "pit int", new: "pit string", changelog: "## Unreleased\n### Upgrading\n`game.Board.Play` takes a name."},
		{name: "another name listed", old: "func New() *Board", changelog: "## Unreleased\n`game.NewBoard` is new.", want: "game.New"},
		{name: "listed for an earlier release", old: "func New() *Board", changelog: "## Unreleased\n## 1.0\n`game.New`", want: "game.New"},
	} {
		packages := recordedPackages{loaded: map[string]*types.Package{}}
		before, after := packages.add(t, "game", release), packages.add(t, "game", strings.Replace(release, c.old, c.new, 1))
		var names []string
		for _, change := range unlistedChanges(before, after, c.changelog) {
			name, _, _ := strings.Cut(change, ":")
			names = append(names, name)
		}
		if got := strings.Join(names, " "); got != c.want {
			t.Errorf("%s: found %q, want %q", c.name, got, c.want)
		}
	}
}

const unreleased = "## Unreleased"

// unlistedChanges returns the incompatible changes whose names, such as "mancala.Game.Play",
// are not in the Unreleased section of a changelog.
func unlistedChanges(before, after *types.Package, changelog string) (unlisted []string) {
	_, section, _ := strings.Cut(changelog, unreleased)
	section, _, _ = strings.Cut(section, "\n## ")
	listed := regexp.MustCompile(`\w+(\.\w+)+`).FindAllString(section, -1)
	for _, change := range apidiff.Changes(before, after).Changes {
		// A message starts with the name, as in "(*Game).Play: removed" or "Result.Exact, method set of Result: removed".
		subject, what, _ := strings.Cut(change.Message, ": ")
		subject, _, _ = strings.Cut(subject, ",")
		name := before.Name() + "." + strings.NewReplacer("(", "", "*", "", ")", "").Replace(subject)
		if !change.Compatible && !slices.Contains(listed, name) {
			unlisted = append(unlisted, name+": "+what)
		}
	}
	return unlisted
}

// compiledPackages imports the packages of a checkout as the compiler wrote them.
func compiledPackages(checkout string) types.Importer {
	return importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		list := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path)
		list.Dir = checkout
		export, err := list.Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(export)))
	})
}

func importPublic(t *testing.T, from types.Importer, name string) *types.Package {
	p, err := from.Import(module + name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// recordedPackages imports the packages that were added as declarations, and others from the compiler.
type recordedPackages struct {
	others types.Importer
	loaded map[string]*types.Package
}

func (r recordedPackages) Import(path string) (*types.Package, error) {
	if p, found := r.loaded[path]; found {
		return p, nil
	}
	return r.others.Import(path)
}

func (r recordedPackages) add(t *testing.T, name, declarations string) *types.Package {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, releaseFile(name), declarations, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	config := types.Config{Importer: r, IgnoreFuncBodies: true}
	p, err := config.Check(module+name, files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	r.loaded[p.Path()] = p
	return p
}

// recordAPI writes Go declarations, which unlike the compiler's export data can be read in a
// diff, and by any later version of Go.
func recordAPI(t *testing.T, release types.Importer) {
	for _, name := range public {
		if err := os.WriteFile(releaseFile(name), []byte(declarationsOf(importPublic(t, release, name))), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func declarationsOf(p *types.Package) string {
	var imports, lines []string
	qualify := func(other *types.Package) string {
		if other == p {
			return ""
		}
		imports = append(imports, fmt.Sprintf("import %q", other.Path()))
		return other.Name()
	}
	for _, name := range p.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := p.Scope().Lookup(name).(type) {
		case *types.Const:
			typeName := types.TypeString(object.Type(), qualify)
			if strings.HasPrefix(typeName, "untyped ") {
				typeName = ""
			}
			lines = append(lines, fmt.Sprintf("const %s = %s", strings.TrimSpace(name+" "+typeName), object.Val().ExactString()))
		case *types.TypeName:
			lines = append(lines, typeDeclarations(object, qualify)...)
		default:
			lines = append(lines, types.ObjectString(object, qualify))
		}
	}
	slices.Sort(imports)
	head := []string{"// The public API of the last release. Written by: go test . -record-release DIR", "package " + p.Name()}
	text := strings.Join(slices.Concat(head, slices.Compact(imports), lines), "\n") + "\n"
	return regexp.MustCompile(`#rv\d+ `).ReplaceAllString(text, "") // the compiler's names for unnamed results
}

// typeDeclarations declares a type with its exported fields and methods.
func typeDeclarations(object *types.TypeName, qualify types.Qualifier) (lines []string) {
	if fields, isStruct := object.Type().Underlying().(*types.Struct); isStruct {
		lines = append(lines, "type "+object.Name()+" struct {")
		for field := range fields.Fields() {
			if field.Exported() && field.Embedded() {
				lines = append(lines, "\t"+types.TypeString(field.Type(), qualify))
			} else if field.Exported() {
				lines = append(lines, "\t"+field.Name()+" "+types.TypeString(field.Type(), qualify))
			}
		}
		if !types.Comparable(fields) {
			lines = append(lines, "\t_ func() // not comparable")
		}
		lines = append(lines, "}")
	} else {
		lines = append(lines, types.ObjectString(object, qualify))
	}
	if named, isNamed := object.Type().(*types.Named); isNamed {
		for method := range named.Methods() {
			if method.Exported() {
				receiver, signature := types.TypeString(method.Signature().Recv().Type(), qualify), types.TypeString(method.Type(), qualify)
				lines = append(lines, fmt.Sprintf("func (%s) %s%s", receiver, method.Name(), strings.TrimPrefix(signature, "func")))
			}
		}
	}
	return lines
}

func readFile(t *testing.T, name string) string {
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
