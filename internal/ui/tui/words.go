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
		caption(lang, game.Position()),
		status(lang, game, display.labeller(game.Rules())),
	}, "\n")
}

// caption gives a position's notation. That of four rows needs a line of its own.
func caption(lang i18n.Language, position mancala.Position) string {
	if position.FourRows() {
		return strings.TrimSpace(lang.Text("terminal.position", i18n.Values{"position": ""})) + "\n" + position.String()
	}
	return lang.Text("terminal.position", i18n.Values{"position": position})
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
	text := result(lang, game)
	if !game.Over() {
		text = whoseTurn(lang, game, labels.list(game.Legal()))
	}
	return fitFourRows(game.Rules(), text)
}

// fitFourRows wraps the long texts of a four-row game. In the others, scripts rely on one line.
func fitFourRows(rules mancala.Rules, text string) string {
	if rules.FourRows() {
		return Wrap(text, usualWidth-1)
	}
	return text
}

func whoseTurn(lang i18n.Language, game *mancala.Game, legal string) string {
	return lang.Text("terminal.turn", i18n.Values{"name": sideName(lang, game.Position().Turn()), "legal": legal})
}

// result says how a game ended, or nothing while it goes on.
func result(lang i18n.Language, game *mancala.Game) string {
	position, winner := game.Position(), mancala.South
	if game.Winner() == mancala.NorthWins {
		winner = mancala.North
	}
	why, key := "ending."+string(game.Ending()), "terminal.wins"
	if position.FourRows() && game.Ending() == mancala.EmptyRow {
		why = "cue.bao.empty-row"
	}
	switch {
	case !game.Over():
		return ""
	case game.Ending() == mancala.DrawAgreed, position.FourRows() && game.Ending() == mancala.Agreement:
		return lang.Text("ending.draw-agreed")
	case position.FourRows() && game.Winner() == mancala.Draw:
		key = "terminal.drawn"
	case game.Winner() == mancala.Draw:
		key = "terminal.draw"
	case game.Ending().Outright(), position.FourRows():
		key = "terminal.wins.outright"
	}
	return lang.Text(why, i18n.Values{"name": sideName(lang, winner.Other())}) + " " + lang.Text(key, i18n.Values{
		"name": sideName(lang, winner), "own": position.Store(winner), "other": position.Store(winner.Other()),
	})
}
