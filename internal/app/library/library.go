// Package library is a person's saved games: finding them, their notes and reviews, deleting
// them, and import and export.
package library

import (
	"context"
	"iter"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/mancala"
)

// Store keeps the libraries. Package storetest holds every store to this contract.
type Store interface {
	ItemStore
	SearchStore
}

// ItemStore reads and changes games by their IDs.
type ItemStore interface {
	// Location names the store in a message.
	Location() string
	// Items returns those of some games that a person has an entry for, in the trash or not, by ID.
	// No method reads a game's Deadline back.
	Items(ctx context.Context, person string, ids ...string) (map[string]model.Item, error)
	// RequestedID returns the game of the person's entry that has a RequestKey, or "".
	RequestedID(ctx context.Context, person, key string) (string, error)
	// Document returns one of a person's documents, at revision 0 if there is none.
	Document(ctx context.Context, person, name string) (model.Document, error)
	// Save makes a change. A new entry whose RequestKey is taken is stale too.
	Save(ctx context.Context, change model.Change) error
	// Delete removes an entry at its revision, or returns ErrStale. The game goes with its last entry.
	Delete(ctx context.Context, item model.Item) error
	// Trash puts the entries of a filter in the trash under a stamp above zero, but keeps those
	// of open games between friends. It first deletes the person's entries with a stamp below keepFrom.
	Trash(ctx context.Context, filter model.Filter, stamp, keepFrom int64) (trashed, kept int, err error)
	// Restore brings back the entries with a stamp, and returns how many. Both it and Trash
	// give an entry its next revision.
	Restore(ctx context.Context, person string, stamp int64) (int, error)
}

// SearchStore answers questions about a person's listed games.
type SearchStore interface {
	// List returns the games of a filter that come after a cursor, and how many it has in all.
	// It need give only what a Summary shows, each game's Owner and the Person of each seat.
	List(ctx context.Context, filter model.Filter, after model.Cursor, limit int) (items []model.Item, total int, err error)
	// All yields the games of a filter in the order in which they were added.
	All(ctx context.Context, filter model.Filter) iter.Seq2[model.Item, error]
	// Candidates returns the games that have each MatchKey, in the order in which they were added.
	Candidates(ctx context.Context, person string, matchKeys []string) (map[string][]model.Candidate, error)
	// CountResults counts the games of a filter by their Game and Winner, in any order.
	CountResults(ctx context.Context, filter model.Filter) ([]model.ResultCount, error)
	// LargestLosses returns the games of a filter in which a side has a loss, the largest first.
	LargestLosses(ctx context.Context, filter model.Filter, side mancala.Side, limit int) (ids []string, err error)
	// Players returns the player keys with the most games, the most first, then in order of key.
	Players(ctx context.Context, person string, limit int) ([]model.Player, error)
	// Tallies counts the outcomes against each level, in one game or, for "", in all.
	Tallies(ctx context.Context, person, game string) ([]model.Tally, error)
	// RatedGames returns the entries of one game that have a Rated, in order of Created and then of ID.
	RatedGames(ctx context.Context, person, game string) ([]model.RatedGame, error)
}

// SharedStore is what a store has besides if several people use it.
type SharedStore interface {
	// SharedGame returns a game between friends while a player has it outside their trash, or ErrNotFound.
	SharedGame(ctx context.Context, id string) (model.Game, error)
	MemberStore
	// Usage returns what a person has stored outside their trash, which can be emptied to make room.
	Usage(ctx context.Context, person string) (model.Usage, error)
}

// MemberStore knows who is in a club.
type MemberStore interface {
	// Membership returns a person's place in a club, or the zero value.
	Membership(ctx context.Context, club, person string) (model.Member, error)
}

// Service serves any number of callers at once.
type Service struct {
	store  Store
	shared SharedStore // nil in a browser

	imports   *semaphore.Weighted
	gameLimit int

	mutex    sync.Mutex // guards lastTime
	lastTime time.Time
}

// New returns the libraries of a store. It imports games of up to gameLimit bytes each, or [record.MaxGameSize] for 0.
func New(store Store, gameLimit int) *Service {
	shared, _ := store.(SharedStore)
	return &Service{store: store, shared: shared, imports: semaphore.NewWeighted(importsAtOnce), gameLimit: gameLimit}
}

// uniqueTime returns the time, and never the same twice, even by a coarse clock.
func (l *Service) uniqueTime() time.Time {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if now := model.Now(); now.After(l.lastTime) {
		l.lastTime = now
	} else {
		l.lastTime = l.lastTime.Add(time.Microsecond)
	}
	return l.lastTime
}

func (l *Service) damaged() error { return model.Damaged(l.store.Location()) }
