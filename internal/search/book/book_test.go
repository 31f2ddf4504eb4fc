package book_test

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/internal/search/shipped"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEachBuiltInBookHasItsStart(t *testing.T) {
	// These are the published values of Kalah, and those of docs/reference/solving.md.
	values := map[string]int{"kalah": 8, "kalah:seeds=5": 10, "kalah:capture=always": 10, "kalah:seeds=5,capture=always": 12, "awari": 8, "awele:seeds=3": -8, "congkak": 98, "pallanguzhi": 2}
	files, err := fs.ReadDir(shipped.Files(), book.Format.Kind)
	if check(t, err); len(files) != len(book.Starts("")) {
		t.Errorf("%d files for %d starts", len(files), len(book.Starts("")))
	}
	for _, rules := range book.Starts("") {
		b, err := new(book.Cache).Open(rules)
		check(t, err)
		value, line := b.Line(mancala.NewGame(rules))
		if want, known := values[rules.String()]; len(line) == 0 || known && value != want {
			t.Errorf("%s is worth %d, by %v", rules, value, line)
		}
	}
}

func TestAnEntryServesEitherSideWithAnyStores(t *testing.T) {
	rules := testkit.Rules(t, "kalah:majority=yes")
	b := new(book.Cache).For(rules)
	south, _ := b.Find(rules.Start())
	north, found := b.Find(testkit.Game(t, "kalah", "4-4-4-4-4-4-4-4-4-4-4-4-5-2-N").Position())
	if !found || north.Value != south.Value-3 || north.Move != mancala.NewMove(mancala.North, south.Move.Pit()) {
		t.Errorf("South has %+v, and North %+v", south, north)
	}
}

func TestAKeptBookOpensAndIsWrittenTheSame(t *testing.T) {
	rules := testkit.Rules(t, "kalah:seeds=1")
	kept, err := os.ReadFile("testdata/v1/kalah.book")
	check(t, err)
	b, err := book.ReadFile(rules, "testdata/v1/kalah.book")
	check(t, err)
	if e, _ := b.Find(rules.Start()); b.Len() != 80 || e.Value != 2 || !bytes.Equal(book.Encode(rules, maps.Collect(b.All())), kept) {
		t.Errorf("%d positions, and the start has %+v", b.Len(), e)
	}
}

func TestADamagedBookIsReportedOnceAndTheBuiltInOneServes(t *testing.T) {
	rules := testkit.Rules(t, "kalah:seeds=1")
	sound, err := os.ReadFile("testdata/v1/kalah.book")
	check(t, err)
	flipped := bytes.Clone(sound)
	flipped[len(flipped)-1]++
	for name, c := range map[string]struct {
		content []byte
		code    string
	}{
		"a wrong value": {flipped, "book-damaged"},
		"cut short":     {sound[:len(sound)-14], "book-damaged"},
		"empty":         {nil, "book-damaged"},
		"other rules":   {book.Encode(testkit.Rules(t, "awari"), nil), "book-damaged"},
		"newer":         {bytes.Replace(sound, []byte("book 1"), []byte("book 2"), 1), "book-newer"},
	} {
		var warnings []error
		cache := &book.Cache{Data: t.TempDir(), Warn: func(err error) { warnings = append(warnings, err) }}
		path := book.Format.Path(cache.Data, rules)
		check(t, errors.Join(os.Mkdir(filepath.Dir(path), 0o700), os.WriteFile(path, c.content, 0o600)))
		cache.For(rules)
		e, found := cache.For(rules).Find(rules.Start())
		if coded, ok := errors.AsType[i18n.Coded](errors.Join(warnings...)); !found || e.Value != 2 || len(warnings) != 1 || !ok || coded.Code() != c.code {
			t.Errorf("%s: the start has %+v, after %v", name, e, warnings)
		}
	}
}

func FuzzDecode(f *testing.F) {
	rules := testkit.Rules(f, "kalah:seeds=1")
	body, err := book.Format.BuiltIn(rules)
	check(f, err)
	f.Add(body[:len(rules.String())+1+3*14])
	f.Fuzz(func(t *testing.T, body []byte) {
		b, _ := book.Decode(rules, body)
		for position, e := range b.All() {
			if again, found := b.Find(position); book.Key(position) != "" && (!found || again != e) {
				t.Errorf("%s is listed with %+v, and found with %+v", position, e, again)
			}
			b.Line(testkit.GameFrom(t, rules, position))
		}
	})
}

func TestNoBookAnswersForClosedPitsOrFourRows(t *testing.T) {
	rules := testkit.Rules(t, "congkak:pits=2")
	open, closed := testkit.Game(t, rules.String(), "0-1-1-1-0-0-S").Position(), testkit.Game(t, rules.String(), "C-1-1-1-0-0-S").Position()
	b := book.New(rules, map[mancala.Position]book.Entry{open: {Move: mancala.NewMove(mancala.South, 1)}})
	if e, found := b.Find(closed); found {
		t.Errorf("%s has %+v", closed, e)
	}
	if bao := testkit.Rules(t, "bao"); book.Suits(bao) || book.RulesOf(bao) != bao || new(book.Cache).For(bao) != nil {
		t.Error("Bao has a book")
	}
}
