package tui

import (
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// mark singles out a spot. Each has a border of its own, so it shows without colour.
type mark int

const (
	unmarked mark = iota
	refused       // a pit of the side to move that cannot be played
	selected      // under the cursor
	chosen        // by the computer, or taking a seed
)

// picture is one drawing of the board.
type picture struct {
	lang    i18n.Language
	display Display
	labels  labeller
	seeds   seeds
	marks   map[spot]mark
	parity  bool // odd counts can be captured, and are underlined
}

// newPicture shows a game's position, with its illegal pits marked.
func newPicture(lang i18n.Language, game *mancala.Game, display Display) picture {
	p := picture{lang, display, display.labeller(game.Rules()), seedsOf(game.Position()), map[spot]mark{}, game.Rules().Options().Capture.Even}
	legal := game.Legal()
	for _, move := range p.labels.row(game.Position().Turn()) {
		if !game.Over() && !slices.Contains(legal, move) {
			p.marks[spotOf(move)] = refused
		}
	}
	return p
}

// Widths, borders included.
const (
	leastStoreWidth = 7
	roomyPitWidth   = 7
	narrowPitWidth  = 5
)

// storeWidth has room for either side's name, if need be in place of the borders.
func (p picture) storeWidth() int {
	return max(leastStoreWidth, lipgloss.Width(sideName(p.lang, mancala.South)), lipgloss.Width(sideName(p.lang, mancala.North)))
}

// draw makes the pits as wide as the columns allow.
func (p picture) draw(columns int) string {
	width := max(narrowPitWidth, min(roomyPitWidth, (columns-2*p.storeWidth())/p.labels.pits))
	for at, count := range p.seeds.counts {
		if at.pit != mancala.StorePit {
			width = max(width, len(strconv.Itoa(count))+2)
		}
	}
	bottom := p.display.bottom()
	top := bottom.Other()
	left, right := top, bottom
	if p.display.Clockwise {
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

func (p picture) row(side mancala.Side, width int) (pits, labels string) {
	moves := p.labels.row(side)
	if !p.display.sowsRight(side) {
		slices.Reverse(moves)
	}
	var boxes []string
	for _, move := range moves {
		at := spotOf(move)
		boxes = append(boxes, p.box(at, width, p.seeds.text(at)))
		_, style := p.look(at)
		labels += centre(style.Render(p.labels.label(move)), width)
	}
	return lipgloss.JoinHorizontal(lipgloss.Top, boxes...), strings.TrimRight(labels, " ")
}

func (p picture) store(side mancala.Side) string {
	at := spot{side, mancala.StorePit}
	return p.box(at, p.storeWidth(), "", sideName(p.lang, side), p.seeds.text(at), "")
}

func (p picture) box(at spot, width int, lines ...string) string {
	border, style := p.look(at)
	text := strong
	if p.marks[at] == refused {
		text = quiet
	}
	odd := p.parity && at.pit != mancala.StorePit && p.seeds.counts[at]%2 == 1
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

func (p picture) look(at spot) (lipgloss.Border, lipgloss.Style) {
	border := lipgloss.RoundedBorder()
	if p.seeds.claimed[at] && p.marks[at] != chosen {
		return lipgloss.NormalBorder(), sideStyles[at.side.Other()]
	}
	switch p.marks[at] {
	case selected:
		return lipgloss.ThickBorder(), accent
	case chosen:
		return lipgloss.DoubleBorder(), accent
	case refused:
		border.Top, border.Bottom, border.Left, border.Right = "┄", "┄", "┆", "┆"
		return border, quiet
	default:
		return border, sideStyles[at.side]
	}
}

func (p picture) arrow(side mancala.Side, width int) string {
	shaft := strings.Repeat("─", p.labels.pits*width-3)
	if p.display.sowsRight(side) {
		return sideStyles[side].Render(" " + shaft + "→")
	}
	return sideStyles[side].Render(" ←" + shaft)
}

func centre(text string, width int) string {
	spare := max(width-lipgloss.Width(text), 0)
	return strings.Repeat(" ", (spare+1)/2) + text + strings.Repeat(" ", spare/2)
}
