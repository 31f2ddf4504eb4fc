package app

import (
	"cmp"
	"context"
	"slices"

	"github.com/sower/sower/mancala"
)

// Outcome is how a game ended for the person who played the computer.
type Outcome string

// The outcomes.
const (
	Win  Outcome = "win"
	Draw Outcome = "draw"
	Loss Outcome = "loss"
)

// Tally is a person's results against one level.
type Tally struct {
	Level  string `json:"level"`
	Wins   int    `json:"wins"`
	Draws  int    `json:"draws"`
	Losses int    `json:"losses"`
}

// Results has a tally for each level that has been met, the weakest first.
type Results struct {
	Levels []Tally `json:"levels"`
}

// Results counts a person's games against the computer: those of one game, with any
// options, or all of them for "".
func (a *App) Results(ctx context.Context, caller Caller, game string) (Results, error) {
	if err := caller.mayUseLibrary(); err != nil {
		return Results{}, err
	}
	if game != "" {
		rules, err := mancala.ParseRules(game)
		if err != nil {
			return Results{}, err
		}
		game = rules.Name()
	}
	a.refreshKeys(ctx)
	tallies, err := a.store.Tallies(ctx, caller.library(), game)
	levels := LevelNames()
	slices.SortFunc(tallies, func(a, b Tally) int { return slices.Index(levels, a.Level) - slices.Index(levels, b.Level) })
	return Results{append([]Tally{}, tallies...)}, err
}

// result returns the level that the game counts against and the person's outcome,
// or nothing unless a person has finished it against the computer, from a fair start.
func (g *savedGame) result() (level string, outcome Outcome) {
	mover := func(side mancala.Side) string { return cmp.Or(g.movers[side], g.Seats[side].Player) }
	person := mancala.South
	if mover(person) != Human {
		person = mancala.North
	}
	level = mover(person.Other())
	switch {
	case !g.play.Over() || len(g.play.Moves()) == 0 || g.unrated || !hasFairStart(g.play) || mover(person) != Human || !isLevel(level):
		return "", ""
	case g.play.Winner() == mancala.Draw:
		return level, Draw
	case string(g.play.Winner()) == person.String():
		return level, Win
	}
	return level, Loss
}

func hasFairStart(game *mancala.Game) bool { return isUsualStart(game) || mayBeShuffled(game) }

func isUsualStart(game *mancala.Game) bool {
	return game.Start().WithTurn(mancala.South) == game.Rules().Start()
}

// mayBeShuffled reports whether [mancala.Rules.ShuffledStart] can give a game's start.
func mayBeShuffled(game *mancala.Game) bool {
	start, usual := game.Start(), game.Rules().Start()
	for pit := range start.Pits() {
		if seeds := start.Seeds(mancala.South, pit); seeds != start.Seeds(mancala.North, pit) || seeds == 0 && game.Rules().Seeds() > 1 {
			return false
		}
	}
	return start.Row(mancala.South) == usual.Row(mancala.South) && start.Total() == usual.Total()
}

// mixed is the mover of a side for which both a person and the computer have moved.
const mixed = "mixed"

// creditedMover returns who a side's play is put down to, once player has moved for
// it too. The weakest level is kept, so that raising the level in a won game gains nothing.
func creditedMover(soFar, player string) string {
	switch {
	case soFar == "" || soFar == player:
		return player
	case soFar == mixed || soFar == Human || player == Human:
		return mixed
	}
	if levels := LevelNames(); slices.Index(levels, player) < slices.Index(levels, soFar) {
		return player
	}
	return soFar
}
