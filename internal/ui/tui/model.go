package tui

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/mancala"
)

// Play runs the board on standard input and output until the player quits. Unless
// animated is set, it has no colour and moves appear at once.
func Play(ctx context.Context, config Config, animated bool) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s, err := newSession(ctx, config)
	if err != nil {
		return err
	}
	m := newModel(s)
	options := []tea.ProgramOption{tea.WithContext(ctx), tea.WithoutSignalHandler()}
	if m.animated = animated; !animated {
		options = append(options, tea.WithColorProfile(colorprofile.NoTTY))
	}
	_, err = tea.NewProgram(m, options...).Run()
	return errors.Join(ctx.Err(), err)
}

const (
	frameTime = 130 * time.Millisecond
	// minThinkTime is the least that the computer takes, so that the eye can follow.
	minThinkTime = 450 * time.Millisecond
)

// boardModel is the state of the terminal board. At most one of animation, thinking, choice and
// computerPaused is set at a time; with none, it is a person's turn or the game is over.
type boardModel struct {
	*session
	width, height int
	animated      bool
	tick          func(time.Duration, func(time.Time) tea.Msg) tea.Cmd

	animation      *moveAnimation
	thinking       *thinking
	choice         mancala.Move // the computer's, shown until a key is pressed
	computerPaused bool         // the computer waits for a key before it thinks

	cursor    [2]int // a pit of each side
	typed     string // the start of a label that may go on
	moveLog   []string
	errorText string
	// afterLabel keeps an Enter typed out of habit after a label from sowing another pit, and the R
	// after a refused pit from being a redo.
	afterLabel bool
	// untyped is the rest of the last move's notation, after the key that was pressed at typedAt.
	untyped string
	typedAt time.Time

	question *question // about the person's move
	form     *setupForm
	rules    *viewport.Model
}

// thinking is a search under way. A message that names an older one is stale.
type thinking struct {
	stop     context.CancelFunc
	updates  chan tea.Msg
	progress engine.Progress
}

type (
	frameMsg    struct{ of *moveAnimation }
	thinkMsg    struct{ of *thinking }
	progressMsg struct {
		of       *thinking
		progress engine.Progress
	}
	choiceMsg struct {
		of     *thinking
		choice choice
		err    error
	}
)

func newModel(s *session) *boardModel { return &boardModel{session: s, tick: tea.Tick} }

func (m *boardModel) Init() tea.Cmd { return m.nextStep() }

func (m *boardModel) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var next tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
		if m.rules != nil {
			m.openRules()
		}
	case tea.KeyPressMsg:
		next = m.press(msg)
	case frameMsg:
		if msg.of == m.animation {
			next = m.nextFrame()
		}
	case thinkMsg:
		if msg.of == m.thinking {
			next = m.thinking.await
		}
	case progressMsg:
		if msg.of == m.thinking {
			m.thinking.progress, next = msg.progress, m.thinking.await
		}
	case choiceMsg:
		if msg.of == m.thinking {
			next = m.handleComputerChoice(msg)
		}
	}
	return m, next
}

// nextStep cancels any animation or search, and starts what comes next: the computer's search, or
// waiting for the person.
func (m *boardModel) nextStep() tea.Cmd {
	if m.thinking != nil {
		m.thinking.stop()
	}
	m.animation, m.thinking, m.choice, m.typed, m.question = nil, nil, mancala.Move{}, "", nil
	if m.matchGoesOn() && !m.saved.South.IsHuman() && !m.saved.North.IsHuman() && !m.Pause && !m.computerPaused {
		return m.goOnWithMatch()
	}
	m.computerPaused = m.computerPaused && m.computerToMove()
	if m.personToMove() {
		m.cursor[m.turn()] = nearest(m.game.Legal(), m.cursor[m.turn()])
	}
	if !m.computerToMove() || m.computerPaused {
		return nil
	}
	return m.think()
}

// goOnWithMatch begins the next set or round, with the last one's result left in the log.
func (m *boardModel) goOnWithMatch() tea.Cmd {
	outcome := joinSentences(result(m.Lang, m.game), m.matchNews())
	if err := m.nextGame(); err != nil {
		return m.fail(err)
	}
	m.moveLog, m.computerPaused = []string{outcome}, false
	return m.nextStep()
}

func nearest(moves []mancala.Move, pit int) int {
	distance := func(move mancala.Move) int { return max(move.Pit()-pit, pit-move.Pit()) }
	return slices.MinFunc(moves, func(a, b mancala.Move) int { return distance(a) - distance(b) }).Pit()
}

func (m *boardModel) think() tea.Cmd {
	ctx, stop := context.WithCancel(m.ctx)
	t := &thinking{stop: stop, updates: make(chan tea.Msg)}
	search := m.search(func(progress engine.Progress) {
		select {
		case t.updates <- progressMsg{t, progress}:
		default: // the screen is behind; another report will come
		}
	})
	go func() {
		defer close(t.updates)
		choice, err := search(ctx)
		select {
		case t.updates <- choiceMsg{t, choice, err}:
		case <-ctx.Done():
		}
	}()
	m.thinking = t
	return m.tick(minThinkTime, func(time.Time) tea.Msg { return thinkMsg{t} })
}

func (t *thinking) await() tea.Msg { return <-t.updates }

func (m *boardModel) handleComputerChoice(msg choiceMsg) tea.Cmd {
	m.thinking.stop()
	m.thinking, m.afterLabel, m.untyped = nil, false, strings.TrimLeft(m.untyped, "0123456789()") // an X may still come
	if msg.err != nil {
		return m.fail(m.take(nil, msg.err))
	}
	if msg.choice.answered != nil {
		if err := m.takeSwapAnswer(msg.choice.answered, nil); err != nil {
			return m.fail(err)
		}
		m.addToMoveLog(m.takeNews())
		return m.nextStep()
	}
	m.addToMoveLog(msg.choice.notice)
	if m.Pause {
		m.choice = msg.choice.move
		return nil
	}
	return m.sow(msg.choice.move)
}

// sow saves a move first, and only then shows it.
func (m *boardModel) sow(move mancala.Move) tea.Cmd {
	before := m.game.Position()
	events, story, err := m.play(move)
	if err != nil {
		return m.fail(err)
	}
	m.choice, m.typed, m.question = mancala.Move{}, "", nil
	m.addToMoveLog(story)
	if !m.animated {
		return m.nextStep()
	}
	m.animation = newMoveAnimation(before, events)
	return m.awaitFrame()
}

func (m *boardModel) awaitFrame() tea.Cmd {
	msg := frameMsg{m.animation}
	return m.tick(frameTime, func(time.Time) tea.Msg { return msg })
}

func (m *boardModel) nextFrame() tea.Cmd {
	if m.animation.advance() {
		return m.awaitFrame()
	}
	return m.nextStep()
}

// fail shows an error, and pauses the computer so that it does not run into the same error in a
// loop.
func (m *boardModel) fail(err error) tea.Cmd {
	m.errorText, m.computerPaused = describe.Error(m.Lang, err), true
	return m.nextStep()
}

func (m *boardModel) addToMoveLog(story string) {
	const kept = 8
	if story != "" {
		m.moveLog = append(m.moveLog[max(len(m.moveLog)-kept+1, 0):], story)
	}
}
