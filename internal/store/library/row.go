package library

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"time"

	"github.com/sower/sower/mancala"
)

// headerColumns are read for every game, in the order of storedGame.fields.
const headerColumns = `id, revision, created, updated, south_player, south_name, north_player, north_name,
	rules, position, ending, winner`

// gameColumns are a whole game, in the order of storedGame.gameFields.
const gameColumns = headerColumns + ", start, moves, undone, south_mover, north_mover, ogn"

// storedGame holds the columns that need parsing.
type storedGame struct {
	rules, position      string
	ending               mancala.Ending
	winner               mancala.Winner
	start, moves, undone string
}

func (row *storedGame) fields(h *Header) []any {
	south, north := &h.Seats[mancala.South], &h.Seats[mancala.North]
	return []any{
		&h.ID, &h.Revision, (*microseconds)(&h.Created), (*microseconds)(&h.Updated),
		&south.Player, &south.Name, &north.Player, &north.Name,
		&row.rules, &row.position, &row.ending, &row.winner,
	}
}

func (row *storedGame) gameFields(g *Game) []any {
	return append(row.fields(&g.Header), &row.start, &row.moves, &row.undone, &g.movers[0], &g.movers[1], &g.ogn)
}

// microseconds reads a stored time.
type microseconds time.Time

func (m *microseconds) Scan(value any) error {
	count, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T", value)
	}
	*m = microseconds(time.UnixMicro(count))
	return nil
}

// parse reads the rules, and one of the row's positions.
func (row *storedGame) parse(position string) (mancala.Rules, mancala.Position, error) {
	rules, err := mancala.ParseRules(row.rules)
	if err != nil {
		return rules, mancala.Position{}, err
	}
	parsed, err := rules.ParsePosition(position)
	return rules, parsed, err
}

// replay rebuilds a game from its moves, and reports whether they lead where the row says.
func (row *storedGame) replay(g *Game) bool {
	rules, start, err := row.parse(row.start)
	if err != nil {
		return false
	}
	if g.play, err = mancala.NewGameFrom(rules, start); err != nil || g.play.PlayMoves(row.moves) != nil {
		return false
	}
	for _, letter := range row.undone {
		move, err := g.play.ParseMove(string(letter))
		if err != nil {
			return false
		}
		g.undone = append(g.undone, move)
	}
	loser := mancala.South
	if row.winner == mancala.SouthWins {
		loser = mancala.North
	}
	switch row.ending {
	case mancala.Resignation:
		err = g.play.Resign(loser)
	case mancala.Forfeit:
		err = g.play.Forfeit(loser)
	case mancala.Agreement:
		err = g.play.Agree()
	default: // the replay brings about the rest
	}
	return err == nil && g.play.Ending() == row.ending && g.play.Position().String() == row.position
}

// put inserts the game at its first revision, and updates it at any other.
func (g *Game) put(ctx context.Context, tx *sql.Tx) error {
	const columns = `revision, created, updated, rules, start,
		south_player, south_name, south_mover, north_player, north_name, north_mover,
		ending, winner, game, position, move_count, listed, level, outcome, moves, undone, fingerprint, ogn`
	south, north := g.Seats[mancala.South], g.Seats[mancala.North]
	moves := g.play.Moves()
	level, outcome := g.result()
	values := []any{
		g.Revision, g.Created.UnixMicro(), g.Updated.UnixMicro(), g.play.Rules().String(), g.play.Start().String(),
		south.Player, south.Name, g.movers[mancala.South], north.Player, north.Name, g.movers[mancala.North],
		string(g.play.Ending()), string(g.play.Winner()), g.play.Rules().Name(), g.play.Position().String(),
		len(moves), g.listed(), level, outcome, mancala.FormatMoves(moves), mancala.FormatMoves(g.undone),
		g.fingerprint, g.ogn,
	}
	marks := strings.Repeat("?, ", len(values)-1) + "?"
	statement := "UPDATE games SET (" + columns + ") = (" + marks + ") WHERE id = ?"
	if g.Revision == 1 {
		statement = "INSERT INTO games (" + columns + ", id) VALUES (" + marks + ", ?)"
	}
	_, err := tx.ExecContext(ctx, statement, append(values, g.ID)...)
	return err
}
