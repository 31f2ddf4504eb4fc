// Package tui plays games in a terminal: on a board worked with the keys, or as a
// plain dialogue where there is no screen to draw on. Both save every move.
package tui

import (
	"math/rand/v2"
	"time"

	"github.com/sower/sower/engine"
	"github.com/sower/sower/internal/match/player"
	"github.com/sower/sower/internal/store/library"
	"github.com/sower/sower/internal/text/i18n"
	"github.com/sower/sower/mancala"
)

// Config is what the command line chose.
type Config struct {
	Setup   Setup
	Game    *mancala.Game // to play on from; nil starts a game from Setup
	Display Display
	Pause   bool             // wait before each of the computer's sowings
	Time    [2]time.Duration // the limit of a search, by side; zero for the level's own
	// Given are the computers that the command line named, by side. Each plays
	// while its side is set to its kind.
	Given     [2]*player.Player
	Workspace *engine.Workspace // of an expert that is not given
	Lang      i18n.Language
	Random    *rand.Rand
	Library   *library.Library
}

// Setup is the choices that start a game.
type Setup struct {
	Rules    mancala.Rules
	Players  [2]string // by side, each one of Players or a given outside engine
	First    Starter
	Shuffled bool
}

// Starter says who moves first.
type Starter string

// The ways to start.
const (
	SouthFirst  Starter = "south"
	NorthFirst  Starter = "north"
	RandomFirst Starter = "random"
)

// Starters returns the ways to start.
func Starters() []Starter { return []Starter{SouthFirst, NorthFirst, RandomFirst} }

// Players returns who can play a side: a person, then the levels from the weakest.
func Players() []string { return append([]string{library.Human}, library.LevelNames()...) }

// choices returns who can play one side.
func (c Config) choices(side mancala.Side) []string {
	if given := c.Given[side]; given != nil && given.Kind() == library.Outside {
		return append(Players(), library.Outside)
	}
	return Players()
}

// forget makes the experts start a game with nothing from the last.
func (c Config) forget() {
	if c.Workspace != nil {
		c.Workspace.Forget()
	}
	for _, given := range c.Given {
		if given != nil {
			given.Forget()
		}
	}
}

func (c Config) seat(side mancala.Side, kind string) library.Seat {
	if kind == library.Outside {
		return library.Seat{Player: kind, Name: library.FitName(c.Given[side].Name())}
	}
	return library.Seat{Player: kind}
}

func (s Setup) newGame(random *rand.Rand) (*mancala.Game, error) {
	start := s.Rules.Start()
	if s.Shuffled {
		start = s.Rules.ShuffledStart(random)
	}
	if s.First == NorthFirst || s.First == RandomFirst && random.IntN(2) == 1 {
		start = start.WithTurn(mancala.North)
	}
	return mancala.NewGameFrom(s.Rules, start)
}
