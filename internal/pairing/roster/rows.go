package roster

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
)

const (
	maxColumns   = 1024
	maxLineBytes = 64 << 10
	// maxTitles is how many lone cells above a list of lone cells can be titles.
	maxTitles = 3
	// maxRows leaves room for titles, repeated headers and rows that are only numbered.
	maxRows = 2 * pairing.MaxPlayers
)

// row is a row that is not empty.
type row struct {
	line     int
	cells    []string // cleaned
	afterGap bool     // an empty row comes before it
	tight    bool     // a cell follows its separator with no space between, as a spreadsheet writes
}

func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

func (r row) String() string { return strings.Join(r.filled(), ", ") }

func (r row) refuse(code, text string) error {
	return i18n.NewError(code, i18n.Values{"line": r.line, "text": i18n.Quote(text)})
}

// findTable splits a text at the separator with which it has the best header, or else at the
// usual one.
func findTable(text string) (table, error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
	text = withoutColours(text)
	for line := range strings.Lines(text) {
		if len(line) > maxLineBytes {
			return table{}, errLimits()
		}
	}
	separators := []rune{'\t', ';', ','}
	first, _, _ := strings.Cut(text, "\n")
	if named, ok := strings.CutPrefix(strings.ToLower(strings.Trim(first, `" `)), "sep="); ok && named != "" && named[0] < 0x80 {
		separators, text = []rune{rune(named[0])}, text[len(first):]
	}
	best, separator := header{}, usualSeparator(text, separators)
	for _, candidate := range append([]rune{separator}, separators...) {
		top, _ := readRows(text, candidate, maxHeaderRow) // reading the whole text reports the fault
		if found := findHeader(top); found.known > best.known {
			best, separator = found, candidate
		}
	}
	rows, err := readRows(text, separator, maxRows+1)
	switch {
	case err != nil:
		return table{}, err
	case len(rows) > maxRows:
		return table{}, errLimits()
	case best.known == 0:
		return inferTable(rows, separator, false)
	case len(rows[best.row].cells) == 1 && best.namesPlayers():
		// With one column, only their number and a gap tell titles from names that were sorted above the header.
		if best.row > maxTitles || best.row > 1 && !rows[best.row].afterGap {
			return table{}, rows[0].refuse("players-above-header", rows[0].String())
		}
		return inferTable(withoutRepeats(rows[best.row], rows[best.row+1:]), separator, true)
	}
	return best.table(rows)
}

// withoutColours drops the colour codes of text that was copied from a terminal.
func withoutColours(text string) string {
	parts := strings.Split(text, "\x1b[")
	for i := 1; i < len(parts); i++ {
		parts[i] = strings.TrimPrefix(strings.TrimLeft(parts[i], "0123456789;"), "m")
	}
	return strings.Join(parts, "")
}

// usualSeparator returns the first separator that the text has. The comma comes last, since names
// have commas too.
func usualSeparator(text string, separators []rune) rune {
	for _, separator := range separators {
		for line := range strings.Lines(text) {
			if strings.ContainsRune(strings.TrimSpace(line), separator) {
				return separator
			}
		}
	}
	return separators[len(separators)-1]
}

// readRows returns up to limit rows. With an error, it returns those before the fault.
func readRows(text string, separator rune, limit int) ([]row, error) {
	rows, err := readCSV(text, separator, limit, false)
	if errors.Is(err, csv.ErrBareQuote) { // a nickname, as in Kofi "KK" Mensah
		rows, err = readCSV(text, separator, limit, true)
	}
	if fault, ok := errors.AsType[*csv.ParseError](err); ok {
		err = errQuote(fault.StartLine)
	}
	return rows, err
}

func errQuote(line int) error { return i18n.NewError("players-quote", i18n.Values{"line": line}) }

func readCSV(text string, separator rune, limit int, lazyQuotes bool) (rows []row, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, lazyQuotes
	reader.TrimLeadingSpace = separator != '\t' // or it would drop empty cells
	for next := 1; len(rows) < limit; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return rows, err
		}
		r := row{cells: cells}
		r.line, _ = reader.FieldPos(0)
		if len(cells) > 1 {
			_, first := reader.FieldPos(0)
			_, second := reader.FieldPos(1)
			r.tight = second == first+len(cells[0])+1
		}
		breaks := 0
		for i, cell := range cells {
			if breaks += strings.Count(cell, "\n"); breaks > 0 && lazyQuotes { // a quote that is never closed
				return rows, errQuote(r.line)
			}
			if separator != '\t' && strings.Contains(strings.TrimSpace(cell), "\t") {
				return rows, r.refuse("players-separator", cell)
			}
			cells[i] = pairing.CleanText(cell)
		}
		if filled := r.filled(); len(filled) == 0 || strings.HasPrefix(filled[0], "# ") && len(rows) == 0 {
			continue
		}
		if len(cells) > maxColumns {
			return rows, errLimits()
		}
		r.afterGap, next = r.line > next, r.line+breaks+1
		rows = append(rows, r)
	}
	return rows, nil
}

// withoutRepeats drops the header where it comes again, as at the top of each page.
func withoutRepeats(header row, rows []row) []row {
	return slices.DeleteFunc(rows, func(r row) bool { return slices.Equal(r.cells, header.cells) })
}

func withoutTotal(rows []row) []row {
	if last := len(rows) - 1; last >= 0 && isTotal(rows[last].filled()[0]) {
		return rows[:last]
	}
	return rows
}
