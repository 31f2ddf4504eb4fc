package spreadsheet

import (
	"encoding/csv"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestOnlyTextThatCouldBeAFormulaChanges(t *testing.T) {
	got := Row(-5, -1.5, "Ama-Kofi; a=b", "", "=1+1", " -x", "x;=1+1;@y", "x; \"+1", "x\t=1\n＝2")
	want := []string{"-5", "-1.5", "Ama-Kofi; a=b", "", "'=1+1", "' -x", "x;'=1+1;'@y", "x;' \"+1", "x\t'=1\n'＝2"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoCellIsAFormulaWhereverTheLineIsSplit(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(1, 1)), []rune("a=+-@;,\t\r\n\"' ")
	for range 5000 {
		text := make([]rune, random.IntN(8))
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		var file strings.Builder
		if err := csv.NewWriter(&file).WriteAll([][]string{Row(1, string(text), string(text))}); err != nil {
			t.Fatal(err)
		}
		cells, err := csv.NewReader(strings.NewReader(file.String())).Read()
		if err != nil {
			t.Fatal(err)
		}
		for _, breaks := range []string{";\r\n", "\t\r\n", ";\t\r\n"} {
			cells = append(cells, strings.FieldsFunc(file.String(), func(c rune) bool { return strings.ContainsRune(breaks, c) })...)
		}
		for _, cell := range cells {
			if strings.IndexAny(strings.TrimLeft(cell, "\" \t\r\n"), "=+-@") == 0 {
				t.Fatalf("%q gives the cell %q", file.String(), cell)
			}
		}
	}
}
