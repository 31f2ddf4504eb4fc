package library

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"github.com/sower/sower/mancala"
)

const resultsQuery = `SELECT level, sum(outcome = 'win'), sum(outcome = 'draw'), sum(outcome = 'loss')
		FROM games WHERE level != '' AND ? IN ('', game) GROUP BY level`

// Tally is a person's results against one level.
type Tally struct {
	Level               string
	Wins, Draws, Losses int
}

// Results returns the results against each level that has been met, the weakest
// first, in the game with the given name or, for "", in all of them.
func (l *Library) Results(ctx context.Context, game string) ([]Tally, error) {
	var tallies []Tally
	err := l.each(ctx, resultsQuery, []any{game}, func(rows *sql.Rows) error {
		var t Tally
		err := rows.Scan(&t.Level, &t.Wins, &t.Draws, &t.Losses)
		tallies = append(tallies, t)
		return err
	})
	if err != nil {
		return nil, err
	}
	levels := LevelNames()
	slices.SortFunc(tallies, func(a, b Tally) int { return slices.Index(levels, a.Level) - slices.Index(levels, b.Level) })
	return tallies, nil
}

// result returns the level that the game counts against and the person's outcome,
// or nothing unless a person has finished it against the computer.
func (g *Game) result() (level, outcome string) {
	mover := func(side mancala.Side) string { return cmp.Or(g.movers[side], g.Seats[side].Player) }
	person := mancala.South
	if mover(person) != Human {
		person = mancala.North
	}
	level = mover(person.Other())
	switch {
	case !g.play.Over() || !g.begun() || mover(person) != Human || !isLevel(level):
		return "", ""
	case g.play.Winner() == mancala.Draw:
		return level, "draw"
	case string(g.play.Winner()) == person.String():
		return level, "win"
	}
	return level, "loss"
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
