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
// processes. An owner names one library, which is "" on a person's own device. Package
// storetest holds every store to this.
type Store interface {
	// Location names the store in a message.
	Location() string

	// Add saves new games, and reports for each whether it did: it leaves alone a game
	// that has the same ID, even in the trash.
	Add(ctx context.Context, games []StoredGame) (added []bool, err error)
	// Get returns a game, or ErrNotFound.
	Get(ctx context.Context, id string) (StoredGame, error)
	// Replace saves a game over the revision before its own, or returns ErrNotFound or ErrStale.
	Replace(ctx context.Context, game StoredGame) error
	// Delete removes a game at a revision or at AnyRevision, or returns ErrNotFound or ErrStale.
	Delete(ctx context.Context, id string, revision int64) error

	// Trash hides the games of a filter under a stamp above zero, and returns how many. It
	// first removes for good those with a stamp below another.
	Trash(ctx context.Context, filter Filter, stamp, keepFrom int64) (int, error)
	// Restore brings back the games with a stamp, and returns how many.
	Restore(ctx context.Context, owner string, stamp int64) (int, error)

	// List returns the games of a filter that come after a cursor, the last changed first,
	// and how many it has in all.
	List(ctx context.Context, filter Filter, after Cursor, limit int) (games []StoredSummary, total int, err error)
	// All yields the games of a filter in the order in which they were added.
	All(ctx context.Context, filter Filter) iter.Seq2[StoredGame, error]
	// Lines is a quicker All, in any order. It need give no more of a game than its ID, Updated,
	// Rules, Start, Moves, Winner, Origin and Players. The caller must not use the store meanwhile.
	Lines(ctx context.Context, filter Filter) iter.Seq2[StoredGame, error]
	// Changes tells which listed games, of any owner, have come, changed or gone since a Mark
	// that it returned, or since the store was empty for 0.
	Changes(ctx context.Context, since int64) (Changes, error)
	// Twins returns, for each digest, the listed games that have it as their Digest or
	// Fingerprint, in the order in which they were added.
	Twins(ctx context.Context, owner string, digests []string) (map[string][]string, error)
	// Count counts the games of a filter by their Game and Winner, in any order.
	Count(ctx context.Context, filter Filter) ([]Count, error)
	// Costliest returns the games of a filter in which a side has a loss, the largest first.
	Costliest(ctx context.Context, filter Filter, side mancala.Side, limit int) (ids []string, err error)
	// Players returns those with the most listed games, the most first, then by key.
	Players(ctx context.Context, owner string, limit int) ([]Player, error)
	// Tallies counts the outcomes against each level, in one game or, for "", in all.
	Tallies(ctx context.Context, owner, game string) ([]Tally, error)

	// Outdated returns some listed games whose Keys are older than a version.
	Outdated(ctx context.Context, version, limit int) ([]StoredGame, error)
	// Refresh saves games over their own revisions, and skips any that has changed since.
	Refresh(ctx context.Context, games []StoredGame) error

	// Settings returns the JSON that ChangeSettings last saved under a name, or "{}". An owner's
	// own name holds their settings, and another their progress in the puzzles.
	Settings(ctx context.Context, name string) ([]byte, error)
	// ChangeSettings replaces the settings, with no other change between its read and its
	// write. It may call change more than once.
	ChangeSettings(ctx context.Context, name string, change func(old []byte) ([]byte, error)) error
}

// SharedStore is a store that several people use, as games between friends need.
type SharedStore interface {
	Store
	// Clocked returns the games whose clock is running.
	Clocked(ctx context.Context) (ids []string, err error)
	// WithFriends returns an owner's copies of unfinished games between friends.
	WithFriends(ctx context.Context, owner string) (ids []string, err error)
	// Usage counts an owner's games outside the trash, and the bytes of their Size.
	Usage(ctx context.Context, owner string) (games int, bytes int64, err error)
	// Prune removes the visitors' games that are Idle or in the trash, and have been since a time.
	Prune(ctx context.Context, since time.Time) error
}

// Changes name games, some perhaps twice or needlessly.
type Changes struct {
	IDs      []string
	Complete bool // or else the store has forgotten some, and IDs means nothing
	Mark     int64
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
	Date            string // when it was played: 2019-04-06, or as much of that as is known
	Caption         string // its title or event
	Origin          Origin
}

// Origin says how a game came into the library.
type Origin string

// The origins.
const (
	Played       Origin = ""
	FromFile     Origin = "imported"
	FromAnalysis Origin = "analysis"
	WithFriend   Origin = "friend"
)

// StoredGame is a game as a store keeps it.
type StoredGame struct {
	StoredSummary
	Owner                string
	Start, Moves, Undone string
	Live                 string    // JSON, for a game between friends
	Movers               [2]string // by mancala.Side: who has moved for it
	Unrated              bool      // it was set up, so its result does not count
	OGN                  string    // a record with its notes, or ""
	Review               string    // JSON, or ""
	Fingerprint          string    // its Digest from before its notes changed, or ""
	Trashed              int64     // the stamp of its deletion, or 0
	Keys
}

// Keys follow from the rest of a game, so that a store can select games without knowing the rules.
type Keys struct {
	Version int // of the way in which they were worked out
	Listed  bool
	Idle    bool      // nobody has moved in it or joined it
	Clocked bool      // its clock is running
	Size    int       // in bytes, roughly
	Game    string    // the name in the rules
	Level   string    // whom the result counts against, or ""
	Outcome Outcome   // for the person, or ""
	Players [2]string // see PlayerKey
	Words   string    // all its text, folded
	Losses  [2]int    // the most seeds that each side gave away with one move, by a review
	Digest  string    // bytes that stand for its export
}

// Count is how many games of one name had one outcome.
type Count struct {
	Game   string
	Winner mancala.Winner
	Games  int
}

// Cursor is a place in the list of games, which is in falling order of Updated and then
// of ID. The zero value is before the first game.
type Cursor struct {
	Updated time.Time
	ID      string
}
