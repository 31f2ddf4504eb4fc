// Package study has the searches that people ask for: the computer's moves, hints, analysis,
// reviews and the opening explorer. It shares the processors and the memory between them.
package study

import (
	"context"
	"iter"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/mancala"
)

// Store is what the explorer reads.
type Store interface {
	// ScanMoves yields a person's listed games in any order. It need give no more of each than the
	// game's ID, Owner, Updated, Rules, Start, Moves, Ending and Winner, and the entry's Players. The
	// caller must not use the store meanwhile.
	ScanMoves(ctx context.Context, person string) iter.Seq2[*model.Item, error]
	// Items returns those of some games that a person has an entry for, in the trash or not, by ID.
	Items(ctx context.Context, person string, ids ...string) (map[string]model.Item, error)
	// ChangeLog tells which listed entries of a person, and perhaps of others, have come, got a new revision or gone
	// since a Mark that it returned, or since the store was empty for 0.
	ChangeLog(ctx context.Context, person string, since int64) (model.ChangeLog, error)
}

// ChooseFunc is [engine.Choose], or a test's stand-in for it.
type ChooseFunc func(context.Context, *mancala.Game, engine.Level, engine.Options) (engine.Choice, error)

// Config is what a Service works with.
type Config struct {
	Store   Store
	Library *library.Service
	Play    *play.Service
	Random  *model.Random
	Budget  Budget
	Choose  ChooseFunc
}

// Service serves any number of callers at once.
type Service struct {
	store    Store
	library  *library.Service
	play     *play.Service
	random   *model.Random
	searches *searches
	books    *book.Cache
	indexes  gameIndexes
}

// New returns a Service, which must be closed.
func New(config Config) *Service {
	if config.Choose == nil {
		config.Choose = engine.Choose
	}
	config.Budget.Expert.Warn, config.Budget.Analyst.Warn = warnOnce(config.Budget.Expert.Warn, config.Budget.Analyst.Warn)
	books := &book.Cache{Data: config.Budget.Analyst.Data, Warn: config.Budget.Analyst.Warn}
	return &Service{
		store: config.Store, library: config.Library, play: config.Play, random: config.Random,
		searches: newSearches(config, books), books: books,
	}
}

// Close releases the memory of the searches.
func (s *Service) Close() { s.searches.close() }
