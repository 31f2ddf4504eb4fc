package tui

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/sower/sower/internal/app/game"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/text/describe"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

const usualWidth = 80

// Show draws a game's position, and says whose turn it is or how the game ended.
func Show(lang i18n.Language, game *mancala.Game, display Display) string {
	return strings.Join([]string{
		title(lang, game.Rules()),
		newBoardDrawing(lang, game, display).draw(usualWidth),
		lang.Text("terminal.position", i18n.Values{"position": game.Position()}),
		status(lang, game, display.labeller(game.Rules())),
	}, "\n")
}

// RulesPage explains a game and how its moves are written, in lines of at most width columns.
func RulesPage(lang i18n.Language, rules mancala.Rules, width int) string {
	paragraphs := append([]string{title(lang, rules)}, describe.Rules(lang, rules)...)
	paragraphs = append(paragraphs, describeNotation(lang, rules))
	return Wrap(strings.Join(paragraphs, "\n\n"), width)
}

// French sets these marks off by a space, at which a line must not break.
var nonBreakingSpaces = strings.NewReplacer(" ;", "\u00a0;", " :", "\u00a0:", " !", "\u00a0!", " ?", "\u00a0?", " »", "\u00a0»", "« ", "«\u00a0")

// Wrap breaks a text into lines of at most width columns.
func Wrap(text string, width int) string {
	return strings.ReplaceAll(ansi.Wrap(nonBreakingSpaces.Replace(text), width, ""), "\u00a0", " ")
}

// title is the game's name, and any options that differ from it.
func title(lang i18n.Language, rules mancala.Rules) string {
	text := bold.Render(lang.Text("game." + rules.Name()))
	if _, options, ok := strings.Cut(rules.String(), ":"); ok {
		text += " (" + strings.ReplaceAll(options, ",", ", ") + ")"
	}
	return text
}

func sideName(lang i18n.Language, side mancala.Side) string {
	return lang.Text("side." + side.String())
}

func playerName(lang i18n.Language, player string) string {
	if player == model.Outside {
		return lang.Text("terminal.outside")
	}
	return game.PlayerName(lang, player)
}

// status says whose turn it is, or gives the result and its reason.
func status(lang i18n.Language, game *mancala.Game, labels labeller) string {
	position := game.Position()
	if !game.Over() {
		return lang.Text("terminal.turn", i18n.Values{"name": sideName(lang, position.Turn()), "legal": labels.list(game.Legal())})
	}
	winner := mancala.South
	if game.Winner() == mancala.NorthWins {
		winner = mancala.North
	}
	key := "terminal.wins"
	switch {
	case game.Ending() == mancala.DrawAgreed:
		return lang.Text("ending.draw-agreed")
	case game.Winner() == mancala.Draw:
		key = "terminal.draw"
	case game.Ending().Outright():
		key = "terminal.wins.outright"
	}
	reason := lang.Text("ending."+string(game.Ending()), i18n.Values{"name": sideName(lang, winner.Other())})
	return reason + " " + lang.Text(key, i18n.Values{
		"name": sideName(lang, winner), "own": position.Store(winner), "other": position.Store(winner.Other()),
	})
}
