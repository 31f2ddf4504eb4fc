package mancala

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
)

func (b *boardText) position(layout Layout) (Position, certainty, error) {
	counts, trust, err := b.counts(layout)
	if err != nil {
		return Position{}, trust, err
	}
	position, err := b.rules.NewPosition(counts, sideOf(b.turn))
	return position, trust, err
}

func sideOf(isNorth fact) Side {
	if isNorth.value {
		return North
	}
	return South
}

// counts returns the board in the order of the notation. It tries the text as a drawing, as two
// rows, and as a list.
func (b *boardText) counts(layout Layout) ([]int, certainty, error) {
	drawings := b.findDrawings(false)
	if len(drawings) != 1 && layout == Picture {
		drawings = b.findDrawings(true)
		drawings = drawings[:min(len(drawings), 1)]
	}
	if len(drawings) == 1 {
		o, err := b.orient(drawings[0])
		if err != nil {
			return nil, certain, err
		}
		counts, err := drawings[0].counts(o, false)
		return counts, certain, err
	}
	if rows, found := b.findRows(); found {
		o, err := b.orient(rows)
		if err != nil {
			return nil, certain, err
		}
		if o.clockwise.known || o.turned.known && isSameEitherWay(rows, o) {
			counts, err := rows.counts(o, false)
			return counts, certain, err
		}
		if o.turned.known || len(rows.stores) > 0 && (rows.placement == scoreLine || layout == Picture) {
			counts, err := rows.counts(o, layout != Picture)
			return counts, needsLayout, err
		}
	}
	return b.listCounts(layout)
}

// isSameEitherWay reports whether two named rows give one board, whether they are lists or a
// picture. North's row may be written as it is seen even if it comes second.
func isSameEitherWay(rows drawing, o orientation) bool {
	top, bottom := countsOf(rows.top), countsOf(rows.bottom)
	return slices.Equal(top, reversed(top)) && (!o.turned.value || slices.Equal(bottom, reversed(bottom)))
}

// listCounts reads all the counts as one list in a layout.
func (b *boardText) listCounts(layout Layout) ([]int, certainty, error) {
	cells, pits, trust := b.cells(), b.rules.Pits(), ifLayoutsAgree
	if b.isNotation() {
		trust = certain
	}
	if err := b.checkList(); err != nil {
		return nil, trust, err
	}
	// With a side to move, a list of this length may be the notation of a smaller board.
	if len(cells) == 2*pits && (trust != certain || layout != PitsFirst) {
		if cells = append(cells, cell{}, cell{}); layout != Picture {
			layout = PitsFirst
		}
	}
	if len(cells) != 2*pits+2 {
		return nil, trust, b.rules.lengthError(len(cells))
	}
	cells = layout.reorder(cells, pits)
	var swapped fact // the labels put North where the layout has South
	for i, c := range cells {
		isStore, isNorth := i >= 2*pits, i >= pits && i != 2*pits
		if c.role == storeWord && !isStore || c.role == pitWord && isStore {
			return nil, needsLayout, unclearError(c.label)
		}
		if c.owner.known {
			if trust = needsLayout; swapped.set(c.owner.value != isNorth, "") != nil {
				return nil, trust, unclearError(c.owner.source)
			}
		}
	}
	counts := countsOf(cells)
	if swapped.value {
		counts = slices.Concat(counts[pits:2*pits], counts[:pits], reversed(counts[2*pits:]))
	}
	return counts, trust, nil
}

// emptyCell is two separators with nothing between them, or one that opens a list. One may close a
// line.
var emptyCell = regexp.MustCompile(`[,;]\s*[,;]|(?:^|[\[({])\s*[,;]|\d *\t *\t[ \t]*\d|\d *\| +\|[ |]*\d`)

// checkList refuses an empty cell, and the labels that only a drawing can have.
func (b *boardText) checkList() error {
	if at := emptyCell.FindStringIndex(b.text); at != nil {
		before := strings.FieldsFunc(b.text[:at[0]+1], func(c rune) bool { return !isDigit(c) && c != 'X' })
		return newError("empty-cell", i18n.Values{"number": len(before) + 1})
	}
	switch count := len(b.cells()); {
	case count != 2*b.rules.Pits() && count != 2*b.rules.Pits()+2:
		return b.rules.lengthError(count)
	case len(b.names) > 0:
		return unclearError(b.names[0].owner.source)
	case len(b.arrows) > 0:
		return unclearError(b.arrows[0].text)
	case len(b.pitLabels) > 0:
		return unclearError(b.pitLabels[0].text)
	}
	return nil
}

// isNotation reports whether the text is Sower's notation: one line of counts and then the side to
// move. Brackets may group the counts, but only into rows and stores.
func (b *boardText) isNotation() bool {
	if !b.endsInSN || b.runs != 1 {
		return false
	}
	line, pits := b.lines[0], b.rules.Pits()
	for i, c := range line {
		startsGroup := i%pits == 0 || i == 2*pits+1
		if c.owner.known || i > 0 && (strings.ContainsAny(c.gap, "|/:") || !startsGroup && c.border() != line[1].border()) {
			return false
		}
	}
	return true
}

// reorder puts the cells of a whole board in the order of the notation.
func (l Layout) reorder(cells []cell, pits int) []cell {
	switch l {
	case Ring:
		return slices.Concat(cells[:pits], cells[pits+1:2*pits+1], []cell{cells[pits], cells[2*pits+1]})
	case StoreFirst:
		return slices.Concat(cells[1:pits+1], cells[pits+2:], []cell{cells[pits+1], cells[0]})
	case Picture:
		return slices.Concat(cells[pits:2*pits], reversed(cells[:pits]), cells[2*pits:])
	default:
		return cells
	}
}

func reversed[T any](values []T) []T {
	values = slices.Clone(values)
	slices.Reverse(values)
	return values
}
