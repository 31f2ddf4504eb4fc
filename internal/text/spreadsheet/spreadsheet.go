// Package spreadsheet prepares CSV rows so that a spreadsheet never runs their text as a formula.
// Every CSV file that Sower writes takes its rows from [Row].
package spreadsheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unicode"
)

const (
	// cellBreaks may start a new cell in the middle of a text. In many languages a spreadsheet splits
	// lines at semicolons or tabs instead of commas. The quotation marks around a text are then in the
	// middle of a cell, where they protect neither those characters nor line breaks.
	cellBreaks = ";\t\r\n"
	// formulaStarts includes the full-width forms, which East Asian spreadsheets accept too.
	formulaStarts = "=+-@＝＋－＠"
)

// Row formats values as the cells of a row, for encoding/csv. Numbers stay numbers. In any other
// value, an apostrophe is inserted wherever a cell could begin with a formula.
func Row(values ...any) []string {
	cells := make([]string, len(values))
	for i, value := range values {
		cells[i] = fmt.Sprint(value)
		if v := reflect.ValueOf(value); !v.CanInt() && !v.CanUint() && !v.CanFloat() {
			cells[i] = protect(cells[i])
		}
	}
	return cells
}

// Begin writes the first rows of a file, after a byte-order mark, without which Excel does not read UTF-8.
func Begin(w io.Writer, rows ...[]any) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	return Append(w, rows...)
}

// Append writes more rows.
func Append(w io.Writer, rows ...[]any) error {
	cells := make([][]string, len(rows))
	for i, row := range rows {
		cells[i] = Row(row...)
	}
	return csv.NewWriter(w).WriteAll(cells)
}

func protect(text string) string {
	var safe strings.Builder
	for text != "" {
		end := len(text)
		if i := strings.IndexAny(text, cellBreaks); i >= 0 {
			end = i + 1
		}
		if strings.IndexAny(strings.TrimLeftFunc(text[:end], isSkipped), formulaStarts) == 0 {
			safe.WriteByte('\'')
		}
		safe.WriteString(text[:end])
		text = text[end:]
	}
	return safe.String()
}

// isSkipped reports whether a spreadsheet may drop a character from the start of a cell.
func isSkipped(c rune) bool { return c == '"' || unicode.IsSpace(c) || !unicode.IsGraphic(c) }
