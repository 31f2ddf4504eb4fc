package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// question is a four-row move that is half chosen. It asks for a pit's direction, or whether to go
// on from the house.
type question struct {
	options []mancala.Move // one or two; directions are in the order of the screen
	shown   int            // the option whose outcome the board shows
}

func (q *question) move() mancala.Move { return q.options[q.shown] }
func (q *question) atHouse() bool      { return slices.ContainsFunc(q.options, mancala.Move.Safari) }

// typeFourRowPit takes a key of a label such as "b3", in which the row may be left out.
func (m *boardModel) typeFourRowPit(typed, key string) tea.Cmd {
	if !m.game.Over() && (key == "a" || key == "b") {
		m.typed = key
		return nil
	}
	m.afterLabel = true
	move, err := parseFourRowMove(m.game, typed+key+string(mancala.Left))
	if hasCode(err, "no-such-label") {
		_, err = parseFourRowMove(m.game, typed+key) // to quote what was typed
	}
	if err != nil {
		return m.fail(err)
	}
	if len(movesFrom(m.game, spotOf(move))) == 0 {
		m.errorText = spotOf(move).fourRowName() + " · " + analysis.PreviewOf(m.Lang, m.game, move).Text
		return nil
	}
	m.askAbout(spotOf(move))
	return nil
}

// askAbout puts the first question about a pit that can be played.
func (m *boardModel) askAbout(pit spot) {
	options := movesFrom(m.game, pit)
	if options[0].Direction() != options[len(options)-1].Direction() {
		options = slices.DeleteFunc(options, mancala.Move.Safari)
		if !m.display().countsRight(m.game.Rules(), pit.side) {
			slices.Reverse(options)
		}
	}
	m.cursor[pit.side], m.question, m.afterLabel = pit.pit, &question{options: options}, false
}

// answer takes a key while a question is open, and reports whether the key was for it.
func (m *boardModel) answer(key string) (next tea.Cmd, taken bool) {
	q := m.question
	switch move := q.move(); key {
	case "left", "up":
		q.shown = 0
	case "right", "down":
		q.shown = len(q.options) - 1
	case "esc", "backspace":
		if m.question = nil; q.atHouse() && len(movesFrom(m.game, spotOf(move))) > len(q.options) {
			m.askAbout(spotOf(move))
		}
	case "enter", "space":
		if q.atHouse() {
			return m.sow(move), true
		}
		return m.chooseDirection(move), true
	case "l", "r":
		next = m.chooseDirection(mancala.NewFourRowMove(move.Side(), move.Pit(), mancala.Direction(strings.ToUpper(key)[0]), false))
		m.afterLabel = m.question == nil
	case ">":
		safari, err := m.game.ParseMove(spotOf(move).fourRowName() + key)
		if q.atHouse() {
			safari, err = withSafari(move, true), nil
		}
		if err != nil {
			m.errorText = describe.Error(m.Lang, err)
			break
		}
		next, m.afterLabel = m.sow(safari), true
	default:
		return nil, false
	}
	return next, true
}

// chooseDirection plays a move, unless it comes to the question at the house.
func (m *boardModel) chooseDirection(move mancala.Move) tea.Cmd {
	if safari := withSafari(move, true); slices.Contains(m.game.Legal(), safari) {
		m.question = &question{options: []mancala.Move{move, safari}}
		return nil
	}
	return m.sow(move)
}

// markQuestion shows on a board what the option in hand would leave, and where it would end.
func (m *boardModel) markQuestion(p *boardDrawing) {
	move := m.question.move()
	events, _ := m.game.Events(move) // it is legal
	outcome, last := seedsOf(m.game.Position()), spotOf(move)
	for _, event := range events {
		if outcome.apply(event); event.Kind == mancala.Drop {
			last = spot{event.Side, event.Pit}
		}
	}
	p.leadsTo, p.marks = &outcome, map[spot]mark{spotOf(move): selected}
	p.marks[last] = chosen
}

// questionText gives the question and what each answer would do.
func (m *boardModel) questionText() string {
	q, key := m.question, "terminal.ask.direction"
	if q.atHouse() {
		key = "terminal.ask.house"
	} else if len(q.options) == 1 {
		key = "terminal.ask.only"
	}
	lines := []string{bold.Render(m.say(key, i18n.Values{"pit": spotOf(q.move()).fourRowName()}))}
	for i, move := range q.options {
		if text := explainMove(m.Lang, m.game, m.labels(), move); i == q.shown {
			lines = append(lines, accent.Render("› "+text))
		} else {
			lines = append(lines, "  "+text)
		}
	}
	return strings.Join(lines, "\n")
}
