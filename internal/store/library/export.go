package library

import (
	"context"
	"database/sql"
	"io"
	"strings"

	"github.com/sower/sower/record"
)

const exportQuery = "SELECT " + gameColumns + ", rowid FROM games WHERE rowid > ? AND listed = 1 ORDER BY rowid LIMIT 200"

// RecordOf returns a game with all that is written about it, or ErrNotFound.
func (l *Library) RecordOf(ctx context.Context, id string) (*record.Record, error) {
	g, err := l.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	found, err := g.record()
	if err != nil {
		return nil, l.fault(damaged)
	}
	return found, nil
}

// Export writes every listed game as OGN, the oldest first, and returns how many it
// wrote. A damaged game is reported only after all the others have been written.
func (l *Library) Export(ctx context.Context, w io.Writer) (count int, err error) {
	var damage error
	for last := int64(0); ; {
		// Reading a few at a time keeps a slow writer from holding on to the database.
		var rows []*storedGame
		var games []*Game
		err := l.each(ctx, exportQuery, []any{last}, func(result *sql.Rows) error {
			row, g := &storedGame{}, &Game{}
			rows, games = append(rows, row), append(games, g)
			return result.Scan(append(row.gameFields(g), &last)...)
		})
		if err != nil {
			return count, err
		}
		if len(games) == 0 {
			return count, damage
		}
		for i, g := range games {
			text, ok := rows[i].text(g)
			if !ok {
				damage = l.fault(damaged)
				continue
			}
			if _, err := io.WriteString(w, text); err != nil {
				return count, err
			}
			count++
		}
	}
}

// text returns a game as OGN, and reports whether its row is sound.
func (row *storedGame) text(g *Game) (string, bool) {
	if g.ogn != "" && g.Revision == 1 { // as it was imported
		return g.ogn, true
	}
	if !row.replay(g) {
		return "", false
	}
	var text strings.Builder
	found, err := g.record()
	if err == nil {
		err = record.Write(&text, found)
	}
	return text.String(), err == nil
}
