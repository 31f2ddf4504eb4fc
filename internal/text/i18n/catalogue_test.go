package i18n_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sower/sower/internal/text/i18n"
)

var placeholder = regexp.MustCompile(`\{\w+\}`)

func placeholders(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))))
}

func TestEveryLanguageHasTheSameStrings(t *testing.T) {
	for _, lang := range i18n.Languages() {
		english := i18n.English.Messages()
		for key, text := range i18n.English.Messages() {
			// Russian has a third form, and its first serves 21 as well as 1.
			if stem, plural := strings.CutSuffix(key, ".other"); plural && lang == i18n.Russian {
				english[stem+".few"] = text
				if strings.Contains(text, "{count}") {
					english[stem+".one"] += "{count}"
				}
			}
		}
		texts := lang.Messages()
		for key, original := range english {
			if strings.TrimSpace(texts[key]) == "" {
				t.Errorf("%s lacks %s", lang, key)
			} else if got, want := placeholders(texts[key]), placeholders(original); !slices.Equal(got, want) {
				t.Errorf("%s has the placeholders %v in %s, but English has %v", lang, got, key, want)
			}
		}
		for key := range texts {
			if _, ok := english[key]; !ok {
				t.Errorf("%s has %s, which English lacks", lang, key)
			}
		}
	}
}

func TestPluralsComeInPairs(t *testing.T) {
	texts := i18n.English.Messages()
	for key := range texts {
		for form, twin := range map[string]string{".one": ".other", ".other": ".one"} {
			if stem, ok := strings.CutSuffix(key, form); ok && texts[stem+twin] == "" {
				t.Errorf("%s has no %s", key, stem+twin)
			}
		}
	}
}

func TestKeysInTheSourceExist(t *testing.T) {
	texts := i18n.English.Messages()
	files, found := token.NewFileSet(), 0
	err := filepath.WalkDir("../../..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".git"):
			return filepath.SkipDir
		case filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if key, ok := literalKey(node); ok {
				found++
				if texts[key] == "" {
					t.Errorf("%s: the catalogue lacks %s", files.Position(node.Pos()), key)
				}
			}
		}
		return nil
	})
	if err != nil || found == 0 {
		t.Fatalf("found %d keys in the source: %v", found, err)
	}
}

// keyForms says how each function that takes a key looks it up.
var keyForms = map[string]string{"Text": "%", "Count": "%.other", "NewError": "error.%"}

// literalKey returns the key that a call such as lang.Text("side.south") needs.
func literalKey(node ast.Node) (string, bool) {
	call, ok := node.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 {
		return "", false
	}
	function, isSelector := call.Fun.(*ast.SelectorExpr)
	literal, isLiteral := call.Args[0].(*ast.BasicLit)
	if !isSelector || !isLiteral || literal.Kind != token.STRING {
		return "", false
	}
	if receiver, ok := function.X.(*ast.Ident); ok && slices.Contains([]string{"strings", "bytes", "chromedp"}, receiver.Name) {
		return "", false
	}
	form, takesKey := keyForms[function.Sel.Name]
	key, err := strconv.Unquote(literal.Value)
	return strings.Replace(form, "%", key, 1), takesKey && err == nil
}
