package app

import (
	"cmp"

	"github.com/sower/sower/mancala"
)

// DefaultRules are those of a request that names none.
const DefaultRules = "awari"

var sides = [...]mancala.Side{mancala.South, mancala.North}

func parseSide(field, text string) (mancala.Side, error) {
	for _, side := range sides {
		if text == side.String() {
			return side, nil
		}
	}
	return mancala.South, BadField(field)
}

func parseRules(text string) (mancala.Rules, error) {
	return mancala.ParseRules(cmp.Or(text, DefaultRules))
}

// parseStart reads a starting position, which may be left out.
func parseStart(rules mancala.Rules, text string) (mancala.Position, error) {
	if text == "" {
		return rules.Start(), nil
	}
	return rules.ParsePosition(text)
}

// Play spells out a game that need not be saved. Any field may be left out.
type Play struct {
	Rules    string `json:"rules"`
	Position string `json:"position"`
	Moves    string `json:"moves"`
}

func (p Play) game() (*mancala.Game, error) {
	rules, err := parseRules(p.Rules)
	if err != nil {
		return nil, err
	}
	start, err := parseStart(rules, p.Position)
	if err != nil {
		return nil, err
	}
	game, err := mancala.NewGameFrom(rules, start)
	if err != nil {
		return nil, err
	}
	return game, game.PlayMoves(p.Moves)
}
