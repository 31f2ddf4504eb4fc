package tui

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// setupForm holds the choices for a new game while they are being made.
type setupForm struct {
	setup   Setup
	given   mancala.Rules // whose options come back when their game is chosen again
	players [2][]string   // who can play each side
	focus   int
	advice  string // the person's rating, and the bot that fits it
	typed   string // the digits typed into a number so far
}

// field is one line of the form.
type field struct {
	name   string // a key of the catalogue
	option string // of the rules, if the field is a number that can be typed
	value  func(i18n.Language, Setup) string
	shift  func(f *setupForm, steps int) error
	// twoRows says that a four-row game leaves the field out.
	twoRows bool
}

var allFields = []field{
	{
		name:  "terminal.setup.game",
		value: func(lang i18n.Language, s Setup) string { return lang.Text("game." + s.Rules.Name()) },
		shift: (*setupForm).shiftGame,
	},
	numberField("seeds"),
	numberField("pits"),
	playerField(mancala.South),
	playerField(mancala.North),
	{
		name: "terminal.setup.first",
		value: func(lang i18n.Language, s Setup) string {
			if s.First == RandomFirst {
				return lang.Text("terminal.setup.random")
			}
			return lang.Text("side." + string(s.First))
		},
		shift: func(f *setupForm, steps int) error {
			f.setup.First = cycle(Starters(), f.setup.First, steps)
			return nil
		},
	},
	{
		name: "terminal.setup.shuffled", twoRows: true,
		value: func(lang i18n.Language, s Setup) string {
			if s.Shuffled {
				return lang.Text("terminal.setup.yes")
			}
			return lang.Text("terminal.setup.no")
		},
		shift: func(f *setupForm, _ int) error {
			f.setup.Shuffled = !f.setup.Shuffled
			return nil
		},
	},
}

func numberField(option string) field {
	return field{
		name:   "terminal.setup." + option,
		option: option, twoRows: true,
		value: func(_ i18n.Language, s Setup) string { return s.Rules.Option(option) },
		shift: func(f *setupForm, steps int) error {
			return f.set(option, cycle(mancala.OptionValues(option), f.setup.Rules.Option(option), steps))
		},
	}
}

func playerField(side mancala.Side) field {
	return field{
		name:  "side." + side.String(),
		value: func(lang i18n.Language, s Setup) string { return playerName(lang, s.Players[side]) },
		shift: func(f *setupForm, steps int) error {
			f.setup.Players[side] = cycle(f.players[side], f.setup.Players[side], steps)
			f.setup.FitOpponent = false
			return nil
		},
	}
}

func newSetupForm(c Config) *setupForm {
	return &setupForm{setup: c.Setup, given: c.Setup.Rules, players: [2][]string{c.choices(mancala.South), c.choices(mancala.North)}}
}

// fields returns those that apply to the chosen game.
func (f *setupForm) fields() []field {
	return slices.DeleteFunc(slices.Clone(allFields), func(one field) bool { return one.twoRows && f.setup.Rules.FourRows() })
}

func (f *setupForm) press(key string) error {
	fields := f.fields()
	focused, typed := fields[f.focus], f.typed
	f.typed = ""
	switch key {
	case "up", "shift+tab":
		f.focus = (f.focus + len(fields) - 1) % len(fields)
	case "down", "tab":
		f.focus = (f.focus + 1) % len(fields)
	case "left", "-":
		return focused.shift(f, -1)
	case "right", "+", "=", "space":
		return focused.shift(f, +1)
	default:
		if focused.option == "" || len(key) != 1 || !unicode.IsDigit(rune(key[0])) {
			return nil
		}
		if err := f.set(focused.option, typed+key); err != nil {
			return err
		}
		f.typed = typed + key
	}
	return nil
}

func (f *setupForm) set(option, value string) error {
	rules, err := f.setup.Rules.With(option, value)
	if err == nil {
		f.setup.Rules = rules
	}
	return err
}

// shiftGame changes the game. It keeps a size of board that was chosen, but not the last game's own.
func (f *setupForm) shiftGame(steps int) error {
	old := f.setup.Rules
	games, current := mancala.Games(), old
	for i, game := range games {
		if game.Name() == f.given.Name() {
			games[i] = f.given
		}
		if game.Name() == old.Name() {
			current = games[i]
		}
	}
	f.setup.Rules = cycle(games, current, steps)
	for _, option := range []string{"pits", "seeds"} {
		if value := old.Option(option); value != old.Base().Option(option) && !f.setup.Rules.FourRows() {
			if err := f.set(option, value); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *setupForm) draw(lang i18n.Language) string {
	lines := []string{bold.Render(lang.Text("terminal.setup")), ""}
	for i, field := range f.fields() {
		name, value := lang.Text(field.name), field.value(lang, f.setup)
		line := fmt.Sprintf("  %-20s  %s", name, value)
		if i == f.focus {
			line = accent.Render(fmt.Sprintf("› %-20s‹ %s ›", name, value))
		}
		lines = append(lines, line)
	}
	lines = append(lines, "")
	for _, player := range slices.Compact(slices.Clone(f.setup.Players[:])) {
		if game.IsBot(player) {
			lines = append(lines, playerName(lang, player)+": "+lang.Text("player."+player+".about"))
		}
	}
	return strings.Join(append(lines, f.advice, "", faint.Render(lang.Text("terminal.setup.keys")), "",
		title(lang, f.setup.Rules), describe.Tagline(lang, f.setup.Rules)), "\n")
}
