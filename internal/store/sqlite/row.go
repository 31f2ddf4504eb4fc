package sqlite

import (
	"database/sql/driver"
	"fmt"
	"strings"
	"time"

	"github.com/sower/sower/internal/app"
)

// The columns of a game, in the order of summaryFields and gameFields.
const (
	summaryColumns = `id, revision, created, updated, south_player, south_name, north_player, north_name,
		rules, position, move_count, ending, winner, date, caption, origin`
	gameColumns = summaryColumns + `, start, moves, undone, south_mover, north_mover, unrated, ogn, review, fingerprint, trashed,
		keys, listed, game, level, outcome, south_key, north_key, words, south_loss, north_loss, digest, owner, live, idle, clocked, size`
)

// gameMarks has a placeholder for each of gameColumns.
var gameMarks = "?" + strings.Repeat(", ?", strings.Count(gameColumns, ","))

// summaryFields returns pointers, which serve both to scan a row and to write one.
func summaryFields(g *app.StoredSummary) []any {
	return []any{
		&g.ID, &g.Revision, (*microseconds)(&g.Created), (*microseconds)(&g.Updated),
		&g.Seats[0].Player, &g.Seats[0].Name, &g.Seats[1].Player, &g.Seats[1].Name,
		&g.Rules, &g.Position, &g.MoveCount, &g.Ending, &g.Winner, &g.Date, &g.Caption, &g.Origin,
	}
}

func gameFields(g *app.StoredGame) []any {
	return append(summaryFields(&g.StoredSummary),
		&g.Start, &g.Moves, &g.Undone, &g.Movers[0], &g.Movers[1], &g.Unrated, &g.OGN, &g.Review, (*optionalBlob)(&g.Fingerprint), &g.Trashed,
		&g.Version, &g.Listed, &g.Game, &g.Level, &g.Outcome, &g.Players[0], &g.Players[1], &g.Words,
		&g.Losses[0], &g.Losses[1], (*optionalBlob)(&g.Digest), &g.Owner, &g.Live, &g.Idle, &g.Clocked, &g.Size)
}

// microseconds is a time as it is stored.
type microseconds time.Time

func (m *microseconds) Value() (driver.Value, error) { return time.Time(*m).UnixMicro(), nil }

func (m *microseconds) Scan(value any) error {
	count, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T", value)
	}
	*m = microseconds(time.UnixMicro(count))
	return nil
}

// optionalBlob is stored as NULL when it is empty, which keeps it out of an index.
type optionalBlob string

func (b *optionalBlob) Value() (driver.Value, error) {
	if *b == "" {
		return nil, nil
	}
	return []byte(*b), nil
}

func (b *optionalBlob) Scan(value any) error {
	bytes, _ := value.([]byte) // or else NULL
	*b = optionalBlob(bytes)
	return nil
}
