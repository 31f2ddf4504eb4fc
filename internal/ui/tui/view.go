package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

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
		return m.wrap(m.form.draw(m.Lang) + "\n" + errorStyle.Render(m.errorText))
	case m.rules != nil:
		return m.rules.View() + "\n\n" + faint.Render(m.say("terminal.rules.keys"))
	}
	board := m.drawing().draw(m.width)
	lines := []string{ansi.Truncate(title(m.Lang, m.game.Rules()), m.width, "…"), m.wrap(m.scoreline()), board}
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
	room := min(m.height, 24) - len(lines) - len(hints)
	return strings.Join(append(append(lines, m.recentMoveLog(room)...), hints...), "\n")
}

func (m *boardModel) wrap(text string) string { return Wrap(text, m.width) }

func (m *boardModel) drawing() boardDrawing {
	p := newBoardDrawing(m.Lang, m.shownGame(), m.Display)
	switch {
	case m.showsHintLine():
	case m.animation != nil:
		p.seeds, p.marks = m.animation.seeds, m.animation.marks
	case m.choice != mancala.Move{}:
		p.marks[spotOf(m.choice)] = chosen
	case m.personToMove():
		if at := (spot{m.turn(), m.cursor[m.turn()]}); p.marks[at] != illegal {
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
	case m.animation != nil:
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
		text = bold.Render(status(m.Lang, m.game, m.labels())) + accent.Render("  › "+m.typed+"_")
	default:
		text = bold.Render(status(m.Lang, m.game, m.labels()))
	}
	var remark string
	switch {
	case m.errorText != "":
		remark = errorStyle.Render(m.errorText)
	case m.ratingNews != "" && m.animation == nil:
		remark = accent.Render(m.ratingNews)
	case m.hint != nil:
		remark = accent.Render(m.hintText())
	case m.personToMove() && m.animation == nil:
		move := mancala.NewMove(m.turn(), m.cursor[m.turn()])
		remark = faint.Render(m.labels().label(move) + " · " + m.saved.View.Previews[move.String()].Text)
	}
	return text + "\n" + remark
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
	lines := []string{bold.Render(m.say("terminal.keys.move")) + " " + faint.Render(m.say("terminal.key.move"))}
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
	for _, action := range actions {
		add(action.key, action.word)
	}
	add("?", "rules")
	add("q", "quit")
	return lines
}
