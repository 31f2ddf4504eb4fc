package roster

import (
	"maps"
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// maxHeaderRow is how many rows are searched for the header.
const maxHeaderRow = 20

// header is a row that names columns.
type header struct {
	row      int // an index of the rows
	meanings []meaning
	known    int // how many of them are not unknown
}

func (h header) namesPlayers() bool {
	return slices.ContainsFunc(h.meanings, func(m meaning) bool { return m.field >= fullName && m.field <= surname })
}

// findHeader returns the row that names the most columns. Of two that name as many it takes the
// first, unless that is a single cell, such as the title "Players".
func findHeader(rows []row) (best header) {
	for i, r := range rows {
		h := header{row: i}
		for _, cell := range r.cells {
			m := meaningOf(cell)
			if h.meanings = append(h.meanings, m); m.field != unknown {
				h.known++
			}
		}
		// Below the first row, one word such as "Elo" or "Cat" is more likely somebody's name.
		if !h.namesPlayers() && h.known == 1 && (i > 0 || len(r.filled()) == 1) {
			continue
		}
		followsTitle := h.known == best.known && i == best.row+1 && len(rows[best.row].filled()) == 1
		if h.known > best.known || followsTitle {
			best = h
		}
	}
	return best
}

// table returns the rows under the header. Those above it are titles.
func (h header) table(rows []row) (table, error) {
	names := rows[h.row]
	if !h.namesPlayers() {
		return table{}, names.refuse("players-no-name-column", names.String())
	}
	columns, err := h.columns(names)
	if err != nil {
		return table{}, err
	}
	t := table{rows: withoutTotal(withoutRepeats(names, rows[h.row+1:])), columns: columns}
	t.sexHeader = strings.Join(words(t.text(names, sex)), " ")
	for _, r := range t.rows {
		if len(r.cells) > len(names.cells) && strings.Join(r.cells[len(names.cells):], "") != "" {
			return table{}, r.refuse("players-extra-cell", r.String())
		}
	}
	for _, r := range rows[:h.row] {
		if entrant, err := t.entrant(r, t.sexReader()); err == nil && (entrant.Rating > 0 || entrant.Sex != "") && len(r.filled()) >= h.known {
			return table{}, r.refuse("players-above-header", r.String())
		}
	}
	if last := len(t.rows) - 1; last > 0 && t.rows[last].afterGap && isLoneCell(t.rows[last], t.rows[:last]) {
		return table{}, t.rows[last].refuse("players-title", t.rows[last].String())
	}
	return t, nil
}

// isLoneCell reports whether a row has one cell where all the others have more.
func isLoneCell(r row, others []row) bool {
	single := func(r row) bool { return len(r.filled()) == 1 }
	return single(r) && !slices.ContainsFunc(others, single)
}

// columns chooses the columns to read for each field.
func (h header) columns(names row) (map[field][]int, error) {
	columns := map[field][]int{}
	for i, m := range h.meanings {
		switch chosen := columns[m.field]; {
		case m.field == unknown:
		case chosen == nil || m.rank < h.meanings[chosen[0]].rank:
			columns[m.field] = []int{i}
		case m.rank == h.meanings[chosen[0]].rank:
			columns[m.field] = append(chosen, i)
		}
	}
	for _, f := range slices.Sorted(maps.Keys(columns)) {
		if chosen := columns[f]; len(chosen) > 1 && f != surname { // Spanish names have two
			return nil, i18n.NewError("players-column-twice", i18n.Values{
				"line": names.line, "text": i18n.Quote(names.cells[chosen[0]]), "other": i18n.Quote(names.cells[chosen[1]]),
			})
		}
	}
	// Beside one part of a name, "Name" is the other part.
	if full := columns[fullName]; full != nil {
		switch hasGiven, hasSurname := columns[givenName] != nil, columns[surname] != nil; {
		case hasGiven && hasSurname:
			delete(columns, fullName)
		case len(words(names.cells[full[0]])) > 1 && !slices.ContainsFunc(words(names.cells[full[0]]), isPerson):
		case hasGiven:
			columns[surname] = full
			delete(columns, fullName)
		case hasSurname:
			columns[givenName] = full
			delete(columns, fullName)
		}
	}
	return columns, nil
}

func isPerson(word string) bool { return meanings()[word] == meaning{fullName, 1} }
