package tui

import (
	"cmp"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

func (m *boardModel) View() tea.View {
	view := tea.NewView(m.screen())
	view.AltScreen = true
	return view
}

func (m *boardModel) screen() string {
	switch {
	case m.width == 0:
		return "" // the size is not known yet
	case m.form != nil:
		lines := strings.Split(m.wrap(m.form.draw(m.Lang, m.errorText)), "\n")
		return strings.Join(lines[:min(len(lines), m.height)], "\n")
	case m.rules != nil:
		return m.rules.View() + "\n\n" + faint.Render(m.say("terminal.rules.keys"))
	}
	board := m.drawing().draw(m.width)
	lines := []string{ansi.Truncate(m.heading(), m.width, "…"), m.wrap(m.scoreline()), board}
	lines = strings.Split(strings.Join(append(lines, m.wrap(m.prompt())), "\n"), "\n")
	if lipgloss.Width(board) > m.width || len(lines) > m.height {
		return m.wrap(m.say("terminal.too-small", i18n.Values{
			"width": max(lipgloss.Width(board), m.width), "height": max(len(lines), m.height),
		}))
	}

	// In a low window the hints go first, since what is left is enough to play.
	hints := m.hints()
	if len(lines)+len(hints) > m.height {
		hints = nil
	}
	room := min(m.height, m.usualHeight()) - len(lines) - len(hints)
	return strings.Join(append(append(lines, m.recentMoveLog(room)...), hints...), "\n")
}

// usualHeight is the most lines that the screen takes.
func (m *boardModel) usualHeight() int {
	if m.game.Rules().FourRows() {
		return 28
	}
	return 24
}

func (m *boardModel) wrap(text string) string { return Wrap(text, m.width) }

func (m *boardModel) drawing() boardDrawing {
	p := newBoardDrawing(m.Lang, m.shownGame(), m.display())
	p.low = m.height < m.usualHeight()
	switch {
	case m.showsHintLine():
	case m.question != nil:
		m.markQuestion(&p)
	case m.animation != nil:
		p.seeds, p.marks = m.animation.seeds, m.animation.marks
	case m.choice != mancala.Move{}:
		p.marks[spotOf(m.choice)] = chosen
	case m.personToMove():
		if at := m.atCursor(); p.marks[at] != illegal {
			p.marks[at] = selected
		}
	}
	return p
}

// prompt says what the game is waiting for, and then what was wrong with the last
// key, or else what the pit under the cursor would do.
func (m *boardModel) prompt() string {
	var text string
	switch {
	case m.question != nil:
		return m.questionText() + "\n" + cmp.Or(onlyIf(m.errorText != "", errorStyle.Render(m.errorText)), faint.Render(m.say("terminal.ask.keys")))
	case m.animation != nil:
		if m.animation.laps > 1 {
			text = faint.Render(m.say("terminal.lap", i18n.Values{"lap": max(m.animation.lap, 1), "all": m.animation.laps}))
		}
	case m.thinking != nil:
		text = m.say("terminal.thinking") + " " + ProgressBar(m.thinking.progress.Fraction)
		if depth := m.thinking.progress.Depth; depth > 0 {
			text += " " + faint.Render(m.say("terminal.depth", i18n.Values{"depth": depth}))
		}
	case m.choice != mancala.Move{}:
		text = accent.Render(m.say("terminal.chosen.key", i18n.Values{"move": m.labels().label(m.choice)}))
	case m.computerPaused:
		text = accent.Render(m.say("terminal.held"))
	case m.typed != "":
		text = m.statusLine() + accent.Render("  › "+m.typed+"_")
	default:
		text = m.statusLine()
	}
	var remark string
	switch {
	case m.errorText != "":
		remark = errorStyle.Render(m.errorText)
	case m.game.Over() && m.animation == nil:
		remark = accent.Render(joinSentences(m.matchNews(), m.ratingNews))
		if m.matchGoesOn() {
			remark += "\n" + bold.Render(m.offerNextGame())
		}
	case m.hint != nil:
		remark = accent.Render(m.hintText())
	case m.personToMove() && m.animation == nil:
		remark = faint.Render(m.cursorText()) + onlyIf(m.swapIsOpen(), "\n"+accent.Render(m.say("terminal.swap.key")))
	}
	return text + "\n" + remark
}

// statusLine is [status]. With four rows it lists the pits and not their many moves, and says why
// those are the choice.
func (m *boardModel) statusLine() string {
	if !m.game.Rules().FourRows() || m.game.Over() {
		return bold.Render(status(m.Lang, m.game, m.labels()))
	}
	var pits []string
	for _, pit := range playablePits(m.game) {
		pits = append(pits, pit.fourRowName())
	}
	return m.saved.View.Forced + "\n" + bold.Render(whoseTurn(m.Lang, m.game, strings.Join(pits, " ")))
}

// cursorText says what the pit under the cursor would do, or why it cannot be played.
func (m *boardModel) cursorText() string {
	at := m.atCursor()
	if moves := movesFrom(m.game, at); len(moves) == 1 {
		return explainMove(m.Lang, m.game, m.labels(), moves[0])
	}
	name := analysis.PitName(m.game.Position(), at.side, at.pit)
	label := name
	if !m.game.Rules().FourRows() {
		label = m.labels().label(mancala.NewMove(at.side, at.pit))
	}
	return label + " · " + m.saved.View.Previews[name].Text
}

// recentMoveLog fills exactly height lines: the latest moves that fit, the newest
// last, between two blank lines.
func (m *boardModel) recentMoveLog(height int) []string {
	lines := []string{""}
	for i := len(m.moveLog) - 1; i >= 0; i-- {
		story := strings.Split(m.wrap(m.moveLog[i]), "\n")
		if i < len(m.moveLog)-1 {
			if len(lines)+len(story) >= height {
				break
			}
			for j := range story {
				story[j] = faint.Render(story[j])
			}
		}
		lines = append(append([]string{""}, story...), lines[1:]...)
	}
	return append(lines, make([]string, max(height, 0))...)[:max(height, 0)]
}

// hints lists the keys, in as few lines as the width allows.
func (m *boardModel) hints() []string {
	lines := []string{bold.Render(onlyIf(m.game.Rules().FourRows(), "↑↓")+m.say("terminal.keys.move")) + " " + faint.Render(m.say("terminal.key.move"))}
	add := func(key, word string) {
		text := m.say("terminal.key." + word)
		if word == "pause" {
			text += map[bool]string{true: " [x]", false: " [ ]"}[m.Pause]
		}
		hint := bold.Render(key) + " " + faint.Render(text)
		if last := &lines[len(lines)-1]; lipgloss.Width(*last+"  "+hint) <= min(m.width, usualWidth) {
			*last += "  " + hint
		} else {
			lines = append(lines, hint)
		}
	}
	add("n", "new")
	for _, action := range m.offeredActions() {
		add(action.key, action.word)
	}
	add("?", "rules")
	add("q", "quit")
	return lines
}
