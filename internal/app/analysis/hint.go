package analysis

import (
	"context"
	"slices"
	"time"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Hint is the best move, and why.
type Hint struct {
	Move  string `json:"move"`
	Chain string `json:"chain"` // the whole turn
	Text  string `json:"text"`

	reason string
	value  Value
	turn   mancala.Side
}

// Named returns the hint with the players' names in its text.
func (h Hint) Named(lang i18n.Language, names Names) Hint {
	h.Text = h.reason + " " + h.value.whoIsAheadText(lang, names, h.turn)
	return h
}

// Hint finds the best move of a game that is not over.
func (a *Analyst) Hint(ctx context.Context, lang i18n.Language, game *mancala.Game, limit time.Duration) (Hint, error) {
	if game.Over() {
		return Hint{}, i18n.NewError("already-over", nil)
	}
	found, err := a.evaluate(ctx, game, limit, false, func(Evaluation) {})
	if err != nil {
		return Hint{}, err
	}
	reason, err := reasonFor(lang, game, found.line)
	return Hint{Move: found.Best, Chain: found.Chain, reason: reason, value: found.Value, turn: game.Position().Turn()}.Named(lang, Names{}), err
}

// reasonFor gives the simplest reason for the first turn of a line.
func reasonFor(lang i18n.Language, game *mancala.Game, line []mancala.Move) (string, error) {
	chain, side := firstTurnOf(line), line[0].Side()
	first, err := moveEffectOf(game, line[0])
	after := game.Clone()
	for _, move := range chain {
		if err == nil {
			err = after.Play(move)
		}
	}
	if err != nil {
		return "", err
	}
	gain := after.Position().Store(side) - game.Position().Store(side)
	opponents := game.Position().WithTurn(side.Other())
	saved := largestCapture(game.Rules(), opponents) - largestCapture(game.Rules(), after.Position().WithTurn(side.Other()))
	switch {
	case len(game.Legal()) == 1:
		return lang.Text("hint.only"), nil
	case len(chain) > 1:
		return lang.Text("hint.chain", i18n.Values{"moves": len(chain)}) + " " + lang.Count("hint.banks", gain), nil
	case string(after.Winner()) == side.String():
		return lang.Text("hint.wins"), nil
	case first.extra:
		return lang.Text("preview.extra"), nil
	case first.claims:
		return lang.Text("hint.claims"), nil
	case first.capturedSeeds() > 0:
		return lang.Count("hint.captures", first.capturedSeeds()), nil
	case saved > 0 && !after.Over():
		return lang.Count("hint.defends", saved), nil
	}
	if seeds := nextCapture(after, line[len(chain):], side); seeds > 0 {
		return lang.Count("hint.prepares", seeds), nil
	}
	return lang.Text("hint.position"), nil
}

// largestCapture returns the most that the side to move can capture with one move.
func largestCapture(rules mancala.Rules, position mancala.Position) (seeds int) {
	game, err := mancala.NewGameFrom(rules, position)
	if err != nil {
		return 0
	}
	for _, move := range game.Legal() {
		e, _ := moveEffectOf(game, move) // it is legal
		seeds = max(seeds, e.capturedSeeds())
	}
	return seeds
}

// nextCapture plays on to the end of a side's next turn, and returns what it captures.
func nextCapture(game *mancala.Game, line []mancala.Move, side mancala.Side) (seeds int) {
	start := slices.IndexFunc(line, func(move mancala.Move) bool { return move.Side() == side })
	if start < 0 {
		return 0
	}
	for i, move := range line[:start+len(firstTurnOf(line[start:]))] {
		e, err := moveEffectOf(game, move)
		if err != nil || game.Play(move) != nil {
			break
		}
		if i >= start {
			seeds += e.capturedSeeds()
		}
	}
	return seeds
}
