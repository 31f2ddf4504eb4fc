package app

import (
	"context"
	"errors"
	"iter"
	"strings"
	"time"

	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Store keeps what an App gives it, and decides nothing. A change is whole or not made
// at all, and lasts once its call returns. Methods may run concurrently, also in several
// processes. Package storetest holds every store to this.
type Store interface {
	// Location names the store in a message.
	Location() string

	// Add saves new games, and returns the ID that each is kept under: that of an earlier
	// game with the same fingerprint, which it then leaves alone, or else its own.
	Add(ctx context.Context, games []StoredGame) (ids []string, err error)
	// Get returns a game, or ErrNotFound.
	Get(ctx context.Context, id string) (StoredGame, error)
	// Replace saves a game over the revision before its own, or returns ErrNotFound or ErrStale.
	Replace(ctx context.Context, game StoredGame) error
	// Delete removes a game at a revision or at AnyRevision, or returns ErrNotFound or ErrStale.
	Delete(ctx context.Context, id string, revision int64) error

	// List returns the listed games that come after a cursor, the last changed first, and
	// how many are listed in all.
	List(ctx context.Context, after Cursor, limit int) (games []StoredSummary, total int, err error)
	// All yields the listed games in the order in which they were added.
	All(ctx context.Context) iter.Seq2[StoredGame, error]
	// Tallies counts the outcomes against each level, in one game or, for "", in all.
	Tallies(ctx context.Context, game string) ([]Tally, error)

	// Settings returns what ChangeSettings last saved, or "{}".
	Settings(ctx context.Context) ([]byte, error)
	// ChangeSettings replaces the settings, with no other change between its read and its write.
	ChangeSettings(ctx context.Context, change func(old []byte) ([]byte, error)) error
}

// AnyRevision deletes a game however it has changed.
const AnyRevision = 0

var (
	// ErrNotFound means that no game has the ID.
	ErrNotFound error = i18n.NewError("no-such-game", nil)
	// ErrStale means that the game has changed since the given revision.
	ErrStale error = i18n.NewError("stale-game", nil)
)

// IsStoreFault reports whether an error lies with the store or its disk, and not with
// what was asked of it.
func IsStoreFault(err error) bool {
	coded, ok := errors.AsType[i18n.Coded](err)
	return ok && strings.HasPrefix(coded.Code(), "library-")
}

func (a *App) damaged() error {
	return i18n.NewError("library-damaged", i18n.Values{"path": a.store.Location()})
}

// Header identifies a saved game.
type Header struct {
	ID               string
	Revision         int64     // from 1, and one more for each change
	Created, Updated time.Time // whole microseconds
	Seats            [2]Seat   // by mancala.Side
}

// StoredSummary is the part of a stored game that a list needs.
type StoredSummary struct {
	Header
	Rules, Position string
	MoveCount       int
	Ending          mancala.Ending
	Winner          mancala.Winner
}

// StoredGame is a game as a store keeps it.
type StoredGame struct {
	StoredSummary
	Start, Moves, Undone string
	Movers               [2]string // by mancala.Side: who has moved for it
	OGN                  string    // the record that it was imported from, or ""
	Fingerprint          string    // bytes that stand for an imported game until it changes, or ""

	// These follow from the rest, so that a store can select games without knowing the rules.
	Listed  bool
	Game    string  // the name in the rules
	Level   string  // whom the result counts against, or ""
	Outcome Outcome // for the person, or ""
}

// Cursor is a place in the list of games, which is in falling order of Updated and then
// of ID. The zero value is before the first game.
type Cursor struct {
	Updated time.Time
	ID      string
}
