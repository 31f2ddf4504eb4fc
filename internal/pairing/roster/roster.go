// Package roster reads a list of players that was typed, or pasted from or saved by a spreadsheet.
// docs/reference/events.md describes the forms that it takes.
package roster

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sower/sower/internal/pairing"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/internal/text/lines"
)

// MaxBytes is the size of the largest list.
const MaxBytes = 4 << 20

// ErrWorkbook refuses a spreadsheet's own file.
var ErrWorkbook = i18n.NewError("players-workbook", nil)

// IsWorkbook reports whether a file begins as .xlsx, .ods and .xls files do. A caller that decodes
// bytes asks first, since decoding one would fail with advice about encodings.
func IsWorkbook(start string) bool {
	return strings.HasPrefix(start, "PK\x03\x04") || strings.HasPrefix(start, "\xd0\xcf\x11\xe0")
}

// Read returns the players of a list, in its order. There is at least one.
func Read(text string) ([]pairing.Entrant, error) {
	switch {
	case IsWorkbook(text):
		return nil, ErrWorkbook
	case len(text) > MaxBytes:
		return nil, errLimits()
	case !utf8.ValidString(text) || strings.ContainsAny(text, "\x00\ufffd"):
		return nil, lines.ErrEncoding
	}
	list, err := findTable(text)
	if err != nil {
		return nil, err
	}
	return list.entrants()
}

func errLimits() error {
	return i18n.NewError("players-limits", i18n.Values{"players": pairing.MaxPlayers, "size": MaxBytes >> 20, "columns": maxColumns})
}

// table is the rows of the players, and what their columns hold.
type table struct {
	rows    []row
	columns map[field][]int
	// sexHeader is the folded header of that column, whose language tells what M and G stand for.
	sexHeader string
}

func (t table) text(r row, fields ...field) string {
	var parts []string
	for _, f := range fields {
		for _, column := range t.columns[f] {
			if text := r.cell(column); text != "" {
				parts = append(parts, text)
			}
		}
	}
	return strings.Join(parts, " ")
}

func (t table) entrants() ([]pairing.Entrant, error) {
	var entrants []pairing.Entrant
	sexes, seen := t.sexReader(), map[pairing.Entrant]int{}
	for _, r := range t.rows {
		entrant, err := t.entrant(r, sexes)
		if err != nil {
			return nil, err
		}
		if entrant == (pairing.Entrant{}) { // a row that is only numbered
			continue
		}
		key := entrant
		key.Name, key.Club, key.Group = strings.ToLower(key.Name), strings.ToLower(key.Club), strings.ToLower(key.Group)
		if other, twice := seen[key]; twice {
			return nil, i18n.NewError("players-twice", i18n.Values{"line": r.line, "other": other, "text": i18n.Quote(entrant.Name)})
		}
		if seen[key] = r.line; len(entrants) == pairing.MaxPlayers {
			return nil, errLimits()
		}
		entrants = append(entrants, entrant)
	}
	if len(entrants) == 0 {
		return nil, i18n.NewError("players-none", nil)
	}
	return entrants, nil
}

func (t table) entrant(r row, sexes sexReader) (entrant pairing.Entrant, err error) {
	entrant.Name = cmp.Or(t.text(r, fullName), t.text(r, givenName, middleName, surname))
	entrant.Club, entrant.Group = t.text(r, club), t.text(r, group)
	var ok bool
	if entrant.Rating, ok = parseRating(t.text(r, rating)); !ok {
		return entrant, r.refuse("players-rating", t.text(r, rating))
	}
	if entrant.Sex, ok = sexes.read(t.text(r, sex)); !ok {
		return entrant, r.refuse("players-sex", t.text(r, sex))
	}
	if entrant != (pairing.Entrant{}) && !strings.ContainsFunc(entrant.Name, unicode.IsLetter) {
		return entrant, r.refuse("players-no-name", r.String())
	}
	if holdsColumns(entrant.Name) {
		return entrant, r.refuse("players-separator", entrant.Name)
	}
	for _, text := range []string{entrant.Name, entrant.Club, entrant.Group} {
		if utf8.RuneCountInString(text) > pairing.MaxNameLength {
			return entrant, i18n.NewError("players-long", i18n.Values{"line": r.line, "text": i18n.Quote(text), "max": pairing.MaxNameLength})
		}
	}
	return entrant, nil
}

// holdsColumns reports whether a name is really a row that has another separator than the rest.
func holdsColumns(name string) bool {
	return strings.ContainsAny(name, ";|") || slices.ContainsFunc(strings.Split(name, ",")[1:], func(part string) bool {
		return isDigits(strings.TrimSpace(part))
	})
}
