package tui

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"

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

func newSetupForm(c Config) *setupForm {
	return &setupForm{setup: c.Setup, given: c.Setup.Rules, players: [2][]string{c.choices(mancala.South), c.choices(mancala.North)}}
}

// fields returns those that apply to the chosen game.
func (f *setupForm) fields() []field {
	return slices.DeleteFunc(slices.Clone(allFields), func(one field) bool { return one.applies != nil && !one.applies(f.setup) })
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
	if f.setup.Rules = cycle(games, current, steps); !slices.Contains(matchKinds(f.setup.Rules), f.setup.Match.Kind) {
		f.setup.Match = game.MatchTerms{}
	}
	for _, option := range []string{"pits", "seeds"} {
		if value := old.Option(option); value != old.Base().Option(option) && !f.setup.Rules.FourRows() {
			if err := f.set(option, value); err != nil {
				return err
			}
		}
	}
	return nil
}

// draw puts last what a low window can do without.
func (f *setupForm) draw(lang i18n.Language, errorText string) string {
	lines, fields, width := []string{bold.Render(lang.Text("terminal.setup")), ""}, f.fields(), 20
	for _, field := range allFields {
		width = max(width, lipgloss.Width(lang.Text(field.name))+1)
	}
	for i, field := range fields {
		name, value := lang.Text(field.name), field.value(lang, f.setup)
		line := fmt.Sprintf("  %-*s  %s", width, name, value)
		if i == f.focus {
			line = accent.Render(fmt.Sprintf("› %-*s‹ %s ›", width, name, value))
		}
		lines = append(lines, line)
	}
	lines = append(lines, errorStyle.Render(errorText))
	if note := fields[f.focus].note; note != nil && note(f.setup) != "" {
		lines = append(lines, lang.Text(note(f.setup)))
	} else {
		lines = append(lines, f.aboutPlayers(lang)...)
	}
	return strings.Join(append(lines, "", faint.Render(lang.Text("terminal.setup.keys")), "",
		title(lang, f.setup.Rules), describe.Tagline(lang, f.setup.Rules)), "\n")
}

func (f *setupForm) aboutPlayers(lang i18n.Language) (lines []string) {
	for _, player := range slices.Compact(slices.Clone(f.setup.Players[:])) {
		if game.IsBot(player) {
			lines = append(lines, playerName(lang, player)+": "+lang.Text("player."+player+".about"))
		}
	}
	return append(lines, f.advice)
}
