package tui

import (
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// mark highlights a pit or a store. Each has its own border, so it shows without colour.
type mark int

const (
	unmarked mark = iota
	illegal       // a pit of the side to move that cannot be played
	selected      // under the cursor
	chosen        // by the computer, or taking a seed
)

// boardDrawing is one drawing of the board.
type boardDrawing struct {
	lang    i18n.Language
	display Display
	rules   mancala.Rules
	labels  labeller
	seeds   seeds
	marks   map[spot]mark

	// The rest is for four rows.
	leadsTo *seeds // what a move would leave, shown beside each count that it changes
	low     bool   // the pits have no lids, to save four lines
}

// newBoardDrawing shows a game's position, with its illegal pits marked.
func newBoardDrawing(lang i18n.Language, game *mancala.Game, display Display) boardDrawing {
	position, rules := game.Position(), game.Rules()
	p := boardDrawing{lang: lang, display: display, rules: rules, labels: display.labeller(rules), seeds: seedsOf(position), marks: map[spot]mark{}}
	if game.Over() {
		return p
	}
	for pit := range position.Pits() {
		p.marks[spot{position.Turn(), pit}] = illegal
	}
	for _, move := range game.Legal() {
		delete(p.marks, spotOf(move))
	}
	return p
}

// Widths, borders included.
const (
	minStoreWidth  = 7
	widePitWidth   = 7
	narrowPitWidth = 5
)

// storeWidth has room for either side's name, if need be in place of the borders.
func (p boardDrawing) storeWidth() int {
	return max(minStoreWidth, lipgloss.Width(sideName(p.lang, mancala.South)), lipgloss.Width(sideName(p.lang, mancala.North)))
}

// draw makes the pits as wide as the columns allow.
func (p boardDrawing) draw(columns int) string {
	if p.rules.FourRows() {
		return p.drawFourRows(columns)
	}
	width := max(narrowPitWidth, min(widePitWidth, (columns-2*p.storeWidth())/p.labels.pits))
	for at, count := range p.seeds.counts {
		if at.pit != mancala.StorePit {
			width = max(width, len(strconv.Itoa(count))+2)
		}
	}
	bottom := p.display.bottom()
	top := bottom.Other()
	left, right := top, bottom
	if p.display.clockwise(p.rules) {
		left, right = right, left
	}
	topPits, topLabels := p.row(top, width)
	bottomPits, bottomLabels := p.row(bottom, width)
	margin := strings.Repeat(" ", p.storeWidth())
	return strings.Join([]string{
		margin + p.arrow(top, width),
		margin + topLabels,
		lipgloss.JoinHorizontal(lipgloss.Top, p.store(left), topPits+"\n"+bottomPits, p.store(right)),
		margin + bottomLabels,
		margin + p.arrow(bottom, width),
	}, "\n")
}

func (p boardDrawing) row(side mancala.Side, width int) (pits, labels string) {
	moves := p.labels.row(side)
	if !p.display.countsRight(p.rules, side) {
		slices.Reverse(moves)
	}
	var boxes []string
	for _, move := range moves {
		at := spotOf(move)
		text := p.seeds.text(at)
		if p.seeds.closed[at] {
			hatch := strings.Repeat("░", (width-3)/2)
			text = hatch + text + hatch
		}
		boxes = append(boxes, p.box(at, width, text))
		_, style := p.borderAndStyle(at)
		labels += centre(style.Render(p.labels.label(move)), width)
	}
	return lipgloss.JoinHorizontal(lipgloss.Top, boxes...), strings.TrimRight(labels, " ")
}

func (p boardDrawing) store(side mancala.Side) string {
	at := spot{side, mancala.StorePit}
	return p.box(at, p.storeWidth(), "", sideName(p.lang, side), p.seeds.text(at), "")
}

func (p boardDrawing) box(at spot, width int, lines ...string) string {
	border, style := p.borderAndStyle(at)
	text := p.textStyle(at)
	// Where an even count is captured, the odd ones are in danger.
	odd := p.rules.Options().Capture.Even && at.pit != mancala.StorePit && p.seeds.counts[at]%2 == 1
	drawn := []string{style.Render(border.TopLeft + strings.Repeat(border.Top, width-2) + border.TopRight)}
	for _, line := range lines {
		if lipgloss.Width(line) > width-2 {
			drawn = append(drawn, centre(text.Render(line), width))
			continue
		}
		drawn = append(drawn, style.Render(border.Left)+centre(text.Underline(odd).Render(line), width-2)+style.Render(border.Right))
	}
	drawn = append(drawn, style.Render(border.BottomLeft+strings.Repeat(border.Bottom, width-2)+border.BottomRight))
	return strings.Join(drawn, "\n")
}

func (p boardDrawing) textStyle(at spot) lipgloss.Style {
	switch {
	case p.seeds.blocked[at]:
		return errorStyle
	case p.marks[at] == illegal, p.seeds.closed[at]:
		return faint
	}
	return bold
}

func (p boardDrawing) borderAndStyle(at spot) (lipgloss.Border, lipgloss.Style) {
	border, mark := lipgloss.RoundedBorder(), p.marks[at]
	if p.seeds.house[at] {
		border = lipgloss.NormalBorder()
	} else if p.seeds.closed[at] {
		mark = illegal
	}
	if p.seeds.claimed[at] && mark != chosen {
		return lipgloss.NormalBorder(), sideStyles[at.side.Other()]
	}
	switch mark {
	case selected:
		return lipgloss.ThickBorder(), accent
	case chosen:
		return lipgloss.DoubleBorder(), accent
	case illegal:
		border.Top, border.Bottom, border.Left, border.Right = "┄", "┄", "┆", "┆"
		return border, faint
	default:
		return border, sideStyles[at.side]
	}
}

func (p boardDrawing) arrow(side mancala.Side, width int) string {
	shaft := strings.Repeat("─", p.labels.pits*width-3)
	if p.display.countsRight(p.rules, side) {
		return sideStyles[side].Render(" " + shaft + "→")
	}
	return sideStyles[side].Render(" ←" + shaft)
}

func centre(text string, width int) string {
	spare := max(width-lipgloss.Width(text), 0)
	return strings.Repeat(" ", (spare+1)/2) + text + strings.Repeat(" ", spare/2)
}
