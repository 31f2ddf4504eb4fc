package tui

import (
	"slices"
	"strings"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Line writes legal moves that follow a game's position as the labels have them. Where both rows
// have the same numbers and a turn can have several moves, a comma ends each turn.
func (d Display) Line(game *mancala.Game, moves []mancala.Move) string {
	labels := d.labeller(game.Rules())
	if labels.style == Letters {
		return mancala.FormatMoves(moves)
	}
	game = game.Clone()
	var text strings.Builder
	for i, move := range moves {
		if i > 0 && move.Side() != moves[i-1].Side() && labels.style != Around && game.Rules().Options().SownStore {
			text.WriteByte(',')
		}
		game.Resume() // a search's line may go on past a repeated position
		text.WriteString(" " + labels.written(game, move))
		_ = game.Play(move) // it is legal
	}
	return strings.TrimSpace(text.String())
}

// describeNotation says in words how a game's players write their moves.
func describeNotation(lang i18n.Language, rules mancala.Rules) string {
	switch {
	case !rules.FourRows():
		return describeLabels(lang, rules) + onlyIf(rules.HasRounds(), " "+lang.Text("terminal.notation.closed"))
	case rules.Start().Reserve(mancala.South) > 0:
		return lang.Text("terminal.notation.four-rows") + " " + lang.Text("terminal.notation.marks")
	}
	return lang.Text("terminal.notation.no-house") + " " + lang.Text("terminal.notation.blocked")
}

func describeLabels(lang i18n.Language, rules mancala.Rules) string {
	labels := Display{}.labeller(rules)
	span := func(side mancala.Side) string {
		row := labels.row(side)
		return strings.Join(slices.Compact([]string{labels.label(row[0]), labels.label(row[len(row)-1])}), "–")
	}
	values := i18n.Values{"south": span(mancala.South), "north": span(mancala.North)}
	switch {
	case labels.style == Letters:
		return lang.Text("terminal.notation.letters", values)
	case labels.style != Side || !rules.LandingNotation():
		return lang.Text("terminal.notation.numbers", values)
	case rules.Options().Claims:
		return lang.Text("terminal.notation.landing", values) + " " + lang.Text("terminal.notation.claim")
	}
	return lang.Text("terminal.notation.landing", values)
}
