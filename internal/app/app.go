// Package app is everything that a person can do in Sower: start a game, move, let the
// computer move, undo, resign, agree to stop, import, export, analyse, review, explore
// openings and solve puzzles. Each interface turns its input into a call of an [App], and draws the answer.
//
// Requests and answers are plain types, whose JSON is that of docs/reference/http-api.md. Every
// error can be translated by package i18n. The package builds for GOOS=js, so it must not
// import net/http, os/exec or database/sql.
package app

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/search/book"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Config is what an App works with.
type Config struct {
	Store   Store
	Budget  Budget
	Version string
	// Random shuffles boards and breaks the computer's ties. Nil means an unpredictable source.
	Random *rand.Rand
	// Choose is [engine.Choose] unless a test replaces it.
	Choose func(context.Context, *mancala.Game, engine.Level, engine.Options) (engine.Choice, error)
}

// App serves any number of callers at once. A change is in the store before its call
// returns, and a call that fails changes nothing.
type App struct {
	store    Store
	searches *searches
	version  string
	referee  *Referee // nil unless one has been started

	books   *book.Shelf
	packs   *puzzles.Shelf
	indexes gameIndexes

	imports   *semaphore.Weighted
	gameLimit int

	refreshing sync.Mutex // held while old games get their keys

	ticking  sync.Mutex // guards lastTick
	lastTick time.Time

	drawing sync.Mutex // guards random
	random  *rand.Rand
}

// New returns an App, which must be closed.
func New(config Config) *App {
	if config.Random == nil {
		config.Random = rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	}
	if config.Choose == nil {
		config.Choose = engine.Choose
	}
	data, warn := config.Budget.Analyst.Data, config.Budget.Analyst.Warn
	return &App{
		books: &book.Shelf{Data: data, Warn: warn}, packs: &puzzles.Shelf{Data: data, Warn: warn},
		store: config.Store, searches: newSearches(config), version: config.Version, random: config.Random,
		imports: semaphore.NewWeighted(importsAtOnce), gameLimit: config.Budget.GameLimit(),
	}
}

// Close releases the memory of the searches. The store stays open.
func (a *App) Close() { a.searches.close() }

// tick returns the time, and never the same twice, even by a coarse clock.
func (a *App) tick() time.Time {
	a.ticking.Lock()
	defer a.ticking.Unlock()
	if next := now(); next.After(a.lastTick) {
		a.lastTick = next
	} else {
		a.lastTick = a.lastTick.Add(time.Microsecond)
	}
	return a.lastTick
}

func (a *App) draw(use func(*rand.Rand)) {
	a.drawing.Lock()
	defer a.drawing.Unlock()
	use(a.random)
}

// ErrBusy refuses work that would pass a limit, and can be asked for again.
var ErrBusy error = i18n.NewError("server-busy", nil)

// BadField refuses a field of a request.
func BadField(name string) error { return i18n.NewError("bad-field", i18n.Values{"field": name}) }
