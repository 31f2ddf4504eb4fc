package tui

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/dev/testkit"
	"github.com/sower/sower/internal/store/memory"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// table drives a model as Bubble Tea would, but with no delays, and runs its
// commands only when told to, so that a test can act in between.
type table struct {
	*boardModel
	t       *testing.T
	pending []tea.Cmd
}

func newTable(t *testing.T, rules, south, north string, adjust ...func(*Config)) *table {
	t.Helper()
	games := app.New(app.Config{
		Store: memory.New(), Random: rand.New(rand.NewPCG(1, 2)), Budget: study.Budget{Expert: engine.Resources{Threads: 1, Memory: 8 << 20}},
	})
	t.Cleanup(games.Close)
	config := Config{
		Setup: Setup{Rules: testkit.Rules(t, rules), Players: [2]string{south, north}, First: SouthFirst},
		Time:  [2]time.Duration{time.Hour, time.Hour},
		Lang:  i18n.English, App: games,
	}
	for _, change := range adjust {
		change(&config)
	}
	s, err := newSession(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	b := &table{boardModel: newModel(s), t: t}
	b.tick = func(_ time.Duration, message func(time.Time) tea.Msg) tea.Cmd {
		return func() tea.Msg { return message(time.Time{}) }
	}
	b.queue(b.Init())
	b.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	return b
}

func (b *table) queue(command tea.Cmd) {
	if command != nil {
		b.pending = append(b.pending, command)
	}
}

func (b *table) send(msg tea.Msg) {
	_, command := b.Update(msg)
	b.queue(command)
}

var namedKeys = map[string]rune{
	"left": tea.KeyLeft, "right": tea.KeyRight, "up": tea.KeyUp, "down": tea.KeyDown,
	"enter": tea.KeyEnter, "esc": tea.KeyEscape, "backspace": tea.KeyBackspace,
}

// keys presses keys, named with spaces between them.
func (b *table) keys(names string) *table {
	for name := range strings.FieldsSeq(names) {
		if code, ok := namedKeys[name]; ok {
			b.send(tea.KeyPressMsg{Code: code})
		} else {
			b.send(tea.KeyPressMsg{Code: rune(name[0]), Text: name})
		}
	}
	return b
}

func (b *table) step() {
	command := b.pending[0]
	b.pending = b.pending[1:]
	b.send(command())
}

// settle runs everything that would happen without another key.
func (b *table) settle() *table {
	for len(b.pending) > 0 {
		b.step()
	}
	return b
}

func (b *table) text() string { return ansi.Strip(b.View().Content) }

func (b *table) shows(texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		if !strings.Contains(b.text(), text) {
			b.t.Fatalf("the screen lacks %q:\n%s", text, b.text())
		}
	}
}

// stored returns the game as another process would find it.
func (b *table) stored() *mancala.Game {
	b.t.Helper()
	saved, err := b.App.Play.Game(b.ctx, b.caller(), b.saved.ID)
	if err != nil {
		b.t.Fatal(err)
	}
	return saved.Board()
}

func (b *table) hasMoves(want string) {
	b.t.Helper()
	if shown, stored := mancala.FormatMoves(b.game.Moves()), mancala.FormatMoves(b.stored().Moves()); shown != want || stored != want {
		b.t.Fatalf("shown %q and stored %q, want %q\n%s", shown, stored, want, b.text())
	}
}

const human = model.Human

func TestKeysPlayThePitTheyName(t *testing.T) {
	for _, c := range []struct{ name, rules, keys, moves string }{
		{"around the board", "awele", "4 1 2", "Df"},
		{"distance from the store", "awari", "4 1 6", "CFa"},
		{"letters in either case", "kalah", "c F A", "CFa"},
		{"a Russian keyboard, with an undo", "kalah", "с А и г ф", "CFa"},
		{"a Turkish keyboard", "kalah:pits=12,seeds=5", "ı İ", "Ii"},
		{"numbers beside letters", "kalah", "1 7", "Aa"},
		{"another style of label", "awele", "t 1", "F"},
		{"a label that begins others", "awele:pits=12,seeds=12", "1 enter 2 4 1 2", "AlL"},
		{"a digit taken back", "awele:pits=12,seeds=12", "1 backspace 2", "B"},
		{"Enter out of habit", "awele", "1 enter 4 enter", "D"},
		{"the last letter", "kalah:pits=12", "l l", "Ll"},
		{"the cursor starts on a legal pit", "awele", "enter", "C"},
		{"the cursor skips illegal pits", "awele", "left enter", "F"},
		{"the cursor follows the top row", "kalah", "right enter left enter", "Bb"},
		{"the cursor follows a mirrored board", "kalah", "w left enter", "B"},
		{"the cursor follows a turned board", "kalah", "v left enter right enter", "Bb"},
	} {
		t.Run(c.name, func(t *testing.T) { newTable(t, c.rules, human, human).keys(c.keys).hasMoves(c.moves) })
	}
}

func TestRefusalsSayWhyAndChangeNothing(t *testing.T) {
	for keys, reason := range map[string]string{
		"1": "must reach the opponent's row", "2": "legal\nmoves are 3 4 5 6", "8": "that pit is the opponent's",
		"z": `"z" is not a pit`, "u": "nothing to undo", "r": "nothing to redo", "+": "none of Sower’s levels is playing",
		"x 4": "already over", "s enter": "already over",
	} {
		b := newTable(t, "awele", human, human).keys(keys)
		b.shows(reason)
		b.hasMoves("")
	}
}

func TestAWholeGameAgainstTheComputer(t *testing.T) {
	for _, rules := range mancala.Games() {
		t.Run(rules.Name(), func(t *testing.T) {
			b := newTable(t, rules.Name(), human, "0") // any other level is slow over a turn of Congkak
			b.animated = true
			for !b.game.Over() {
				b.keys("enter").settle()
			}
			b.shows(status(i18n.English, b.game, b.labels()))
			if got := b.stored(); got.Position() != b.game.Position() || !got.Over() {
				t.Errorf("stored %s, shown %s", got.Position(), b.game.Position())
			}
		})
	}
}

func TestUndoAndRedoSkipTheComputersTurn(t *testing.T) {
	b := newTable(t, "awari", human, "2").keys("a").settle()
	played := mancala.FormatMoves(b.game.Moves())
	if len(played) < 2 {
		t.Fatalf("the computer did not answer: %s", played)
	}
	b.keys("u").settle().hasMoves("")
	b.keys("r").settle().hasMoves(played)
}

func TestUndoHoldsTwoComputers(t *testing.T) {
	b := newTable(t, "kalah:pits=3", "1", "2").settle()
	played := mancala.FormatMoves(b.game.Moves())
	b.keys("u u").settle().hasMoves(played[:len(played)-2])
	b.shows("Press a key to play on")
	if b.keys("z").settle(); !b.game.Over() {
		t.Error("the computers did not play on")
	}
}

func TestPauseWaitsBeforeEachSowing(t *testing.T) {
	// Level 1 must begin with f, which earns another move.
	b := newTable(t, "kalah", human, "1", func(c *Config) {
		c.Pause, c.Game = true, testkit.Game(t, "kalah", "1-1-1-1-1-1-0-0-0-0-3-1-0-0-N")
	}).settle()
	b.shows("North has chosen f", "║  1  ║", "pause [x]")
	b.hasMoves("")
	b.keys("z").settle().hasMoves("f")
	b.shows("North has chosen e")
	b.keys("p").settle().hasMoves("fe")
}

func TestAStaleChoiceIsNeverPlayed(t *testing.T) {
	for _, keys := range []string{"u", "n enter"} {
		b := newTable(t, "awari", human, "2").keys("a")
		b.step()
		var choice tea.Msg
		for arrived := false; !arrived; _, arrived = choice.(choiceMsg) {
			choice = b.thinking.await()
		}
		b.keys(keys).send(choice)
		b.settle().hasMoves("")
	}
}

func TestThinkingShowsProgressAndCanBeStopped(t *testing.T) {
	b := newTable(t, "avalanche:seeds=40", "12", human)
	for b.thinking.progress.Depth == 0 {
		b.step()
	}
	b.shows("South is thinking…", "░", "%", "depth 1")
	search := b.thinking
	b.keys("a enter x").settle().hasMoves("")
	b.shows("North resigned. South wins")
	for range search.updates { // ends only when the search does
		continue
	}
}

func TestRunningOutOfTimeIsSaid(t *testing.T) {
	b := newTable(t, "avalanche:seeds=40", "12", human, func(c *Config) { c.Pause, c.Time[mancala.South] = true, time.Millisecond })
	b.settle().shows("Time ran out")
}

func TestSeedsTravelAfterTheMoveIsSaved(t *testing.T) {
	b := newTable(t, "kalah", human, human)
	b.animated = true
	b.keys("c").hasMoves("C")
	b.shows("║  0  ║│  4  ││  4  ││  4  │")
	b.step()
	b.shows("│  0  │║  5  ║│  4  ││  4  │")
	b.keys("enter").settle().hasMoves("C")
	b.shows("South to move: A B D E F", "moves again")
	b.keys("a b").settle().hasMoves("CAb")
}

func TestLevelKeysStopAtTheEnds(t *testing.T) {
	b := newTable(t, "awari", human, "easy")
	b.keys("+ +").shows("North (Level 2)")
	b.keys("-").shows("North (Greedy)")
	b.keys("- - -").shows("North (Random)")
	b.keys("= = n").shows("Greedy")
}

func TestTheFormStartsTheGameItShows(t *testing.T) {
	b := newTable(t, "kalah:capture=always", human, "bot2").keys("c")
	first := b.saved.ID
	b.keys("n left down 9 9").shows(`seeds cannot be "99"`)
	b.keys("1 3 down left down right down left left down right down right")
	b.keys("up up up up up up right").shows("Kalah (pits=5, seeds=13, capture=always)")
	b.keys("left enter").settle().shows("Awari (pits=5, seeds=13)", "South (Chick) 0 – 0 North (Person)", "North to move")
	if start := b.stored().Start(); start.Total() != 130 || start == b.game.Rules().Start().WithTurn(mancala.North) {
		t.Errorf("the start is not a shuffle: %s", start)
	}
	if old, err := b.App.Play.Game(b.ctx, b.caller(), first); err != nil || len(old.Board().Moves()) != 1 {
		t.Errorf("the earlier game was lost: %v", err)
	}
	b.keys("n right esc").shows("Awari (pits=5, seeds=13)")
}

func TestAGameChangedElsewhereIsNotForked(t *testing.T) {
	b := newTable(t, "kalah", human, human)
	_, err := b.App.Play.Apply(b.ctx, b.caller(), b.saved.Ref(), game.Move("A"))
	if err != nil {
		t.Fatal(err)
	}
	b.keys("b").shows("changed in another window", "North to move")
	b.hasMoves("A")
}

func TestAMoveThatCannotBeSavedIsNotShown(t *testing.T) {
	b := newTable(t, "kalah", "1", "1")
	if err := b.App.Library.Delete(b.ctx, b.caller(), b.saved.Ref()); err != nil {
		t.Fatal(err)
	}
	b.settle().shows("there is no such game", "0 – 0")
}

func TestEveryScreenFitsInEveryLanguage(t *testing.T) {
	for _, lang := range i18n.Languages() {
		for _, rules := range []string{"awele:pits=12,seeds=40", "avalanche:pits=9", "oware:pits=1", "awari"} {
			b := newTable(t, rules, human, "1", func(c *Config) { c.Lang = lang })
			for _, keys := range strings.Split(",z,enter,p,enter,enter,enter,enter,?,down,z,n,down 0,esc,x", ",") {
				screen := b.keys(keys).settle().text()
				if width, height := lipgloss.Size(screen); width > 80 || height > 24 || strings.Contains(screen, "terminal.") {
					t.Fatalf("%s in %s after %q is %d×%d:\n%s", rules, lang, keys, width, height, screen)
				}
			}
			b.shows("─────╮", "→", "←─", lang.Text("terminal.key.quit"))
		}
	}
}

func TestASmallWindow(t *testing.T) {
	b := newTable(t, "awari", human, human)
	b.send(tea.WindowSizeMsg{Width: 44, Height: 15})
	b.shows("│ 4 ││ 4 │", "South to move")
	b.send(tea.WindowSizeMsg{Width: 43, Height: 15})
	b.shows("at least 44×15")
}

func TestQuit(t *testing.T) {
	for _, key := range []tea.KeyPressMsg{{Code: 'q', Text: "q"}, {Code: 'c', Mod: tea.ModCtrl}} {
		_, command := newTable(t, "awari", human, human).Update(key)
		if _, ok := command().(tea.QuitMsg); !ok {
			t.Errorf("%s does not quit", key)
		}
	}
}

func TestNoActionTakesThePitsLetters(t *testing.T) {
	for _, action := range actions {
		if _, err := testkit.Game(t, "kalah:pits=12", "start").ParseMove(action.key); err == nil {
			t.Errorf("%s is a pit as well as %s", action.key, action.word)
		}
	}
}
