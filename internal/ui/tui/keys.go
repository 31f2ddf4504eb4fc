package tui

import (
	"slices"
	"strings"
	"time"

	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"

	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/mancala"
)

// toLatinKey gives a letter of a Russian, Kazakh or Turkish keyboard as the Latin one on its key.
func toLatinKey(letter rune) rune {
	const others, latin = "йцукенгшщзфывапролдячсмитьюı", "qwertyuiopasdfghjklzxcvbnm>i"
	if at := slices.Index([]rune(others), letter); at >= 0 {
		return rune(latin[at])
	}
	return letter
}

func (m *boardModel) press(msg tea.KeyPressMsg) tea.Cmd {
	key := strings.Map(toLatinKey, strings.ToLower(msg.String()))
	endsLabel := m.afterLabel && m.game.Rules().FourRows() && (key == "l" || key == "r" || key == ">")
	if !endsLabel && (key != "enter" || !m.afterLabel) { // the rest of a label must not hide why it was refused
		m.errorText = ""
	}
	if m.question != nil {
		if next, taken := m.answer(key); taken {
			return next
		}
		m.question = nil
	}
	switch {
	case key == "ctrl+c":
		return tea.Quit
	case key == "ctrl+z":
		return tea.Suspend
	case m.form != nil:
		return m.pressInForm(key)
	case m.rules != nil:
		m.pressInRules(msg)
	case endsLabel, m.finishesLastMove(key):
	case key == "q":
		return tea.Quit
	case key == "n":
		m.form = newSetupForm(m.Config)
		if err := m.updateForm(); err != nil {
			return m.fail(err)
		}
	case key == "?":
		m.openRules()
	default:
		if action, ok := m.findAction(strings.Replace(key, "=", "+", 1)); ok {
			return m.act(action)
		}
		return m.pressOnBoard(key)
	}
	return nil
}

func (m *boardModel) act(action action) tea.Cmd {
	revision, moves := m.saved.Revision, len(m.game.Moves())
	if err := action.do(m.session); err != nil {
		m.errorText = describe.Error(m.Lang, err)
	}
	m.typed, m.afterLabel = "", false
	m.addToMoveLog(m.takeNews())
	switch {
	case m.saved.Revision != revision:
		if len(m.game.Moves()) != moves || action.word == "undo" && m.swapIsOpen() {
			// A computer that played on at once would make undo useless.
			m.moveLog, m.computerPaused = nil, m.saved.CanRedo || len(m.game.Moves()) <= moves
		}
		return m.nextStep()
	case m.choice != mancala.Move{} && !m.Pause:
		return m.sow(m.choice)
	}
	return nil
}

func (m *boardModel) pressOnBoard(key string) tea.Cmd {
	confirms, afterLabel := key == "enter" || key == "space", m.afterLabel
	m.afterLabel = false
	switch {
	case m.showsHintLine(): // a pit would be chosen on a board that is not the game's
		m.hint.shown = 0
		return nil
	case m.animation != nil:
		// Any key skips. Enter does no more, since the cursor was hidden.
		if next := m.nextStep(); !m.personToMove() || confirms {
			return next
		}
	case m.choice != mancala.Move{}:
		return m.sow(m.choice)
	case m.computerPaused:
		m.computerPaused = false
		return m.nextStep()
	case m.thinking != nil:
		return nil
	}
	typed := m.typed
	m.typed = ""
	switch {
	case key == "left" || key == "right":
		m.moveCursor(key == "right")
	case key == "up" || key == "down":
		m.changeRow()
	case confirms && typed != "":
		return m.enter(typed)
	case confirms && !afterLabel && m.matchGoesOn():
		return m.goOnWithMatch()
	case confirms && !afterLabel:
		return m.sowAtCursor()
	case len(key) == 1 && m.game.Rules().FourRows():
		return m.typeFourRowPit(typed, key)
	case len(key) == 1 && m.beginsLongerLabel(typed+key):
		m.typed = typed + key
		if move, err := m.labels().parse(m.game, m.typed); err == nil && move.Side() == m.turn() {
			m.cursor[m.turn()] = move.Pit()
		}
	case len(key) == 1:
		m.afterLabel = true
		return m.enter(typed + key)
	}
	return nil
}

func (m *boardModel) sowAtCursor() tea.Cmd {
	moves := movesFrom(m.game, m.atCursor())
	if len(moves) > 1 {
		m.askAbout(m.atCursor())
		return nil
	} else if len(moves) == 1 {
		return m.sow(moves[0])
	}
	return m.sow(mancala.NewMove(m.turn(), m.cursor[m.turn()])) // which says why not
}

func (m *boardModel) atCursor() spot { return spot{m.turn(), m.cursor[m.turn()]} }

func (m *boardModel) enter(label string) tea.Cmd {
	move, err := m.labels().parse(m.game, label)
	if err != nil {
		return m.fail(err)
	}
	if move.Side() == m.turn() {
		m.cursor[m.turn()] = move.Pit()
	}
	if rest, found := strings.CutPrefix(m.labels().written(m.game, move), label); found {
		m.untyped, m.typedAt = strings.ToLower(rest), time.Now()
	}
	return m.sow(move)
}

// finishesLastMove takes a key that goes on with the landing notation of the move just typed. The
// first digit of "25X" has sown the pit, so the rest must neither sow another nor resign. Between
// two people, a digit that comes late is the other's move.
func (m *boardModel) finishesLastMove(key string) bool {
	rest, found := strings.CutPrefix(m.untyped, key)
	if !found || m.personToMove() && key != "x" && time.Since(m.typedAt) > time.Second {
		m.untyped = ""
		return false
	}
	m.untyped, m.typedAt = rest, time.Now()
	return true
}

func (m *boardModel) beginsLongerLabel(digits string) bool {
	for _, move := range m.labels().row(m.turn()) {
		if number := m.labels().number(move); number != digits && strings.HasPrefix(number, digits) {
			return m.personToMove()
		}
	}
	return false
}

// moveCursor goes to the next legal pit on the screen, and round from the last.
func (m *boardModel) moveCursor(right bool) {
	if !m.personToMove() {
		return
	}
	side, step := m.turn(), 1
	if right != m.display().countsRight(m.game.Rules(), side) {
		step = -1
	}
	m.cursor[side] = cycle(playablePits(m.game), m.atCursor(), step).pit
}

// changeRow takes the cursor to the nearest legal pit of its side's other row, if there is one.
func (m *boardModel) changeRow() {
	if !m.personToMove() || !m.game.Rules().FourRows() {
		return
	}
	across := (m.cursor[m.turn()] + mancala.RowPits) % mancala.FourRowPits
	moves := slices.DeleteFunc(m.game.Legal(), func(move mancala.Move) bool { return move.Pit()/mancala.RowPits != across/mancala.RowPits })
	if len(moves) > 0 {
		m.cursor[m.turn()] = nearest(moves, across)
	}
}

func (m *boardModel) pressInForm(key string) tea.Cmd {
	switch key {
	case "esc", "q":
		m.form = nil
	case "enter":
		setup := m.form.setup
		m.form = nil
		if err := m.start(setup); err != nil {
			return m.fail(err)
		}
		m.moveLog, m.computerPaused, m.cursor = nil, false, [2]int{}
		return m.nextStep()
	default:
		if err := m.form.press(key); err != nil {
			m.errorText = describe.Error(m.Lang, err)
		}
		if err := m.updateForm(); err != nil {
			return m.fail(err)
		}
	}
	return nil
}

func (m *boardModel) openRules() {
	page := viewport.New(viewport.WithWidth(m.width), viewport.WithHeight(max(m.height-2, 1)))
	page.SetContent(RulesPage(m.Lang, m.game.Rules(), min(m.width, usualWidth)-1))
	m.rules = &page
}

func (m *boardModel) pressInRules(msg tea.KeyPressMsg) {
	switch msg.String() {
	case "up", "down", "pgup", "pgdown":
		*m.rules, _ = m.rules.Update(msg) // scrolling needs no command
	default:
		m.rules = nil
	}
}
