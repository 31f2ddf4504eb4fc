package sower_test

import (
	"errors"
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	// The imports let "go test" see when these packages have changed.
	_ "github.com/sower/sower/engine"
	_ "github.com/sower/sower/mancala"
	_ "github.com/sower/sower/record"
	_ "github.com/sower/sower/solve"
)

const apiFile = "testdata/api.txt"

var updateAPI = flag.Bool("update-api", false, "add new exports to "+apiFile)

func TestPublicAPILasts(t *testing.T) {
	data, err := os.ReadFile(apiFile)
	if err != nil && (!*updateAPI || !errors.Is(err, fs.ErrNotExist)) {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(data), func(c rune) bool { return c == '\n' })
	var exported []string
	for _, name := range public {
		exported = append(exported, apiOf(load(t, name))...)
	}
	for _, line := range promised {
		if !slices.Contains(exported, line) {
			t.Errorf("promised, but removed or changed: %s", line)
		}
	}
	if *updateAPI && !t.Failed() {
		slices.Sort(exported)
		if err := os.WriteFile(apiFile, []byte(strings.Join(exported, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, line := range exported {
		if !slices.Contains(promised, line) {
			t.Errorf("not yet promised: %s\nunexport it, or run: go test . -update-api", line)
		}
	}
}

// load reads a package's types as the compiler wrote them.
func load(t *testing.T, name string) *types.Package {
	loaded, err := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		export, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path).Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(export)))
	}).Import(module + name)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

// apiOf returns a line for each thing that another program can rely on.
func apiOf(p *types.Package) (lines []string) {
	for _, name := range p.Scope().Names() {
		object := p.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		var facts []string
		switch object := object.(type) {
		case *types.Const:
			facts = []string{fmt.Sprintf(" const %s = %s", spell(object.Type()), object.Val().ExactString())}
		case *types.Var:
			facts = []string{" var " + spell(object.Type())}
		case *types.TypeName:
			facts = factsOfType(object.Type())
		default:
			facts = []string{" " + spell(object.Type())}
		}
		for _, fact := range facts {
			lines = append(lines, p.Name()+"."+name+fact)
		}
	}
	return lines
}

func factsOfType(t types.Type) (facts []string) {
	values, pointers := types.NewMethodSet(t), types.NewMethodSet(types.NewPointer(t))
	if fields, ok := t.Underlying().(*types.Struct); ok {
		facts = append(facts, " type struct")
		if types.Comparable(t) && (values.Len() > 0 || pointers.Len() == 0) { // of the others, programs hold only pointers
			facts = append(facts, " is comparable")
		}
		for field := range fields.Fields() {
			if field.Exported() && field.Embedded() {
				facts = append(facts, " embeds "+spell(field.Type()))
			} else if field.Exported() {
				facts = append(facts, "."+field.Name()+" field "+spell(field.Type()))
			}
		}
	} else {
		facts = append(facts, " type "+spell(t.Underlying()))
	}
	for method := range pointers.Methods() {
		if !method.Obj().Exported() {
			continue
		}
		kind := " method "
		if values.Lookup(nil, method.Obj().Name()) == nil {
			kind = " pointer method "
		}
		facts = append(facts, "."+method.Obj().Name()+kind+spell(method.Type()))
	}
	return facts
}

// spell writes a type without the names of parameters, which may change.
func spell(t types.Type) string {
	if f, ok := t.(*types.Signature); ok && f.TypeParams() == nil {
		t = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
	}
	return types.TypeString(t, func(p *types.Package) string { return strings.TrimPrefix(p.Path(), module) })
}

func unnamed(parameters *types.Tuple) *types.Tuple {
	var all []*types.Var
	for parameter := range parameters.Variables() {
		all = append(all, types.NewParam(token.NoPos, nil, "", parameter.Type()))
	}
	return types.NewTuple(all...)
}
