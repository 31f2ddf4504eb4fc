// Package app puts together everything that a person can do in Sower. Each part is a package of
// its own, with the small store that it needs. An interface turns its input into a call of one
// of them, and draws the answer.
//
// Requests and answers are plain types, whose JSON is that of docs/reference/http-api.md. Every
// error can be translated by package i18n. These packages build for GOOS=js, so they must not
// import net/http, os/exec or database/sql.
package app

import (
	"context"
	"math/rand/v2"

	"github.com/sower/sower/internal/app/account"
	"github.com/sower/sower/internal/app/archive"
	"github.com/sower/sower/internal/app/events"
	"github.com/sower/sower/internal/app/habits"
	"github.com/sower/sower/internal/app/library"
	"github.com/sower/sower/internal/app/model"
	"github.com/sower/sower/internal/app/play"
	"github.com/sower/sower/internal/app/puzzles"
	"github.com/sower/sower/internal/app/study"
	"github.com/sower/sower/internal/app/training"
	"github.com/sower/sower/mancala"
)

// Store is all that one device needs, offline too. A server's store is also a
// [library.SharedStore], a [play.Store] and an [account.SessionStore].
type Store interface {
	account.Store
	events.Store
	library.Store
	study.Store
	training.Store
}

// Config is what an App works with.
type Config struct {
	Store   Store
	Budget  study.Budget
	Version string
	// Random shuffles boards and breaks the computer's ties. Nil means an unpredictable source.
	Random *rand.Rand
	// Choose is nil unless a test replaces the engine.
	Choose study.ChooseFunc
}

// App has the parts. Each serves any number of callers at once.
type App struct {
	Version  string
	Account  *account.Service
	Play     *play.Service
	Library  *library.Service
	Study    *study.Service
	Training *training.Service
	Habits   *habits.Service
	Events   *events.Service
	Archive  *archive.Service
}

// New returns an App, which must be closed.
func New(config Config) *App {
	store, random := config.Store, model.NewRandom(config.Random)
	a := &App{Version: config.Version, Account: account.New(store), Library: library.New(store, config.Budget.GameLimit())}
	a.Play = play.New(a.Library, random, func(ctx context.Context, board *mancala.Game, computer mancala.Side) (bool, error) {
		return a.Study.AcceptsStop(ctx, board, computer) // Study is made next, since it needs Play
	}, a.wantsSwap)
	a.Study = study.New(study.Config{Store: store, Library: a.Library, Play: a.Play, Random: random, Budget: config.Budget, Choose: config.Choose})
	packs := &puzzles.Cache{Data: config.Budget.Analyst.Data, Warn: config.Budget.Analyst.Warn}
	a.Training = training.New(store, packs, a.Library, a.Play, a.Study)
	a.Events = events.New(store)
	a.Archive = &archive.Service{Account: a.Account, Events: a.Events, Library: a.Library, Training: a.Training}
	a.Habits = habits.New(a.Library, a.Play, a.Study)
	return a
}

// Close releases the memory of the searches. The store stays open.
func (a *App) Close() { a.Study.Close() }
