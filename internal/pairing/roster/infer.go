package roster

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

// inferTable tells the columns of a list with no header from what they hold. A list that is known
// to begin with names has had a header of one cell.
func inferTable(rows []row, separator rune, knownNames bool) (table, error) {
	for len(rows) > 0 && len(rows[0].filled()) == 1 && strings.HasSuffix(rows[0].String(), ":") {
		rows = rows[1:]
	}
	if rows = withoutTotal(rows); len(rows) == 0 {
		return table{}, nil
	}
	if !knownNames && beginsWithTitle(rows) {
		return table{}, rows[0].refuse("players-title", rows[0].String())
	}
	if separator == ',' && hasCommasInNames(rows, knownNames) {
		for i, r := range rows {
			rows[i].cells = []string{r.String()}
		}
	}
	t := table{rows: rows, columns: map[field][]int{}}
	width := len(slices.MaxFunc(rows, func(a, b row) int { return len(a.cells) - len(b.cells) }).cells)
	for column := range width {
		values := valuesOf(rows, column)
		if len(values) == 0 || t.columns[fullName] == nil && isNumbering(values) {
			continue
		}
		f := t.inferField(values)
		if f == unknown || t.columns[f] != nil {
			r := rows[slices.IndexFunc(rows, func(r row) bool { return r.cell(column) != "" })]
			return table{}, r.refuse("players-needs-header", r.cell(column))
		}
		t.columns[f] = []int{column}
	}
	if t.columns[fullName] == nil {
		return table{}, rows[0].refuse("players-no-name", rows[0].String())
	}
	dropListMarks(rows, t.columns[fullName][0])
	if r, found := findNumberAfterName(rows, t.columns[fullName][0]); found && !knownNames {
		return table{}, r.refuse("players-needs-header", r.String())
	}
	return t, nil
}

// beginsWithTitle reports whether a few lone cells stand apart from the rest of a list.
func beginsWithTitle(rows []row) bool {
	hasGap := func(r row) bool { return r.afterGap }
	rest := 1 + slices.IndexFunc(rows[1:], hasGap)
	return rest > 0 && rest <= maxTitles && len(rows) > 2*rest && len(rows[0].filled()) == 1 && !slices.ContainsFunc(rows[rest+1:], hasGap)
}

// hasCommasInNames reports whether the rows are names such as "Mensah, Ama" and not columns. With
// no header to say so, most must have one word before the comma, which "Ama Mensah, Accra" has not.
func hasCommasInNames(rows []row, knownNames bool) bool {
	second := valuesOf(rows, 1)
	if len(second) == 0 || every(second, isSexWord) || every(second, isAgeGroup) || every(second, isRating) {
		return false
	}
	oneWord := 0
	for _, r := range rows {
		if len(r.filled()) == 1 {
			continue
		}
		if len(r.cells) > 2 || r.tight && !knownNames || len(words(r.cells[0])) == 0 {
			return false
		}
		if !strings.Contains(withoutListMark(r.cells[0]), " ") {
			oneWord++
		}
	}
	return knownNames || 2*oneWord >= len(second)
}

func valuesOf(rows []row, column int) (values []string) {
	for _, r := range rows {
		if value := r.cell(column); value != "" {
			values = append(values, value)
		}
	}
	return values
}

func every(values []string, test func(string) bool) bool {
	return !slices.ContainsFunc(values, func(value string) bool { return !test(value) })
}

// isNumbering reports whether a column only counts the rows, in any order and perhaps with gaps.
func isNumbering(values []string) bool {
	return every(values, func(value string) bool {
		number, err := strconv.Atoi(strings.TrimRight(strings.TrimSuffix(value, ".0"), ".)"))
		return err == nil && number < leastRating+len(values)
	})
}

// leastRating is the lowest number that is taken for a rating with no header to say so.
const leastRating = 100

func (t table) inferField(values []string) field {
	switch {
	case every(values, isRating):
		return ratingUnlessAge(values)
	case every(values, isSexWord):
		return sex
	case every(values, isAgeGroup):
		return group
	case t.columns[fullName] == nil:
		return fullName
	}
	return unknown // a second column of words may be surnames, clubs or remarks
}

// ratingUnlessAge returns unknown for numbers that could be ages, classes or years of birth.
func ratingUnlessAge(values []string) field {
	const firstYear, lastYear = 1930, 2040
	allYears := true
	for _, value := range values {
		number, _ := parseRating(value)
		if number > 0 && number < leastRating {
			return unknown
		}
		allYears = allYears && (number == 0 || number >= firstYear && number <= lastYear)
	}
	if allYears && slices.ContainsFunc(values, func(value string) bool { return len(value) == 4 && isDigits(value) }) {
		return unknown
	}
	return rating
}

// isAgeGroup knows such groups as U12, U-12, Sub 12 and "до 12".
func isAgeGroup(value string) bool {
	prefix := strings.TrimRight(value, "0123456789")
	return prefix != value && slices.Contains([]string{"u", "under", "sub", "до"}, strings.TrimRight(i18n.Fold(prefix), " -"))
}

// withoutListMark drops the "1." or the bullet of a typed list.
func withoutListMark(name string) string {
	rest := strings.TrimLeft(name, "0123456789")
	if rest == name {
		return strings.TrimLeft(strings.TrimPrefix(name, "* "), "-–—• ")
	}
	if marked := strings.TrimLeft(rest, ".)-– "); marked != rest {
		return marked
	}
	return name
}

// dropListMarks drops the marks if most rows have one.
func dropListMarks(rows []row, column int) {
	marked := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return withoutListMark(r.cell(column)) == r.cell(column) })
	if 2*len(marked) < len(rows) {
		return
	}
	for _, r := range marked {
		r.cells[column] = withoutListMark(r.cells[column])
	}
}

// findNumberAfterName finds a row such as "Ama Mensah 1500" or "Spring Cup 2027". In a list that
// also has small numbers, such as "Player 1", they are part of the names.
func findNumberAfterName(rows []row, column int) (first row, found bool) {
	for _, r := range rows {
		name := r.cell(column)
		number, err := strconv.Atoi(strings.Trim(name[strings.LastIndex(name, " ")+1:], "()"))
		if err == nil && number > 0 && number < leastRating {
			return row{}, false
		}
		if err == nil && number >= leastRating && !found {
			first, found = r, true
		}
	}
	return first, found
}
