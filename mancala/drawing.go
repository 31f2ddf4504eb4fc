package mancala

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sower/sower/internal/text/i18n"
)

// drawing is a board as it is seen, each row from left to right.
type drawing struct {
	top, bottom []int
	left, right int
}

// readDrawing reads a board with a store on each side, whatever its brackets and borders.
// If the text is known to be a picture, its stores need not be set apart from its pits.
func readDrawing(text string, cell *regexp.Regexp, pits int, known bool) (counts []int, turn Side, ok bool) {
	var all, withoutWords []drawnLine
	for line := range strings.SplitSeq(text, "\n") {
		if drawn := newDrawnLine(line, cell); len(drawn.counts) > 0 {
			if all = append(all, drawn); !wordPattern.MatchString(line) {
				withoutWords = append(withoutWords, drawn)
			}
		}
	}
	if slices.ContainsFunc(all, drawnLine.hasMinusSign) {
		return nil, South, false
	}
	// Lines that look like a title or like labels are dropped only if no board is found with
	// them.
	for _, lines := range [][]drawnLine{all, withoutWords, withoutLabels(withoutWords, pits)} {
		if seen, ok := findBoard(lines, pits, known); ok {
			return seen.counts(text), turnIn(text), true
		}
	}
	return nil, South, false
}

func findBoard(lines []drawnLine, pits int, known bool) (drawing, bool) {
	has := func(lengths ...int) bool {
		return slices.EqualFunc(lines, lengths, func(line drawnLine, length int) bool { return len(line.counts) == length })
	}
	if len(lines) < 2 {
		return drawing{}, false
	}
	first, second, last := lines[0], lines[1], lines[len(lines)-1]
	switch {
	case has(pits, 2, pits) && (pits != 2 || known || second.opensWithStore(first)):
		return drawing{first.counts, last.counts, second.counts[0], second.counts[1]}, true
	case has(pits+1, pits+1) && (known || first.opensWithStore(last) && last.closesWithStore(first)):
		return drawing{first.counts[1:], last.counts[:pits], first.counts[0], last.counts[pits]}, true
	case has(pits+2, pits) && (known || first.opensWithStore(last) && first.closesWithStore(last)):
		return drawing{first.counts[1 : pits+1], last.counts, first.counts[0], first.counts[pits+1]}, true
	case has(pits, pits+2) && (known || last.opensWithStore(first) && last.closesWithStore(first)):
		return drawing{first.counts, last.counts[1 : pits+1], last.counts[0], last.counts[pits+1]}, true
	case has(slices.Concat([]int{1}, slices.Repeat([]int{2}, pits), []int{1})...):
		// Upright, as on a phone: South's pits run down the left, to its store.
		upright := drawing{left: first.counts[0], right: last.counts[0]}
		for _, line := range lines[1 : pits+1] {
			upright.bottom, upright.top = append(upright.bottom, line.counts[0]), append(upright.top, line.counts[1])
		}
		return upright, true
	}
	return drawing{}, false
}

// withoutLabels drops a first and a last line that only number the pits.
func withoutLabels(lines []drawnLine, pits int) []drawnLine {
	if len(lines) > 2 && lines[0].isPitNumbering(pits) {
		lines = lines[1:]
	}
	if last := len(lines) - 1; last > 1 && lines[last].isPitNumbering(pits) {
		lines = lines[:last]
	}
	return lines
}

// counts puts a drawing in the order of the notation. Play is anticlockwise with South at
// the bottom, unless the text's arrows and names show otherwise.
func (d drawing) counts(text string) []int {
	arrow := strings.IndexAny(text, "←→")
	clockwise := arrow >= 0 && strings.HasPrefix(text[arrow:], "→") && strings.Contains(text[arrow:], "←")
	near, far, stores := d.bottom, reversed(d.top), []int{d.right, d.left}
	if clockwise {
		near, far, stores = reversed(d.bottom), d.top, reversed(stores)
	}
	if northIsAtBottom(text, clockwise) {
		return slices.Concat(far, near, reversed(stores))
	}
	return slices.Concat(near, far, stores)
}

// northIsAtBottom reports whether a drawing has North's row at the bottom. It goes by the sides'
// names, which label the stores if they share a line, and otherwise the rows.
func northIsAtBottom(text string, clockwise bool) bool {
	for _, lang := range i18n.Languages() {
		south, north := strings.Index(text, sideName(lang, South)), strings.Index(text, sideName(lang, North))
		if south < 0 || north < 0 || strings.Contains(text, turnPhrase(lang, South)) && strings.Count(text, sideName(lang, South)) == 1 ||
			strings.Contains(text, turnPhrase(lang, North)) && strings.Count(text, sideName(lang, North)) == 1 {
			continue
		}
		overStores := !strings.Contains(text[min(south, north):max(south, north)], "\n")
		return (south < north) != (overStores && clockwise)
	}
	return false
}

// turnIn finds "North to move" in any language, or a lone N at the end.
func turnIn(text string) Side {
	words := strings.Fields(text)
	if strings.EqualFold(words[len(words)-1], "N") || slices.ContainsFunc(i18n.Languages(), func(lang i18n.Language) bool {
		return strings.Contains(strings.ToLower(text), strings.ToLower(turnPhrase(lang, North)))
	}) {
		return North
	}
	return South
}

func sideName(lang i18n.Language, side Side) string { return lang.Text("side." + side.String()) }

func turnPhrase(lang i18n.Language, side Side) string {
	return strings.TrimRight(lang.Text("terminal.turn", i18n.Values{"name": sideName(lang, side), "legal": ""}), " :\u00a0")
}

var wordPattern = regexp.MustCompile(`\pL\pL`)

// drawnLine is the numbers on one line of a drawing.
type drawnLine struct {
	counts  []int
	columns []int    // where each number starts
	gaps    []string // what stands before each number
}

func newDrawnLine(text string, cell *regexp.Regexp) drawnLine {
	line := drawnLine{counts: countsIn(text, cell)}
	end, column := 0, 0
	for _, at := range cell.FindAllStringIndex(text, -1) {
		gap := text[end:at[0]]
		column += utf8.RuneCountInString(gap)
		line.gaps, line.columns = append(line.gaps, gap), append(line.columns, column)
		if end = at[1]; !strings.Contains(text, "\t") { // the cells of a spreadsheet have no width
			column += at[1] - at[0]
		}
	}
	return line
}

// opensWithStore reports whether the first number is set apart from the next ones by its
// border, or stands to the left of the other row.
func (l drawnLine) opensWithStore(other drawnLine) bool {
	return l.borderDiffers(1, 2) || distance(l.columns[1], other.columns[0]) < distance(l.columns[0], other.columns[0])
}

// closesWithStore is opensWithStore for the last number, and the right.
func (l drawnLine) closesWithStore(other drawnLine) bool {
	last, edge := len(l.counts)-1, other.columns[len(other.counts)-1]
	return l.borderDiffers(last, last-1) || distance(l.columns[last-1], edge) < distance(l.columns[last], edge)
}

func (l drawnLine) borderDiffers(store, pit int) bool {
	if pit < 1 || pit >= len(l.gaps) {
		return false
	}
	return strings.Join(strings.Fields(l.gaps[store]), "") != strings.Join(strings.Fields(l.gaps[pit]), "")
}

func distance(a, b int) int { return max(a-b, b-a) }

// hasMinusSign tells a negative number from a border of hyphens, which every number touches.
func (l drawnLine) hasMinusSign() bool {
	signed := func(gap string) bool { return strings.HasSuffix(gap, "-") }
	return slices.ContainsFunc(l.gaps, signed) && slices.ContainsFunc(l.gaps[1:], func(gap string) bool { return !signed(gap) })
}

// isPitNumbering reports whether a line only numbers the pits: it has one number for each, going
// up or down by one.
func (l drawnLine) isPitNumbering(pits int) bool {
	for i := 1; i < len(l.counts); i++ {
		if step := l.counts[i] - l.counts[i-1]; step*step != 1 || step != l.counts[1]-l.counts[0] {
			return false
		}
	}
	return len(l.counts) == pits
}
