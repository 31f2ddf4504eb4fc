package mancala

import (
	"slices"
	"strings"
)

// drawing is a board whose rows and stores have been found, each row from left to right.
type drawing struct {
	top, bottom         []cell
	topLine, bottomLine int
	stores              []cell // none, or two: the left or upper one first
	placement           placement
	pitNumbers          []pitLabels // lines that looked like counts
}

// placement is where a drawing has its stores.
type placement uint8

const (
	atSides   placement = iota // left and right of the board
	withRows                   // each with its row: above and below the board, or on the row's line
	scoreLine                  // anywhere, and told apart by the sides' names
	upright                    // at the two ends of a board that is drawn as on a phone
)

// findDrawings returns the ways in which the lines make a board with its stores drawn in place. Up
// to two lines may be the numbers of the pits, just above the top row and just below the bottom
// one. If the text is known to be a picture, its stores need not be set apart from its pits.
func (b *boardText) findDrawings(known bool) (found []drawing) {
	const none, mostOtherLines = -1, 6
	if len(b.lines) < 2 || len(b.lines) > b.rules.Pits()+mostOtherLines {
		return nil
	}
	candidates, labels := []int{none}, map[int]pitLabels{}
	for line := range b.lines {
		if numbers, ok := b.pitNumbers(line); ok {
			candidates, labels[line] = append(candidates, line), numbers
		}
	}
	for _, above := range candidates {
		for _, below := range candidates {
			var kept []int
			for line := range b.lines {
				if line != above && line != below {
					kept = append(kept, line)
				}
			}
			for _, d := range b.shapesOf(kept, known) {
				if above != none && above != d.topLine-1 || below != none && below != d.bottomLine+1 || !d.rolesFit() {
					continue
				}
				for _, line := range []int{above, below} {
					if line != none {
						d.pitNumbers = append(d.pitNumbers, labels[line])
					}
				}
				found = append(found, d)
			}
		}
	}
	return found
}

// shapesOf returns the drawings that some lines make, by the number of counts on each.
func (b *boardText) shapesOf(kept []int, known bool) (found []drawing) {
	if len(kept) < 2 {
		return nil
	}
	pits := b.rules.Pits()
	has := func(lengths ...int) bool {
		return slices.EqualFunc(kept, lengths, func(line, length int) bool { return len(b.lines[line]) == length })
	}
	from, to := kept[0], kept[len(kept)-1]
	first, second, last := b.lines[from], b.lines[kept[1]], b.lines[to]
	add := func(top, bottom []cell, where placement, stores ...cell) {
		found = append(found, drawing{top: top, bottom: bottom, topLine: from, bottomLine: to, stores: stores, placement: where})
	}
	switch {
	case has(pits, 2, pits) && (pits != 2 || known || len(b.arrows) > 0 || second[0].column < first[0].column && second[1].column > first[1].column):
		named, inside := second[0].owner.known || second[1].owner.known, second[0].column >= min(first[0].column, last[0].column)
		if named && inside && len(b.headings) == 0 {
			if !namesRows(first, last) {
				add(first, last, scoreLine, second...)
			}
		} else if named || second[0].role != storeWord { // "Score: 24 16" may have either side first
			add(first, last, atSides, second...)
		}
	case has(pits+1, pits+1) && (known || opensWithStore(first, last) && closesWithStore(last, first)):
		add(first[1:], last[:pits], withRows, first[0], last[pits])
	case has(pits+2, pits) && (known || opensWithStore(first, last) && closesWithStore(first, last)):
		add(first[1:pits+1], last, atSides, first[0], first[pits+1])
	case has(pits, pits+2) && (known || opensWithStore(last, first) && closesWithStore(last, first)):
		add(first, last[1:pits+1], atSides, last[0], last[pits+1])
	case has(1, pits, pits, 1) && pits > 1 && (!first[0].owner.known || !namesRows(second, b.lines[kept[2]])):
		found = append(found, drawing{second, b.lines[kept[2]], kept[1], kept[2], []cell{first[0], last[0]}, withRows, nil})
	}
	if len(b.arrows) == 0 && has(slices.Concat([]int{1}, slices.Repeat([]int{2}, pits), []int{1})...) {
		// South's pits run down the left, to its store.
		var left, right []cell
		for _, line := range kept[1 : pits+1] {
			left, right = append(left, b.lines[line][0]), append(right, b.lines[line][1])
		}
		add(right, left, upright, first[0], last[0])
	}
	return found
}

// namesRows reports whether a row has its side's name before it. If the stores are named too, the
// text may be four lists and not a picture.
func namesRows(top, bottom []cell) bool {
	return top[0].owner.known && top[0].afterWord || bottom[0].owner.known && bottom[0].afterWord
}

// findRows finds two rows whose stores are left out, or are told by a label or a border.
func (b *boardText) findRows() (d drawing, ok bool) {
	var rows [][]cell
	var rowLines, storeLines []int
	for at, line := range b.lines {
		for _, c := range line {
			switch last := len(rows) - 1; {
			case c.role == storeWord:
				d.stores, storeLines = append(d.stores, c), append(storeLines, at)
			case last >= 0 && rows[last][0].run == c.run:
				rows[last] = append(rows[last], c)
			default:
				rows, rowLines = append(rows, []cell{c}), append(rowLines, at)
			}
		}
	}
	if pits := b.rules.Pits(); len(rows) != 2 || len(rows[0]) != pits || len(rows[1]) != pits {
		return d, false
	}
	d.top, d.bottom, d.topLine, d.bottomLine, d.placement = rows[0], rows[1], rowLines[0], rowLines[1], scoreLine
	if len(d.stores) != 2 || d.stores[0].owner.known || d.stores[1].owner.known {
		return d, len(d.stores) == 0 || len(d.stores) == 2
	}
	d.placement = withRows
	return d, d.topLine != d.bottomLine && slices.Equal(storeLines, rowLines)
}

// rolesFit reports whether no pit is labelled as a store, and no store as a pit.
func (d drawing) rolesFit() bool {
	return !slices.ContainsFunc(slices.Concat(d.top, d.bottom), func(c cell) bool { return c.role == storeWord }) &&
		!slices.ContainsFunc(d.stores, func(c cell) bool { return c.role == pitWord })
}

// opensWithStore reports whether a line's first count is set apart from the next ones by a label
// or a border, or stands to the left of the other row while the second lines up with it. A row that
// is only pushed to the right by its label, or indented as the rest of a list, does not count.
func opensWithStore(line, other []cell) bool {
	if line[0].role == storeWord || len(line) > 2 && line[1].border() != line[2].border() {
		return true
	}
	continuesList := strings.ContainsAny(line[1].gap, ",;") && !strings.ContainsAny(other[0].gap, ",;")
	offset := distance(line[1], other[0])
	return !other[0].afterWord && !continuesList && offset <= 1 && offset < distance(line[0], other[0])
}

// closesWithStore is opensWithStore for the last count, and the right.
func closesWithStore(line, other []cell) bool {
	last, edge := len(line)-1, other[len(other)-1]
	return line[last].role == storeWord || last > 1 && line[last].border() != line[last-1].border() ||
		distance(line[last-1], edge) < distance(line[last], edge)
}

func distance(a, b cell) int { return max(a.column-b.column, b.column-a.column) }
