package indexeddb

import (
	"encoding/json"
	"time"

	"github.com/sower/sower/internal/app"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// head and body are stored as JSON. Fields may be added, but none may change.
type head struct {
	Revision    int64          `json:"revision"`
	Created     int64          `json:"created"` // microseconds since 1970
	Updated     int64          `json:"updated"`
	Seats       [4]string      `json:"seats"` // South's player and name, then North's
	Rules       string         `json:"rules"`
	Position    string         `json:"position"`
	MoveCount   int            `json:"moveCount"`
	Ending      mancala.Ending `json:"ending,omitzero"`
	Winner      mancala.Winner `json:"winner,omitzero"`
	Date        string         `json:"date"`
	Caption     string         `json:"caption,omitzero"`
	Origin      app.Origin     `json:"origin,omitzero"`
	Trashed     int64          `json:"trashed,omitzero"`
	Fingerprint []byte         `json:"fingerprint,omitempty"`
	Version     int            `json:"keys"`
	Listed      bool           `json:"listed"`
	Game        string         `json:"game"`
	Level       string         `json:"level,omitzero"`
	Outcome     app.Outcome    `json:"outcome,omitzero"`
	Players     [2]string      `json:"players"`
	Words       string         `json:"words"`
	Losses      [2]int         `json:"losses,omitzero"`
	Digest      []byte         `json:"digest"`
	Owner       string         `json:"owner,omitzero"`
	Idle        bool           `json:"idle,omitzero"`
	Clocked     bool           `json:"clocked,omitzero"`
	Size        int            `json:"size"`
}

type body struct {
	Start   string    `json:"start"`
	Moves   string    `json:"moves"`
	Undone  string    `json:"undone,omitzero"`
	Movers  [2]string `json:"movers"`
	Unrated bool      `json:"unrated,omitzero"`
	OGN     string    `json:"ogn,omitzero"`
	Review  string    `json:"review,omitzero"`
	Live    string    `json:"live,omitzero"`
}

const (
	gamePrefix  = "game/"
	settingsKey = "settings"
)

func keyOf(id string) string { return gamePrefix + id }

func asJSON(value any) string {
	text, _ := json.Marshal(value) // these types cannot fail
	return string(text)
}

// holding returns the entry with another game in it.
func (e entry) holding(g *app.StoredGame) entry {
	e.head = asJSON(head{
		g.Revision, g.Created.UnixMicro(), g.Updated.UnixMicro(), [4]string{g.Seats[0].Player, g.Seats[0].Name, g.Seats[1].Player, g.Seats[1].Name},
		g.Rules, g.Position, g.MoveCount, g.Ending, g.Winner, g.Date, g.Caption, g.Origin, g.Trashed, []byte(g.Fingerprint),
		g.Version, g.Listed, g.Game, g.Level, g.Outcome, g.Players, g.Words, g.Losses, []byte(g.Digest), g.Owner, g.Idle, g.Clocked, g.Size,
	})
	if !e.keepBody {
		e.body = asJSON(body{g.Start, g.Moves, g.Undone, g.Movers, g.Unrated, g.OGN, g.Review, g.Live})
	}
	return e
}

// game returns the entry's game, with as much as was read, or app.ErrNotFound.
func (e entry) game() (g app.StoredGame, err error) {
	var h head
	var b body
	switch {
	case e.head == "":
		return g, app.ErrNotFound
	case json.Unmarshal([]byte(e.head), &h) != nil, e.body != "" && json.Unmarshal([]byte(e.body), &b) != nil:
		err = i18n.NewError("library-browser-failed", i18n.Values{"cause": "DataError"})
		h.Listed = true // so that an export names it
	}
	g.Header = app.Header{
		ID: e.key[len(gamePrefix):], Revision: h.Revision, Created: time.UnixMicro(h.Created), Updated: time.UnixMicro(h.Updated),
		Seats: [2]app.Seat{{Player: h.Seats[0], Name: h.Seats[1]}, {Player: h.Seats[2], Name: h.Seats[3]}},
	}
	g.Rules, g.Position, g.MoveCount, g.Ending, g.Winner = h.Rules, h.Position, h.MoveCount, h.Ending, h.Winner
	g.Date, g.Caption, g.Origin, g.Trashed, g.Fingerprint = h.Date, h.Caption, h.Origin, h.Trashed, string(h.Fingerprint)
	g.Keys = app.Keys{
		Version: h.Version, Listed: h.Listed, Game: h.Game, Level: h.Level, Outcome: h.Outcome,
		Players: h.Players, Words: h.Words, Losses: h.Losses, Digest: string(h.Digest), Idle: h.Idle, Clocked: h.Clocked, Size: h.Size,
	}
	g.Owner, g.Live = h.Owner, b.Live
	g.Start, g.Moves, g.Undone, g.Movers, g.Unrated, g.OGN, g.Review = b.Start, b.Moves, b.Undone, b.Movers, b.Unrated, b.OGN, b.Review
	return g, err
}

// at returns the entry's game if it is at a revision and not in the trash.
func (e entry) at(revision int64) (app.StoredGame, error) {
	g, err := e.game()
	switch {
	case err != nil:
	case g.Trashed != 0:
		err = app.ErrNotFound
	case revision != app.AnyRevision && g.Revision != revision:
		err = app.ErrStale
	}
	return g, err
}
