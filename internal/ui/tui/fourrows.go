package tui

import (
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// drawFourRows draws each pit with its label in its lower border, and the names and reserves to
// the right. [mancala.Rules.ParsePosition] reads this drawing.
func (p boardDrawing) drawFourRows(columns int) string {
	const besideRows = 15 // the most that a name or a reserve takes
	width := narrowPitWidth
	if columns >= mancala.RowPits*widePitWidth+besideRows {
		width = widePitWidth
	}
	bottom := p.display.bottom()
	top := bottom.Other()
	name := func(side mancala.Side) string { return sideStyles[side].Bold(true).Render(sideName(p.lang, side)) }
	return strings.Join([]string{
		p.oneOfFourRows(top, mancala.RowPits, width, name(top)),
		p.oneOfFourRows(top, 0, width, p.reserve(top)),
		p.directions(mancala.RowPits * width),
		p.oneOfFourRows(bottom, 0, width, p.reserve(bottom)),
		p.oneOfFourRows(bottom, mancala.RowPits, width, name(bottom)),
	}, "\n")
}

// oneOfFourRows draws the row that begins with a pit, and a note beside its counts.
func (p boardDrawing) oneOfFourRows(side mancala.Side, first, width int, note string) string {
	var lids, counts, labels []string
	for pit := first; pit < first+mancala.RowPits; pit++ {
		at := spot{side, pit}
		border, style := p.borderAndStyle(at)
		spare := width - 2 - len(at.fourRowName())
		label := strings.Repeat(border.Bottom, (spare+1)/2) + at.fourRowName() + strings.Repeat(border.Bottom, spare/2)
		lids = append(lids, style.Render(border.TopLeft+strings.Repeat(border.Top, width-2)+border.TopRight))
		counts = append(counts, style.Render(border.Left)+centre(p.fourRowCount(at, width-2), width-2)+style.Render(border.Right))
		labels = append(labels, style.Render(border.BottomLeft+label+border.BottomRight))
	}
	join := func(cells []string) string {
		if !p.display.countsRight(p.rules, side) {
			slices.Reverse(cells)
		}
		return strings.Join(cells, "")
	}
	return onlyIf(!p.low, join(lids)+"\n") + join(counts) + onlyIf(note != "", "  "+note) + "\n" + join(labels)
}

// fourRowCount returns what a pit holds or, if a move would change that, as in "2→3".
func (p boardDrawing) fourRowCount(at spot, width int) string {
	if p.leadsTo == nil || p.leadsTo.counts[at] == p.seeds.counts[at] {
		return p.textStyle(at).Render(p.seeds.text(at))
	}
	before, after := strconv.Itoa(p.seeds.counts[at]), "→"+strconv.Itoa(p.leadsTo.counts[at])
	return onlyIf(lipgloss.Width(before+after) <= width, faint.Render(before)) + accent.Render(after)
}

// reserve is left out of a game that has none.
func (p boardDrawing) reserve(side mancala.Side) string {
	seeds := p.seeds.counts[spot{side, mancala.StorePit}]
	return onlyIf(p.rules.Start().Reserve(side) > 0, p.lang.Text("terminal.reserve", i18n.Values{"seeds": seeds}))
}

// directions parts the two sides, and shows which way L and R are for the one that is to move.
func (p boardDrawing) directions(width int) string {
	turn, left, right := p.seeds.turn, " ← L ", " R →"
	if !p.display.countsRight(p.rules, turn) {
		left, right = " ← R ", " L →"
	}
	return sideStyles[turn].Render(left + strings.Repeat("─", width-lipgloss.Width(left+right)-1) + right)
}
