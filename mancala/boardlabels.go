package mancala

import (
	"slices"
	"strings"
	"unicode"
)

// linePart is a run of counts or, if it has no cells, a phrase.
type linePart struct {
	cells []cell
	phrase
}

// addLine gives each phrase of a line to the counts that it labels.
func (b *boardText) addLine(parts []linePart) error {
	if !slices.ContainsFunc(parts, func(part linePart) bool { return part.cells != nil }) {
		for _, part := range parts {
			if err := b.addNames(part.phrase); err != nil {
				return err
			}
		}
		return nil
	}
	for i, part := range parts {
		if part.cells != nil {
			continue
		}
		var before, after []cell
		if i > 0 {
			before = parts[i-1].cells
		}
		if i+1 < len(parts) {
			after = parts[i+1].cells
		}
		if err := b.labelRuns(part.phrase, before, after, parts[0].cells == nil); err != nil {
			return err
		}
	}
	var line []cell
	for i, part := range parts {
		if i > 0 && part.cells != nil {
			part.cells[0].afterWord = true
		}
		b.markStore(part.cells)
		line = append(line, part.cells...)
	}
	b.lines = append(b.lines, line)
	return nil
}

// labelRuns gives a phrase to the run before it or the run after it. On a line that starts with a
// label, the labels come before their counts.
func (b *boardText) labelRuns(p phrase, before, after []cell, labelsLead bool) error {
	switch {
	case len(p.sides) == 2 && before != nil && after != nil && !labelsLead: // 16 North  South 24
		left, right := p, p
		left.sides, right.sides = p.sides[:1], p.sides[1:]
		if err := labelRun(left, before, len(before)-1); err != nil {
			return err
		}
		return labelRun(right, after, 0)
	case len(p.sides) > 1, before == nil && after == nil:
	case len(p.sides) == 0 && p.role == unknownWord: // the 5 of "Position 5" is no count
		if after == nil || len(after) >= b.rules.Pits() {
			return nil
		}
	case after != nil && (labelsLead || before == nil || len(p.sides) == 0 || strings.Contains(after[0].gap, ":")):
		if len(p.sides) == 0 && before != nil && len(after) == 1 && before[0].owner.known { // North: 4 4 4 store 2
			p.sides = []fact{before[0].owner}
		}
		return labelRun(p, after, 0)
	case len(p.sides) == 1 && before[0].owner.known && len(before) > 1: // North 16  24 South
		for i := range before[1:] {
			before[i+1].owner, before[i+1].role = fact{}, unknownWord
		}
		return labelRun(p, before[len(before)-1:], 0)
	default:
		return labelRun(p, before, len(before)-1)
	}
	return unclearError(p.text)
}

// labelRun applies a phrase to a run. A word for the store speaks of the nearest cell only, unless
// the run is the two stores.
func labelRun(p phrase, run []cell, nearest int) error {
	for i := range run {
		if len(p.sides) == 1 {
			if err := run[i].owner.set(p.sides[0].value, p.text); err != nil {
				return err
			}
		}
		if p.role == pitWord || p.role == storeWord && (i == nearest || len(run) == 2) {
			run[i].role, run[i].label = p.role, p.text
		}
	}
	return nil
}

// markStore finds the store of a run where no word names it: a side's name with a single count,
// or a count that a border sets apart at one end of a row, as in "4 4 4 | 2".
func (b *boardText) markStore(run []cell) {
	pits, store := b.rules.Pits(), -1
	switch {
	case len(run) == 1 && pits > 1 && run[0].owner.known:
		store = 0
	case len(run) == pits+1 && pits > 2:
		opens, closes := run[1].border() != run[2].border(), run[pits].border() != run[pits-1].border()
		if opens && !closes {
			store = 0
		} else if closes && !opens {
			store = pits
		}
	}
	if store >= 0 && run[store].role == unknownWord {
		run[store].role, run[store].label = storeWord, run[store].text
	}
}

// addNames keeps the names on a line that has no counts, until it is known what they label.
func (b *boardText) addNames(p phrase) error {
	switch {
	case len(p.sides) == 0:
	case len(p.sides) == 1 && p.role != storeWord:
		b.names = append(b.names, rowName{p.sides[0], len(b.lines)})
	case len(p.sides) == 2 && p.role != pitWord:
		b.headings = append(b.headings, storeHeading{p.sides[0], p.sides[1], len(b.lines)})
	default:
		return unclearError(p.text)
	}
	return nil
}

// applyHeadings gives each pair of names to the two ends of the line below it, or else above it.
func (b *boardText) applyHeadings() error {
	hasBothStores := func(line int) bool {
		return 0 <= line && line < len(b.lines) && (len(b.lines[line]) == 2 || len(b.lines[line]) == b.rules.Pits()+2)
	}
	for _, h := range b.headings {
		at := h.above
		if !hasBothStores(at) {
			at--
		}
		if !hasBothStores(at) {
			return unclearError(h.left.source + " " + h.right.source)
		}
		line := b.lines[at]
		if err := line[0].owner.set(h.left.value, h.left.source); err != nil {
			return err
		}
		if err := line[len(line)-1].owner.set(h.right.value, h.right.source); err != nil {
			return err
		}
	}
	return nil
}

// pitLabels is a line of letters or numbers that names the pits of a row.
type pitLabels struct {
	text      string
	above     int  // the line of counts that follows it
	rising    bool // from left to right
	continued bool // it goes on from South's labels, as 7 to 12 does
	letters   bool
	lowerCase bool
}

// takePitLetters takes a run such as "f e d c b a" out of a line.
func (b *boardText) takePitLetters(tokens []token) []token {
	pits := b.rules.Pits()
	for i := 0; i+pits <= len(tokens) && (pits > 1 || len(tokens) == 1); i++ {
		run := tokens[i : i+pits]
		if letterIndex(run[0]) < 0 || i > 0 && run[0].border() == ":" { // those are the legal moves
			continue
		}
		indexes := make([]int, pits)
		for j, t := range run {
			indexes[j] = letterIndex(t)
		}
		if labels, ok := newPitLabels(run, indexes, 0); ok {
			labels.above, labels.letters, labels.lowerCase = len(b.lines), true, unicode.IsLower(rune(run[0].text[0]))
			b.pitLabels = append(b.pitLabels, labels)
			return slices.Concat(tokens[:i], tokens[i+pits:])
		}
	}
	return tokens
}

// letterIndex returns 0 for "A" or "a", 1 for "B" or "b" and so on, or -1 if a token is no letter.
func letterIndex(t token) int {
	if t.kind != wordToken || len(t.text) != 1 {
		return -1
	}
	return int(unicode.ToLower(rune(t.text[0])) - 'a')
}

// pitNumbers reads a line of counts as the numbers of a row's pits, if it can be that.
func (b *boardText) pitNumbers(line int) (pitLabels, bool) {
	var tokens []token
	for _, c := range b.lines[line] {
		if c.owner.known || c.role == storeWord || len(b.lines[line]) != b.rules.Pits() {
			return pitLabels{}, false
		}
		tokens = append(tokens, c.token)
	}
	labels, ok := newPitLabels(tokens, countsOf(b.lines[line]), 1)
	labels.above = line
	return labels, ok
}

// newPitLabels checks that some values go up or down by one, from the usual first value or from 0.
// North's may go on from South's, with or without a value for the store between them.
func newPitLabels(tokens []token, values []int, first int) (labels pitLabels, ok bool) {
	pits, lowest := len(values), slices.Min(values)
	labels.rising, labels.continued = values[0] == lowest, lowest > first
	for i, value := range values {
		if labels.text += tokens[i].text + " "; labels.rising && value != lowest+i || !labels.rising && value != lowest+pits-1-i {
			return labels, false
		}
	}
	return labels, lowest >= 0 && (!labels.continued || pits <= lowest && lowest <= pits+first+1)
}
