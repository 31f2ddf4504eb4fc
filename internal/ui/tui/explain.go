package tui

import (
	"slices"

	"github.com/sower/sower/internal/app/analysis"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// movesFrom returns the legal moves that begin at a pit.
func movesFrom(game *mancala.Game, at spot) []mancala.Move {
	return slices.DeleteFunc(game.Legal(), func(move mancala.Move) bool { return spotOf(move) != at })
}

// withSafari returns a four-row move that goes on from the house, or one that stops there.
func withSafari(move mancala.Move, safari bool) mancala.Move {
	return mancala.NewFourRowMove(move.Side(), move.Pit(), move.Direction(), safari)
}

// explainMove says what a legal move would do.
func explainMove(lang i18n.Language, game *mancala.Game, labels labeller, move mancala.Move) string {
	preview := analysis.PreviewOf(lang, game, move)
	return labels.label(move) + " · " + preview.Text +
		onlyIf(game.Rules().FourRows(), " "+lang.Text("terminal.lands", i18n.Values{"pit": preview.Lands}))
}

// askForMove is a dialogue's [status]. With four rows it adds why the choice is limited, and how to
// answer the question at the house.
func askForMove(lang i18n.Language, game *mancala.Game, labels labeller) string {
	text := status(lang, game, labels)
	if !game.Rules().FourRows() || game.Over() {
		return text
	}
	advice := joinSentences(analysis.NamedView(lang, analysis.Names{}, game).Forced, explainSafari(lang, game.Legal()))
	return Wrap(advice, usualWidth-1) + "\n" + text
}

// explainSafari says how to answer the question at the house, if one of some moves comes to it.
func explainSafari(lang i18n.Language, moves []mancala.Move) string {
	at := slices.IndexFunc(moves, mancala.Move.Safari)
	if at < 0 {
		return ""
	}
	return lang.Text("terminal.ask.house.line", i18n.Values{"stop": withSafari(moves[at], false), "safari": moves[at]})
}

// playablePits returns the pits that have a legal move, in order.
func playablePits(game *mancala.Game) (pits []spot) {
	for _, move := range game.Legal() {
		pits = append(pits, spotOf(move))
	}
	return slices.Compact(pits)
}

// askForCommands tells what can be typed in a dialogue.
func askForCommands(lang i18n.Language, rules mancala.Rules, commands string) string {
	if rules.FourRows() {
		return lang.Text("terminal.commands.move", i18n.Values{"commands": commands})
	}
	return lang.Text("terminal.commands", i18n.Values{"commands": commands})
}
