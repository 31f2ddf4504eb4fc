package analysis

import (
	"github.com/sower/sower/internal/search/bao"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
	"github.com/sower/sower/solve"
)

const evenChance = 50

// chanceValue is a value of a four-row game.
func chanceValue(chance int, proven bool, winIn int) Value {
	v := Value{Certainty: Exact, Chance: &chance, WinIn: winIn}
	switch {
	case !proven:
		v.Certainty, chance = Estimated, min(max(chance, 1), 99)
	case chance > evenChance:
		v.Outcome = solve.Win
	case chance < evenChance:
		v.Outcome = solve.Loss
	default:
		v.Outcome = solve.Draw
	}
	return v
}

// finalChance is the value to a side of a four-row game that is over.
func finalChance(winner mancala.Winner, side mancala.Side) Value {
	switch string(winner) {
	case side.String():
		return chanceValue(100, true, 0)
	case side.Other().String():
		return chanceValue(0, true, 0)
	}
	return chanceValue(evenChance, true, 0)
}

// valueOfProspect is the value of a move that the expert has searched. The game is left as it was.
func valueOfProspect(game *mancala.Game, found bao.Move) Value {
	_ = game.Play(found.Line[0]) // it is legal
	defer game.Undo()
	if game.Winner() == mancala.Draw {
		return chanceValue(evenChance, true, 0)
	}
	return chanceValue(inPercent(found.Chance), found.WinIn != 0, found.WinIn)
}

// afterMove turns a move's value into that of the position which it leads to, for the same player.
func (v Value) afterMove() Value {
	if v.WinIn > 0 {
		v.WinIn--
	}
	return v
}

func (v Value) chanceOutlook(lang i18n.Language) string {
	switch {
	case v.WinIn > 0:
		return lang.Count("outlook.wins-in", v.WinIn)
	case v.WinIn < 0:
		return lang.Count("outlook.loses-in", -v.WinIn)
	case v.Outcome == solve.Draw:
		return lang.Text("outlook.level.exact")
	}
	return lang.Text("outlook.chance", i18n.Values{"chance": *v.Chance})
}
